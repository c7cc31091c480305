package model

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A tour leads through the lessons. It is no screen, since the learner uses all of those while it lasts.
type tour struct {
	*env
	panels *panels
	// progress is nil while there is no tour.
	progress *lesson.Progress
	// stage and cue are what the lesson began with.
	stage workspace.CacheKey
	cue   hopfield.Sample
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
		exploreGroup.bind("G", "leave the tour", func() { t.start(len(lesson.Lessons)) }).when(t.isOn),
		exploreGroup.bind(">", "next lesson", t.next).when(t.isOn),
		exploreGroup.bind("<", "restart, or last lesson", t.restart).when(t.isOn),
	}
}

// start goes to a lesson or, past the last, ends the tour.
func (t *tour) start(number int) {
	unlessUnsaved(t.env, func() {
		if !t.isOn() {
			t.before, t.wasTaken = t.session.Workspace(), true
		}
		if number == len(lesson.Lessons) {
			t.end()
			return
		}
		t.progress = &lesson.Progress{Lesson: number}
		t.panels.setStage(lesson.Lessons[number].Stage)
		ws := t.session.Workspace()
		t.session.SetPractice(t.progress.AsksForEdit())
		t.stage, t.cue = ws.CacheKey(), ws.Start()
	})
}

func (t *tour) end() {
	t.progress = nil
	t.session.SetPractice(false)
	t.panels.setStage(lesson.Stage{Own: &t.before})
	t.session.Say("The tour is over, and the workbench is yours: ? lists the keys.")
}

func (t *tour) next() { t.start(t.progress.Lesson + 1) }

// restart goes to the start of the lesson or, from there, to the one before.
func (t *tour) restart() {
	ws := t.session.Workspace()
	isAtStart := t.progress.Done == 0 && ws.Step <= 0 && ws.CacheKey() == t.stage && ws.Start().Equal(t.cue)
	if isAtStart {
		t.start(max(t.progress.Lesson-1, 0))
	} else {
		t.start(t.progress.Lesson)
	}
}

// takesEnter reports whether Enter is for the lesson's question.
func (t *tour) takesEnter() bool { return t.isOn() && t.progress.TasksAreDone() }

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
	case t.session.Workspace().Name != lesson.Lessons[t.progress.Lesson].Stage.Set:
		t.session.Say("That left the tour; type :lesson %d to come back.", t.progress.Lesson+1)
		t.progress = nil
		t.session.SetPractice(false)
	default:
		t.progress.Follow(t.session.Snapshot())
	}
}

func (t *tour) caption() *view.Caption {
	if !t.isOn() {
		return nil
	}
	return t.progress.Caption()
}
