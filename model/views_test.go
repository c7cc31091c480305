package model

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"
	"github.com/muesli/termenv"

	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

func TestViews(t *testing.T) {
	for _, c := range []struct{ name, words, keys string }{
		{"landscape", "letters", ": landscape enter ffffffff"},
		{"landscape-zoomed", "icons rule=hebb", ": landscape enter z end"},
		{"overlaps", "letters", ": overlaps enter ffffffff"},
		{"origin", "classic", ": comes enter down down right"},
		{"pull", "letters rule=dense", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			golden.RequireEqual(t, []byte(start(t, strings.Fields(c.words)...).keys(c.keys).View()+"\n"))
		})
	}
}

func TestEveryViewRewindsToTheSamePicture(t *testing.T) {
	for _, word := range []string{"landscape", "overlaps"} {
		d := start(t, "letters").keys(": " + word + " enter ffff")
		before := d.screen()
		if d.keys("end").screen() == before {
			t.Errorf("the %s does not follow the run", word)
		}
		if after := d.keys("home ffff").screen(); after != before {
			t.Errorf("the %s was\n%s\nand is now\n%s", word, before, after)
		}
	}
}

func TestTheLandscapeIsMappedInTheBackground(t *testing.T) {
	d := start(t, "letters")
	d.holding = true
	d.keys(": landscape enter .").shows("mapping the energy", "step 1")
	d.release().shows("a path through 5 patterns")
}

func TestTheUserPicksTheRival(t *testing.T) {
	d := start(t, "icons").keys(": landscape enter z")
	besideHeart := func(want string) {
		t.Helper()
		if !strings.Contains(strings.Join(strings.Fields(d.screen()), " "), want+" heart") {
			t.Fatalf("%s is not the valley beside the cue's:\n%s", want, d.screen())
		}
	}
	besideHeart("fish")
	d.keys(": rival enter moon enter")
	besideHeart("moon")
	d.keys("down n")
	besideHeart("smile")
	d.keys(": rival enter heart enter").shows("must differ").keys("esc : rival enter enter").lacks("smile   heart")
}

func TestTheLandscapeNamesAFalseValleyAndMarksUnstablePatterns(t *testing.T) {
	start(t, "icons", "rule=hebb").keys(": landscape enter z").shows("spurious", "*heart", "* unstable")
	drive(t, configure(t, "icons"), 120, 40).keys(": landscape enter z").shows("5 of the 8 patterns")
	start(t, "letters").keys(": landscape enter").lacks("unstable")
}

func TestEqualPatternsShareAValley(t *testing.T) {
	start(t, "shapes").keys("1 S 1 : landscape enter z").shows("4, x")
}

func TestFractionalWeightsKeepAGap(t *testing.T) {
	d := start(t, "random", "nodes=12", "count=3", "rule=projection").shows(" -.3 ", "input")
	if crowded := regexp.MustCompile(`\d[-+]\.\d`).FindString(d.screen()); crowded != "" {
		t.Errorf("%q runs together:\n%s", crowded, d.screen())
	}
}

func TestTheLandscapeIsSavedFromItsPage(t *testing.T) {
	t.Chdir(t.TempDir())
	d := start(t, "icons").keys(": landscape enter s").shows("icons-landscape.png").keys("a.svg enter")
	if file, err := os.ReadFile("a.svg"); err != nil || !strings.Contains(string(file), ">fish<") {
		t.Errorf("the figure names no valley: %v", err)
	}
	d.keys("tab s").shows("icons.hopnet")
	start(t, "film").keys(": save space landscape enter").shows("no energy to fall")
}

func TestANetOfTwelveNodesShowsItsWeightsAndInputs(t *testing.T) {
	d := start(t, "random", "nodes=12", "count=3").shows("Wiring", "input  now")
	memory, state := d.session.Network().Memory.Weights(), d.session.Snapshot().State.State
	for into := range 12 {
		row, input := strconv.Itoa(into+1), 0.0
		for from := range 12 {
			weight := memory.Weight(into, from)
			row += fmt.Sprintf("%3s", view.Signed(weight))
			input += map[bool]float64{true: weight, false: -weight}[state.On(from)]
		}
		d.shows(row + fmt.Sprintf("%6s", view.Signed(input)))
	}
}

func TestAViewThatDoesNotApplySaysWhy(t *testing.T) {
	start(t, "letters").keys(": wiring enter").shows("12 nodes or fewer, not 100")
	start(t, "letters", "rule=exponential").keys(": comes enter").shows("no weights between nodes")
	start(t, "letters", "rule=sequence").shows("Overlaps").keys(": landscape enter").shows("no energy to fall")
}

