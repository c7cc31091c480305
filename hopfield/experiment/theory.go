package experiment

import (
	"cmp"
	"math"

	"example.com/hopnet/hopfield"
)

// A Prediction is what theory expects of a measure.
type Prediction struct {
	// Value is NaN where no theory is known.
	Value float64
	// LargeN is set if the value holds only in the limit of many nodes.
	LargeN bool
}

// A theory is what is known of one rule, in an intact bipolar network at threshold 0.
type theory struct {
	// oneStepError is exact, for unbiased random patterns. It may be nil.
	oneStepError func(nodes, count int, selfWeights bool) float64
	// overlap and criticalLoad are for many nodes, unbiased random patterns and clean cues.
	overlap      func(load, temperature float64) float64
	criticalLoad func(temperature float64) float64
}

var theories = map[hopfield.Rule]theory{
	hopfield.Hebb:     {oneStepError, RetrievalOverlap, CriticalLoad},
	hopfield.Sequence: {nil, SequenceOverlap, SequenceCriticalLoad},
}

// theory returns the theory of the setup's rule, if the network is as the theory takes it to be.
func (s Setup) theory() (t theory, applies bool) {
	t, known := theories[s.Options.Rule]
	noThreshold := (s.Options.Threshold == nil || *s.Options.Threshold == 0) && s.Options.Thresholds == nil
	isFree := s.Dynamics.Order == nil && !s.Dynamics.Clamp && !s.Dynamics.Anneals()
	return t, known && noThreshold && isFree && s.Options.Coding != hopfield.Binary && s.Degrade == 0
}

func (s Setup) isUnbiased() bool { return s.drawsPatterns() && s.activity() == 0.5 }

// hasMeanField reports whether the setup's overlap is the one that its rule's mean-field theory describes.
func (s Setup) hasMeanField() bool {
	_, applies := s.theory()
	own := s.Options.Rule.Traits().Update
	isSync, wantsSync := cmp.Or(s.Dynamics.Update, own) == hopfield.Sync, own == hopfield.Sync
	return applies && s.isUnbiased() && s.Damage == nil && !s.Options.SelfWeights && isSync == wantsSync
}

// Predict returns what theory expects of the measure. It knows intact bipolar networks at threshold 0:
// the one-step error of Hebb's rule on unbiased random patterns; the overlap from clean cues of those
// patterns, under Hebb's rule or as a sequence; and the overlap of any lone pattern.
func (m Measure) Predict(s Setup) Prediction {
	nodes, count := s.size()
	t, applies := s.theory()
	switch {
	case !applies:
	case m == Error && s.isUnbiased() && t.oneStepError != nil:
		return Prediction{Value: t.oneStepError(nodes, count, s.Options.SelfWeights)}
	case m == Overlap && count == 1 && s.Damage == nil:
		return Prediction{Value: t.overlap(0, s.Dynamics.Temperature), LargeN: true}
	case m == Overlap && s.hasMeanField():
		return Prediction{Value: t.overlap(float64(count)/float64(nodes), s.Dynamics.Temperature), LargeN: true}
	}
	return Prediction{Value: math.NaN()}
}

// CriticalLoad returns the load above which a large network, otherwise set up alike, recalls nothing.
// It is NaN where no theory is known.
func (s Setup) CriticalLoad() float64 {
	if !s.hasMeanField() {
		return math.NaN()
	}
	t, _ := s.theory()
	return t.criticalLoad(s.Dynamics.Temperature)
}

// oneStepError is the exact chance that one update flips a node of a stored
// pattern. The other patterns add (N−1)(P−1) coin tosses of ±1 to its signal,
// and a tie flips the half of the nodes that are off.
func oneStepError(nodes, count int, selfWeights bool) float64 {
	signal, tosses := nodes-1, (nodes-1)*(count-1)
	if selfWeights {
		signal += count
	}
	if tosses == 0 {
		return oneIf(signal == 0) / 2
	}
	// Go down from the likeliest number of heads, with ways in proportion to the chance of each.
	var wrong, total float64
	for heads, ways := tosses/2, 1.0; ways > 1e-300; heads-- {
		noise := tosses - 2*heads
		total += ways
		if noise > 0 {
			total += ways // for as many tails
		}
		if noise > signal {
			wrong += ways
		} else if noise == signal {
			wrong += float64(ways / 2)
		}
		ways = ways * float64(heads) / float64(tosses-heads+1)
	}
	return wrong / total
}
