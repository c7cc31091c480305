package experiment

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// Confidence tells how clearly a cue points to a pattern. Distances are those of [engine.Memory].
type Confidence struct {
	Distance float64
	// RunnerUp is the nearest pattern of another class, or [None].
	RunnerUp         int
	RunnerUpDistance float64
	// Margin is 1 − Distance/RunnerUpDistance: 1 for an exact copy or where there is no other class, 0
	// for a tie, and negative if the runner-up is nearer. It is −N if the cue is a copy of the runner-up alone.
	Margin float64
	Doubt  Doubt
}

// A Doubt is a reason to decline the answer to a fitted cue, though no least margin was asked for.
type Doubt string

// The doubts.
const (
	// Unlike is for a scan that is no more like any pattern than a stranger would be.
	Unlike Doubt = "unlike"
	// Tied is for one that fits patterns of two classes about as well.
	Tied Doubt = "tied"
	// Disputed is for a run that ended in another class than that of the pattern to which its cue was fitted.
	Disputed Doubt = "disputed"
)

// A Fit tells how well the patterns fit a scan, each in its own best placement.
type Fit struct {
	// Best is the pattern of the least misfit, and RunnerUp that among the other classes, or [None].
	Best, RunnerUp         int
	Misfit, RunnerUpMisfit float64
	IsStranger             bool
}

// ConfidenceIn tells how clearly an attempt's cue points to a pattern. For a fitted cue the distances are misfits.
func (c Classifier) ConfidenceIn(a Attempt, pattern int) Confidence {
	f := a.Cue.Fit
	if f == nil {
		return c.Assess(a.Cue.Sample, pattern, a.Neighbours())
	}
	const leastFittedMargin = 0.03
	result := Confidence{Distance: f.Misfit, RunnerUp: f.RunnerUp, RunnerUpDistance: f.RunnerUpMisfit}
	isDisputed := c.ClassOf(pattern) != c.ClassOf(f.Best)
	if isDisputed { // The pattern fits no better than the runner-up.
		result = Confidence{Distance: f.RunnerUpMisfit, RunnerUp: f.Best, RunnerUpDistance: f.Misfit}
	}
	result.setMargin(a.Cue.Sample.Len())
	switch {
	case f.IsStranger:
		result.Doubt = Unlike
	case isDisputed:
		result.Doubt = Disputed
	case result.Margin < leastFittedMargin:
		result.Doubt = Tied
	}
	return result
}

// Assess tells how clearly a cue with these neighbours points to a pattern, usually the one that its run ended on.
func (c Classifier) Assess(cue hopfield.Sample, pattern int, near engine.Neighbours) Confidence {
	result := Confidence{Distance: c.Memory.Distance(cue, pattern), RunnerUp: near.Nearest}
	if c.ClassOf(near.Nearest) == c.ClassOf(pattern) {
		result.RunnerUp = near.Rival
	}
	if result.RunnerUp != None {
		result.RunnerUpDistance = c.Memory.Distance(cue, result.RunnerUp)
	}
	result.setMargin(cue.Len())
	return result
}

func (c *Confidence) setMargin(nodes int) {
	switch {
	case c.RunnerUp == None:
		c.Margin = 1
	case c.Distance == c.RunnerUpDistance:
		c.Margin = 0
	case c.RunnerUpDistance == 0:
		c.Margin = -float64(nodes)
	default:
		c.Margin = 1 - c.Distance/c.RunnerUpDistance
	}
}

// marginRounding is how far apart equal margins may be: 1 − 9/10 is not 0.1 in floating point.
const marginRounding = 1e-12

// IsBelow reports whether the answer is rejected under a least margin, which
// may be nil. A doubt rejects it under any but 0, which asks for the answer all the same.
func (c Confidence) IsBelow(leastMargin *float64) bool {
	if c.Doubt != "" {
		return leastMargin == nil || *leastMargin > 0
	}
	return leastMargin != nil && c.Margin < *leastMargin-marginRounding
}

// chanceLevel is how often an unrelated cue may pass for a relative of some pattern.
const chanceLevel = 0.05

// IsChance reports whether a cue is no nearer to a pattern than an unrelated one could well be, to one of so many.
//
// A cue is clear of chance if it is at most half as far from the pattern as its
// nodes would be if shuffled, or else if the slope of its known nodes against
// the pattern's is significant. Nodes of a picture are not independent, so the
// slope's error is measured by sliding what the pattern leaves unexplained
// along it. Noise does not line up with the pattern anywhere; another picture does.
func (c Classifier) IsChance(cue hopfield.Sample, pattern int) bool {
	patterns := c.Memory.Patterns()
	cueLevels, patternLevels := knownLevels(c.Memory.Kind().Seen(cue), patterns[pattern])
	if len(cueLevels) == 0 {
		return true
	}
	distance := floats.Distance(cueLevels, patternLevels, 2)
	distance *= distance
	cueCentre, patternCentre := stat.Mean(cueLevels, nil), stat.Mean(patternLevels, nil)
	if isUniform := floats.Min(patternLevels) == floats.Max(patternLevels); isUniform {
		cueCentre, patternCentre = 0.5, 0.5 // it can be told only by being light or dark
	}
	floats.AddConst(-cueCentre, cueLevels)
	floats.AddConst(-patternCentre, patternLevels)

	const rounding = 1e-9
	product := floats.Dot(cueLevels, patternLevels)
	if shuffled := float64(distance) + float64(2*product); distance <= float64(shuffled/2)+rounding {
		return false
	}
	if product <= rounding {
		return true
	}
	residual := cueLevels
	floats.AddScaled(residual, -product/floats.Dot(patternLevels, patternLevels), patternLevels)
	needed := distuv.UnitNormal.Quantile(1 - chanceLevel/float64(len(patterns)))
	return product < needed*spreadOfProducts(residual, patternLevels)
}

// knownLevels lists both samples at the cue's known nodes.
func knownLevels(cue, pattern hopfield.Sample) (cueLevels, patternLevels []float64) {
	cueLevels, patternLevels = make([]float64, 0, cue.Len()), make([]float64, 0, cue.Len())
	for i := range cue.Len() {
		if !cue.IsUnknown(i) {
			cueLevels = append(cueLevels, cue.Level(i))
			patternLevels = append(patternLevels, pattern.Level(i))
		}
	}
	return cueLevels, patternLevels
}

// spreadOfProducts is the root mean square of the dot product of b with rotations
// of a. It is never less than it would be if the elements of a were independent.
func spreadOfProducts(a, b []float64) float64 {
	const rotations = 64
	n := len(a)
	sum := 0.0
	for r := 1; r <= rotations; r++ {
		// Multiples of the golden ratio spread evenly over the rows and the columns of any shape.
		by := 1 + int(math.Mod(float64(r)*math.Phi, 1)*float64(n-1))
		product := floats.Dot(a[by:], b[:n-by]) + floats.Dot(a[:by], b[n-by:])
		sum += float64(product * product)
	}
	independent := floats.Dot(a, a) * floats.Dot(b, b) / float64(n)
	return math.Sqrt(max(sum/rotations, independent))
}
