package model

import (
	"fmt"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A lesson is things to do and see on a stage, and then a question.
type lesson struct {
	title string
	stage
	tasks            []lessonTask
	question, answer string
}

// A lessonTask is an action, the goal that shows it done, and what to see then.
type lessonTask struct {
	do   string
	goal goal
	see  string
}

// A goal is met when all of its fields that are set hold.
type goal struct {
	step int
	// verdict is how the run's summary must begin, and cue how the cue's label must.
	verdict, cue   string
	setting, value string
	edited         bool
}

// A tour is a learner's place in the lessons.
type tour struct {
	lesson int
	// done counts the tasks done, and then one more once the answer is shown.
	done int
	// recipe and cue are what the lesson began with.
	recipe workspace.Recipe
	cue    hopfield.State
	// before is the workspace to return to.
	before workspace.Workspace
}

func (t *tour) isReflecting() bool { return t.done >= len(lessons[t.lesson].tasks) }

func (m *Model) startLesson(number int) {
	m.unlessUnsaved(func() {
		before := m.ws
		if m.tour != nil {
			before = m.tour.before
		}
		if number == len(lessons) {
			m.tour, m.play.speed = nil, normalSpeed
			m.adopt(before)
			m.say("The tour is over, and the workbench is yours: ? lists the keys.")
			return
		}
		m.tour = &tour{lesson: number, before: before}
		m.setStage(lessons[number].stage)
		m.tour.recipe, m.tour.cue = m.ws.Recipe(), m.ws.Start()
	})
}

// restartLesson goes to the start of the lesson or, from there, to the one before.
func (m *Model) restartLesson() {
	if m.tour.done == 0 && m.ws.Step == 0 && m.ws.Recipe() == m.tour.recipe && m.ws.Start().Equal(m.tour.cue) {
		m.startLesson(max(m.tour.lesson-1, 0))
	} else {
		m.startLesson(m.tour.lesson)
	}
}

func (m *Model) advanceLesson() {
	if m.tour.done > len(lessons[m.tour.lesson].tasks) {
		m.startLesson(m.tour.lesson + 1)
	} else {
		m.tour.done++
	}
}

// followLesson moves on when the learner has done the task.
func (m *Model) followLesson() {
	if t := m.tour; t != nil && !t.isReflecting() && m.play.run != nil && m.meets(lessons[t.lesson].tasks[t.done].goal) {
		t.done++
	}
}

func (m *Model) meets(g goal) bool {
	verdict := ""
	if m.play.verdict != nil {
		verdict = m.play.verdict.Summary
	}
	return m.position() >= g.step && strings.HasPrefix(verdict, g.verdict) && strings.HasPrefix(m.ws.Cue.Label, g.cue) &&
		(g.setting == "" || workspace.Lookup(g.setting).Format(m.ws.Settings) == g.value) && (!g.edited || !m.ws.Set.Equal(m.ws.Loaded))
}

// asksFor reports whether a workspace holds no more than the edit that the lesson asks for.
func (t *tour) asksFor(ws workspace.Workspace) bool {
	l := lessons[t.lesson]
	return l.tasks[0].goal.edited && ws.Name == l.set && len(ws.Set.Patterns) == len(ws.Loaded.Patterns)
}

// words are the last observation and what comes next.
func (t *tour) words() string {
	l := lessons[t.lesson]
	switch {
	case t.done == 0:
		return l.tasks[0].do
	case t.done < len(l.tasks):
		return l.tasks[t.done-1].see + " " + l.tasks[t.done].do
	case t.done == len(l.tasks):
		return l.tasks[t.done-1].see + " " + l.question + " `Enter` tells."
	}
	return l.answer + " `Enter` goes on."
}

func (t *tour) caption() *view.Caption {
	title := fmt.Sprintf("%d/%d %s", t.lesson+1, len(lessons), lessons[t.lesson].title)
	return &view.Caption{Title: title, Note: "< restart  > skip  G leave", Text: markUp(t.words())}
}
