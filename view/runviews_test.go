package view

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

func bowls(marble Spot) Landscape {
	return Landscape{
		Columns: []float64{0, 0.5, 1}, Rows: []float64{0, 0.5, 1},
		Energies: []float64{-9, -4, -8, -4, 0, -4, -8, -4, -9},
		Corners:  [4]string{"cat", "dog", "inverse dog", "inverse cat"},
		Valleys:  []Landmark{{Spot{0.6, 0.3}, "spurious"}},
		Trail:    []Spot{{0.3, 0.3}, marble},
		Side: SideView{
			Along: []float64{0, 0.2, 0.5, 0.8, 1}, Energies: []float64{-4, -9, -2, -8, -4},
			Marks: []Landmark{{Spot{X: 0.2}, "cat"}, {Spot{X: 0.8}, "dog"}}, Start: 0.45, Marble: 0.2 + marble.X/2,
		},
		Captions: []string{"a slice through 9 dimensions", "a slice"},
	}
}

func triangle(visit *Visit) Wiring {
	weights := [3][3]float64{{0, -1, -2}, {-1, 0, 3}, {-2, 3, 0}}
	return Wiring{
		Nodes:  []NodeValue{{Text: "1", On: true}, {Text: "?", Unknown: true}, {Text: "0"}},
		Weight: func(into, from int) float64 { return weights[into][from] },
		Visit:  visit,
	}
}

func agreeing(count int) WeightOrigin {
	on := NodeValue{Text: "+1", On: true}
	picture := Picture{Width: 4, Height: 4, On: func(int) bool { return true }}
	return WeightOrigin{
		Into: 1, From: 6, Count: count, Sum: float64(count), Conclusions: []string{"weight"},
		Term: func(int) WeightTerm { return WeightTerm{Name: "p", Picture: picture, Into: on, From: on, Product: 1} },
	}
}

func crossing(inLanes bool) Overlaps {
	return Overlaps{
		Progress: RunProgress{Steps: 2, PerSweep: 1}, Steps: []int{0, 1, 2}, InLanes: inLanes,
		Curves: []OverlapCurve{{"cat", []float64{1, 0.4, -0.3}}, {"dog", []float64{0, 0.6, 1}}},
	}
}

func pulling() Pull {
	return Pull{Nodes: 4, Count: 2, Row: func(k int) PullRow {
		stripes := func(node int) float64 { return float64(node % 2) }
		return PullRow{Name: "ab"[k:][:1], Share: float64(k), Level: stripes}
	}}
}

func TestEveryViewKeepsItsBorderAtEverySize(t *testing.T) {
	views := []PanelView{
		bowls(Spot{}), Landscape{}, triangle(nil), triangle(&Visit{Node: 2, Votes: []float64{-2, 0, 0}}),
		agreeing(3), agreeing(500), crossing(false), crossing(true), Overlaps{}, pulling(), Pull{},
	}
	for _, theme := range []Theme{themeOf(termenv.Ascii), themeOf(termenv.ANSI), themeOf(termenv.ANSI256)} {
		for _, v := range views {
			for width := 12; width < 130; width += 13 {
				for height := 3; height < 40; height += 4 {
					lines := strings.Split(ansi.Strip(Render(theme, width, height, alone(v))), "\n")
					for _, line := range lines[1 : height-1] {
						if !strings.HasPrefix(line, "│") || !strings.HasSuffix(line, "│") || widthOf(line) != width {
							t.Fatalf("%T at %dx%d has the line %q", v, width, height, line)
						}
					}
				}
			}
		}
	}
}

func TestALandscapeIsASideViewWhenSmallAndAMapTooWhenNot(t *testing.T) {
	small, large := plainText(40, 8, alone(bowls(Spot{}))), plainText(80, 20, alone(bowls(Spot{})))
	wantParts(t, small, "cat dog", "a slice")
	wantParts(t, large, "inverse dog inverse cat", "spurious", "a slice through 9 dimensions")
	if strings.Count(small, "●") != 1 || strings.Count(large, "●") != 3 {
		t.Errorf("want a marble in each picture, and one in the legend:\n%s\n%s", small, large)
	}
}

func TestTheMarbleRollsDown(t *testing.T) {
	rowOfMarble := func(at Spot) int {
		above, _, _ := strings.Cut(plainText(40, 12, alone(bowls(at))), "●")
		return strings.Count(above, "\n")
	}
	if high, low := rowOfMarble(Spot{X: 0.5}), rowOfMarble(Spot{}); high >= low {
		t.Errorf("it is in row %d on the slope and %d in the valley", high, low)
	}
}

func TestAWiringLabelsItsNodesAndWeights(t *testing.T) {
	wantParts(t, plainText(26, 12, alone(triangle(nil))), "-1", "-2", "+3", "█1█", "?")
	sums := []Line{Say(Plain, strings.Repeat("long ", 9)), Say(Plain, "brief")}
	visit := &Visit{Node: 2, Votes: []float64{-2, 0, 0}, Sums: sums}
	wantParts(t, plainText(26, 12, alone(triangle(visit))), "▶3◀", "brief")
}

func TestTermsThatDoNotFitAreSummed(t *testing.T) {
	wantParts(t, plainText(26, 12, alone(agreeing(500))), "2, 7", "494 more +494", "sum +500")
	wantParts(t, plainText(80, 20, alone(agreeing(3))), "+1 +1 +1 = +3", "node 2", "node 7")
}

func TestCurvesAreNamedInTheOrderOfTheirHeads(t *testing.T) {
	drawing := plainText(60, 10, alone(crossing(false)))
	if dog := strings.Index(drawing, "dog"); dog < 0 || dog > strings.Index(drawing, "cat") {
		t.Errorf("dog is not above cat:\n%s", drawing)
	}
}

func TestLanesWithoutRoomNameTheNearestPattern(t *testing.T) {
	wantParts(t, plainText(60, 3, alone(crossing(true))), "nearest: dog +1.00")
}

func TestAPullingRowIsBrighterWithoutColour(t *testing.T) {
	wantParts(t, plainText(15, 4, alone(pulling())), "a ░ ░ 0%", "b █ █ 100%")
}

// alone draws a view as a panel without the focus.
func alone(v PanelView) Drawer { return drawFunc(func(c Canvas) { v.drawIn(c, false) }) }
