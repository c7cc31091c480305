package model

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/view"
)

const readingTime = 3 * time.Second

// A demo plays one scene over the workbench, and then makes way for the next. Any key ends the loop.
type demo struct {
	*env
	panels *panels
	scenes []lesson.Scene
	scene  int
	// after is the caption once the run has stopped, or "" until then.
	after string
}

func startDemo(p *panels, scenes []lesson.Scene, scene int) {
	d := &demo{env: p.env, panels: p, scenes: scenes, scene: scene % len(scenes)}
	p.setStage(scenes[d.scene].Stage)
	d.session.ForgetHistory()
	d.openScreen(d)
	d.later(readingTime, d.session.Playback.PlayOrPause)
}

// later does something after a delay, unless the scene is over by then.
func (d *demo) later(delay time.Duration, do func()) {
	d.session.Jobs.After(delay, func() {
		if slices.Contains(d.stack, screen(d)) {
			do()
		}
	})
}

func (d *demo) reconcile() {
	now := d.session.Snapshot()
	if d.after != "" || now.Ending == nil || d.session.Playback.IsAdvising() {
		return
	}
	d.after = d.scenes[d.scene].After
	if d.after == "" {
		d.after = lesson.Conclusion(report.Summary(now.Network, *now.Ending), report.Advice(now.Network, *now.Ending))
	}
	d.later(readingTime+time.Second, func() { startDemo(d.panels, d.scenes, d.scene+1) })
}

func (d *demo) takeKey(key tea.KeyMsg) {
	d.stack.remove(d)
	d.session.Playback.Pause()
	if key.String() == finderKey {
		openFinder(d.env)
		return
	}
	d.session.Say("The workbench is yours: space plays, n adds noise, ? lists the keys.")
}

func (d *demo) actions() []action { return nil }

func (d *demo) body(int, int) view.Drawer { return nil }

func (d *demo) status() statusPair { return d.stack[0].status() }

func (d *demo) words() string {
	if d.after != "" {
		return d.after
	}
	return d.scenes[d.scene].Before
}

func (d *demo) caption() *view.Caption {
	title := fmt.Sprintf("%d/%d %s", d.scene+1, len(d.scenes), d.scenes[d.scene].Title)
	return &view.Caption{Title: title, Note: "any key takes over", Text: lesson.MarkUp(d.words()), Brief: true}
}
