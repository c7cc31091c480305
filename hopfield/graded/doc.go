// Package graded is the modern Hopfield network on grey levels (Ramsauer and
// others, 2020), whose rule is called [hopfield.Softmax]. It runs any other
// rule that has a [hopfield.Sharing] in the same way.
//
// [Store] keeps the patterns in a [Memory], and [Memory.Recall] starts a [Run],
// which has the update orders and seeds of package hopfield.
//
// # Definitions
//
// A node holds a level from 0 to 1. Each sweep begins by sharing out the pull
// among the patterns p(k), by their distances from the state s. Under softmax:
//
//	distance  d(k) = Σ (p(k,i) − s(i))², over the known nodes
//	share     w(k) ∝ exp(−β·d(k)/2)
//	step      s(i) ← Σ w(k)·p(k,i)
//	energy    E    = Σ w(k)·(d(k)/2 + ln w(k)/β), where each unknown node adds 1 to d(k)
//
// So a sweep that visits every node is one of the paper's updates. Its dot
// product gives the same shares when the patterns have equal norms; with
// distances, a bright pattern cannot take every cue. Neither a step nor fresh
// shares can raise the energy. A run has settled when a sweep would move no
// node by more than 1/510.
//
// # Colour
//
// If any pattern has colour, each node holds three levels, and a step sets all
// three. The node's term of d(k) is the mean of their three squared differences.
// A cue with no colour is compared by brightness until its first sweep ends.
//
// # Exactness
//
// A share under e⁻⁴⁰ of the largest is taken as 0: it would be lost in the
// rounding of a float64. Nothing else is approximate, and a run gives the same
// numbers whether it is stepped, rewound or started from a [Survey].
package graded
