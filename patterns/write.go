package patterns

import (
	"io"
	"iter"
	"slices"
	"strconv"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/picture"
	"example.com/hopnet/patterns/internal/sheet"
	"example.com/hopnet/patterns/internal/text"
)

// WriteText writes hopnet's own format: a name, rows of #, . and ?, and an empty line. It keeps no levels.
func WriteText(w io.Writer, set Set) error { return text.WriteArt(w, set.forFile()) }

// WritePicture writes one pattern of a shape as an ordinary PNG, in its own proportions.
func WritePicture(w io.Writer, shape Shape, p Pattern) error {
	return picture.WritePlain(w, sheet.Shape(shape), sheet.Shape(p.OwnSize), p.Sample())
}

func writtenFormat(path string) format {
	for _, f := range formats() {
		if f.write != nil && f.extensions[0] == files.Extension(path) {
			return f
		}
	}
	return format{}
}

// WrittenExtensions lists the extensions that [Writer] knows.
func WrittenExtensions() []string {
	var extensions []string
	for _, f := range slices.Backward(formats()) {
		if f.write != nil {
			extensions = append(extensions, f.extensions[0])
		}
	}
	return extensions
}

// Writer returns the function that writes a set in the format of a file's extension.
// It writes levels if the set has any, and the format can hold them: see [Set.WithoutGreys].
func Writer(path string) (write func(io.Writer, Set) error, ok bool) {
	f := writtenFormat(path)
	return func(w io.Writer, set Set) error { return f.write(w, set.forFile()) }, f.write != nil
}

// WriteMatrix writes the rows of a square matrix as they come, and keeps none.
type WriteMatrix func(w io.Writer, nodes int, rows iter.Seq2[int, []float64]) error

// MatrixRowWriter returns the function that writes weights in the format of a file's extension: .csv or .npy.
func MatrixRowWriter(path string) (write WriteMatrix, ok bool) {
	write = writtenFormat(path).writeMatrix
	return write, write != nil
}

// forFile returns the set as the writers take it.
func (s Set) forFile() sheet.Patterns {
	p := sheet.Patterns{Shape: sheet.Shape(s.Shape), Samples: s.Samples()}
	for _, pattern := range s.Patterns {
		p.Names, p.Classes = append(p.Names, pattern.Name), append(p.Classes, pattern.Class)
	}
	if slices.ContainsFunc(s.Patterns, func(pattern Pattern) bool { return pattern.OwnSize != Shape{} }) {
		for _, pattern := range s.Patterns {
			p.OwnSizes = append(p.OwnSizes, sheet.Shape(pattern.OwnSize))
		}
	}
	if !s.hasClasses() {
		p.Classes = nil
	}
	return p
}

// A Part is something of a set that not every format can hold.
type Part string

// The parts.
const (
	Names   Part = "names"
	Classes Part = "classes"
	Greys   Part = "greys"
	Colours Part = "colours"
)

// PartsLost lists the parts that the set has, and that the [Writer] for a path would leave out.
func (s Set) PartsLost(path string) []Part {
	has := map[Part]bool{Names: s.hasNames(), Classes: s.hasClasses(), Greys: s.HasGreys(), Colours: s.HasColour()}
	return lists.Filter(writtenFormat(path).drops, func(part Part) bool { return has[part] })
}

// hasNames reports whether any pattern has a name that says more than its position.
func (s Set) hasNames() bool {
	for k, p := range s.Patterns {
		if !p.Numbered && p.Name != strconv.Itoa(k+1) {
			return true
		}
	}
	return false
}

func (s Set) hasClasses() bool {
	return slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Class != "" })
}
