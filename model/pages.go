package model

import (
	"context"
	"fmt"
	"strings"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A page takes the place of the panels until Esc.
type page struct {
	body func(width, height int) view.Drawer
	move func(by [2]int, width, height int)
	// choose is Enter, and status gives the lines under the page. Either may be nil.
	choose func()
	status func() [2]view.Line
	// stopsFirst makes Esc cancel the page's job before it closes the page.
	stopsFirst bool
	// isHelp marks the help, which lies over another page if under is not nil.
	isHelp bool
	under  *page
}

func (m *Model) openPage(p *page) {
	m.pause()
	m.page = p
}

func (m *Model) closePage() {
	if !m.page.isHelp {
		m.cancel(pageJob)
	}
	m.page = m.page.under
}

// readerPage scrolls through lines, a column at a time.
func readerPage(title string, lines view.Lines) *page {
	r := view.Reader{Title: title, Lines: lines}
	return &page{
		body: func(int, int) view.Drawer { return r },
		move: func(by [2]int, width, height int) {
			r.Scrolled = within(r.Scrolled, (by[0]+by[1])*(height-2), r.Hidden(width, height)+1)
		},
	}
}

func (m *Model) toggleHelp() {
	if m.page != nil && m.page.isHelp {
		m.closePage()
		return
	}
	var lines, drawing view.Lines
	for _, g := range groups {
		section := view.Lines{view.Say(view.Strong, g.title)}
		for _, a := range g.actions {
			if a.appliesIn(m.place() | anywhere) {
				section = append(section, view.Say(view.Accent, fmt.Sprintf("%-10s", a.Help().Key)).And(view.Plain, a.name))
			}
		}
		if section = append(section, nil); m.editor != nil && g.actions[0].scope == inEditor {
			drawing = section
		} else {
			lines = append(lines, section...)
		}
	}
	help := readerPage("Help", append(drawing, lines[:len(lines)-1]...))
	help.isHelp, help.under = true, m.page
	help.status = func() [2]view.Line {
		if !m.config.Theme.HasColour() {
			return [2]view.Line{
				view.Say(view.Dim, "█ is on. ▒ and × differ from the pattern; <> is being updated."),
				view.Say(view.Dim, "Weights + and # pull two nodes to agree, and - and = to differ."),
			}
		}
		return [2]view.Line{
			view.Say(view.Dim, "Light nodes are on. Tinted ones differ from the pattern; <> is being updated."),
			view.Say(view.Dim, "Orange weights pull two nodes to agree, and blue ones to differ."),
		}
	}
	m.openPage(help)
}

func (m *Model) openText() {
	const largest = 1 << 22
	set := m.ws.Set
	set.Patterns = set.Patterns[:min(len(set.Patterns), largest/set.Shape.Nodes())]
	var text strings.Builder
	_ = patterns.WriteText(&text, set) // A builder takes every write.
	var lines view.Lines
	for line := range strings.Lines(text.String()) {
		lines = append(lines, view.Say(view.Plain, strings.TrimSuffix(line, "\n")))
	}
	first := 0
	m.openPage(&page{
		// It has no border, so that it can be selected and copied as it is.
		body: func(int, int) view.Drawer { return lines[first:] },
		move: func(by [2]int, _, height int) { first = within(first, by[1], len(lines)-height+1) },
		status: func() [2]view.Line {
			status := [2]view.Line{nil, view.Say(view.Dim, fmt.Sprintf("line %d of %d; copy these into a .txt file, which hopnet opens", first+1, len(lines)))}
			if set.Shape.Width > m.width || len(set.Patterns) < len(m.ws.Set.Patterns) {
				status[0] = view.Say(view.Bad, "not all of it fits here; q offers to keep unsaved drawings whole")
			}
			return status
		},
	})
}

func (m *Model) openDiagnosis(n *workspace.Network) {
	k := m.ws.Cue.Pattern
	var diagnosis *view.Diagnosis
	m.openPage(&page{
		body: func(int, int) view.Drawer {
			if diagnosis == nil {
				return view.Page{Title: "Diagnosis", Body: view.Note("working")}
			}
			diagnosis.Pattern = view.Nodes{Title: n.Set.Patterns[k].Name, Picture: report.Unstable(n, k), Foot: report.Stability(n.Reports[k])}
			diagnosis.Overlaps.Marker = k + 1
			return *diagnosis
		},
		move: func(by [2]int, _, _ int) { k = within(k, by[0]+by[1], len(n.States)) },
		choose: func() {
			m.closePage()
			m.showPattern(k)
		},
		status: func() [2]view.Line {
			return [2]view.Line{report.UnstableNames(n), view.Say(view.Dim, "the arrows pick a pattern, and enter shows it; marked nodes would flip")}
		},
	})
	bins := max(m.width/3-5, 3)
	m.start(diagnosisJob, "", func(context.Context, func(float64)) (event, error) {
		found := report.Diagnose(n, bins)
		return func() { diagnosis = &found }, nil
	})
}
