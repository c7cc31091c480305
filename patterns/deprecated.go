package patterns

import (
	"context"
	"io"
	"io/fs"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/plaintext"
)

// Load is [Open] without a context.
func Load(paths []string, stdin io.Reader, options Options) (Set, []string, error) {
	return Open(context.Background(), paths, stdin, options)
}

// FileError is [files.Error].
func FileError(path string, err error) error { return files.Error(path, err) }

// List is [files.List].
func List(folder string) ([]fs.DirEntry, error) { return files.List(folder) }

// Printable is [plaintext.Printable].
func Printable(text string) string { return plaintext.Printable(text) }

// Insert is [Set.Add] for a state.
func (s Set) Insert(k int, state hopfield.State) Set { return s.Add(k, hopfield.Sample{State: state}) }

// Shift is [Shape.Roll] for a state.
func (s Shape) Shift(state hopfield.State, right, down int) hopfield.State {
	return s.Roll(hopfield.Sample{State: state}, right, down).State
}

// EraseHalf turns off one half of a state: the bottom, right, top or left, as turn counts up.
func (s Shape) EraseHalf(state hopfield.State, turn int) hopfield.State {
	return s.paint(func(x, y int) bool {
		inSecondHalf := 2*y >= s.Height
		if turn%2 == 1 || s.Height == 1 {
			inSecondHalf = 2*x >= s.Width
		}
		return inSecondHalf == (turn%4 >= 2) && state.On(y*s.Width+x)
	})
}
