// Package weights stores what a rule makes of the patterns, and keeps each node's input up to date as a state
// changes. All that makes the on/off memories quick is here, behind [Weights] and the [LiveState] that runs on them.
//
// The forms of weights, which a constructor picks among by size, and which all take the same steps:
//
//	matrix         all N² weights, or only those that are not 0, as whole numbers or in fixed point
//	wideMatrix     the same in 64 bits, for given weights of very unlike sizes
//	outerProducts  Hebb's sums, left as the patterns themselves
//	factored       a low-rank matrix, left as its vectors
//	estimated      a matrix that is estimated from its vectors, and worked out only for near ties
//	dense          no pairs at all, only the overlap with each pattern
//	exponential    the same
package weights

import (
	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/random"
)

// MaxNodes bounds a form that keeps all N² weights.
const MaxNodes = 16384

// Weights are what a rule makes of the patterns: a force on the nodes of any state. They never change.
type Weights interface {
	// Descends reports whether no asynchronous update at temperature 0 can raise the energy.
	Descends() bool
	// track returns a tracker that reads the given values. It needs a reset before use.
	track(values *nodeValues) tracker
}

// Pairs are weights that join nodes in pairs.
type Pairs interface {
	Weights
	// At returns the weight into node i from node j.
	At(i, j int) float64
	// RowReader returns a function, for one goroutine, that writes the weights into node i.
	RowReader() func(i int, row []float64)
	// Cut returns a copy in which some weights are 0.
	Cut(Training, Cutting) (Weights, error)
}

// orderedWeights have a quicker tracker for a caller that reads the inputs in order.
type orderedWeights interface {
	trackInOrder(values *nodeValues) tracker
}

// A tracker follows one state as its nodes change. Its answers depend only on
// the state, never on the way there, which is what makes rewinding exact.
type tracker interface {
	// reset catches up with any change to the state.
	reset()
	// resetCost is about how many calls of changed cost as much as a reset.
	resetCost() int
	// changed catches up with a change, just made, in the value of node i.
	changed(i, change int)
	// Input is the drive on node i.
	Input(i int) float64
	// WantsOn reports whether the input of node i is at least 0.
	WantsOn(i int) bool
	// FirstUnstable returns the first node in [from, to) that is not on or off as it wants, or else to.
	FirstUnstable(from, to int) int
	// StableVisits counts how many of some visits at temperature 0 are sure to change nothing.
	// It may stop short. No node may be unknown.
	StableVisits(order []int32) int
	Energy() float64
}

// A wordTracker finds what every node wants more quickly than by looking for each that is unstable.
type wordTracker interface{ writeWanted(dst bits.Row) }

// scanUnstable is FirstUnstable for a tracker that must ask each node in turn.
func scanUnstable(t tracker, state bits.Row, from, to int) int {
	for from < to && t.WantsOn(from) == state.On(from) {
		from++
	}
	return from
}

// A Cutting says which weights to cut: each with a chance of Share, and with its twin unless Directed.
type Cutting struct {
	Share    float64
	Directed bool
	Draws    random.Table
}

// cutColumn cuts the weights out of node j.
func cutColumn[W int32 | int64](column []W, j int, cutting Cutting) {
	for i, w := range column {
		// Choosing a value, not whether to store one, leaves no branch to mispredict.
		if cutting.Draws.Uniform(Link(i, j, cutting.Directed)) < cutting.Share {
			w = 0
		}
		column[i] = w
	}
}

// Link numbers the weight into i from j. Unless directed, its twin has the same number.
func Link(i, j int, directed bool) int {
	if !directed && i > j {
		i, j = j, i
	}
	return i*MaxNodes + j
}
