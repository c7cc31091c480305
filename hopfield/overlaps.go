package hopfield

// A library is the patterns of a memory without weights, indexed both ways.
type library struct {
	patterns []State
	// nodes[i] holds node i of every pattern.
	nodes []State
}

func newLibrary(patterns []State) library { return library{patterns, byNode(patterns)} }

// An overlapTracker keeps the dot product of a state with each pattern.
type overlapTracker struct {
	library
	state    State
	overlaps []int
}

func (l library) follow(state State) overlapTracker {
	return overlapTracker{l, state, make([]int, len(l.patterns))}
}

func (t *overlapTracker) reset() {
	for k, p := range t.patterns {
		t.overlaps[k] = p.dot(t.state)
	}
}

func (t *overlapTracker) flipped(i int) {
	change, node := 2*t.state.sign(i), t.nodes[i]
	for k := range t.overlaps {
		t.overlaps[k] += change * node.sign(k)
	}
}

// vote returns the sign that pattern k wants for node i, and its overlap with
// the state over all the other nodes.
func (t *overlapTracker) vote(k, i int) (sign, overlap int) {
	sign = t.nodes[i].sign(k)
	return sign, t.overlaps[k] - sign*t.state.sign(i)
}

// netVotes tallies the votes on node i by overlap, and leaves out those that
// cancel. It decides the near ties that floating point cannot.
func (t *overlapTracker) netVotes(i int) map[int]int {
	votes := map[int]int{}
	for k := range t.overlaps {
		sign, overlap := t.vote(k, i)
		if votes[overlap] += sign; votes[overlap] == 0 {
			delete(votes, overlap)
		}
	}
	return votes
}

// nearTie is the share of the total pull below which a net pull may be rounding error.
const nearTie = 1e-9
