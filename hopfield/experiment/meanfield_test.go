package experiment

import (
	"fmt"
	"math"
	"testing"
)

func TestRetrievalOverlap(t *testing.T) {
	for _, c := range []struct{ load, temperature, want, within float64 }{
		{0.05, 0.3, 0.9912, 0.00005},
		{0.05, 0.5, 0.9041, 0.00005},
		{0.05, 0.7, 0, 0},
		{0.1379, 0, 0.967, 0.002},
		{0.1381, 0, 0, 0},
		{0, 0, 1, 0},
		{0, 0.5, 0.9575, 0.00005},
		{0, 1, 0, 0},
	} {
		what := fmt.Sprintf("the overlap at load %g and temperature %g", c.load, c.temperature)
		expect(t, what, RetrievalOverlap(c.load, c.temperature), c.want, c.within)
	}
}

func TestGreatestTemperatureForRecall(t *testing.T) {
	for load, roundedDown := range map[float64]float64{0.02: 0.71, 0.05: 0.54, 0.1: 0.31} {
		below, above := CriticalLoad(roundedDown), CriticalLoad(roundedDown+0.01)
		if below < load || above >= load {
			t.Errorf("load %g is not between %g and %g, the edges near T = %g", load, above, below, roundedDown)
		}
	}
	expect(t, "the edge at temperature 0", CriticalLoad(0), 0.137906, 0.000001)
	// Near T = 1 the boundary is T = 1 − 1.95·√α.
	expect(t, "the slope near temperature 1", 0.001/math.Sqrt(CriticalLoad(0.999)), 1.95, 0.01)
}

func TestSequenceTheory(t *testing.T) {
	expect(t, "the edge", SequenceCriticalLoad(0), 0.269, 0.0005)
	expect(t, "the overlap at load 0.2", SequenceOverlap(0.2, 0), 0.97, 0.005)
	expect(t, "the overlap at load 0.25", SequenceOverlap(0.25, 0), 0.9, 0.02)
	expect(t, "the overlap at load 0.35", SequenceOverlap(0.35, 0), 0, 0)
}

func TestBothQuadraturesAgreeWhereTheyMeet(t *testing.T) {
	f := meanField{temperature: 0.4}
	response, susceptibility := f.averages(0.7, 0.4)
	otherResponse, otherSusceptibility := f.averages(0.7, math.Nextafter(0.4, 0))
	expect(t, "the response", response, otherResponse, 1e-8)
	expect(t, "the susceptibility", susceptibility, otherSusceptibility, 1e-8)
}

func BenchmarkRetrievalOverlap(b *testing.B) {
	for b.Loop() {
		RetrievalOverlap(0.05, 0.3)
	}
}
