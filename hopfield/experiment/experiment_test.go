package experiment

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
)

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	s := random(hopfield.Storkey, 60, Degrade, Overlap, 9, 0, 0.5, 0.9)
	s.Count, s.Noise, s.Dynamics.Update = 8, 0.2, hopfield.Shuffled
	many := fmt.Sprint(measure(t, s))
	s.Workers = 1
	if one := fmt.Sprint(measure(t, s)); one != many {
		t.Errorf("one worker gives %s, but many give %s", one, many)
	}
}

func TestCancellingKeepsFinishedPoints(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := random(hopfield.Hebb, 2000, Count, Recall, 2, 1, 2000)
	s.Workers = 1
	result, err := s.Run(ctx, func(r Result) {
		if len(r.Series[0].Points) > 0 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || !result.Partial() || len(result.Series[0].Points) != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestImpossibleSweepsAreRefused(t *testing.T) {
	own := random(hopfield.Hebb, 0, Count, Recall, 1, 3)
	own.Patterns = hopfield.RandomPatterns(10, 2, 0.5, 1)
	for want, s := range map[string]Sweep{
		"only 2":       own,
		"probability":  random(hopfield.Hebb, 10, Noise, Recall, 1, 0, 1.5),
		"0 patterns":   random(hopfield.Hebb, 10, Load, Recall, 1, 0.01),
		"whole number": random(hopfield.Hebb, 10, Count, Recall, 1, 1.5),
		"GB of memory": random(hopfield.Hebb, 200_000, Count, Recall, 1, 90_000),
		"16384":        random(hopfield.Storkey, 20_000, Count, Recall, 1, 1),
		"no weights":   random(hopfield.Dense, 10, Degrade, Recall, 1, 0.5),
		"fixed rule":   random(hopfield.Auto, 10, Count, Recall, 1, 1),
	} {
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPanicInAWorkerIsAnError(t *testing.T) {
	err := parallel(t.Context(), 3, 0, func(context.Context, int) (int, error) { panic("broken") }, func(int, int) {})
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
}

func TestCensusCountsACycleOnce(t *testing.T) {
	l := census(t, hopfield.Options{Rule: hopfield.Hebb}, hopfield.Sync, "##")
	if widest := l.Attractors[0]; len(l.Attractors) != 3 || widest.Period != 2 || l.Share(widest) != 0.5 {
		t.Errorf("got %+v", l)
	}
}

func TestCensusSamplesLargeNetworks(t *testing.T) {
	l := census(t, hopfield.Options{}, hopfield.Sequential, strings.Repeat("#.#", 7))
	if l.Exhaustive || l.Starts != 100 || len(l.Attractors) != 2 {
		t.Errorf("got %+v", l)
	}
}

// BenchmarkSweep is one trial of storing patterns and recalling each from 10% noise, on one core.
func BenchmarkSweep(b *testing.B) {
	for _, size := range [][2]int{{1024, 100}, {4096, 400}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			s := random(hopfield.Hebb, size[0], Noise, Recall, 1, 0.1)
			s.Count = size[1]
			b.ReportAllocs()
			for b.Loop() {
				s.Seed++
				measure(b, s)
			}
		})
	}
}
