package weights

import (
	"maps"
	"math"
	"slices"

	"example.com/hopnet/hopfield/internal/bits"
	"example.com/hopnet/hopfield/internal/portable"
)

// exponential takes every exponent relative to the greatest overlap, so nothing overflows: the log-sum-exp trick.
type exponential struct{ *bits.Index }

// Exponential returns the memory whose energy is −log Σ exp(p·s).
func Exponential(t Training) Weights { return exponential{t.Index} }

// horizon is how far an overlap can trail the greatest and still count in a float64.
const horizon = 60

// strongGap is how far an overlap can trail the greatest for its pattern to count as strong.
// It changes only the speed: the strong patterns should be few, and yet decide nearly every node.
const strongGap = 12

// decay[d] is exp(−d). Leaving a node out moves two overlaps by 1 each.
var decay = func() (table [horizon + 3]float64) {
	for d := range table {
		table[d] = portable.Exp(-float64(d))
	}
	return table
}()

const tanh1 = (math.E*math.E - 1) / (math.E*math.E + 1)

func (exponential) Descends() bool { return true }

func (e exponential) track(values *nodeValues) tracker {
	t := &exponentialTracker{}
	t.overlapTracker, t.owner, t.leadLasts = newOverlapTracker(e.Index, values), t, true
	return t
}

type exponentialTracker struct {
	leaderTracker
	// top is the greatest overlap.
	top int
	// near lists the patterns within the horizon: often one, however many are stored.
	near []int
	// mass is Σ exp(overlap − top).
	mass float64
	// strong lists the near patterns within strongGap. WeakMass is the others' part of the mass.
	strong   []int
	weakMass float64
}

func (t *exponentialTracker) update() {
	if !t.behind() {
		return
	}
	t.catchUp()
	lead := bits.Greatest(t.overlaps)
	t.top = int(t.overlaps[lead])
	t.near = bits.AppendAtLeast(t.near[:0], t.overlaps, int32(t.top-horizon))
	t.mass, t.weakMass, t.strong = 0, 0, t.strong[:0]
	for _, k := range t.near {
		gap := t.top - int(t.overlaps[k])
		t.mass += decay[gap]
		if gap <= strongGap {
			t.strong = append(t.strong, k)
		} else {
			t.weakMass += decay[gap]
		}
	}
	// Leaving a node out can cost the leader 1 and gain each rival 1.
	rivals := t.mass - 1
	t.setLeader(t.index.Patterns[lead], false, rivals < 0.99*decay[2])
}

// pullOf is the pull of near pattern k on a node, toward on, given the node's sign in it and value in the state.
func (t *exponentialTracker) pullOf(k, sign, value int) float64 {
	return float64(float64(sign) * decay[t.top+1-int(t.overlaps[k])+sign*value])
}

// pull returns the patterns' net pull on node i, toward on, and the sum of their pulls either way.
func (t *exponentialTracker) pull(i int) (net, total float64) {
	t.update()
	node, value := t.index.ByNode().Row(i), t.value(i)
	for _, k := range t.near {
		pull := t.pullOf(k, node.Sign(k), value)
		net += pull
		total += math.Abs(pull)
	}
	if math.Abs(net) < nearTie*total {
		net = t.breakTie(i)
	}
	return net, total
}

// breakTie finds the net pull on node i from the votes that do not cancel,
// however far they trail. It keeps its sign even where it would underflow.
func (t *exponentialTracker) breakTie(i int) float64 {
	votes := t.netVotes(i)
	if len(votes) == 0 {
		return 0
	}
	overlaps := slices.Sorted(maps.Keys(votes))
	top, net := overlaps[len(overlaps)-1], 0.0
	for _, overlap := range overlaps {
		net += float64(float64(votes[overlap]) * portable.Exp(float64(overlap-top)))
	}
	return net * max(portable.Exp(float64(top-t.top-1)), 1e-200)
}

func (t *exponentialTracker) Input(i int) float64 {
	net, total := t.pull(i)
	n := float64(t.state.Len)
	if math.Abs(net) == total {
		return math.Copysign(n, net)
	}
	return n * portable.Atanh(tanh1*net/total)
}

func (t *exponentialTracker) WantsOn(i int) bool {
	if t.hasLeader() {
		return t.leaderWantsOn(i)
	}
	net, value := 0.0, t.value(i)
	for _, k := range t.strong {
		net += t.pullOf(k, t.index.Patterns[k].Sign(i), value)
	}
	// No pattern pulls by more than its part of the mass, so the weak ones are seldom enough to turn the sign.
	if math.Abs(net) <= t.weakMass+float64(nearTie*t.mass) {
		net, _ = t.pull(i)
	}
	return net >= 0
}

func (t *exponentialTracker) Energy() float64 {
	t.update()
	return float64(-t.top) - portable.Log(t.mass)
}
