package hopfield

func (r *Run) mark() mark { return mark{r.steps, r.flips, r.Energy()} }

// rewind goes back to the given step, or to an earlier one from which to replay.
func (r *Run) rewind(step int) {
	earlier := checkpoint{state: r.cue}
	if r.history != nil {
		earlier = r.history.goBack(step, r.Sample())
	}
	r.network.moveTo(earlier.state)
	r.resume(earlier.steps, earlier.flips)
}

// EnergyAt returns the energy after a step already taken; step 0 is the cue.
//
// It is quick however long the run. It is exact for the latest steps: those
// since the last 8,000 or so changes, and always the last two. For an older
// step it may give the energy a little earlier, from a record that keeps at
// least 4,096 evenly spaced steps.
func (r *Run) EnergyAt(step int) float64 {
	step = min(max(step, 0), r.steps)
	if r.history == nil {
		energies := r.replayEnergies(step)
		return energies[len(energies)-1]
	}
	return r.history.energyAt(step)
}

// Energies returns the energy of the cue, and then after each step that changed
// the state. It is always exact, and so has to replay a long run.
func (r *Run) Energies() []float64 {
	if r.history == nil || r.history.log[0].steps > 0 {
		return r.replayEnergies(r.steps)
	}
	energies := make([]float64, len(r.history.log))
	for k, logged := range r.history.log {
		energies[k] = logged.energy
	}
	return energies
}

func (r *Run) replayEnergies(steps int) []float64 {
	dynamics := r.dynamics
	dynamics.NoHistory = true
	replay := newRun(r.memory, r.cue, dynamics)
	energies := []float64{replay.Energy()}
	for range steps {
		replay.Step()
		if replay.last.flips > 0 {
			energies = append(energies, replay.Energy())
		}
	}
	return energies
}
