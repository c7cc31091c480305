package session

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/shelf"
)

func share(t *testing.T) *Shared {
	shared, err := NewShared(1, nil, nil)
	must(t, err)
	return shared
}

func visitorOf(shared *Shared) *Visitor {
	return &Visitor{Limits: &Limits{Nodes: 1024, Patterns: 128, Sweeps: 100, Idle: time.Hour}, Shared: shared}
}

func TestTheSameExperimentRunsOnce(t *testing.T) {
	shared := share(t)
	var runs, finished atomic.Int32
	var all sync.WaitGroup
	for student := range 40 {
		seed := []string{"1", "2"}[student%2]
		ws := open(t, "letters", settings.Values{"seed": seed})
		s := New(t.Context(), Config{Workspace: ws, Visitor: visitorOf(shared)})
		Experiment[string]{
			Workspace: ws,
			Run: func(context.Context, func(string, float64)) (string, error) {
				runs.Add(1)
				return seed, nil
			},
			Finish: func(result string) {
				if result == seed {
					finished.Add(1)
				}
			},
		}.Start(s, new(Slot))
		_, work := s.Jobs.Take()
		all.Go(func() { work[0]()() })
	}
	all.Wait()
	if runs.Load() != 2 || finished.Load() != 40 {
		t.Errorf("two experiments ran %d times, and %d of 40 got their own result", runs.Load(), finished.Load())
	}
}

func TestAJobThatProvesSlowRunsAgainInItsTurn(t *testing.T) {
	shared, status := share(t), new(jobStatus)
	_, release := shared.Turns[TrainingQueue].Take(t.Context(), new(atomic.Int32))
	var isFree atomic.Bool
	ranInTurn := false
	task := func(ctx context.Context, _ func(float64)) (Event, error) {
		if ranInTurn = isFree.Load(); !ranInTurn {
			<-ctx.Done()
		}
		return nil, ctx.Err()
	}
	go func() {
		for status.place.Load() != 1 && t.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		isFree.Store(true)
		release()
	}()
	_, err := shared.runInTurn(t.Context(), Job{Queue: TrainingQueue, Task: task}, status)
	if err != nil || !ranInTurn {
		t.Errorf("it ended with %v", err)
	}
}

func TestAVisitorsWorkOutlastsACrashWithinASecond(t *testing.T) {
	dir, limits := t.TempDir(), shelf.Limits{Megabytes: 1, Files: 1, TotalMegabytes: 1, Days: 1}
	arrive := func() *driver {
		store, err := shelf.Open(dir, limits)
		must(t, err)
		visitor := visitorOf(share(t))
		visitor.Shelf = store.Of([]byte("key"))
		return drive(t, Config{Workspace: open(t, "letters", nil), Visitor: visitor})
	}
	d := arrive()
	d.NoteInput()
	d.wait(time.Second)
	if _, ok := arrive().Resume(); ok {
		t.Error("a visit that changed nothing was kept")
	}
	must(t, d.set(settings.Noise, "35%"))
	d.wait(time.Second) // and it is never closed
	next := arrive()
	if _, ok := next.Resume(); !ok || next.Workspace().Settings.Noise != 0.35 {
		t.Errorf("the noise is %v after %q", next.Workspace().Settings.Noise, next.Notices())
	}
}
