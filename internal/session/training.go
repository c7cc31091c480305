package session

import (
	"cmp"
	"context"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// quickToExamine is the number of patterns up to which a network comes with its
// stability. A larger one can be used at once, and is examined meanwhile.
const quickToExamine = 1000

// training keeps the network in line with the workspace.
type training struct {
	session *Session
	// latest is the last network made, which may no longer match. borrowed, if not nil, is a presenter's.
	latest, borrowed *network.Network
	// lastGood are the last settings that the latest network matched.
	lastGood settings.Settings
	// asked is the key last given to a job. If that failed or was cancelled, it is not tried again.
	asked workspace.CacheKey
	// examined is the network last given to a job that examines it.
	examined *network.Network

	slot, examining Slot
}

// ready returns a network for a workspace that another has trained, or nil.
func (t *training) ready(ws workspace.Workspace) *network.Network {
	if t.borrowed.Matches(ws) {
		return t.borrowed
	}
	return t.session.shared.networkOf(ws)
}

func (t *training) reconcile() {
	ws := t.session.ws
	t.latest = cmp.Or(t.ready(ws), t.latest)
	key := ws.CacheKey()
	switch {
	case t.latest.Matches(ws):
		t.slot.Cancel()
		t.session.ws = ws.Pinned(t.latest.Rule())
		t.lastGood, t.asked = ws.Settings, key
		t.examine()
	case t.asked != key:
		t.asked = key
		t.start(ws)
	}
}

func (t *training) start(ws workspace.Workspace) {
	t.examining.Cancel()
	t.examined = nil
	earlier, workers := t.latest, t.session.Limits.Workers()
	task := func(ctx context.Context, progress func(float64)) (Event, error) {
		n, err := network.Train(ctx, ws, network.Training{Earlier: earlier, Workers: workers, Progress: progress})
		if err == nil && n.Count() <= quickToExamine {
			n, err = n.Examined(ctx, progress)
		}
		if err != nil {
			return t.fallBack, err
		}
		return func() { t.latest = n }, nil
	}
	const smallMatrix = 512 // nodes
	job := Job{Label: "training " + string(ws.Settings.Rule), Queue: TrainingQueue, Task: task}
	if ws.WritesMatrix() && ws.Set.Shape.Nodes() > smallMatrix {
		job.Queue = MemoryQueue
	}
	t.session.Jobs.Start(&t.slot, job)
}

func (t *training) examine() {
	n := t.latest
	if n.Stability != nil || t.examined == n {
		return
	}
	t.examined = n
	task := func(ctx context.Context, progress func(float64)) (Event, error) {
		examined, err := n.Examined(ctx, progress)
		return func() {
			if err == nil && t.latest == n {
				t.latest = examined
			}
		}, err
	}
	t.session.Jobs.Start(&t.examining, Job{Queue: TrainingQueue, Task: task})
}

// retry lets a training that failed or was cancelled start again.
func (t *training) retry() {
	if !t.slot.Busy() {
		t.asked = workspace.CacheKey{}
	}
}

// fallBack returns to the last network, unless the patterns have changed too. Settings that fit it stay as they are.
func (t *training) fallBack() {
	s := t.session
	s.Playback.Pause()
	back := s.ws
	back.Settings = t.lastGood
	if !t.latest.Matches(back) {
		return
	}
	for _, setting := range settings.All() {
		kept := back
		if setting.Parse(&kept.Settings, setting.Format(s.ws.Settings)) == nil && t.latest.Matches(kept) {
			back = kept
		}
	}
	s.ws = back
}
