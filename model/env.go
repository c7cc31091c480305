package model

import (
	"slices"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// An env is what all screens share: the session, the terminal and the stack.
type env struct {
	session       *session.Session
	theme         view.Theme
	width, height int
	stack         stack
	// presentation and awaitScreen are as in the [Config].
	presentation *Presentation
	awaitScreen  func()
}

// openScreen pauses the run, and puts a screen on top as soon as it is ready.
func (e *env) openScreen(s screen) {
	e.session.Playback.Pause()
	if w, ok := s.(waiter); ok && !w.ready() {
		e.stack.push(&pendingPage{env: e, page: s})
		return
	}
	if o, ok := s.(opener); ok {
		if err := o.open(); err != nil {
			e.session.Fail(err)
			return
		}
	}
	e.stack.push(s)
}

func (e *env) bench() *workbench { return e.stack[0].(*workbench) }

func (e *env) tour() *tour { return e.bench().tour }

func (e *env) isAsking() bool {
	_, isQuestion := e.stack.top().(*question)
	return isQuestion
}

func (e *env) isPresenter() bool { return e.presentation != nil && !e.session.IsVisitor() }

// isOnPage reports whether a page of results covers the panels.
func (e *env) isOnPage() bool {
	return slices.ContainsFunc(e.stack, func(s screen) bool {
		switch s.(type) {
		case *laboratory, *comparison, *diagnosis, *evaluationPage:
			return true
		}
		return false
	})
}

// moveToSet opens the workspace that a function gives. It first
// leaves any tour, whose settings are not the user's to carry over.
func (e *env) moveToSet(next func() (workspace.Workspace, error)) {
	unlessUnsaved(e, func() {
		if e.tour().isOn() {
			e.tour().end()
		}
		ws, err := next()
		if err != nil {
			e.session.Fail(err)
			return
		}
		e.openDocument(ws)
	})
}

// setWorkAside does what would lose the workspace. A visitor's stays on their shelf; anyone else is asked first.
func (e *env) setWorkAside(do func()) {
	if e.session.IsKept() {
		e.session.SetWorkAside()
		do()
		return
	}
	unlessUnsaved(e, func() {
		e.session.SetWorkAside()
		do()
	})
}

// startAfresh begins as a visitor's first visit does.
func (e *env) startAfresh() {
	e.tour().leave()
	e.stack.popToWorkbench()
	e.session.StartAfresh()
	e.bench().panels.showView(e.session.Workspace().View)
	e.tour().beginScenes()
}

// closeTop closes the screen that has the keys.
func (e *env) closeTop() { e.stack.remove(e.stack.top()) }

// closePages closes whatever lies over the panels, which show beneath the editor too.
func (e *env) closePages() {
	for len(e.stack) > 1 {
		if _, isDrawing := e.stack.top().(*editor); isDrawing {
			return
		}
		e.closeTop()
	}
}

// describer returns that of the memory on show.
func describer(now session.Snapshot) report.Describer {
	return report.Describe(now.Rule, len(now.Set.Patterns))
}

// openDocument moves to other patterns, and closes whatever was about the old ones.
func (e *env) openDocument(ws workspace.Workspace) {
	e.stack.popToWorkbench()
	e.session.OpenDocument(ws)
}

func (e *env) bodySize() (width, height int) {
	width, height = max(e.width, view.MinWidth), max(e.height, view.MinHeight)
	return width, view.BodyHeight(width, height, e.topCaption())
}

// topBody is that of the highest screen that has one.
func (e *env) topBody() view.Drawer {
	width, height := e.bodySize()
	for _, s := range slices.Backward(e.stack) {
		if body := s.body(width, height); body != nil {
			return body
		}
	}
	return nil
}

// topCaption is that of the highest screen that can have one, or nil.
func (e *env) topCaption() *view.Caption { return topmost[captioner](e.stack).caption() }

// A pendingPage holds the place of a page until the network that it shows is trained.
type pendingPage struct {
	*env
	page screen // which is a waiter
}

func (p *pendingPage) actions() []action { return p.generalActions(p.closeTop) }

func (p *pendingPage) body(int, int) view.Drawer { return nil }

func (p *pendingPage) status() statusPair {
	return statusPair{nil, view.Say(view.Dim, "the page opens once the memory is ready")}
}

func (p *pendingPage) reconcile() {
	isTraining, _ := p.session.IsTraining()
	switch {
	case p.stack.top() != p:
	case p.page.(waiter).ready():
		p.closeTop()
		p.openScreen(p.page)
	case !isTraining:
		p.closeTop()
	}
}
