package hopfield

import (
	"math"
	"testing"
)

func TestASequencePlaysFromANoisyFrame(t *testing.T) {
	for _, nodes := range []int{200, 2000} { // The second has no matrix.
		frames := RandomPatterns(nodes, 6, 0.5, 1)
		m := store(t, frames, Options{Rule: Sequence})
		run := recall(t, m, frames[4].Noisy(0.2, 1), Dynamics{})
		for sweep := 1; run.Status() == Running; sweep++ {
			run.Step()
			got, ok := run.Playback()
			want := Playback{Start: 4, Due: (4 + sweep) % 6, Followed: sweep, InOrder: true}
			if !ok || got != want || !run.State().Equal(frames[want.Due]) {
				t.Fatalf("sweep %d: %+v, %d nodes off", sweep, got, run.State().Distance(frames[want.Due]))
			}
		}
		if run.Status() != Cycle || run.Period() != 6 || held(t, m) != 6 {
			t.Errorf("ended %s with period %d, and %d frames lead on", run.Status(), run.Period(), held(t, m))
		}
	}
}

func TestAPlaybackThatFailsSaysSo(t *testing.T) {
	overloaded := RandomPatterns(100, 60, 0.5, 1)
	alike := make([]State, 5)
	for k := range alike {
		alike[k] = overloaded[0].Noisy(0.05, Seed(k))
	}
	for name, frames := range map[string][]State{"overloaded": overloaded, "alike": alike} {
		run := finish(t, store(t, frames, Options{Rule: Sequence}), frames[0], Dynamics{})
		if got, _ := run.Playback(); got.InOrder || got.Followed >= len(frames) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if _, ok := recall(t, store(t, alike, Options{Rule: Hebb}), alike[0], Dynamics{}).Playback(); ok {
		t.Error("Hebb has a playback")
	}
}

// The edge is at a load of 0.269 (Düring, Coolen and Sherrington, 1998).
func TestSequenceOverlapsAfter100Steps(t *testing.T) {
	const trials = 5
	for count, want := range map[int]float64{200: 0.97, 250: 0.9, 350: 0} {
		mean := 0.0
		for seed := range Seed(trials) {
			frames := RandomPatterns(1000, count, 0.5, seed)
			run := finish(t, store(t, frames, Options{Rule: Sequence}), frames[0], Dynamics{})
			playback, _ := run.Playback()
			mean += run.State().Overlap(frames[playback.Due]) / trials
		}
		if math.Abs(mean-want) > 0.04 {
			t.Errorf("%d patterns: the overlap is %.3f, want about %g", count, mean, want)
		}
	}
}
