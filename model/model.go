// Package model is the Bubble Tea model of the workbench: a small router over a
// stack of screens, all of which work on one [session.Session].
//
// The screen on top takes the keys. Each has its own state, actions, body and
// status lines; the footer, help, the finder and the key reference are made from
// the actions. To add a page, write its type and list it in explore.go.
package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A Mode is how the workbench begins.
type Mode string

// The modes. OwnDemo is a demonstration of the workspace's own patterns. Afresh begins
// with the scenes if there are any, and so does Resume if a visitor has no work to go on with.
const (
	Workbench Mode = ""
	Tour      Mode = "tour"
	Demo      Mode = "demo"
	OwnDemo   Mode = "demo of own patterns"
	Resume    Mode = "resume"
	Afresh    Mode = "afresh"
	Follow    Mode = "follow"
)

// Config is what a model starts from.
type Config struct {
	session.Config
	// Notices tell how the patterns were read.
	Notices []string
	Theme   view.Theme
	Mode    Mode
	// Scenes, if there are any, take the place of the tour's lessons. Lesson is the index of the one to begin with.
	Scenes []workspace.Workspace
	Lesson int
	// Presentation, if not nil, is what visitors can follow. Any other user presents it.
	Presentation *Presentation
	// AwaitScreen returns once the terminal has received what was drawn. A follower takes no frame until then.
	AwaitScreen func()
}

// BeginAt sets Lesson from the number that a user gave.
func (c *Config) BeginAt(number int) error {
	if count := cmp.Or(len(c.Scenes), len(lesson.Lessons)); number < 1 || number > count {
		return fmt.Errorf("the tour has no number %d; choose from 1 to %d", number, count)
	}
	c.Lesson = number - 1
	return nil
}

// A Model routes Bubble Tea's messages to the screens, and runs the session's timers and jobs.
type Model struct {
	ctx    context.Context
	config Config
	env    *env
	bench  *workbench
	footer footer
	// interrupted is set once Ctrl+C has been pressed.
	interrupted bool
	// timer makes the command that waits. Tests put a virtual clock in its place.
	timer func(session.Timer) tea.Cmd
}

// New starts a workbench. Its timers and jobs end with ctx.
func New(ctx context.Context, config Config) *Model {
	e := &env{session: session.New(ctx, config.Config), theme: config.Theme}
	e.presentation, e.awaitScreen = config.Presentation, config.AwaitScreen
	m := &Model{ctx: ctx, config: config, env: e, bench: newWorkbench(e)}
	if len(config.Scenes) > 0 {
		m.bench.tour.lessons = lesson.OfScenes(config.Scenes)
	}
	m.timer = m.wait
	e.stack.push(m.bench)
	e.session.Notify(config.Notices...)
	return m
}

// Init implements [tea.Model].
func (m *Model) Init() tea.Cmd {
	m.bench.panels.showView(m.config.Workspace.View)
	if m.env.isPresenter() {
		m.env.presentation.watchFollowers(m.env.session)
	}
	switch m.config.Mode {
	case Tour:
		m.resume() // It is what the tour returns to.
		m.bench.tour.start(m.config.Lesson)
	case Resume:
		if m.resume() {
			m.env.session.Say("Your work is as you left it. To start over, type :afresh.")
		} else {
			m.bench.tour.beginScenes()
		}
	case Afresh:
		m.env.startAfresh()
	case Follow:
		m.env.openScreen(&follower{env: m.env})
	case Demo:
		startDemo(m.bench.panels, lesson.Scenes, 0)
	case OwnDemo:
		startDemo(m.bench.panels, lesson.ScenesFor(m.env.session.Workspace()), 0)
	}
	if isOwnWork := m.config.Mode == Workbench || len(m.config.Scenes) > 0; isOwnWork && m.env.session.Rescue != nil {
		opening{m.env}.offerLeftBehind()
	}
	m.reconcile()
	return m.commands()
}

// resume reports whether the user is a visitor who had work to go on with.
func (m *Model) resume() bool {
	number, ok := m.env.session.Resume()
	if ok {
		m.bench.panels.showView(m.env.session.Workspace().View)
		m.bench.tour.resume(number)
	}
	return ok
}

// Update implements [tea.Model].
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		isOnServer := m.env.session.IsVisitor() || m.env.isPresenter()
		if msg.Type == tea.KeyCtrlZ && !isOnServer { // It would stop the server too.
			return m, tea.Suspend
		}
		_, isTyping := m.env.stack.top().(textTaker)
		for _, key := range separate(msg, isTyping) {
			m.press(key)
			m.reconcile()
		}
		return m, m.commands()
	case tea.WindowSizeMsg:
		m.env.width, m.env.height = msg.Width, msg.Height
		if msg.Width == 0 || msg.Height == 0 {
			m.env.width, m.env.height = 80, 24 // as a terminal that does not know its size usually is
		}
	case session.Event:
		msg()
	}
	m.reconcile()
	return m, m.commands()
}

// press gives a key to the screen on top.
func (m *Model) press(key tea.KeyMsg) {
	m.env.session.NoteInput()
	taker, takesAnyKey := m.env.stack.top().(keyTaker)
	switch {
	case key.Type == tea.KeyCtrlC: // It quits, but lets a save finish first unless it is pressed again.
		if m.interrupted || !afterSave(m.env, func(error) { m.env.session.Quit() }) {
			m.env.session.Quit()
		}
		m.interrupted = true
	case takesAnyKey:
		taker.takeKey(key)
	case key.Paste && !m.env.isAsking():
		opening{m.env}.paste(string(key.Runes))
	default:
		dispatch(m.env, m.env.stack.top().actions(), key.String())
	}
}

// reconcile lets the session, and then the screens, catch up with whatever has changed.
func (m *Model) reconcile() {
	m.env.session.Reconcile()
	for _, s := range slices.Clone(m.env.stack) { // A screen may open or close others.
		if r, ok := s.(reconciler); ok {
			r.reconcile()
		}
	}
	if m.env.isPresenter() {
		m.env.presentation.present(m.env)
	}
}

// commands turns what the session has asked for into Bubble Tea's commands.
func (m *Model) commands() tea.Cmd {
	if m.env.session.IsOver() {
		return tea.Quit
	}
	var commands []tea.Cmd
	timers, jobs := m.env.session.Jobs.Take()
	for _, timer := range timers {
		commands = append(commands, m.timer(timer))
	}
	for _, work := range jobs {
		commands = append(commands, func() tea.Msg { return work() })
	}
	return tea.Batch(commands...)
}

func (m *Model) wait(timer session.Timer) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-time.After(timer.Delay):
			return timer.Event
		case <-m.ctx.Done():
			return nil
		}
	}
}

// View implements [tea.Model].
func (m *Model) View() string {
	e := m.env
	if e.width == 0 {
		return ""
	}
	return view.Screen{
		Width: e.width, Height: e.height, Facts: headerFacts(e), Badge: badge(e),
		Body: e.topBody(), Caption: e.topCaption(), Status: e.stack.top().status(),
		Messages: messageLines(e), Footer: m.footer.render(e),
	}.Render(e.theme)
}

// Close ends the session once the program has stopped, and tells how it ended.
func (m *Model) Close() session.Departure {
	m.env.stack.popToWorkbench()
	return m.env.session.Close()
}
