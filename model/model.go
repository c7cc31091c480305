// Package model is the Bubble Tea model of the workbench: keys, playback, the
// state of the panels, and background jobs.
//
// The [workspace.Workspace] is the truth. An action only changes that value;
// after every message, catchUp starts whatever brings the memory, the run and
// the heatmap into line with it. So undo, a lesson and a saved file all take
// effect in one way: by putting another workspace in its place.
package model

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A Mode is how a session begins.
type Mode string

// The modes.
const (
	Workbench Mode = ""
	Tour      Mode = "tour"
	Demo      Mode = "demo"
)

// Config is what a session starts from.
type Config struct {
	Workspace workspace.Workspace
	// Network, if not nil, is the workspace's, examined. Sessions may share it.
	Network *workspace.Network
	Notices []string
	Theme   view.Theme
	Mode    Mode
	// Visitor, if not nil, puts the session under limits and keeps it from all files.
	Visitor *Limits
	// Rescued is the path of unsaved drawings to offer, if there are any.
	Rescued string
}

// A Model is one session of the workbench.
type Model struct {
	config        Config
	ctx           context.Context
	width, height int

	ws      workspace.Workspace
	history history
	// written holds, by path, the patterns that this session last saved there.
	written map[string]patterns.Set
	// home is the workspace last opened or saved that is no built-in set, or else the first.
	home workspace.Workspace

	trained trained
	play    playback
	heat    heatPanel
	focus   view.Panel
	zoomed  bool
	cursor  gridCursor
	// setting is the cursor of the Settings panel.
	setting int

	// Each of these is nil unless it is in use. The later ones take keys first.
	editor   *editor
	page     *page
	tour     *tour
	prompt   *prompt
	question *question
	demo     *demo

	message view.Span
	footers map[footerKey]string
	jobs    jobs
	lastKey time.Time
	ending  Ending
	// commands gathers what to hand to Bubble Tea at the end of an update.
	commands []tea.Cmd
	// timer makes the command that waits. Tests put a virtual clock in its place.
	timer func(time.Duration, event) tea.Cmd
}

// An event is a message that carries its own handling.
type event func()

// An Ending is what the caller has to see to when a session is over.
type Ending struct {
	// Unsaved holds drawings that the user has neither saved nor given up.
	Unsaved *workspace.Workspace
	// RescueTaken is set once the rescued drawings are restored or discarded.
	RescueTaken bool
	// Idle is set if a visitor ran out of time.
	Idle bool

	discarded bool
}

// New starts a session. Its timers and jobs end with ctx.
func New(ctx context.Context, config Config) *Model {
	m := &Model{config: config, ctx: ctx, footers: map[footerKey]string{}, lastKey: time.Now()}
	m.timer, m.play = m.wait, playback{speed: normalSpeed, slice: usualSlice}
	m.home, m.written = m.limited(config.Workspace), map[string]patterns.Set{}
	m.show(m.home)
	m.announce(config.Notices)
	return m
}

// Init implements [tea.Model].
func (m *Model) Init() tea.Cmd {
	switch {
	case m.config.Mode == Tour:
		m.startLesson(0)
	case m.config.Mode == Demo:
		m.startScene(0)
	case m.config.Rescued != "":
		m.offerRescued()
	}
	if m.config.Visitor != nil {
		m.watchIdle()
	}
	return m.finishUpdate()
}

// Update implements [tea.Model].
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if m.width, m.height = msg.Width, msg.Height; m.width == 0 || m.height == 0 {
			m.width, m.height = 80, 24 // as a terminal that does not know its size usually is
		}
	case tea.KeyMsg:
		m.lastKey = time.Now()
		for _, key := range separate(msg) {
			m.press(key)
			m.catchUp()
		}
	case event:
		msg()
	}
	return m, m.finishUpdate()
}

func (m *Model) finishUpdate() tea.Cmd {
	m.catchUp()
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

// View implements [tea.Model].
func (m *Model) View() string {
	if m.width == 0 {
		return ""
	}
	screen := view.Screen{
		Width: m.width, Height: m.height, Facts: m.facts(), Badge: m.badge(),
		Caption: m.caption(), Status: m.status(), Footer: m.footer(),
	}
	switch {
	case m.prompt != nil && m.prompt.list != nil:
		screen.Body = m.prompt.list.body(m.width)
	case m.page != nil:
		screen.Body = m.page.body(m.bodySize())
	default:
		screen.Body = m.bench()
	}
	return screen.Render(m.config.Theme)
}

// Ending tells how the session ended.
func (m *Model) Ending() Ending {
	ending := m.ending
	if m.hasUnsaved() && !ending.discarded {
		ending.Unsaved = &m.ws
	}
	return ending
}

func (m *Model) bodySize() (width, height int) {
	width, height = max(m.width, view.MinWidth), max(m.height, view.MinHeight)
	return width, view.BodyHeight(width, height, m.caption())
}

// state is what the Nodes panel shows.
func (m *Model) state() hopfield.State {
	if run := m.play.run; run != nil {
		return run.State()
	}
	return m.ws.Start()
}

// after handles an event when some time has passed.
func (m *Model) after(delay time.Duration, e event) {
	m.commands = append(m.commands, m.timer(delay, e))
}

func (m *Model) wait(delay time.Duration, e event) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-time.After(delay):
			return e
		case <-m.ctx.Done():
			return nil
		}
	}
}
