package model

import (
	"fmt"

	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A tour leads through the lessons. It is no screen, since the learner uses all of those while it lasts.
type tour struct {
	*env
	panels  *panels
	lessons []lesson.Lesson
	// progress is nil while there is no tour. It is that of the lesson at index current.
	progress *lesson.Progress
	current  int
	// began is the workspace that the lesson began with.
	began workspace.Workspace
	// before is the workspace to return to.
	before workspace.Workspace
	// wasTaken is set once it has been started.
	wasTaken bool
}

func (t *tour) isOn() bool { return t.progress != nil }

func (t *tour) startAction() action {
	return exploreGroup.bind("G", "guided tour: start it", func() { t.start(0) }).when(func() bool { return !t.isOn() })
}

func (t *tour) actions() []action {
	return []action{
		exploreGroup.bind("G", "leave the tour", func() { t.start(len(t.lessons)) }).when(t.isOn),
		exploreGroup.bind(">", "next lesson", t.next).when(t.isOn),
		exploreGroup.bind("<", "restart, or last lesson", t.restart).when(t.isOn),
	}
}

// start goes to a lesson or, past the last, ends the tour.
func (t *tour) start(number int) {
	switch {
	case number == len(t.lessons):
		unlessUnsaved(t.env, t.end)
	case t.isOn():
		unlessUnsaved(t.env, func() { t.show(number) })
	default:
		t.setWorkAside(func() { t.show(number) })
	}
}

// beginScenes starts the tour if it is the user's own, or the server's.
func (t *tour) beginScenes() {
	if t.lessons[0].IsScene() {
		t.show(0)
	}
}

func (t *tour) show(number int) {
	if !t.isOn() {
		t.before = t.session.Workspace()
	}
	t.panels.setStage(t.lessons[number].Stage)
	t.enter(number)
}

// enter takes the workspace on show for that of a lesson.
func (t *tour) enter(number int) {
	t.current, t.progress, t.wasTaken = number, &lesson.Progress{Lesson: t.lessons[number]}, true
	t.began = t.session.Workspace()
	t.session.SetPractice(t.progress.AsksForEdit())
}

// resume goes on with a lesson, counted from 1, if the workspace on show is of its patterns.
func (t *tour) resume(number int) {
	if number < 1 || number > len(t.lessons) {
		return
	}
	began, err := t.lessons[number-1].Stage.Workspace()
	if err == nil && began.Name == t.session.Workspace().Name {
		t.enter(number - 1)
		t.before, t.began = t.session.OwnWork(), began
	}
}

// number is that of the lesson, from 1, or 0 while there is no tour.
func (t *tour) number() int {
	if !t.isOn() {
		return 0
	}
	return t.current + 1
}

// leave stops the tour, and keeps its workspace.
func (t *tour) leave() {
	t.progress = nil
	t.session.SetPractice(false)
}

func (t *tour) end() {
	t.leave()
	t.panels.setStage(lesson.Stage{Own: &t.before})
	t.session.Say("The tour is over, and the workbench is yours: ? lists the keys.")
}

func (t *tour) next() { t.start(t.current + 1) }

// restart goes to the start of the lesson or, from there, to the one before.
func (t *tour) restart() {
	ws, began := t.session.Workspace(), t.began
	isUnchanged := ws.Settings.Equal(began.Settings) && ws.Set.Equal(began.Set) && ws.Start().Equal(began.Start())
	if t.progress.Done == 0 && ws.Step <= max(began.Step, 0) && isUnchanged {
		t.start(max(t.current-1, 0))
	} else {
		t.start(t.current)
	}
}

// takesEnter reports whether Enter is for the lesson's question.
func (t *tour) takesEnter() bool {
	return t.isOn() && !t.progress.IsScene() && t.progress.TasksAreDone()
}

func (t *tour) advance() {
	if t.progress.Answered {
		t.next()
	} else {
		t.progress.Answered = true
	}
}

// follow keeps up with the learner. The tour stops if they move to other patterns, of which its words would be false.
func (t *tour) follow() {
	switch {
	case !t.isOn():
	case t.session.Workspace().Name != t.began.Name:
		t.session.Say("That left the tour; type :lesson %d to come back.", t.number())
		t.leave()
	default:
		t.progress.Follow(t.session.Snapshot())
	}
}

// caption has the lesson's words, or else the workspace's own. It is nil if there are none.
func (t *tour) caption() *view.Caption {
	ws := t.session.Workspace()
	caption := &view.Caption{Title: ws.Name, Text: []view.Span{{Text: ws.Caption}}}
	if !t.isOn() && ws.Caption == "" {
		return nil
	}
	if t.isOn() {
		caption.Title = fmt.Sprintf("%d/%d %s", t.number(), len(t.lessons), t.progress.Title)
		caption.Note = "< back  > next  G leave"
	}
	if t.isOn() && !t.progress.IsScene() {
		caption.Note, caption.Text = "< restart  > skip  G leave", lesson.MarkUp(t.progress.Words())
	}
	return caption
}
