package model

import (
	"fmt"
	"slices"

	"example.com/hopnet/view"
)

// A helpPage lists the keys. Those of the screen that it was opened from come first, if it has its own.
type helpPage struct {
	*env
	reader view.Reader
}

func toggleHelp(e *env) {
	if _, isOpen := e.stack.top().(*helpPage); isOpen {
		e.closeTop()
		return
	}
	var own, rest view.Lines
	first := e.stack.top().actions()[0].group
	var current group
	for _, a := range offered(e, reachable(e.stack[0])) {
		lines := &rest
		if a.group == first && first == ownGroup(first.title) {
			lines = &own
		}
		if a.group != current {
			current = a.group
			*lines = append(*lines, nil, view.Say(view.Strong, current.title))
		}
		*lines = append(*lines, view.Say(view.Accent, fmt.Sprintf("%-10s", a.label)).And(view.Plain, a.name))
	}
	e.openScreen(&helpPage{e, view.Reader{Title: "Help", Lines: slices.Concat(own, rest)[1:]}})
}

func (h *helpPage) actions() []action { return h.pageActions(h.scroll, func() {}, h.closeTop) }

// scroll moves a column at a time.
func (h *helpPage) scroll(by offset) {
	width, height := h.bodySize()
	h.reader.Scrolled = within(h.reader.Scrolled, by.along()*(height-2), h.reader.Hidden(width, height)+1)
}

func (h *helpPage) body(int, int) view.Drawer { return h.reader }

func (h *helpPage) status() statusPair {
	if h.session.Workspace().Puzzle != nil {
		return statusPair{
			view.Say(view.Dim, "× marks a clash, as of two digits in a cell, and ? a city that is left out."),
			view.Say(view.Dim, "Every weight is negative: a choice that is on holds others back."),
		}
	}
	if !h.theme.HasColour() {
		return statusPair{
			view.Say(view.Dim, "█ is on. ▓ and × differ from the pattern; <> is being updated."),
			view.Say(view.Dim, "Weights + and # pull two nodes to agree, and - and = to differ."),
		}
	}
	return statusPair{
		view.Say(view.Dim, "Light nodes are on, ? unknown. × or a red tint differs; <> is being updated."),
		view.Say(view.Dim, "Orange weights pull two nodes to agree, and blue ones to differ."),
	}
}
