package session

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/rescue"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

func TestPlayingRecallsAndThenRests(t *testing.T) {
	d := start(t, "letters", nil)
	d.Playback.PlayOrPause()
	if at := d.wait(10 * QuickTick).Playback.Position(); at != 10 {
		t.Errorf("ten ticks took %d steps", at)
	}
	now := d.wait(time.Minute).Snapshot()
	if now.Ending == nil || now.Ending.Verdict != engine.Right || d.Playback.IsPlaying() || len(d.timers) > 0 {
		t.Errorf("the verdict is %+v, with %d timers", now.Ending, len(d.timers))
	}
	d.Playback.GoTo(0)
	if now := d.settle().Snapshot(); now.Ending != nil || !now.State.Equal(now.Start()) {
		t.Error("rewinding did not return to the cue")
	}
}

func TestSpeedsRiseAndLeaveRoomAroundTheNormalOne(t *testing.T) {
	for _, steps := range []int{3, 50, 300, 301, 1024, 120 * 120, 512 * 512} {
		all, normal := speeds(runLength{steps, steps / 5})
		byRate := func(a, b Speed) int { return cmp.Compare(a.Steps*int(b.Tick), b.Steps*int(a.Tick)) }
		if !slices.IsSortedFunc(all, byRate) || normal < 1 || normal+2 >= len(all) {
			t.Errorf("%d steps: the normal speed is %d of %v", steps, normal, all)
		}
		if takesOneStep := all[normal].Steps == 1; takesOneStep != (steps <= 300) {
			t.Errorf("%d steps: the normal speed is %+v", steps, all[normal])
		}
	}
}

func TestOnlySettingsOfTheMemoryTrainAgain(t *testing.T) {
	for _, setting := range settings.All() {
		d := start(t, "random", settings.Values{"rule": "hebb", "degrade": "10%"})
		before := d.Network()
		err := d.Adjust(setting, func(s *settings.Settings) error {
			if setting.Kind == settings.List {
				return setting.Parse(s, strings.Repeat("1 ", 100))
			}
			setting.Step(s, 1)
			return nil
		})
		if err != nil { // It is for another rule.
			continue
		}
		isSame := d.settle().Network() == before
		if d.Network() == nil || isSame != setting.OnlyAffects(settings.Cueing|settings.Running) {
			t.Errorf("%s: the network is the same: %v", setting.Name, isSame)
		}
	}
}

func TestOtherDamageTakesThePlaceOfTheDefaultNoise(t *testing.T) {
	d := start(t, "letters", nil)
	must(t, d.set(settings.Flips, "7"))
	if now := d.Snapshot(); now.State.Distance(now.Selected().State) != 7 {
		t.Errorf("the damage is %+v", now.Settings.Damage)
	}
	must(t, d.set(settings.Noise, "10%"))
	must(t, d.set(settings.Shift, "1"))
	if got := d.Workspace().Settings.Damage; got != (patterns.Damage{Noise: 0.1, Flips: 7, Shift: 1}) {
		t.Errorf("the damage is %+v", got)
	}
	if err := d.set(settings.Flips, "101"); err == nil {
		t.Error("more flips than nodes passed")
	}
}

func TestUndoAndRedo(t *testing.T) {
	d := start(t, "shapes", nil)
	first := d.Workspace().Set
	drawn := d.draw(0).Workspace().Set
	if !d.HasUnsaved() || !d.Undo() || !d.Workspace().Set.Equal(first) || d.HasUnsaved() || d.Undo() {
		t.Error("undo did not return to the start, and stop there")
	}
	if !d.Redo() || !d.Workspace().Set.Equal(drawn) || d.Redo() {
		t.Error("redo did not return to the drawing, and stop there")
	}
}

func TestAStaleNetworkNeverReplacesANewerOne(t *testing.T) {
	d := start(t, "letters", nil)
	d.holding = true
	must(t, d.set(settings.Rule, "storkey"))
	must(t, d.set(settings.Rule, "dense"))
	slices.Reverse(d.held)
	d.holding = false
	if rule := d.settle().Snapshot().Rule; d.Network() == nil || rule != hopfield.Dense {
		t.Errorf("the rule is %s", rule)
	}
}

func TestALargeSetRecallsBeforeItIsExamined(t *testing.T) {
	ws := open(t, "random", settings.Values{"rule": "exponential", "count": strconv.Itoa(quickToExamine + 1)})
	d := &driver{Session: New(t.Context(), Config{Workspace: ws}), t: t, holding: true}
	training := d.settle().held[0]
	d.held = nil
	training()()
	if now := d.settle().Snapshot(); now.Run == nil || now.Network.Stability != nil {
		t.Fatalf("after training, the run is %v", now.Run)
	}
	d.holding = false
	if d.settle().Network().Stability == nil {
		t.Error("it was never examined")
	}
}

