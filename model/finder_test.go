package model

import (
	"strings"
	"testing"
)

// find types text after the finder's key.
func (d *driver) find(text string) *driver {
	return d.keys(": " + strings.ReplaceAll(text, " ", " space "))
}

func TestTheFinderFindsEachKindOfThingFromEveryPage(t *testing.T) {
	for text, want := range map[string]string{
		"storkey": "letters  storkey", "stokrey": "letters  storkey", "photos": "photos  softmax",
		"noise 35": "noise 35%", "noise=0.35": "noise 35%", "mask top 40": "mask top:40%", "temp 0.5": "T 0.5",
		"hebbian": "letters  hebb  ", "nosie 30%": "noise 30%", "synchronous": " sync ", "async": "sequential",
		"energy landscape": "Landscape", "spurious": "random starts",
		"shuffled": "hebb (auto)  shuffled", "landscape": "Landscape", "attractors": "sampled from 1000 random starts",
		"lesson 7": "7/13 Cycles", "overloading": "9/13", "why did it fail": "Findings", "J": "equal to J",
	} {
		for _, page := range []string{"", "?", "M", "I", "E", "x", "x e", "T", "G", ": notices enter"} {
			if page != "G" || text == "photos" { // A lesson has its own patterns.
				start(t).keys(page).find(text).keys("enter").shows(want)
			}
		}
	}
}

func TestTheFinderShowsTheKeyForNextTime(t *testing.T) {
	for _, c := range []struct{ page, text, key string }{
		{"", "storkey", "m"}, {"", "photos", "p"}, {"", "phase diagram", "x"}, {"", "inspect", "I"},
		{"e", "photos", "esc p"}, {"x e", "noise 35", "esc esc tab"}, {"G", "lesson 3", "< >"}, {"", "V", "4"},
		{"x", "inspect", "esc I"}, {"x", "run the experiment", "space"},
	} {
		d := start(t).keys(c.page).find(c.text)
		if first := strings.Split(d.screen(), "\n")[2]; !strings.HasSuffix(first, " "+c.key+" ║") {
			t.Errorf("%q after %q gives %q, want the key %s", c.text, c.page, first, c.key)
		}
	}
}

func TestTheFinderSaysWhatIsWrong(t *testing.T) {
	start(t).find("noise 350").shows("is not from 0 to 1").keys("enter").shows("noise 20%", "is not from 0 to 1")
	start(t).find("beta 2").keys("m").shows("is not a number")
	start(t, "rule=hebb").find("beta 2").keys("enter").shows("beta does not apply")
	start(t).find("xylophone").keys("enter").shows("nothing matches")
}

func TestASettingFoundWhileDrawingKeepsTheEditorOpen(t *testing.T) {
	start(t).keys("e").find("storkey").keys("enter").shows("storkey", "DRAWING")
}
