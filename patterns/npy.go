package patterns

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

const npyMagic = "\x93NUMPY"

// byteOrder matches a type as NumPy writes it, and picks out what follows the byte order.
var byteOrder = regexp.MustCompile(`^'[<>|](\w+)'$`)

var errNpy = errors.New("it is a damaged .npy array; save it again with numpy.save")

// An array is a NumPy array that can be read many times.
type array struct {
	open    func() (io.ReadCloser, error)
	dims    []int
	count   int
	dtype   string // without the byte order
	fortran bool
}

// npyReader reads an array's header. npyio trusts it, so its length is checked first and a panic is caught.
func npyReader(r io.Reader) (reader *npy.Reader, err error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(12)
	if err != nil || start[6] > 1 && binary.LittleEndian.Uint32(start[8:]) > 1<<16 {
		return nil, errNpy
	}
	defer func() {
		if recover() != nil || err != nil {
			reader, err = nil, errNpy
		}
	}()
	return npy.NewReader(buffered)
}

func openArray(size int64, open func() (io.ReadCloser, error)) (array, error) {
	file, err := open()
	if err != nil {
		return array{}, err
	}
	defer file.Close()
	r, err := npyReader(file)
	if err != nil {
		return array{}, err
	}
	descr := r.Header.Descr
	a := array{open: open, dims: descr.Shape, count: 1, dtype: byteOrder.ReplaceAllString(descr.Type, "$1"), fortran: descr.Fortran}
	if npyTypes[a.dtype] == nil || !byteOrder.MatchString(descr.Type) {
		return a, fmt.Errorf("its values are of type %.20q; save integers, booleans, float32 or float64", a.dtype)
	}
	for _, length := range a.dims {
		if length < 0 || int64(length) > size || int64(a.count*length) > size {
			return array{}, errNpy
		}
		a.count *= length
	}
	return a, nil
}

func openNpy(data *io.SectionReader) (array, error) {
	return openArray(data.Size(), func() (io.ReadCloser, error) { return io.NopCloser(rewound(data)), nil })
}

var npyTypes = map[string]func(r *npy.Reader, count int, visit func(float64)) error{
	"i1": readChunks[int8], "i2": readChunks[int16], "i4": readChunks[int32], "i8": readChunks[int64],
	"u1": readChunks[uint8], "u2": readChunks[uint16], "u4": readChunks[uint32], "u8": readChunks[uint64],
	"f4": readChunks[float32], "f8": readChunks[float64],
	"b1": func(r *npy.Reader, count int, visit func(float64)) error {
		return eachValue(r, count, func(on bool) {
			if on {
				visit(1)
			} else {
				visit(0)
			}
		})
	},
}

type npyNumber interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

func readChunks[T npyNumber](r *npy.Reader, count int, visit func(float64)) error {
	return eachValue(r, count, func(value T) { visit(float64(value)) })
}

func eachValue[T any](r *npy.Reader, count int, visit func(T)) error {
	for chunk := make([]T, min(count, 4096)); count > 0; count -= len(chunk) {
		chunk = chunk[:min(count, len(chunk))]
		if err := r.Read(&chunk); err != nil {
			return errNpy
		}
		for _, value := range chunk {
			visit(value)
		}
	}
	return nil
}

// numbers visits the values in the order of the file.
func (a array) numbers(visit func(value float64, line int)) error {
	file, err := a.open()
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := npyReader(file)
	if err != nil {
		return err
	}
	finite := true
	err = npyTypes[a.dtype](r, a.count, func(value float64) {
		finite = finite && !math.IsNaN(value) && !math.IsInf(value, 0)
		visit(value, 0)
	})
	if err == nil && !finite {
		return errors.New("it holds NaN or infinite values; replace them with numbers")
	}
	return err
}

// size writes the dimensions as NumPy does.
func (a array) size() string {
	return strings.NewReplacer("[", "(", " ", ", ", "]", ")").Replace(fmt.Sprint(a.dims))
}

// position returns where in the file the value is that comes at index in row order.
func (a array) position(index int) int {
	if !a.fortran {
		return index
	}
	position := 0
	for _, length := range slices.Backward(a.dims) {
		position, index = position*length+index%length, index/length
	}
	return position
}

// arrangeArray reads an array of one, two or three dimensions. If asGrid is set, two are one pattern.
func (in *reading) arrangeArray(a array, asGrid bool) (Set, error) {
	dims := slices.Clone(a.dims)
	literal := len(dims) == 3 && a.dtype == "i1"    // as hopnet writes them, and no picture comes
	if len(dims) == 3 && dims[2] == 1 && !literal { // column vectors, or one picture's single channel
		dims = dims[:2]
	}
	for len(dims) > 3 && slices.Contains(dims[1:], 1) { // a single colour channel
		at := 1 + slices.Index(dims[1:], 1)
		dims = slices.Delete(dims, at, at+1)
	}
	if len(dims) > 3 || len(dims) == 0 || a.count == 0 {
		return Set{}, fmt.Errorf("its array is %s; save one of (count, height, width) or (count, nodes)", a.size())
	}
	s := &sheet{exact: len(dims) == 3 || asGrid}
	dims = append([]int{1, 1}[:3-len(dims)], dims...)
	if err := CheckSize(Shape{1, 1}, dims[0]); err != nil {
		return Set{}, err
	}
	s.columns, s.rows, s.blocks = dims[2], dims[0]*dims[1], slices.Repeat([]block{{rows: dims[1]}}, dims[0])
	if err := in.checkLimits(s); err != nil {
		return Set{}, err
	}
	if err := in.checkChannels(s); err != nil && !literal {
		return Set{}, err
	}
	cells, err := threshold(a.numbers)
	if err != nil {
		return Set{}, err
	}
	if s.cells = cells; a.fortran {
		s.cells = Shape{a.count, 1}.paint(func(index, _ int) bool { return cells.On(a.position(index)) })
	}
	return in.arrange(s)
}

func (in *reading) readNpy() (Set, error) {
	a, err := openNpy(in.data)
	if err != nil {
		return Set{}, err
	}
	return in.arrangeArray(a, false)
}