func TestAPanicInAJobIsAMessage(t *testing.T) {
	d := start(t, "letters", nil)
	d.Jobs.Start(&Slot{}, Job{Task: func(context.Context, func(float64)) (Event, error) { panic("oh") }})
	if got := d.settle().Message; got != (Message{"internal error: oh", Failure}) {
		t.Errorf("the message is %+v", got)
	}
}

func TestTheRescueFileFollowsTheDrawings(t *testing.T) {
	dir := t.TempDir()
	rescued := func() []string {
		paths, _ := filepath.Glob(filepath.Join(dir, "*.hopnet"))
		return paths
	}
	d := drive(t, Config{Workspace: open(t, "shapes", nil), Rescue: rescue.NewStore(dir)})
	for node := range 3 {
		d.draw(node).wait(RescueDelay)
		if paths := rescued(); len(paths) != 1 || !open(t, paths[0], nil).Set.Equal(d.Workspace().Set) {
			t.Fatalf("after change %d the rescue files are %v", node, rescued())
		}
	}
	d.Files.Save(filepath.Join(t.TempDir(), "kept.txt"), false, func(err error) { must(t, err) })
	d.wait(RescueDelay)
	if rescued() != nil {
		t.Errorf("after a save the rescue files are %v", rescued())
	}
	ending := d.draw(5).Close()
	if !slices.Equal(rescued(), []string{ending.RescuePath}) {
		t.Errorf("the session ended as %+v, and left %v", ending, rescued())
	}
}

func TestSavingOntoTheRescueFileKeepsIt(t *testing.T) {
	dir := t.TempDir()
	d := drive(t, Config{Workspace: open(t, "shapes", nil), Rescue: rescue.NewStore(dir)}).draw(0).wait(RescueDelay)
	paths, _ := filepath.Glob(filepath.Join(dir, "*.hopnet"))
	d.Files.Save(paths[0], true, func(err error) { must(t, err) })
	d.wait(RescueDelay).Close()
	_, err := os.Stat(paths[0])
	must(t, err)
}

func TestAVisitorsLimits(t *testing.T) {
	limits := &Limits{Nodes: 100, Patterns: 5, Sweeps: 10, Idle: time.Hour}
	d := drive(t, Config{Workspace: open(t, "random", nil), Visitor: &Visitor{Limits: limits, Shared: share(t)}})
	if d.Files.Exist() || d.Workspace().Settings.MaxSweeps != 10 {
		t.Errorf("the files are %v, and runs last %d sweeps", d.Files, d.Workspace().Settings.MaxSweeps)
	}
	for want, err := range map[string]error{
		"100 nodes":  d.set(settings.Nodes, "101"),
		"5 patterns": d.set(settings.Count, "6"),
		"10 sweeps":  d.set(settings.MaxSweeps, "11"),
		"100 visits": d.set(settings.Order, "1-100,1"),
		"not 6":      d.AddPattern(0, d.Snapshot().State),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for range 10 {
		ws, _ := d.NeighbourSet(1)
		d.OpenDocument(ws)
		if ws.Settings.Rule.Traits().PairWeights {
			must(t, limits.AllowTraining(ws.Set.Shape.Nodes(), len(ws.Set.Patterns)))
		}
	}
	d.OpenDocument(open(t, "photos", settings.Values{"max-sweeps": "5"}))
	must(t, d.set(settings.Beta, "0.01"))
	if d.set(settings.Rule, "hebb") == nil {
		t.Error("weights past the limits were allowed")
	}
	_, err := d.Files.ReadPuzzle(puzzle.Salesman, "session.go")
	if err == nil || !strings.Contains(err.Error(), "server") {
		t.Errorf("asking for a file of the server's gives %v", err)
	}
	queens, err := d.Files.ReadPuzzle(puzzle.Queens, "")
	must(t, err)
	d.OpenDocument(queens)
	if sweeps := d.Workspace().Settings.MaxSweeps; sweeps != 1000 || d.set(settings.MaxSweeps, "1001") == nil {
		t.Errorf("a puzzle has %d sweeps, and must have its own and no more", sweeps)
	}
}

func TestTheUndoListIsBoundedInBytes(t *testing.T) {
	ws := open(t, "random", settings.Values{"nodes": "262144", "count": "1"})
	var h history
	for range 200 {
		h.remember(ws, &Limits{})
	}
	if bytes := len(h.past) * ws.Set.Shape.Nodes() / 8; bytes > 1<<20 || len(h.past) < 10 {
		t.Errorf("it keeps %d changes", len(h.past))
	}
}

func TestGreysAreSavedWhileAutoHasYetToChoose(t *testing.T) {
	ws := open(t, "photos", settings.Values{"rule": "auto"})
	d := &driver{Session: New(t.Context(), Config{Workspace: ws}), t: t}
	path := filepath.Join(t.TempDir(), "photos.npy")
	d.Files.Save(path, false, func(err error) { must(t, err) })
	d.settle()
	if !open(t, path, nil).Set.HasGreys() {
		t.Error("they were lost")
	}
}
