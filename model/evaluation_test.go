package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/hopnet/internal/session"
)

func TestAMistakeGoesToTheBenchAndBack(t *testing.T) {
	d := start(t, "letters", "noise=40%", "rule=exponential").keys("E").shows("of 200 right", "Confusion", "Declining")
	d.keys("down down").shows("3 of ")
	mistake := *d.env.stack.top().(*evaluationPage).mistake

	d.keys("enter").lacks("Confusion").shows("is taken for")
	d.keys("end")
	verdict := d.session.Snapshot().Ending
	if verdict == nil || verdict.Nearest != mistake.Pattern || verdict.Succeeded() {
		t.Fatalf("the bench came to %+v, and the evaluation to %+v", verdict, mistake.Answer)
	}

	d.holding = true
	d.keys("E").shows("of 200 right", "3 of ")
}

func TestTheArrowsRejectLowMargins(t *testing.T) {
	d := start(t, "letters", "noise=40%", "rule=exponential").keys("E").shows(", 0 rejected")
	d.keys("right right").shows("With --reject 0.1 it").lacks(", 0 rejected")
	d.keys("left left left").shows(", 0 rejected")
	d.keys("z").shows("nearest right", "Findings").lacks("Confusion")
}

func TestAnEvaluationIsRepeatedAfterAChange(t *testing.T) {
	d := start(t, "letters", "noise=5%").keys("E").shows("200 of 200 right", "none, among 200 cues")
	d.keys("enter esc")
	ws := d.session.Workspace()
	ws.Settings.Noise = 0.45
	d.session.Fail(d.session.Change(ws))
	d.keys("E").shows("of 200 right").lacks("200 of 200")
}

func TestAnEvaluationIsSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cues.csv")
	start(t, "letters").keys("E s " + path + " enter").shows("saved")
	if text, err := os.ReadFile(path); err != nil || strings.Count(string(text), "\n") != 201 {
		t.Errorf("the table is %q, with error %v", text, err)
	}
}

func TestVisitorsEvaluateWithinTheirLimits(t *testing.T) {
	for size, want := range map[float64]string{1e9: "of 200 right", 1e3: "this server allows"} {
		config := configure(t, "letters")
		shared, err := session.NewShared(1, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		limits := &session.Limits{Nodes: 1024, Patterns: 128, Sweeps: 100, Experiment: size, Idle: time.Hour}
		config.Visitor = &session.Visitor{Limits: limits, Shared: shared}
		drive(t, config, 80, 24).keys("E").shows(want).lacks("s save")
	}
}
