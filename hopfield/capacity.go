package hopfield

import (
	"math"

	"example.com/hopnet/hopfield/internal/portable"
)

// A Capacity estimates how many unbiased random patterns a large network can
// hold. A figure may be +Inf, and is NaN where no formula applies.
type Capacity struct {
	// NearlyRight is the most that come back with no more than a few wrong nodes.
	NearlyRight float64
	// Exact is the most at which nearly every pattern is stable, with no wrong node.
	Exact float64
}

var noCapacity = Capacity{math.NaN(), math.NaN()}

func exactCapacity(patterns float64) Capacity { return Capacity{math.NaN(), patterns} }

// Capacities returns what theory expects of the memory's rule, size and options.
func (m *Memory) Capacities() Capacity {
	if m.rule.capacity == nil || m.degraded {
		return noCapacity
	}
	return m.rule.capacity(m)
}

// textbookCapacity makes a record's capacity from a formula that assumes the
// textbook's network: ±1 nodes, no threshold and no self-weights.
func textbookCapacity(formula func(n, logN float64) Capacity) func(*Memory) Capacity {
	return func(m *Memory) Capacity {
		if m.Coding() != Bipolar || m.hasThreshold() || m.options.SelfWeights {
			return noCapacity
		}
		return formula(float64(m.Nodes()), logNodes(m))
	}
}

func logNodes(m *Memory) float64 { return portable.Log(float64(max(m.Nodes(), 2))) }
