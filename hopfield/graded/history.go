package graded

import (
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/internal/thinned"
)

// What a history may hold, however long the run. It always has room for one checkpoint after the cue.
const (
	checkpointBytes = 1 << 20
	maxEnergies     = 1 << 16 // half a megabyte
)

// A history holds what rewinding needs. A run replays exactly, so that is
// only its cue and, to save time, the state at the start of some later sweeps.
type history struct {
	cue         hopfield.Sample
	origin      origin
	checkpoints thinned.List[*checkpoint] // by sweep; the first is nil, for the cue
	energies    thinned.List[float64]     // by step
}

type checkpoint struct {
	sample hopfield.Sample
	levels []float64 // which the sample has only rounded
	progress
	// nearest is the pattern that had the largest share.
	nearest int
}

func (r *Run) recordSweep() {
	if r.dynamics.NoHistory || r.Sweeps() != r.history.checkpoints.Next() {
		return
	}
	const bytesPerLevel = 10
	limit := max(checkpointBytes/(bytesPerLevel*len(r.goal)), 2)
	now := &checkpoint{r.state.sample.Clone(), slices.Clone(r.state.levels), r.progress, r.pull.nearest()}
	r.history.checkpoints.Add(now, limit)
}

// resume goes to a checkpoint or, given nil, to the cue.
func (r *Run) resume(from *checkpoint) {
	if from == nil {
		r.state.load(r.memory, r.history.cue)
		r.pull.find(&r.state, r.history.origin)
		r.progress = progress{energy: r.pull.energy}
	} else {
		r.state.load(r.memory, from.sample)
		copy(r.state.levels, from.levels)
		r.pull.find(&r.state, origin{guess: from.nearest})
		r.progress = from.progress
	}
	r.last = hopfield.Step{}
	r.beginSweep()
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue. In a run of over 65,535
// steps it may be that of a step just before. Without history it knows only the cue's and the latest.
func (r *Run) EnergyAt(step int) float64 {
	if step >= r.steps {
		return r.energy
	}
	return r.history.energies.UpTo(max(step, 0))
}

// Energies returns the energy of the cue, and then after each step that changed the state. It replays the run.
func (r *Run) Energies() []float64 {
	dynamics := r.dynamics
	dynamics.NoHistory = true
	replay := r.memory.newRun(dynamics)
	replay.start(r.history.cue, r.history.origin, dynamics.Seed)
	energies := []float64{replay.energy}
	for replay.steps < r.steps {
		replay.Step()
		if replay.last.Flips > 0 {
			energies = append(energies, replay.energy)
		}
	}
	return energies
}
