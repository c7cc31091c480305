package model

import (
	"github.com/charmbracelet/x/ansi"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/view"
)

// noticeLine gives a lone notice whole if it fits a width, and else the start of the first and the way to the rest.
func noticeLine(notices []string, width int) view.Line {
	if len(notices) == 1 && ansi.StringWidth(notices[0]) <= width {
		return view.Say(view.Warn, notices[0])
	}
	way := view.Say(view.Dim, "  "+report.Count(len(notices), "notice")+"; type ").And(view.Accent, ":notices")
	return append(view.Say(view.Warn, ansi.Truncate(notices[0], width-way.Width(), "…")), way...)
}

// A noticesPage has all that was said about the files and the memory, the latest last.
type noticesPage struct {
	*env
	scrolled int
}

func noticesAction(e *env) action {
	open := func() { e.openScreen(&noticesPage{env: e}) }
	return exploreGroup.bind("", "notices: read them again", open).alsoCalled("warnings messages log")
}

func (p *noticesPage) actions() []action { return p.pageActions(p.scroll, func() {}, p.closeTop) }

func (p *noticesPage) reader(width int) view.Reader {
	lines := view.Bullets(p.session.Notices(), width-4)
	return view.Reader{Title: "Notices", Lines: lines, Scrolled: p.scrolled, IsProse: true}
}

func (p *noticesPage) scroll(by offset) {
	width, height := p.bodySize()
	p.scrolled = within(p.scrolled, by.along(), p.reader(width).Hidden(width, height)+1)
}

func (p *noticesPage) body(width, _ int) view.Drawer {
	if len(p.session.Notices()) == 0 {
		return view.Page{Title: "Notices", Body: view.Note("There has been nothing to note.")}
	}
	return p.reader(width)
}

func (p *noticesPage) status() statusPair {
	return statusPair{nil, view.Say(view.Dim, "how your files were read and stored; the latest is last")}
}
