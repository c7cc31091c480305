package model

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

var laboratoryGroup = ownGroup("Laboratory (after x)")

// A laboratory is the page of experiments. They are set up on the workspace as it was when the page opened.
type laboratory struct {
	*env
	entries []labEntry
	cursor  int
	// pageNumber is the page of the current experiment's results that is on show, from 0.
	pageNumber int
	job        session.Slot
	// runsAtOnce starts the experiment under the cursor as the page opens.
	runsAtOnce bool
}

// A labEntry is one experiment in the list.
type labEntry interface {
	title() string
	// start runs it in a slot, or says why it cannot run.
	start(s *session.Session, slot *session.Slot) error
	// page gives a page of its results in an area, or the last if it has fewer.
	page(number, width, height int) labPage
}

// A labPage is what the laboratory shows of an experiment.
type labPage struct {
	body view.Drawer
	// note goes in the frame, and about in the status lines.
	note, about string
	// last is the number of the experiment's last page.
	last int
}

func newLaboratory(e *env) screen { return &laboratory{env: e} }

func (l *laboratory) actions() []action {
	isSweep := func() bool { return l.sweep() != nil }
	change := laboratoryGroup.bindScreen(l.env, "e", "change the experiment", l.newForm)
	save := laboratoryGroup.bind("s", "save the figure or table", func() { l.sweep().askSave(l.env) })
	return slices.Concat([]action{
		laboratoryGroup.bind("space", "run the experiment", l.run, " ").hinted("run"),
		change.hinted("change").when(isSweep),
		save.hinted("save").when(isSweep).withFiles(),
	}, l.pageActions(l.move, l.run, l.back))
}

func (l *laboratory) newForm() screen {
	l.job.Cancel() // Its plan is about to change.
	return &planForm{env: l.env, entry: l.sweep(), runEntry: l.run}
}

func (l *laboratory) ready() bool { return l.session.Network() != nil }

func (l *laboratory) open() error {
	net, ws, limits := l.session.Network(), l.session.Workspace(), l.session.Limits
	if limits != nil { // The server's folders are not theirs to see.
		ws.Origin.Args = slices.Clone(ws.Origin.Args)
		for i, arg := range ws.Origin.Args {
			ws.Origin.Args[i] = filepath.Base(arg)
		}
	}
	for _, preset := range lab.Presets {
		l.entries = append(l.entries, newSweepEntry(preset, ws, net.Rule(), limits))
	}
	l.entries = append(l.entries, newCensusEntry(ws, net, limits))
	if l.runsAtOnce {
		l.run()
	}
	return nil
}

// experimentTitles are those of the entries, in order.
func experimentTitles() (titles []string) {
	for _, preset := range lab.Presets {
		titles = append(titles, preset.Title)
	}
	return append(titles, censusTitle)
}

func (l *laboratory) close() { l.job.Cancel() }

func (l *laboratory) back() {
	if l.job.Cancel() {
		l.session.Say("cancelled; the finished points stay")
	} else {
		l.stack.remove(l)
	}
}

// sweep returns the current entry if it is a sweep, and else nil.
func (l *laboratory) sweep() *sweepEntry {
	if l.entries == nil { // It is asked for its keys before it is opened.
		return nil
	}
	entry, _ := l.entries[l.cursor].(*sweepEntry)
	return entry
}

func (l *laboratory) run() {
	l.pageNumber = 0
	l.session.Fail(l.entries[l.cursor].start(l.session, &l.job))
}

func (l *laboratory) move(by offset) {
	if by.down != 0 {
		l.cursor, l.pageNumber = within(l.cursor, by.down, len(l.entries)), 0
	}
	l.pageNumber = within(l.pageNumber, by.right, l.page().last+1)
}

const labMenuWidth = 19

// page fits the current page to the inside of the frame that stands beside the menu.
func (l *laboratory) page() labPage {
	width, height := l.bodySize()
	return l.entries[l.cursor].page(l.pageNumber, width-labMenuWidth-4, height-2)
}

func (l *laboratory) body(int, int) view.Drawer {
	page := l.page()
	menu := view.Menu{Title: "Laboratory", Cursor: l.cursor}
	for _, entry := range l.entries {
		menu.Items = append(menu.Items, view.Item{Label: entry.title()})
	}
	return view.Split{
		Menu: menu, MenuWidth: labMenuWidth, Title: l.entries[l.cursor].title(), Note: page.note, Body: page.body,
	}
}

func (l *laboratory) status() statusPair {
	first, second, hasTwo := strings.Cut(l.page().about, "\n")
	if hasTwo {
		return statusPair{view.Say(view.Plain, first), view.Say(view.Plain, second)}
	}
	return twoLines(view.Plain, first, l.width)
}

// commandLines shows the command that repeats an experiment.
func commandLines(command string, width int) view.Lines {
	return view.Wrap(view.Dim, "$ "+command, width)
}
