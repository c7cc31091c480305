package model

import (
	"context"
	"reflect"
	"sync/atomic"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A Presentation passes what one workbench shows to any number of others. It holds only
// the latest broadcast, so the presenter never waits, and a follower skips what it is too slow for.
type Presentation struct {
	latest    atomic.Pointer[broadcast]
	followers atomic.Int32
	// recounted has a value while the presenter has yet to show a new count of followers.
	recounted chan struct{}
}

// A broadcast is what the presenter has on the workbench at one moment. It never changes.
type broadcast struct {
	session.Snapshot
	caption *view.Caption
	// isElsewhere is set while a page covers the presenter's panels.
	isElsewhere bool
	// outdated is closed when there is a later broadcast.
	outdated chan struct{}
}

// NewPresentation returns one that has shown nothing yet.
func NewPresentation() *Presentation {
	p := &Presentation{recounted: make(chan struct{}, 1)}
	p.latest.Store(&broadcast{outdated: make(chan struct{})})
	return p
}

// present is for the presenter's goroutine. It passes on nothing while the network is on its way.
func (p *Presentation) present(e *env) {
	now, isReady := e.session.ToMirror()
	if !isReady {
		return
	}
	last := p.latest.Load()
	next := &broadcast{Snapshot: now, caption: e.topCaption(), isElsewhere: e.isOnPage()}
	sameRun := next.Network == last.Network && next.Ending == last.Ending && next.Same(last.Workspace)
	if !sameRun || next.isElsewhere != last.isElsewhere || !reflect.DeepEqual(next.caption, last.caption) {
		next.outdated = make(chan struct{})
		p.latest.Store(next)
		close(last.outdated)
	}
}

// after waits until there is a later broadcast than one, and returns the latest.
func (p *Presentation) after(ctx context.Context, seen *broadcast) (*broadcast, error) {
	select {
	case <-seen.outdated:
		return p.latest.Load(), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *Presentation) addFollowers(change int32) {
	p.followers.Add(change)
	select {
	case p.recounted <- struct{}{}:
	default:
	}
}

// watchFollowers has the presenter's screen drawn again whenever one comes or goes.
func (p *Presentation) watchFollowers(s *session.Session) {
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		select {
		case <-p.recounted:
			return func() { p.watchFollowers(s) }, nil
		case <-ctx.Done():
			return nil, nil
		}
	}
	s.Jobs.Start(new(session.Slot), session.Job{Task: task})
}
