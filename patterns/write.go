package patterns

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/patterns/internal/array"
	"example.com/hopnet/patterns/internal/text"
)

// WriteText writes hopnet's own format: a name, rows of #, . and ?, and an empty line. It keeps no levels.
func WriteText(w io.Writer, set Set) error {
	out := bufio.NewWriter(w)
	// Without a name, one tall pattern could be several stacked.
	isPlainWithoutNames := len(set.Patterns) > 1 || set.Shape.Height < 3*set.Shape.Width
	for k, p := range set.Patterns {
		if k > 0 {
			fmt.Fprintln(out)
		}
		switch {
		case p.Name == strconv.Itoa(k+1) && isPlainWithoutNames:
		case needsQuotes(p.Name, set.Shape):
			fmt.Fprintln(out, `"`+p.Name+`"`)
		default:
			fmt.Fprintln(out, p.Name)
		}
		fmt.Fprintln(out, strings.Join(set.Shape.Art(p.Sample()), "\n"))
	}
	return out.Flush()
}

// plainName matches what cannot be taken for a size, a comment or a list.
var plainName = regexp.MustCompile(`^\pL[\pL\d_-]*( [\pL\d]+)?$`)

func needsQuotes(name string, shape Shape) bool {
	isLoneLetter := len(name) == 1 && shape.Nodes() >= shortestSquareRow && shape.Width > 2
	mayBeRow := text.OnlyMarks(name) && !isLoneLetter
	mayBeOtherText := text.IsNumber(name) || text.IsStatement(name) || netpbmHeader.MatchString(name+" 1 1 ")
	return !plainName.MatchString(name) || mayBeRow || mayBeOtherText
}

func (s Set) hasClasses() bool {
	return slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Class != "" })
}

func levelOf(sample hopfield.Sample, node int) uint8 {
	if sample.Levels == nil {
		return fullLevel(sample.State.On(node))
	}
	return sample.Levels[node]
}

// An encoding holds the bytes of a node of each level, and of an unknown one.
type encoding struct {
	levels  [hopfield.MaxLevel + 1][]byte
	unknown []byte
}

func (e *encoding) appendSample(out []byte, sample hopfield.Sample) []byte {
	for i := range sample.Len() {
		if sample.IsUnknown(i) {
			out = append(out, e.unknown...)
		} else {
			out = append(out, e.levels[levelOf(sample, i)]...)
		}
	}
	return out
}

// writeCSV writes a pattern a row: ±1, or levels from 0 to 1. An unknown node's cell is empty.
func writeCSV(w io.Writer, set Set) error {
	cells := encoding{unknown: []byte(",")}
	cells.levels[0], cells.levels[hopfield.MaxLevel] = []byte(",-1"), []byte(",1")
	if set.HasGreys() {
		for level := range cells.levels {
			cells.levels[level] = fmt.Appendf(nil, ",%.4g", float64(level)/hopfield.MaxLevel)
		}
	}
	out, hasClasses := bufio.NewWriter(w), set.hasClasses()
	line := []byte("name")
	if hasClasses {
		line = append(line, ",class"...)
	}
	for i := range set.Shape.Nodes() {
		line = fmt.Appendf(line, ",r%dc%d", i/set.Shape.Width+1, i%set.Shape.Width+1)
	}
	fmt.Fprintf(out, "%s\n", line)
	for _, p := range set.Patterns {
		line = append(line[:0], csvName(p.Name)...)
		if hasClasses {
			line = append(line, ","+csvName(p.Class)...)
		}
		fmt.Fprintf(out, "%s\n", cells.appendSample(line, p.Sample()))
	}
	return out.Flush()
}

// csvName quotes whatever some reader would split at, which is more than encoding/csv does.
func csvName(name string) string {
	name = plaintext.GuardCell(name)
	if strings.ContainsAny(name, ` ;,"[]`) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// writeNpy writes (count, height, width): int8 ±1, or float32 levels from 0 to 1 with NaN for an unknown node.
func writeNpy(w io.Writer, set Set) error {
	descr := "|i1"
	var values encoding
	values.levels[0], values.levels[hopfield.MaxLevel] = []byte{0xff}, []byte{1}
	if set.HasGreys() || set.HasUnknown() {
		float := func(value float64) []byte {
			return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(value)))
		}
		descr, values.unknown = "<f4", float(math.NaN())
		for level := range values.levels {
			values.levels[level] = float(float64(level) / hopfield.MaxLevel)
		}
	}
	out := bufio.NewWriter(w)
	data := array.NpyHeader(descr, len(set.Patterns), set.Shape.Height, set.Shape.Width)
	for _, p := range set.Patterns {
		data = values.appendSample(data, p.Sample())
		_, _ = out.Write(data) // Flush reports any failure.
		data = data[:0]
	}
	return out.Flush()
}
