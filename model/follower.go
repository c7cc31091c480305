package model

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

// A follower lies over the workbench, which it sets to the presenter's, and keeps the keys from it.
type follower struct {
	*env
	shown *broadcast
	slot  session.Slot
}

// classActions are for visitors. They have no keys.
func classActions(e *env) []action {
	afresh := func() { e.setWorkAside(e.startAfresh) }
	follow := func() { e.setWorkAside(func() { e.openScreen(&follower{env: e}) }) }
	rejoin := exploreGroup.bind("", "follow the lecturer", follow).steppedToBy(":follow").mainHinted("rejoin")
	canFollow := func() bool { return e.presentation != nil && !e.isPresenter() }
	return []action{
		rejoin.alsoCalled("rejoin join presenter").when(canFollow),
		keepGroup.bind("", "start afresh", afresh).alsoCalled("fresh reset over again new").
			when(func() bool { return e.session.IsVisitor() }),
	}
}

func (f *follower) open() error {
	f.tour().leave()
	f.presentation.addFollowers(1)
	f.show(f.presentation.latest.Load())
	return nil
}

func (f *follower) close() {
	f.slot.Cancel()
	f.presentation.addFollowers(-1)
	f.session.StopMirroring()
}

// show takes a broadcast, and waits for the next.
func (f *follower) show(now *broadcast) {
	f.shown = now
	if now.Network != nil {
		f.session.Mirror(now.Snapshot)
		f.bench().panels.showView(now.View)
	}
	f.session.Jobs.Start(&f.slot, session.Job{Task: func(ctx context.Context, _ func(float64)) (session.Event, error) {
		f.awaitScreen()
		next, err := f.presentation.after(ctx, now)
		return func() {
			if err == nil {
				f.show(next)
			}
		}, err
	}})
}

func (f *follower) actions() []action {
	return []action{
		generalGroup.bind("enter", "break off", f.breakOff, "enter", "esc").hinted("try it yourself"),
		generalGroup.bind("q", "quit", f.session.Quit).hinted("quit"),
	}
}

func (f *follower) takeKey(key tea.KeyMsg) {
	f.session.Say("Only the lecturer steers. Enter breaks off, to try it on a copy.")
	dispatch(f.env, f.actions(), key.String())
}

func (f *follower) breakOff() {
	f.stack.remove(f)
	f.session.Say("This is your own copy; type :follow to rejoin the lecturer.")
}

func (f *follower) body(int, int) view.Drawer { return nil }

func (f *follower) badge() view.Span { return view.Span{Text: "FOLLOWING", Tone: view.Accent} }

func (f *follower) caption() *view.Caption {
	if f.shown.caption == nil {
		return nil
	}
	return &view.Caption{Title: f.shown.caption.Title, Text: f.shown.caption.Text}
}

func (f *follower) status() statusPair {
	lines := f.bench().status()
	switch {
	case f.shown.Network == nil:
		return statusPair{view.Say(view.Dim, "waiting for the lecturer")}
	case f.shown.isElsewhere:
		return statusPair{view.Say(view.Dim, "the lecturer is on a page that only their own screen shows")}
	case f.shown.Step <= 0: // There the second line tells which keys to press.
		lines[1] = nil
	}
	return lines
}
