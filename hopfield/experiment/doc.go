// Package experiment measures Hopfield networks: a [Sweep] takes one measure
// over a range of one setting, and a [Census] counts attractors.
//
// Both spread their work over the cores, and both give the same result on any
// number of them. When their context ends they return at once with what is
// finished, marked as partial.
package experiment
