package model

import (
	"testing"
	"time"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
)

func TestANoticeIsBriefAndCanBeReadAgain(t *testing.T) {
	config := configure(t, "photos", "rule=hebb")
	config.Notices = []string{"8 pictures were scaled", "2 files were passed over"}
	d := drive(t, config, 80, 24).shows("8 pictures were scaled  3 notices; type :notices")
	d.shows("cue: cat", "plays the recall")
	d.wait(10 * time.Second).lacks("scaled").keys("m").lacks("greys")
	d.find("notices").keys("enter").shows("8 pictures were scaled", "2 files were passed over", "have greys")
}

func TestAFileThatIsOpenedAgainIsNoticedAgain(t *testing.T) {
	d := start(t)
	for range 2 {
		d.session.Notify("x.doc: left out")
		d.shows("left out").keys(".").lacks("left out")
	}
	if notices := d.session.Notices(); len(notices) != 1 {
		t.Errorf("the notices are %q", notices)
	}
}

func TestNoMessageCoversTheVerdictOrTheStep(t *testing.T) {
	start(t).keys("end c").shows("no cues from files", "recalled H after 99 steps", "node 99")
	start(t).keys("G . . . t").shows("mixture", "recalled 011 after", "Could an update")
}

func TestTheFirstScreenWelcomes(t *testing.T) {
	start(t).shows("G starts a guided tour", "m rule", "o open", "s save", ": find", " ███  ███ ")
}

func TestSettingsListsWhatApplies(t *testing.T) {
	d := start(t).keys("tab tab tab").shows("noise", "sequential", "bipolar", "more…")
	for _, absent := range []string{"n/a", "own", "flips  ", "beta", "count", "fit"} {
		d.lacks(absent)
	}
	d.find("flips 1").keys("enter").shows(" flips  ").lacks(" noise  ")
	d.keys("down down left").shows("▶flips", " noise  ").keys("down").lacks(" flips  ")
	d.keys("down down down down down down down down down enter").shows("find: setting", "mask")
}

func TestARecallStartsAtOnceAndEndsInAboutTenSeconds(t *testing.T) {
	for _, words := range [][]string{
		{"letters"}, {"letters", "temperature=0.4"}, {"letters", "update=sync", "temperature=0.4"}, {"shapes"},
		{"letters", "temperature=0.4", "max-sweeps=1000"},
		{"letters", "update=sync", "temperature=0.4", "max-sweeps=1000"},
		{"photos", "mask=50%"}, {"photos", "beta=0.02"}, {"icons", "rule=hebb"}, {"stamps"}, {"film"},
		{"random", "nodes=289", "mask=80%"}, {"random", "nodes=20000", "noise=2%"},
	} {
		d := start(t, words...).keys("space")
		var firstFlip time.Duration
		for d.session.Playback.IsPlaying() && d.now < time.Minute {
			if d.wait(session.QuickTick); firstFlip == 0 && d.session.Snapshot().Run.Flips() > 0 {
				firstFlip = d.now
			}
		}
		if firstFlip == 0 || firstFlip > 1200*time.Millisecond || d.now > 12*time.Second {
			t.Errorf("%v: the first flip came after %v, and the end after %v", words, firstFlip, d.now)
		}
	}
	start(t, "photos", "mask=50%").keys("space").wait(3 * session.QuickTick).lacks("flips 0")
}

func TestTheSetKeyGoesRoundTheBuiltInSetsAndBackToAWorkspace(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, "letters").keys("2 s mine enter")
	for _, d := range []*driver{start(t, "mine.hopnet"), start(t, "icons").keys("o mine enter")} {
		for range 2 {
			for _, name := range workspace.Sets {
				d.keys("p").shows("hopnet  " + name + " ")
			}
			d.keys("p").shows("equal to J")
		}
	}
}
