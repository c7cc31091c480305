package view

import (
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

func bowls(marble float64) Landscape {
	picture := Picture{Width: 4, Height: 4, On: func(int) bool { return true }}
	return Landscape{
		Ground: []Point{{X: 0, Y: -4}, {X: 1, Y: -9}, {X: 2, Y: -2}, {X: 3, Y: -8}, {X: 4, Y: -4}},
		Valleys: []Valley{
			{Point{X: 1, Y: -9}, Span{Text: "cat"}, picture}, {Point{X: 3, Y: -8}, Span{Text: "dog"}, picture},
		},
		Cue: Point{X: 2, Y: -2}, Marble: &Point{X: marble}, Scope: "a path through 2 patterns",
	}
}

func triangle(visit *Visit) Wiring {
	weights := [3][3]float64{{0, -1, -2}, {-1, 0, 3}, {-2, 3, 0}}
	return Wiring{
		Nodes:  []NodeValue{{Text: "1", On: true}, {Text: "?", Unknown: true}, {Text: "0"}},
		Inputs: []float64{0, -1, -2},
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

func pulling(count int) Pull {
	pull := Pull{Count: count}
	picture := Picture{Width: 32, Height: 32, On: func(node int) bool { return node%32 < 16 }}
	for k := range min(count, MostPulling) {
		pattern := PullingPattern{count - k, "p" + strconv.Itoa(k), picture, 0.5 / float64(k+1)}
		pull.Patterns = append(pull.Patterns, pattern)
	}
	return pull
}

func TestEveryViewKeepsItsBorderAtEverySize(t *testing.T) {
	views := []PanelView{
		bowls(3), Landscape{}, triangle(nil), triangle(&Visit{Node: 2, Votes: []float64{-2, 0, 0}}),
		agreeing(3), agreeing(500), crossing(false), crossing(true), Overlaps{}, pulling(3), pulling(99), Pull{},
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

func TestALandscapeNamesItsValleysAndShowsTheTrail(t *testing.T) {
	wantParts(t, plainText(40, 8, alone(bowls(3))), "cat dog", "○ cue ● now", "•")
	wantParts(t, plainText(90, 20, alone(bowls(3))), "cat dog", "on a path through 2 patterns", "████████ ████████")
}

func TestTheMarbleRollsDown(t *testing.T) {
	rowOfMarble := func(at float64) int {
		above, _, _ := strings.Cut(plainText(40, 12, alone(bowls(at))), "●")
		return strings.Count(above, "\n")
	}
	if high, low := rowOfMarble(2.3), rowOfMarble(3); high >= low {
		t.Errorf("it is in row %d on the slope and %d in the valley", high, low)
	}
}

func TestAWiringLabelsItsNodesAndWeights(t *testing.T) {
	drawing := plainText(80, 12, alone(triangle(nil)))
	wantParts(t, drawing, "-1", "-2", "+3", "█1█", "?", "1 2 3 input now", "3 -2 +3 0 -2 0")
	sums := []Line{Say(Plain, strings.Repeat("long ", 19)), Say(Plain, "brief")}
	visit := &Visit{Node: 2, Votes: []float64{-2, 0, 0}, Sums: sums}
	wantParts(t, plainText(80, 12, alone(triangle(visit))), "▶3◀", "brief")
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

func TestAPullShowsAllInTheirOrderOrElseTheStrongest(t *testing.T) {
	wantParts(t, plainText(44, 8, alone(pulling(3))), "p2 17% p1 25% p0 50%", "⣿")
	wantParts(t, plainText(44, 8, alone(pulling(99))), "p0 50% p1 25% p2 17%", "top 3 of 99")
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		want      string
	}{
		{-4896, -1702, "-4000 -2000"},
		{-1.152e8, -0.4e8, "-100M -50M"},
		{-1.1486e8, -1.1425e8, "-114.8M -114.6M -114.4M"},
		{-0.031, 0, "-0.02 0"},
		{5, 5, "4 5 6"},
	} {
		var labels []string
		for _, tick := range snugAxis(c.low, c.high, 6).ticks() {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("from %g to %g the ticks are %s, want %s", c.low, c.high, got, c.want)
		}
	}
	var loads []string
	for load := range 20 {
		loads = append(loads, Number(float64(load+1)/100))
	}
	if first, stride := RoundestOf(NameTicks(loads), 3); loads[first] != "0.05" || stride != 5 {
		t.Errorf("the loads are labelled from %s on, one in %d", loads[first], stride)
	}
	if got := (RunProgress{PerSweep: 2304}).timeAxis(); got != (axis{0, 2500, 500}) {
		t.Errorf("a sweep of 2304 steps has the axis %v", got)
	}
}

func TestAbbreviatedNamesStayApart(t *testing.T) {
	for names, want := range map[string]string{
		"cat dog":                                 "cat dog",
		"lighthouse sailing-boat":                 "lightho… sailing…",
		"birds_of_europe birds_of_asia none":      "…europe …asia none",
		"specimen0001 specimen0002":               "spe…0001 spe…0002",
		"aaaaaaaaaXaaaaaaaaa aaaaaaaaaYaaaaaaaaa": "1 aaaaa… 2 aaaaa…",
		"切手切手切手一 切手切手切手二":                         "切…手一 切…手二",
	} {
		if got := strings.Join(Abbreviate(strings.Fields(names), 8), " "); got != want {
			t.Errorf("%s became %s, want %s", names, got, want)
		}
	}
}

// alone draws a view as a panel without the focus.
func alone(v PanelView) Drawer { return drawFunc(func(c Canvas) { v.drawIn(c, false) }) }
