package model

import (
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/session"
)

func TestSpaceIsTheWholeDemo(t *testing.T) {
	d := start(t).shows("step 0", "PAUSED", "19 differ from H", "Hebb holds 5 of 5; using hebb")
	d.keys("space").wait(10*session.QuickTick).shows("step 10 ", "PLAYING")
	d.wait(time.Minute).shows("recalled H", "equal to H", "SETTLED")
	if len(d.alarms) != 0 {
		t.Errorf("%d timers still run", len(d.alarms))
	}
}

func TestQuickPausesDoNotMultiplyTicks(t *testing.T) {
	start(t).keys("space space space space space").wait(30 * session.QuickTick).shows("step 30 ")
}

func TestMovingThroughARun(t *testing.T) {
	d := start(t)
	first := d.View()
	d.keys("...").shows("step 3 ", "node 3 (row 1, col 3): input +", "so it stays on")
	third := d.View()
	d.keys("f").shows("flips 1 ", "so it turns off; energy falls")
	if d.keys("end home").View() != first || d.keys(".... ,").View() != third {
		t.Errorf("going back gave another screen:\n%s", d.screen())
	}
	d.keys("home + + space").wait(2 * session.QuickTick).shows("step 32 ")
	start(t, "temperature=0.5").keys("pgdown pgdown pgup").shows("step 100 ", "% for on", "can rise")
}

func TestALongSeekYieldsToKeys(t *testing.T) {
	d := start(t)
	d.session.Playback.TimeSlice = 0
	d.send(tea.KeyMsg{Type: tea.KeyEnd})
	d.shows("PLAYING").keys("space").shows("PAUSED", "step 1 ").keys("end").shows("recalled H")
}

func TestTheArticlesExperiments(t *testing.T) {
	d := start(t, "classic").shows("-9600 #1", "-7104 #3", "-6848 #4", "-9472 #2", "-6408 #5", "all 5 are stable")
	d.keys("3").shows("recalled p3 at once")
	d.keys("w").shows("3 of 5 are stable").keys("end").shows("hebb does not hold p3")
	d.keys("w 1 n d d").shows("50% cut").keys("D").lacks("cut")
	d.keys("y space").wait(time.Minute).shows("sync", "can rise under sync")
	start(t, "shapes").keys("b enter l enter l enter l enter l enter").shows("Energy -10").
		keys("end").shows("recalled box", "Energy -168", "flips 11")
}

func TestCues(t *testing.T) {
	for keys, want := range map[string]string{
		"i": "reached the inverse of H", "t": "mixture +H +J +L", "g end": "recalled H", "g g": "bottom half of H",
		"b": "cue: blank", "a": "cue: random", "r right enter": "1 differs from H",
		"2 n": "cue: J,", "c": "no cues from files",
	} {
		start(t).keys(keys).shows(want)
	}
}

func TestSettings(t *testing.T) {
	d := start(t).keys("tab tab tab down down right").shows("noise 25%")
	d.keys("enter 150% enter").shows("0% to 100%").keys("esc enter 1 enter").shows("inverse of H")
	d.keys("up left left left left").shows("exponential", "88%").lacks("degrade")
	d.keys("d").shows("exponential has no weights")
	d.keys("up right").shows("classic", "exponential", "noise 100%")
	start(t).keys(": set space seed enter 7 enter").shows("seed 7").keys("u").shows("seed 1").keys("U").shows("seed 7")
}

func TestNextRuleKeepsTheCue(t *testing.T) {
	d := start(t, "alphabet", "rule=hebb").keys("n")
	cue := d.session.Workspace().Start()
	d.keys("m m").shows("projection", "all 26 are stable")
	if !d.session.Snapshot().State.Equal(cue) {
		t.Error("the cue changed")
	}
	d.keys("M").shows("holds 0 of 26", "holds 26 of 26", "gaussian")
	d.keys("right enter").shows("perceptron").lacks("gaussian")
}

func TestAStaleNetworkNeverReplacesANewerOne(t *testing.T) {
	d := start(t)
	d.holding = true
	d.keys("m m ...").wait(time.Second).shows("TRAINING", "training projection", "esc cancels")
	d.holding = false
	for _, job := range slices.Backward(d.held) {
		d.do(job)
	}
	d.shows("projection", "step 3 ")
}

func TestEscCancelsTraining(t *testing.T) {
	d := start(t)
	d.holding = true
	d.keys("m").wait(time.Second).keys("esc").shows("training cancelled", "hebb (auto)", "-4896 #2 ✓")
}

func TestARuleThatCannotTrainIsTakenBack(t *testing.T) {
	start(t, "random", "nodes=20000", "count=2").keys("d").
		shows("stops at 16384 nodes", "both are stable").lacks("% cut")
}

func TestEscAndALetterArriveAsTwoKeys(t *testing.T) {
	d := start(t).keys("?").shows("Help")
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{'.'}, Alt: true})
	d.shows("step 1 ").keys("esc esc esc")
	if d.quit {
		t.Error("Esc quit")
	}
}

func TestNoTwoActionsShareAKey(t *testing.T) {
	for _, d := range []*driver{start(t), start(t).keys("G")} {
		screens := [][]action{offered(d.env, d.bench.actions())}
		for _, a := range d.bench.actions() {
			if a.opens != nil {
				screens = append(screens, a.opens().actions())
			}
		}
		for _, actions := range screens {
			owners := map[string]string{}
			for _, a := range actions {
				for _, key := range a.keys {
					if owner, taken := owners[key]; taken {
						t.Errorf("%q is both %q and %q", key, owner, a.name)
					}
					owners[key] = a.name
				}
			}
		}
	}
}

func TestAltGrTypesInAPrompt(t *testing.T) {
	d := start(t).keys("e r a")
	for _, typed := range "@ł" {
		d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{typed}, Alt: true})
	}
	d.keys("x enter").shows("Draw a@łx")
}

func TestCtrlZSuspends(t *testing.T) {
	if _, cmd := start(t).Update(tea.KeyMsg{Type: tea.KeyCtrlZ}); cmd == nil || cmd() != (tea.SuspendMsg{}) {
		t.Error("it did not")
	}
}

func TestAPageWaitsForTraining(t *testing.T) {
	d := start(t)
	d.holding = true
	d.keys("m I").shows("once the memory is ready").release().shows("Findings", "storkey")
}

func TestAHandMadeCueSurvivesALookAway(t *testing.T) {
	for _, away := range []string{"e e", "2"} {
		start(t).keys("r enter l enter l enter " + away + " u").shows("3 differ from H")
	}
}

func TestCancellingATrainingKeepsOtherSettings(t *testing.T) {
	d := start(t)
	d.holding = true
	d.keys("m : set space noise enter 40% enter").wait(time.Second).keys("esc").shows("hebb (auto)", "noise 40%")
}

func TestHelpHasTwoColumnsAtEightyWide(t *testing.T) {
	start(t).keys("?").shows("play or pause", "next panel")
}

func TestHelpListsTheKeysOfPagesThatAreNotOpen(t *testing.T) {
	drive(t, configure(t), 200, 60).keys("?").shows("pick a mistake", "save the figure or table")
}
