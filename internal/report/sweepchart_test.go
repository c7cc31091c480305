package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

func overlapSweep(t *testing.T, vary ...string) *lab.Sweep {
	t.Helper()
	request := workspace.Request{Sources: []string{workspace.RandomSet}, Given: settings.Values{"noise": "0"}}
	ws, _, err := workspace.Open(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	sweep, err := lab.NewSweep(ws, lab.Plan{Vary: vary, Measure: experiment.Overlap, Trials: 1})
	if err != nil {
		t.Fatal(err)
	}
	return sweep
}

func TestAHeatChartPutsEachPointInItsCell(t *testing.T) {
	sweep := overlapSweep(t, "load=0.24:0.04:-0.04", "temperature=0.2,0,0.4,0.6,0.8,1")
	result := experiment.Result{Points: make([]experiment.Point, 36)}
	result.Points[sweep.Index(0, 1)] = experiment.Point{Finished: true, Mean: 0.5}
	chart := SweepChart(sweep, result).(view.HeatChart)
	at := slices.Index(chart.Cells, 0.5)
	if column, row := chart.Columns[at%6], chart.Rows[at/6]; column != "0.2" || row != "0.2" || at != 10 {
		t.Errorf("cell %d is at load %s and temperature %s", at, column, row)
	}
	// The edge at temperature 0 is a load of 0.138, between the third column and the fourth.
	if start := chart.Boundary[0]; math.Abs(start.X-2.45) > 0.01 || start.Y != 0 {
		t.Errorf("the boundary begins at %+v", start)
	}
}

func TestOnlyValuesThatGrowByFactorsTakeALogarithmicAxis(t *testing.T) {
	for vary, want := range map[string]bool{
		"count=2,5,10,20,50,100,200": true, "count=12,24,48,70,100,120": false, "count=1:100:1": false,
		"temperature=0,0.01,0.1,1": false,
	} {
		if got := growsByFactors(overlapSweep(t, vary).X); got != want {
			t.Errorf("%s: got %v", vary, got)
		}
	}
}

func TestAPatternsNameStaysTextInCSV(t *testing.T) {
	sweep := overlapSweep(t, "pattern=1", "threshold=-1")
	sweep.X.Values[0].Text = "=SUM(A1)"
	var file strings.Builder
	result := experiment.Result{Points: []experiment.Point{{Finished: true}}, Done: 1}
	if err := WriteSweepCSV(&file, sweep, result); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(file.String(), "\nhebb,-1,'=SUM(A1),") {
		t.Errorf("got %q", file.String())
	}
}
