package hopfield

import (
	"fmt"

	"example.com/hopnet/hopfield/internal/bits"
)

// A State is a row of nodes, each on or off, packed 64 to a word.
//
// Like a slice, a State refers to its storage: Set and Flip show through every
// copy, so Clone first. Also like a slice, it panics on a node that is out of
// range, as do Distance and Overlap on a state of another length. The zero
// value has no nodes.
type State struct{ row bits.Row } // newStoredPatterns relies on its having no other field.

// NewState returns n nodes, all off.
func NewState(n int) State { return State{bits.NewRow(n)} }

// ParseState reads one node a character: '#' or '1' is on, '.' or '0' is off.
func ParseState(text string) (State, error) {
	s := NewState(len(text))
	for i, mark := range text {
		switch mark {
		case '#', '1':
			s.Flip(i)
		case '.', '0':
		default:
			return State{}, fmt.Errorf("node %d is %q; write # for on and . for off", i+1, mark)
		}
	}
	return s, nil
}

// String writes the nodes as '#' and '.'.
func (s State) String() string {
	marks := make([]byte, s.Len())
	for i := range marks {
		marks[i] = ".#"[s.row.Bit(i)]
	}
	return string(marks)
}

// MarshalText writes the state as String does, so that it can be a JSON value.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseState] reads.
func (s *State) UnmarshalText(text []byte) error {
	parsed, err := ParseState(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}

// Len returns the number of nodes.
func (s State) Len() int { return s.row.Len }

// On reports whether node i is on.
func (s State) On(i int) bool {
	s.mustHave(i)
	return s.row.Bit(i) == 1
}

// Set turns node i on or off.
func (s State) Set(i int, on bool) {
	if s.On(i) != on {
		s.row.Flip(i)
	}
}

// Flip changes node i.
func (s State) Flip(i int) {
	s.mustHave(i)
	s.row.Flip(i)
}

// Clone returns a copy with storage of its own.
func (s State) Clone() State { return State{s.row.Clone()} }

// Inverse returns a copy with every node flipped.
func (s State) Inverse() State { return State{s.row.Inverse()} }

// Equal reports whether s and t have the same nodes. Their lengths may differ.
func (s State) Equal(t State) bool { return s.row.Equal(t.row) }

// Compare puts states in a fixed order, for sorting. It returns -1, 0 or +1.
func (s State) Compare(t State) int { return s.row.Compare(t.row) }

// Active counts the nodes that are on.
func (s State) Active() int { return s.row.Count() }

// OnNodes yields the nodes that are on, from the first.
func (s State) OnNodes(yield func(node int) bool) {
	for w, word := range s.row.Words {
		for bit := range bits.Ones(word) {
			if !yield(w*bits.PerWord + bit) {
				return
			}
		}
	}
}

// Distance counts the nodes at which s and t differ.
func (s State) Distance(t State) int {
	s.mustMatch(t)
	return s.row.Distance(t.row)
}

// Overlap is the mean product of the ±1 forms: 1 for equal states, -1 for inverses.
func (s State) Overlap(t State) float64 { return Sample{State: s}.Overlap(t) }

func (s State) mustHave(i int) {
	if uint(i) >= uint(s.row.Len) {
		panic(rangeError{i, s.row.Len})
	}
}

type rangeError struct{ node, nodes int }

func (e rangeError) Error() string {
	return fmt.Sprintf("hopfield: node %d is out of range in a state of %d nodes", e.node, e.nodes)
}

func (s State) mustMatch(t State) {
	if s.Len() != t.Len() {
		panic(lengthError{s.Len(), t.Len()})
	}
}

type lengthError struct{ first, second int }

func (e lengthError) Error() string {
	return fmt.Sprintf("hopfield: a state of %d nodes cannot be compared with one of %d", e.first, e.second)
}