func TestTheWiringLightsTheVotesOfEachStep(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("three.txt", []byte(".##\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := start(t, "three.txt", "noise=0", "rule=hebb").keys("enter esc").shows("Wiring").lacks("▶1◀")
	d.keys(".").shows("▶1◀", "-1 -1 = -2: off").keys(",").lacks("▶1◀")
	d.keys("right").shows("▶2◀", "-1 +1 = 0")
}

func TestAWeightFollowsTheRunAndTheCursor(t *testing.T) {
	d := start(t, "classic").keys(": comes enter z").shows("nodes 56 and 1")
	d.keys("....").shows("nodes 4 and 1").keys("down").shows("nodes 4 and 11")
	d.keys("enter right").shows("nodes 11 and 5")
	memory := d.session.Network().Memory.Weights()
	d.shows(fmt.Sprintf("the weight is the sum: %+g", memory.Weight(10, 4)))
}

func TestAFigureOfTheRunIsSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	d := start(t, "letters")
	for name, want := range map[string]string{
		"a.svg": "recalled H", "a.csv": "cue,step,node,energy,H", "a.gif": "GIF89a",
	} {
		d.keys(": figure enter " + name + " enter").shows("saved " + name)
		if file, err := os.ReadFile(name); err != nil || !strings.Contains(string(file), want) {
			t.Errorf("%s lacks %q: %v", name, want, err)
		}
	}
	d.keys("s b.pdf enter").shows("saved b.pdf")
	d.keys(": figure enter a.doc enter").shows("the extension picks the format")
}

// TestViewsSurviveChangesUnderThem changes rules, sets, cues and sizes at random, with jobs sometimes late.
func TestViewsSurviveChangesUnderThem(t *testing.T) {
	keys := strings.Split(": landscape enter,: overlaps enter,: comes enter,: wiring enter,v,tab,z,up,down,left,"+
		"enter,m,m,n,g,a,i,.,end,home,pgdown,d,w,y,S,u,e enter esc,esc", ",")
	for seed, size := range []string{"1x1", "2x1", "3x3", "7x5"} {
		random := rand.New(rand.NewPCG(2, uint64(seed)))
		config := configure(t, "shapes", "max-sweeps=5")
		shape, err := patterns.ParseShape(size)
		if err != nil {
			t.Fatal(err)
		}
		config.Workspace = config.Workspace.WithPatterns(patterns.Random(shape, 1+seed, 0.5, 1), 0)
		config.Theme = theme([]termenv.Profile{termenv.Ascii, termenv.ANSI256}[seed%2], false)
		d := drive(t, config, 80+20*seed, 24+5*seed)
		for range 150 {
			d.holding = random.IntN(4) == 0
			d.keys(keys[random.IntN(len(keys))]).lacks("internal error")
			d.release().lacks("internal error").lacks("NaN").lacks("mapping the energy")
		}
		d.keys("esc esc p n").lacks("internal error")
	}
}

func BenchmarkFrameOfEachView(b *testing.B) {
	for _, word := range []string{"landscape", "overlaps", "comes"} {
		for _, size := range [][2]int{{80, 24}, {120, 40}} {
			b.Run(fmt.Sprintf("%s/%dx%d", word, size[0], size[1]), func(b *testing.B) {
				d := driveInColour(b, "letters", size[0], size[1]).keys(": " + word + " enter")
				mean, most := stepSizes(d)
				d.keys(", , ,")
				for b.Loop() {
					d.View()
				}
				b.ReportMetric(float64(mean), "mean-B/step")
				b.ReportMetric(float64(most), "most-B/step")
			})
		}
	}
}

func TestAScanIsShownThenFittedThenRecalled(t *testing.T) {
	d := start(t, "stamps").shows("Scan", "best fit: tilted", "○")
	d.keys(".").shows("Nodes", "scan of red, fitted").lacks("○")
	d.keys(".").shows("node 1", "red pulls 100%")
	d.keys(", ,").shows("Scan").keys(",").shows("Scan")
	d.keys("space").wait(time.Minute).shows("recalled red")
	d.keys("home").shows("Scan").lacks("recalled")
	d.keys("c c").shows("upside down").keys("end").shows("recalled blue")
	d.keys("2").shows("Nodes", "equal to green").keys(",").lacks("Scan")
}
