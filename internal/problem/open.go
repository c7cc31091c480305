package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/files"
)

// ErrNoSize is for an argument that had to be a size.
var ErrNoSize = errors.New("no size; write one such as 8")

// A Request is what a user asks for.
type Request struct {
	Kind puzzle.Kind
	// Argument is a size, a sudoku's own digits, a path, or "" for the usual example.
	Argument string
	// Seed places an example's cities.
	Seed     hopfield.Seed
	OpenFile func(path string) (io.ReadCloser, error)
}

// Open makes or reads the problem.
func (r Request) Open(ctx context.Context) (puzzle.Problem, error) {
	size, notNumber := strconv.Atoi(cmp.Or(r.Argument, "0"))
	isBoard := r.Kind == puzzle.Queens || r.Kind == puzzle.Rooks
	switch {
	case r.Kind == puzzle.Sudoku && r.Argument != "" && strings.Trim(r.Argument, "0123456789. ") == "":
		return Read(ctx, r.Kind, strings.NewReader(r.Argument), "the sudoku")
	case r.Argument == "" || notNumber == nil && size > 0:
		return puzzle.Example(r.Kind, size, r.Seed)
	case isBoard || notNumber == nil:
		return puzzle.Problem{}, fmt.Errorf("%q is %w", r.Argument, ErrNoSize)
	}
	file, err := r.OpenFile(r.Argument)
	if err != nil {
		return puzzle.Problem{}, files.Error(r.Argument, err)
	}
	defer file.Close()
	return Read(ctx, r.Kind, file, r.Argument)
}
