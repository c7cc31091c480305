package hopfield

import (
	"cmp"
	"fmt"
	"slices"
)

// An Update is an order of visiting nodes. The zero value means [Sequential].
type Update string

// The update orders.
const (
	Sequential Update = "sequential" // first node to last, again and again
	Shuffled   Update = "shuffled"   // every node once a sweep, in a new order each time
	Random     Update = "random"     // any node, with replacement
	Sync       Update = "sync"       // all nodes at once
)

// Updates lists the update orders.
func Updates() []Update { return []Update{Sequential, Shuffled, Random, Sync} }

// Dynamics say how a run moves. The zero value is sequential, at temperature 0,
// for at most 100 sweeps.
type Dynamics struct {
	Update Update
	// Temperature is the textbook's 1/β. Above 0 a run never settles.
	Temperature float64
	// Seed fixes the order of visits and the luck of each.
	Seed      Seed
	MaxSweeps int
	// NoHistory saves time and memory: the run keeps no energies and cannot rewind.
	NoHistory bool
}

func (d Dynamics) resolved() (Dynamics, error) {
	d.Update, d.MaxSweeps = cmp.Or(d.Update, Sequential), cmp.Or(d.MaxSweeps, 100)
	switch {
	case !slices.Contains(Updates(), d.Update):
		return d, fmt.Errorf("there is no update order called %q", d.Update)
	case !(d.Temperature >= 0):
		return d, fmt.Errorf("the temperature is %g; it must be 0 or more", d.Temperature)
	case d.MaxSweeps < 0:
		return d, fmt.Errorf("the limit is %d sweeps; it must be 1 or more", d.MaxSweeps)
	}
	return d, nil
}

// A schedule says which node each asynchronous step visits.
type schedule struct {
	update Update
	seed   Seed
	nodes  int
	// shuffled is the order of the sweep numbered sweep.
	shuffled []int32
	sweep    int
}

func (s *schedule) restart(seed Seed) { s.seed, s.sweep = seed.For(ForOrder, 0), -1 }

// node returns the node that is visited after step steps.
func (s *schedule) node(step int) int {
	switch s.update {
	case Random:
		return s.seed.below(step, s.nodes)
	case Shuffled:
		if sweep := step / s.nodes; sweep != s.sweep {
			s.sweep, s.shuffled = sweep, slices.Grow(s.shuffled[:0], s.nodes)[:s.nodes]
			for i := range s.shuffled {
				j := s.seed.below(sweep*s.nodes+i, i+1)
				s.shuffled[i] = s.shuffled[j]
				s.shuffled[j] = int32(i)
			}
		}
		return int(s.shuffled[step%s.nodes])
	default:
		return step % s.nodes
	}
}
