package experiment

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// The widths of the stretches of a [Landscape] that do not lead to a pattern or to the cue.
// The run has the widest, however few nodes it changes, so that it can be followed.
const hillsideWidth, runWidth = 0.5, 1.2

// A statePath lays out the ground of a landscape, from left to right.
type statePath struct {
	*Landscape
	memory engine.Memory
	// last is the state at the end of the path so far.
	last hopfield.Sample
	// states has one for each point of the ground.
	states []hopfield.Sample
}

func (p *statePath) pattern(k int) hopfield.Sample {
	return p.memory.Kind().AsState(p.memory.Patterns()[k])
}

func (p *statePath) goToPattern(k int) {
	p.goTo(p.pattern(k), 1)
	p.Valleys = append(p.Valleys, Valley{k, len(p.Ground) - 1})
}

// followRun goes to the cue, straight down to the lowest state of the run, and on to the nearest pattern.
func (p *statePath) followRun() {
	if p.Ground == nil { // With no pattern to come from, the path starts on a hilltop.
		home := p.pattern(p.Nearest)
		p.add(home.Flipped(hopfield.Seed(0).Pick(home.Len(), home.Len()/2)), 0)
	}
	cue, bottom := p.Trace[0], p.Trace.lowest()
	p.goTo(p.filled(cue.Sample), 1)
	p.Cue = len(p.Ground) - 1
	if bottom.Energy < cue.Energy {
		p.add(p.filled(bottom.Sample), p.Ground[p.Cue].Along+runWidth)
	}
	p.Bottom = len(p.Ground) - 1
	if p.Outcome.Kind == hopfield.Stored { // Greys settle very near to a pattern, but not on it.
		p.last = p.pattern(p.Nearest)
	}
	p.goToPattern(p.Nearest)
}

// filled gives any unknown nodes of a state a value: half of them that of the nearest pattern, and half the opposite.
func (p *statePath) filled(state hopfield.Sample) hopfield.Sample {
	if !state.HasUnknown() {
		return state
	}
	filled := p.pattern(p.Nearest).Noisy(0.5, 0)
	for node := range state.Len() {
		if !state.IsUnknown(node) {
			copyNode(filled, state, node)
		}
	}
	return filled
}

// goTo adds a stretch on which the nodes that differ from a state take its values, in a fixed random order.
// The first stretch comes down a hillside.
func (p *statePath) goTo(to hopfield.Sample, width float64) {
	const mostPoints = 24
	if p.Ground == nil {
		p.add(uphillFrom(to), 0)
		width = hillsideWidth
	}
	var nodes []int
	for node := range to.Len() {
		if to.Colour(node) != p.last.Colour(node) { // an inside-out Fisher–Yates shuffle
			nodes = append(nodes, node)
			other := hopfield.Seed(0).For(hopfield.ForOrder, node).Choose(len(nodes))
			nodes[other], nodes[len(nodes)-1] = node, nodes[other]
		}
	}
	start, parts := p.Ground[len(p.Ground)-1].Along, min(len(nodes), mostPoints)
	for part := range parts {
		next := p.last.Clone()
		if to.Colours != nil {
			next = next.WithColours(next.AllColours())
		}
		for _, node := range nodes[part*len(nodes)/parts : (part+1)*len(nodes)/parts] {
			copyNode(next, to, node)
		}
		p.add(next, start+width*float64(part+1)/float64(parts))
	}
}

func (p *statePath) add(state hopfield.Sample, along float64) {
	p.last, p.states = state, append(p.states, state)
	p.Ground = append(p.Ground, GroundPoint{Along: along})
}

// measure ends the path on a hillside, and fills in the energies.
func (p *statePath) measure(ctx context.Context) error {
	p.goTo(uphillFrom(p.last), hillsideWidth)
	energies, err := p.memory.Energies(ctx, p.states)
	for i, energy := range energies {
		p.Ground[i].Energy = energy
	}
	// The run has its own count of unknown nodes, and exact levels.
	p.Ground[p.Cue].Energy, p.Ground[p.Bottom].Energy = p.Trace[0].Energy, p.Trace.lowest().Energy
	return err
}

// uphillFrom flips a tenth of the nodes of a state.
func uphillFrom(state hopfield.Sample) hopfield.Sample {
	return state.Flipped(hopfield.Seed(0).Pick(state.Len(), (state.Len()+9)/10))
}

func copyNode(to, from hopfield.Sample, node int) {
	to.State.Set(node, from.State.On(node))
	to.Paint(node, from.Colour(node))
}
