// Package layout divides a file's sheets into patterns, and finds their names.
//
// It chooses among the file's arrays, takes out the labels, and finds the shape. In each step what the user says
// comes first, then what the file shows, and only then a guess, which gets a notice. A step that cannot choose
// returns a [Question], which lists every reading that works.
package layout

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

// An arranger reads one file under its options.
type arranger struct {
	*input.File
	// isArchive is set for the arrays of an archive or a workbook, and areLists for those of source code or JSON.
	isArchive, areLists bool
}

// Read returns the patterns in a file's sheets, which it uses up. Its error may be a [Question].
func Read(f *input.File, sheets []*sheet.Sheet) (sheet.Patterns, error) {
	if len(sheets) == 0 {
		return sheet.Patterns{}, sheet.ErrEmpty
	}
	r := arranger{f, sheets[0].InArchive, sheets[0].Line > 0}
	if f.Array == "" {
		sheets = r.withoutCues(sheets)
	}
	given := f.Options
	a, err := r.arrange(sheets)
	if q, isQuestion := errors.AsType[*Question](err); isQuestion {
		err = r.complete(q, given, sheets)
	}
	if err != nil {
		return sheet.Patterns{}, r.withArrayAdvice(err, sheets)
	}
	p := sheet.Patterns{Shape: a.shape, Names: a.names, Classes: a.classes, Range: a.values.Range}
	if !r.ReadsCues() && r.areLists && a.hasTwoCodings() {
		p.Range.Low = 0 // so that -1 and 0 are both plainly off
	}
	scale := sheet.Scale{Range: p.Range}
	if r.ReadsCues() {
		p.Samples, scale.Range = r.takeCues(a), r.StoredRange
	} else {
		p.Samples = a.sheet.TakeSamples(a.shape.Nodes(), func(sheet.Cells) sheet.Scale { return scale })
	}
	if !a.sheet.InColour {
		return p, nil
	}
	p.Shape.Width /= hopfield.Channels
	if r.Asked.IsGiven() && r.Asked != p.Shape {
		return p, fmt.Errorf("its colour pictures are %v, and an array is not scaled; leave --shape out", p.Shape)
	}
	for k, sample := range p.Samples {
		p.Samples[k] = sheet.FoldColours(sample, scale.MiddleLevel())
	}
	return p, nil
}

// An arrangement is a sheet whose cells are patterns of a shape, one after another.
// In colour, the shape is three times as wide as the patterns.
type arrangement struct {
	sheet *sheet.Sheet
	shape sheet.Shape
	// values is zero for cues, each of which is judged alone.
	values sheet.Values
	// names and classes are nil, or have an entry for each pattern.
	names, classes []string
}

func (a arrangement) count() int { return a.sheet.Len() / max(a.shape.Nodes(), 1) }

// arrange divides a file's sheets into patterns. It changes no sheet, so it can be tried under other options.
func (r arranger) arrange(sheets []*sheet.Sheet) (a arrangement, err error) {
	s, err := r.chooseArrays(sheets)
	if err == nil {
		s = r.asOneColourPicture(s)
	}
	for _, step := range []func(*sheet.Sheet) (*sheet.Sheet, error){
		r.nameBlocks,
		r.takeMargins,
		r.turnColumns,
		r.takeNumericLabels,
		withoutStrayWords,
		r.separate,
	} {
		if err == nil {
			s, err = step(s)
		}
	}
	if err == nil && s.InColour {
		a.shape = s.FirstBlock()
	} else if err == nil {
		s, a.shape, err = r.findShape(s)
	}
	if err != nil {
		return a, err
	}
	if isRows(s, a.shape) {
		s, a.classes = r.orderByHeadings(s), s.Classes
	}
	a.sheet = s
	if err := a.shape.Check(a.count()); err != nil {
		return a, err
	}
	if size := s.Size; size.Count != 0 && size.Count != a.count() {
		return a, fmt.Errorf("line %d promises %d patterns, but there are %d; correct one or the other",
			size.Line, size.Count, a.count())
	}
	a.names = a.findNames()
	if !r.ReadsCues() {
		a.values = s.Values()
	}
	r.Used.Labels = s.Labels != nil || sheets[0].Dims == nil || r.isArchive && len(s.Captions) > 0
	if r.Labels.IsPlace() && r.Used.Labels && a.names == nil {
		return a, fmt.Errorf("%s %s finds no names in it; leave the flag out", r.LabelsFlag(), r.Labels)
	}
	return a, cmp.Or(a.checkValues(), r.checkLabels(a), r.checkLongStrings(a))
}

// checkLabels refuses a stored pattern that lacks the label that others have: its number would pass for its class.
func (r arranger) checkLabels(a arrangement) error {
	s := a.sheet
	areListed := s.Labels != nil && isRows(s, a.shape) || r.isArchive && s.Dims != nil && s.Form == sheet.Grids
	areUsed := !r.ReadsCues() && r.Labels != input.NoLabels && !r.Labels.IsFile() && a.classes == nil
	k := slices.Index(a.names, "")
	if !areListed || !areUsed || k < 0 || slices.Max(a.names) == "" {
		return nil
	}
	return sheet.AtLine(s.LineOf(k), fmt.Errorf("pattern %d has no label; fill it in, or pass --labels none", k+1))
}

// collective matches a name for a whole set, which names no pattern in it.
var collective = regexp.MustCompile(`(?i)^(x|p|t|xi|data|memory|.{3,}s|(x_?)?(train|test).*|arr_\d+|sheet ?\d+)$`)

// findNames returns a name, or "", for each pattern, or nil if none has one.
func (a arrangement) findNames() []string {
	s, nodes := a.sheet, a.shape.Nodes()
	if s.Labels != nil && s.Columns == nodes {
		return s.Labels
	}
	names := make([]string, a.count())
	if s.Labels != nil && s.Columns == a.shape.Width {
		for k := range names {
			names[k] = soleLabel(s.Labels[k*a.shape.Height:][:a.shape.Height])
		}
	}
	// A name over several patterns is their class, if other blocks have names too, and otherwise a title.
	hasClasses := len(s.Blocks) > 1 && !slices.ContainsFunc(s.Blocks, func(b sheet.Block) bool { return b.Name == "" })
	hasClasses = hasClasses && !lists.All(s.Blocks, func(b sheet.Block) bool { return collective.MatchString(b.Name) })
	cell := 0
	for _, b := range s.Blocks {
		cells := b.Rows * s.Columns
		isNamed := b.Name != "" && (cells == nodes || hasClasses)
		for k := cell / nodes; isNamed && k < (cell+cells)/nodes; k++ {
			names[k] = b.Name
		}
		cell += cells
	}
	if lists.All(names, func(name string) bool { return name == "" }) {
		return nil
	}
	return names
}

// soleLabel returns the label of a grid whose rows have no other, or "".
func soleLabel(labels []string) string {
	others := slices.Compact(slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == "" }))
	if len(others) != 1 {
		return ""
	}
	return others[0]
}

// asOneColourPicture takes an array of (height, width, 3) for one picture, if that has the shape that is wanted.
func (r arranger) asOneColourPicture(s *sheet.Sheet) *sheet.Sheet {
	wanted := r.Wanted()
	if !slices.Equal(s.Dims, []int{wanted.Height, wanted.Width, hopfield.Channels}) || wanted == s.FirstBlock() {
		return s
	}
	one := s.Rearranged(wanted.Width*hopfield.Channels, wanted.Height, func(row, column int) (int, int) {
		return row*wanted.Width + column/hopfield.Channels, column % hopfield.Channels
	})
	one.Form, one.InColour = sheet.Grids, true
	return one
}
