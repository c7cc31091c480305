package array

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/input"
	"example.com/hopnet/patterns/internal/sheet"
)

// NpyMagic begins every .npy file.
const NpyMagic = "\x93NUMPY"

var errNpy = errors.New("it is a damaged .npy array; save it again with numpy.save")

// errType is found in the error for a sound array whose values are neither numbers nor text.
var errType = errors.New("save numbers, as with numpy.save(path, numpy.stack(a).astype(float))")

// A header is a Python dictionary, with these keys in any order and any spacing.
var (
	descrField   = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)`)
	fortranField = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeField   = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`)
)

var numberTypes = []string{"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}

// typeNames are the other ways to write a type that NumPy accepts.
var typeNames = map[string]string{
	"?": "b1", "bool": "b1", "b": "i1", "B": "u1", "h": "i2", "H": "u2", "i": "i4", "I": "u4", "q": "i8", "Q": "u8",
	"e": "f2", "f": "f4", "d": "f8", "float16": "f2", "float32": "f4", "float64": "f8", "float": "f8",
	"int8": "i1", "int16": "i2", "int32": "i4", "int64": "i8",
	"uint8": "u1", "uint16": "u2", "uint32": "u4", "uint64": "u8",
}

// ReadNpy reads a .npy file.
func ReadNpy(f *input.File) ([]*sheet.Sheet, error) {
	s, err := readFile(f, readNpyHeader)
	if err == nil && s.Words != nil && !f.ReadsLabels {
		err = input.ErrOnlyLabels
	}
	return []*sheet.Sheet{s}, err
}

func readNpyHeader(r io.Reader) (header, error) {
	version, text, err := readHeaderText(r)
	if err != nil {
		return header{}, err
	}
	descr, fortran := descrField.FindStringSubmatch(text), fortranField.FindStringSubmatch(text)
	shape := shapeField.FindStringSubmatch(text)
	if descr == nil || fortran == nil || shape == nil {
		return header{}, errNpy
	}
	h := header{bytes: prefixBytes(version) + len(text), fortran: fortran[1] == "True", order: binary.LittleEndian}
	if descr[1] == ">" {
		h.order = binary.BigEndian
	}
	for digits := range strings.FieldsFuncSeq(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		length, err := strconv.ParseInt(digits, 10, 32)
		if err != nil {
			return header{}, errNpy
		}
		h.dims = append(h.dims, int(length))
	}
	h.kind, h.width, err = parseType(descr[2])
	// NumPy itself keeps version 2 for headers that are too long for version 1.
	isOwn := version == writtenVersion || h.kind == 'i' && h.width == 1
	h.literal = isOwn && len(h.dims) == 3
	return h, err
}

// prefixBytes is the length of the magic, the version, and the field that gives the header's length.
func prefixBytes(version byte) int {
	if version == 1 {
		return len(NpyMagic) + 4
	}
	return len(NpyMagic) + 6
}

func readHeaderText(r io.Reader) (version byte, text string, err error) {
	const versionAt, lengthAt, longest = len(NpyMagic), len(NpyMagic) + 2, 1 << 16
	var prefix [lengthAt + 4]byte
	if _, err := io.ReadFull(r, prefix[:lengthAt]); err != nil || string(prefix[:versionAt]) != NpyMagic {
		return 0, "", errNpy
	}
	version = prefix[versionAt]
	_, err = io.ReadFull(r, prefix[lengthAt:prefixBytes(version)])
	length := binary.LittleEndian.Uint32(prefix[lengthAt:])
	if err != nil || length > longest {
		return 0, "", errNpy
	}
	raw := make([]byte, length)
	if _, err := io.ReadFull(r, raw); err != nil {
		return 0, "", errNpy
	}
	return version, string(raw), nil
}

func parseType(name string) (kind byte, width int, err error) {
	if short, isAlias := typeNames[name]; isAlias {
		name = short
	}
	if name == "" {
		return 0, 0, fmt.Errorf("its values are records; %w", errType)
	}
	length, _ := strconv.ParseUint(name[1:], 10, 16)
	kind, width = name[0], int(length)
	switch {
	case slices.Contains(numberTypes, name), kind == 'S' && width > 0:
		return kind, width, nil
	case kind == 'U' && width > 0:
		return kind, 4 * width, nil
	case kind == 'O':
		return 0, 0, fmt.Errorf("its values are pickled Python objects; %w", errType)
	}
	return 0, 0, fmt.Errorf("its values are of type %.20q; %w", name, errType)
}

const writtenVersion = 2

// npyHeader returns the start of a .npy file of a type, such as "<f8", in row order and two or more dimensions.
func npyHeader(descr string, dims ...int) []byte {
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", descr, sheet.DimsText(dims))
	// NumPy takes any padding. This much keeps the bytes that hopnet has always written.
	text += strings.Repeat(" ", (prefixBytes(writtenVersion)+len(text)+1)%16) + "\n"
	start := append([]byte(NpyMagic), writtenVersion, 0)
	start = binary.LittleEndian.AppendUint32(start, uint32(len(text)))
	return append(start, text...)
}

// WriteNpy writes (count, height, width): int8 ±1, or float32 levels from 0 to 1 with NaN for an unknown node.
// Colours add a last axis of 3.
func WriteNpy(w io.Writer, p sheet.Patterns) error {
	descr := "|i1"
	values, dims := sheet.Encoding{InColour: p.HasColour()}, []int{len(p.Samples), p.Shape.Height, p.Shape.Width}
	if values.InColour {
		dims = append(dims, hopfield.Channels)
	}
	values.Levels[0], values.Levels[hopfield.MaxLevel] = []byte{0xff}, []byte{1}
	if p.HasGreys() || p.HasUnknown() {
		float := func(value float64) []byte {
			return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(value)))
		}
		descr, values.Unknown = "<f4", float(math.NaN())
		for level := range values.Levels {
			values.Levels[level] = float(float64(level) / hopfield.MaxLevel)
		}
	}
	encode := func(data []byte, _ int, sample hopfield.Sample) []byte { return values.Append(data, sample) }
	return sheet.WriteEach(w, npyHeader(descr, dims...), slices.All(p.Samples), encode)
}

// WriteNpyMatrix writes the rows of a square matrix as float64.
func WriteNpyMatrix(w io.Writer, nodes int, rows iter.Seq2[int, []float64]) error {
	return sheet.WriteEach(w, npyHeader("<f8", nodes, nodes), rows, func(data []byte, _ int, row []float64) []byte {
		for _, weight := range row {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(weight))
		}
		return data
	})
}
