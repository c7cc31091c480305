package hopfield

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

const wordBits = 64

// A State is a row of nodes, each on or off, packed 64 to a word.
//
// Like a slice, a State refers to its storage: Set and Flip show through every
// copy, so Clone first. Also like a slice, it panics on a node that is out of
// range, as do Distance and Overlap on a state of another length. The zero
// value has no nodes.
type State struct {
	words []uint64 // bits past n are zero
	n     int
}

// NewState returns n nodes, all off.
func NewState(n int) State {
	return State{words: make([]uint64, wordsFor(n)), n: n}
}

// allocateStates gives each of the states n nodes, all off, in one allocation.
func allocateStates(n int, states []State) {
	size := wordsFor(n)
	words := make([]uint64, len(states)*size)
	for k := range states {
		states[k] = State{words[k*size : (k+1)*size : (k+1)*size], n}
	}
}

func wordsFor(nodes int) int { return (nodes + wordBits - 1) / wordBits }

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
	marks := make([]byte, s.n)
	for i := range marks {
		marks[i] = ".#"[s.bit(i)]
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
func (s State) Len() int { return s.n }

// On reports whether node i is on.
func (s State) On(i int) bool {
	s.mustHave(i)
	return s.bit(i) == 1
}

// Set turns node i on or off.
func (s State) Set(i int, on bool) {
	if s.On(i) != on {
		s.flip(i)
	}
}

// Flip changes node i.
func (s State) Flip(i int) {
	s.mustHave(i)
	s.flip(i)
}

func (s State) flip(i int) { s.words[uint(i)/wordBits] ^= 1 << (uint(i) % wordBits) }

// Clone returns a copy with storage of its own.
func (s State) Clone() State { return State{words: slices.Clone(s.words), n: s.n} }

// Inverse returns a copy with every node flipped.
func (s State) Inverse() State {
	inverse := NewState(s.n)
	for w, word := range s.words {
		inverse.words[w] = ^word
	}
	inverse.trim()
	return inverse
}

// Equal reports whether s and t have the same nodes. Their lengths may differ.
func (s State) Equal(t State) bool { return s.n == t.n && slices.Equal(s.words, t.words) }

// Compare puts states in a fixed order, for sorting. It returns -1, 0 or +1.
func (s State) Compare(t State) int { return slices.Compare(s.words, t.words) }

// Active counts the nodes that are on.
func (s State) Active() int {
	count := 0
	for _, word := range s.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// Distance counts the nodes at which s and t differ.
func (s State) Distance(t State) int {
	s.mustMatch(t)
	count := 0
	for w, word := range s.words {
		count += bits.OnesCount64(word ^ t.words[w])
	}
	return count
}

// Overlap is the mean product of the ±1 forms: 1 for equal states, -1 for inverses.
func (s State) Overlap(t State) float64 { return float64(s.dot(t)) / float64(s.n) }

func (s State) dot(t State) int { return s.n - 2*s.Distance(t) }

func (s State) bit(i int) int { return int(s.words[uint(i)/wordBits] >> (uint(i) % wordBits) & 1) }

// sign is the ±1 form of node i.
func (s State) sign(i int) int { return 2*s.bit(i) - 1 }

// trim clears the bits past the last node.
func (s State) trim() {
	if used := s.n % wordBits; used != 0 {
		s.words[len(s.words)-1] &= 1<<used - 1
	}
}

// onNodes yields the nodes that are on, in order.
func (s State) onNodes(yield func(i int) bool) {
	for w, word := range s.words {
		for bit := range setBits(word) {
			if !yield(w*wordBits + bit) {
				return
			}
		}
	}
}

// setBits yields the places of the bits that are set in a word, lowest first.
func setBits(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := word; rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

func (s State) mustHave(i int) {
	if uint(i) >= uint(s.n) {
		panic(rangeError{i, s.n})
	}
}

type rangeError struct{ node, nodes int }

func (e rangeError) Error() string {
	return fmt.Sprintf("hopfield: node %d is out of range in a state of %d nodes", e.node, e.nodes)
}

func (s State) mustMatch(t State) {
	if s.n != t.n {
		panic(lengthError{s.n, t.n})
	}
}

type lengthError struct{ first, second int }

func (e lengthError) Error() string {
	return fmt.Sprintf("hopfield: a state of %d nodes cannot be compared with one of %d", e.first, e.second)
}
