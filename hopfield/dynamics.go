package hopfield

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield/internal/portable"
)

// An Update is an order of visiting nodes. The zero value means the rule's own, [Traits.Update].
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

// DefaultMaxSweeps is the limit of a run that is given none.
const DefaultMaxSweeps = 100

// Dynamics say how a run moves. The zero value takes the rule's own order, at
// temperature 0, for at most [DefaultMaxSweeps] sweeps.
type Dynamics struct {
	Update Update
	// Order, if not nil, lists the nodes that are visited, by index. The others never change.
	Order []int
	// Clamp keeps the nodes that the cue knows from changing.
	Clamp bool
	// Temperature is the textbook's 1/β. Above 0 a run never settles.
	Temperature float64
	// Anneal, unless it is zero, takes the place of Temperature.
	Anneal Annealing
	// Seed fixes the order of visits and the luck of each.
	Seed      Seed
	MaxSweeps int
	// NoHistory saves time and memory in a run that only goes forward. Going
	// back, or asking for an earlier energy, then replays the run from its cue.
	NoHistory bool
}

// An Annealing lowers the temperature by the same factor at each sweep, from Hot at the first to Cold at the
// last of MaxSweeps. The run then has [DefaultMaxSweeps] more in which to settle, at temperature 0.
type Annealing struct{ Hot, Cold float64 }

// Anneals reports whether the temperature falls.
func (d Dynamics) Anneals() bool { return d.Anneal != Annealing{} }

// IsWarm reports whether a run begins above temperature 0.
func (d Dynamics) IsWarm() bool { return d.Temperature > 0 || d.Anneals() }

// TemperatureAfter returns the temperature of the sweep that follows so many.
func (d Dynamics) TemperatureAfter(sweeps int) float64 {
	last := cmp.Or(d.MaxSweeps, DefaultMaxSweeps) - 1
	switch {
	case !d.Anneals():
		return d.Temperature
	case sweeps > last:
		return 0
	}
	done := float64(sweeps) / float64(max(last, 1))
	return d.Anneal.Hot * portable.Exp(float64(done*portable.Log(d.Anneal.Cold/d.Anneal.Hot)))
}

// Listed returns the nodes that a run from a cue visits, in order. It is nil if those are all, from first to last.
func (d Dynamics) Listed(cue Sample) []int32 {
	if d.Order == nil && !d.Clamp {
		return nil
	}
	listed := []int32{}
	for place := range cmp.Or(len(d.Order), cue.Len()) {
		node := place
		if d.Order != nil {
			node = d.Order[place]
		}
		if !d.Clamp || cue.IsUnknown(node) {
			listed = append(listed, int32(node))
		}
	}
	return listed
}

// CheckOrder says what is wrong with the order in a network of so many nodes, if anything is.
func (d Dynamics) CheckOrder(nodes int) error {
	if d.Order != nil && len(d.Order) == 0 {
		return errors.New("the order lists no node")
	}
	for _, node := range d.Order {
		if node < 0 || node >= nodes {
			return fmt.Errorf("the order has node %d, and the nodes are 1 to %d", node+1, nodes)
		}
	}
	return nil
}

// Resolved returns the dynamics with the defaults for a rule filled in, or says what is wrong with them.
func (d Dynamics) Resolved(rule Rule) (Dynamics, error) {
	d.Update = cmp.Or(d.Update, rule.Traits().Update)
	d.MaxSweeps = cmp.Or(d.MaxSweeps, DefaultMaxSweeps)
	switch {
	case !slices.Contains(Updates(), d.Update):
		return d, fmt.Errorf("there is no update order called %q", d.Update)
	case !(d.Temperature >= 0):
		return d, fmt.Errorf("the temperature is %g; it must be 0 or more", d.Temperature)
	case d.Anneals() && !(d.Anneal.Hot >= d.Anneal.Cold && d.Anneal.Cold > 0):
		return d, fmt.Errorf("annealing falls to above 0, not from %g to %g", d.Anneal.Hot, d.Anneal.Cold)
	case d.MaxSweeps < 0:
		return d, fmt.Errorf("the limit is %d sweeps; it must be 1 or more", d.MaxSweeps)
	}
	return d, nil
}
