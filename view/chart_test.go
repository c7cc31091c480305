package view

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
)

func drawnInASCII(width, height int, d Drawer) string {
	return Render(NewTheme(lipgloss.NewRenderer(io.Discard), true), width, height, d)
}

func smallHeatChart() HeatChart {
	return HeatChart{
		XLabel: "x", YLabel: "y", ValueLabel: "v", High: 1,
		Columns: []string{"a", "b", "c"}, Rows: []string{"low", "high"},
		Cells:    []float64{1, 1, 0, 0.5, 0, math.NaN()},
		Boundary: []Point{{X: 0.5, Y: 1.4}, {X: 0.5, Y: -0.4}}, BoundaryLabel: "edge",
	}
}

func TestAHeatChartRisesFromItsFirstRow(t *testing.T) {
	want := `
high +++++++++o.......
     |++++++++o.......
 low +@@@@@@@@o@@@@@@@........
     |@@@@@@@@o@@@@@@@........
     +----+----- x -------+---
          a       b       c`
	got := drawnInASCII(31, 8, smallHeatChart())
	if !strings.HasSuffix(got, "oo edge"+want) {
		t.Errorf("got\n%s", got)
	}
}

func TestLabelsOfAnAxisAreThinnedEvenly(t *testing.T) {
	chart := Chart{XHigh: 8, YHigh: 1}
	for i, name := range strings.Fields("zero one two three four five six seven eight") {
		chart.XTicks = append(chart.XTicks, Tick{float64(i), name})
	}
	lines := strings.Split(drawnInASCII(36, 8, chart), "\n")
	if got := strings.Join(strings.Fields(lines[len(lines)-1]), " "); got != "zero two four six eight" {
		t.Errorf("the labels are %q", got)
	}
}

func TestChartsSurviveAnySize(t *testing.T) {
	curve := Chart{XHigh: 1, Series: []Series{{Label: "a", Points: []Point{{0, 1, 0, 2}, {1, 2, 0, 3}}}}}
	for width := range 30 {
		for height := 1; height < 10; height++ {
			for _, chart := range []Drawer{curve, smallHeatChart(), HeatChart{}} {
				if rows := strings.Count(drawnInASCII(width, height, chart), "\n") + 1; rows != height {
					t.Fatalf("%T takes %d rows of %d", chart, rows, height)
				}
			}
		}
	}
}
