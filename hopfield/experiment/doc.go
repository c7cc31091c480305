// Package experiment measures Hopfield networks. A [Sweep] takes one measure at each of
// a list of setups, and [Measure.Predict] gives the theory beside it. A [Census] counts attractors,
// an [Evaluation] scores a [Classifier] on labelled cues, and a [Survey] measures the energy around a run.
//
// Each spreads its work over the cores, and gives the same result on any
// number of them. When its context ends it returns at once with what is
// finished, marked as partial.
package experiment
