package patterns

import (
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
)

// Blank returns a set of one pattern with every node off.
func Blank(shape Shape) Set {
	return Set{shape, []Pattern{{"1", hopfield.NewState(shape.Nodes())}}}
}

// Replace returns the set with another pattern at index k.
func (s Set) Replace(k int, p Pattern) Set {
	s.Patterns = slices.Clone(s.Patterns)
	s.Patterns[k] = p
	return s
}

// Insert returns the set with a state added at index k, named by the first free number.
func (s Set) Insert(k int, state hopfield.State) Set {
	used := map[string]bool{}
	for _, p := range s.Patterns {
		used[p.Name] = true
	}
	number := len(s.Patterns) + 1
	for used[strconv.Itoa(number)] {
		number++
	}
	s.Patterns = slices.Insert(slices.Clone(s.Patterns), k, Pattern{strconv.Itoa(number), state})
	return s
}

// Delete returns the set without the pattern at index k.
func (s Set) Delete(k int) Set {
	s.Patterns = slices.Delete(slices.Clone(s.Patterns), k, k+1)
	return s
}

// Equal reports whether two sets have the same shape, names and nodes.
func (s Set) Equal(t Set) bool {
	return s.Shape == t.Shape && slices.EqualFunc(s.Patterns, t.Patterns, func(a, b Pattern) bool {
		return a.Name == b.Name && a.State.Equal(b.State)
	})
}

// Shift moves a state right and down. What leaves one edge enters at the other.
func (s Shape) Shift(state hopfield.State, right, down int) hopfield.State {
	wrap := func(at, size int) int { return (at%size + size) % size }
	return s.paint(func(x, y int) bool { return state.On(wrap(y-down, s.Height)*s.Width + wrap(x-right, s.Width)) })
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

// Turn applies the options' Transpose and Invert to every pattern.
func (o Options) Turn(s Set) Set {
	turned := Set{s.Shape, slices.Clone(s.Patterns)}
	if o.Transpose {
		turned.Shape = s.Shape.swapped()
	}
	for k, p := range s.Patterns {
		state := p.State
		if o.Transpose {
			state = turned.Shape.paint(func(x, y int) bool { return p.State.On(x*s.Shape.Width + y) })
		}
		if o.Invert {
			state = state.Inverse()
		}
		turned.Patterns[k].State = state
	}
	return turned
}
