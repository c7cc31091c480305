package lab

import (
	"math"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

func open(t testing.TB, source string, given settings.Values) workspace.Workspace {
	t.Helper()
	ws, _, err := workspace.Open(t.Context(), workspace.Request{Sources: []string{source}, Given: given})
	if err != nil {
		t.Fatal(err)
	}
	return ws
}

func overlapPlan(vary ...string) Plan {
	return Plan{Vary: vary, Measure: experiment.Overlap, Trials: 3}
}

func setUp(t *testing.T, ws workspace.Workspace, plan Plan) *Sweep {
	t.Helper()
	sweep, err := NewSweep(ws, plan)
	if err != nil {
		t.Fatalf("%q: %v", plan.Vary, err)
	}
	return sweep
}

func measure(t *testing.T, sweep *Sweep) []experiment.Point {
	t.Helper()
	result, err := sweep.Experiment.Run(t.Context(), nil)
	if err != nil {
		t.Fatalf("%q: %v", sweep.Plan.Vary, err)
	}
	return result.Points
}

func TestEveryVariableChangesTheResult(t *testing.T) {
	ws := open(t, workspace.RandomSet, settings.Values{"nodes": "64", "count": "12", "noise": "20%"})
	for _, name := range Variables() {
		ws, plan := ws, overlapPlan(name)
		if name == settings.Directed.Name {
			ws.Settings.Degrade = 0.5
		}
		if name == settings.Fit.Name {
			ws = open(t, "icons", settings.Values{"shift": "4"})
		}
		points := measure(t, setUp(t, ws, plan))
		means := map[float64]bool{}
		for _, point := range points {
			means[point.Mean] = true
		}
		if len(means) < 2 {
			t.Errorf("%s has no effect: %+v", name, points)
		}
	}
}

func TestEachSeriesIsTheSweepAtItsValue(t *testing.T) {
	const loads = "load=0.1:0.3:0.1"
	seconds := map[string]string{"nodes": "30,70", "self-weights": "off,on", "mask": "top:0.5,random:0.7"}
	for name, values := range seconds {
		ws := open(t, workspace.RandomSet, settings.Values{"noise": "10%"})
		both := setUp(t, ws, overlapPlan(loads, name+"="+values))
		swapped := setUp(t, ws, overlapPlan(name+"="+values, loads))
		bothPoints, swappedPoints := measure(t, both), measure(t, swapped)
		for k, value := range strings.Split(values, ",") {
			alone := open(t, workspace.RandomSet, settings.Values{"noise": "10%", name: value})
			for x, want := range measure(t, setUp(t, alone, overlapPlan(loads))) {
				if bothPoints[both.Index(k, x)] != want || swappedPoints[swapped.Index(x, k)] != want {
					t.Errorf("%s %s differs at load number %d", name, value, x+1)
				}
			}
		}
	}
}

func TestValuesAreReadAsPeopleWriteThem(t *testing.T) {
	ws := open(t, "letters", nil)
	for vary, want := range map[string]string{
		"noise=0:30%:10%":       "0 0.1 0.2 0.3",
		"noise=0,1:0,3:0,1":     "0.1 0.2 0.3",
		"Noise = 0.2, 10%":      "0.2 0.1",
		"threshold=-0.1:0.1:.1": "-0.1 0 0.1",
		"threshold=own,1":       "own 1",
		"self-weights=0,true":   "off on",
		"threshold=.3:-.1:-.1":  "0.3 0.2 0.1 0 -0.1",
		"seed=9007199254740993": "9007199254740993",
		"count=1:2:5":           "1",
		"update":                "sequential shuffled random sync",
		"pattern":               "H J L V Z",
		"pattern=all":           "H J L V Z",
		"pattern=1:5:2":         "H L Z",
		"pattern=Z,2-3":         "Z J L",
	} {
		var texts []string
		for _, value := range setUp(t, ws, overlapPlan(vary)).X.Values {
			texts = append(texts, value.Text)
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%q gives %s, want %s", vary, got, want)
		}
	}
}

func TestImpossiblePlansAreRefused(t *testing.T) {
	ws := open(t, "letters", settings.Values{"rule": "hebb"})
	for want, vary := range map[string][]string{
		"choose from load, pattern": {"heat=1"},
		"only 5":                    {"count=6"},
		"0 patterns":                {"load=0.001"},
		"whole number":              {"count=1.5"},
		"from 0 to 1":               {"noise=0,1.5"},
		"only 100 nodes":            {"flips=101"},
		"only the random set":       {"nodes=10"},
		"only the softmax":          {"beta=1"},
		"no pattern 6":              {"pattern=4:6:1"},
		"at count 2 and pattern L":  {"count=2", "pattern=L"},
		"varied twice":              {"noise=0", "noise=1"},
		"vary one of them":          {"load=0.02", "count=1"},
		"limit is 1000":             {"noise=0:1:0.0001"},
		"limit is 10000":            {"noise=0:1:0.002", "degrade=0:1:0.002"},
		"never lead":                {"noise=0:1:0"},
		"three parts":               {"noise=0:1"},
		"\"\" is not":               {"noise=0,,1"},
		"larger steps":              {"threshold=-1e308:1e308:1"},
		"fixed rule":                {"rule=auto"},
	} {
		if _, err := NewSweep(ws, overlapPlan(vary...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", vary, err, want)
		}
	}
}

func TestTheUsualValuesSuitAnySize(t *testing.T) {
	for _, nodes := range []string{"1", "7", "30", "1000"} {
		ws := open(t, workspace.RandomSet, settings.Values{"nodes": nodes})
		for _, name := range []string{Load, "count", "flips", "shift"} {
			setUp(t, ws, overlapPlan(name))
		}
	}
	for _, source := range workspace.Sets {
		setUp(t, open(t, source, nil), overlapPlan(Load))
	}
}

func TestTheDefaultRuleHasWhatIsVaried(t *testing.T) {
	ws := open(t, "letters", nil)
	for vary, want := range map[string]hopfield.Rule{
		"noise": hopfield.Hebb, "directed": hopfield.Hebb, "degree": hopfield.Dense, "beta": hopfield.Softmax,
	} {
		if got := overlapPlan(vary).DefaultRule(ws); got != want {
			t.Errorf("%s takes %s, want %s", vary, got, want)
		}
	}
}

func TestSizesShareOneTheory(t *testing.T) {
	ws := open(t, workspace.RandomSet, settings.Values{"noise": "0"})
	curves := setUp(t, ws, overlapPlan(Load, "nodes=100,400")).Curves()
	if len(curves) != 1 || len(curves[0].Series) != 2 || !curves[0].LargeN {
		t.Errorf("got %+v", curves)
	}
	errorPlan := Plan{Vary: []string{"count", "self-weights"}, Measure: experiment.Error, Trials: 1}
	if curves := setUp(t, ws, errorPlan).Curves(); len(curves) != 2 || curves[0].LargeN {
		t.Errorf("got %+v", curves)
	}
}

func TestThePhaseDiagramAgreesWithItsBoundary(t *testing.T) {
	const nodes = 500
	ws := open(t, workspace.RandomSet, settings.Values{"nodes": "500", "noise": "0", "max-sweeps": "50"})
	plan := overlapPlan("load=0.02:0.27:0.05", "temperature=0:1:0.2")
	sweep := setUp(t, ws, plan)
	points := measure(t, sweep)
	for k, series := range sweep.Series {
		edge := experiment.CriticalLoad(series.By.Number)
		for x, load := range sweep.X.Values {
			overlap := points[sweep.Index(k, x)].Mean
			if load.Number < edge-0.03 && overlap < 0.8 || load.Number > edge+0.1 && overlap > 0.6 {
				t.Errorf("the overlap is %.2f at load %s and temperature %s", overlap, load.Text, series.By.Text)
			}
		}
	}
	boundary := sweep.Boundary()
	if math.Abs(boundary[0][0]-0.138) > 0.001 || boundary[len(boundary)-1] != [2]float64{0, 1} {
		t.Errorf("the boundary is %v", boundary)
	}
	swapped := setUp(t, ws, overlapPlan(plan.Vary[1], "count=10:60:10")).Boundary()
	if swapped[0] != [2]float64{0, nodes * boundary[0][0]} {
		t.Errorf("with counts upwards, the boundary begins at %v", swapped[0])
	}
}

func TestEveryPresetSuitsEveryRule(t *testing.T) {
	for _, source := range []string{"letters", "alphabet", workspace.RandomSet} {
		ws := open(t, source, nil)
		for _, rule := range ws.Rules() {
			for _, preset := range Presets {
				// Only what varies a setting that the rule lacks may be refused.
				_, err := NewSweep(preset.Plan(ws, rule))
				if err != nil && !strings.HasPrefix(err.Error(), "cannot vary") {
					t.Errorf("%s on %s under %s: %v", preset.Title, source, rule, err)
				}
			}
		}
	}
}

func TestHebbRecallsEachLetterFromNoise(t *testing.T) {
	plan := Plan{Vary: []string{Pattern}, Measure: experiment.Recall, Trials: 2000}
	sweep := setUp(t, open(t, "letters", settings.Values{"noise": "20%"}), plan)
	for k, point := range measure(t, sweep) {
		if point.Mean < 0.95 {
			t.Errorf("%s comes back %.1f%% of the time", sweep.X.Values[k].Text, 100*point.Mean)
		}
	}
}

func FuzzVary(f *testing.F) {
	for _, vary := range []string{"noise=0:1:0.1", "mask=top:5%,0.7", "pattern=1-2", "load=0.02", "count"} {
		f.Add(vary)
	}
	ws := open(f, "letters", nil)
	f.Fuzz(func(t *testing.T, vary string) {
		sweep, err := NewSweep(ws, overlapPlan(vary))
		if err != nil {
			return
		}
		if low, high := sweep.X.Range(); sweep.X.Numeric && (math.IsNaN(high-low) || low > high) {
			t.Errorf("%q gave %v", vary, sweep.X.Values)
		}
	})
}
