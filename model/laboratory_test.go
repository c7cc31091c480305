package model

import (
	"os"
	"strings"
	"testing"
)

// atExperiment opens the laboratory, and moves to the experiment of a title.
func (d *driver) atExperiment(title string) *driver {
	d.keys("x")
	l := d.env.stack.top().(*laboratory)
	for range l.entries {
		if l.entries[l.cursor].title() != title {
			d.keys("down")
		}
	}
	return d.shows("─ " + title + " ─")
}

func TestTheFirstExperimentShowsSizesAndSaysWhy(t *testing.T) {
	start(t).keys("x").shows("nodes 100", "nodes 400", "theory for large N", "0.138")
}

func TestALaboratorySweepHasAChartAndATable(t *testing.T) {
	d := start(t, "shapes").atExperiment("noise").shows("hopnet sweep shapes --vary noise")
	d.keys("enter").shows("20 trials a point", "●").keys("right").shows("95% interval", "0.45", "page 1 of 1")
	d.keys("pgdown enter").shows("sampled from 1000 random starts", "hopnet attractors shapes")
	d.holding = true
	d.keys("pgup enter esc").shows("cancelled", "partial").keys("esc").shows("Nodes")
}

func TestThePhaseDiagramHasItsBoundaryAndATableThatFits(t *testing.T) {
	d := start(t).atExperiment("phase diagram").shows("edge of recall, theory for large N").lacks("┤█")
	d.keys("e pgdown up enter ctrl+u 1 enter space").shows("1 trial of 1 cue a point", "0 ┤███", "┤·")
	d.keys("right").shows("theory").lacks("…")
}

func TestAPlanCanBeChangedInTheLaboratory(t *testing.T) {
	d := start(t, "shapes").atExperiment("noise").keys("e right").shows("--vary flips")
	d.keys("down enter ctrl+u 0:30:1 enter").shows("only 25 nodes")
	d.keys("ctrl+u 0,3 enter").shows("--vary flips=0,3")
	d.keys("down enter ctrl+u self-weights enter").shows("off,on")
	d.keys("down down down down right").shows("--trials 50")
	d.keys("space").shows("self-weights on", "50 trials a point").lacks("How much noise")
	d.keys("e down down enter ctrl+u enter").shows("nothing").lacks("self-weights")
}

func TestAVariableThatTheRuleLacksBringsItsRule(t *testing.T) {
	start(t).atExperiment("noise").keys("e enter ctrl+u degree enter").shows("dense", "2:5:1")
}

func TestTheLaboratorySavesFiguresAndTables(t *testing.T) {
	t.Chdir(t.TempDir())
	d := start(t, "shapes").atExperiment("noise").keys("s").shows("nothing to save")
	d.keys("enter s a.gif enter").shows("the extension picks the format").keys("esc")
	d.keys("s enter").shows("saved noise.png").keys("s a.csv enter s a.csv enter").shows("Replace it?")
	starts := map[string]string{"noise.png": "\x89PNG", "a.csv": "rule,noise,recall,low,high,theory\nhebb,0,"}
	for path, want := range starts {
		content, err := os.ReadFile(path)
		if err != nil || !strings.HasPrefix(string(content), want) {
			t.Errorf("%s begins %.50q; %v", path, content, err)
		}
	}
}
