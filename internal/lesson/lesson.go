package lesson

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A Lesson is things to do and see on a stage, and then a question.
type Lesson struct {
	Title            string
	Stage            Stage
	Tasks            []Task
	Question, Answer string
}

// OfScenes makes a lesson of each saved workspace. Its words are the workspace's caption.
func OfScenes(scenes []workspace.Workspace) (lessons []Lesson) {
	for _, scene := range scenes {
		lessons = append(lessons, Lesson{Title: patterns.CleanName(files.Stem(scene.File)), Stage: Stage{Own: &scene}})
	}
	return lessons
}

// IsScene reports whether the lesson is a saved workspace, with nothing to do and no question.
func (l Lesson) IsScene() bool { return l.Tasks == nil }

// A Task is something to do, the goal that shows it done, and what to see then.
type Task struct {
	Do   string
	Goal Goal
	See  string
}

// Progress is a learner's place in a lesson.
type Progress struct {
	Lesson
	// Done counts the tasks done, and Answered is set once the answer to the question is shown.
	Done     int
	Answered bool
}

// TasksAreDone reports whether only the question is left.
func (p Progress) TasksAreDone() bool { return p.Done == len(p.Tasks) }

// Follow moves on if the learner has done the task.
func (p *Progress) Follow(now session.Snapshot) {
	if !p.TasksAreDone() && p.Tasks[p.Done].Goal.IsMet(now) {
		p.Done++
	}
}

// AsksForEdit reports whether the lesson has the learner change its patterns, which are then not worth saving.
func (p Progress) AsksForEdit() bool { return !p.IsScene() && p.Tasks[0].Goal.Edited }

// Words are the last observation and what comes next, with their marks.
func (p Progress) Words() string {
	switch l := p.Lesson; {
	case p.Answered:
		return l.Answer + " `Enter` goes on."
	case p.TasksAreDone():
		return l.Tasks[p.Done-1].See + " " + l.Question + " `Enter` tells."
	case p.Done > 0:
		return l.Tasks[p.Done-1].See + " " + l.Tasks[p.Done].Do
	default:
		return l.Tasks[0].Do
	}
}

// A Goal shows that a task is done. It is met when all of its fields that are set hold.
type Goal struct {
	// Step is the least step of the run.
	Step int
	// Ending, if not nil, accepts the verdict of a run that has stopped.
	Ending func(network.Ending) bool
	// Half is the fragment that the cue must be.
	Half workspace.Half
	// Settings, if not nil, accepts the settings.
	Settings func(settings.Settings) bool
	// Fitted asks for a cue that was cut from a scan, with the scan no longer on show.
	Fitted bool
	// Edited asks for a change to the patterns.
	Edited bool
}

// IsMet reports whether the workbench is as the goal asks.
func (g Goal) IsMet(now session.Snapshot) bool {
	if now.Run == nil {
		return false
	}
	hasEnded := g.Ending == nil || now.Ending != nil && g.Ending(*now.Ending)
	hasCue := g.Half == workspace.Whole || g.Half == now.Cue.Half
	hasSettings := g.Settings == nil || g.Settings(now.Settings)
	hasEdit := !g.Edited || !now.Set.Equal(now.Loaded)
	hasFit := !g.Fitted || now.Began.Fit != nil && !now.ShowsScan()
	return now.Run.Steps() >= g.Step && hasEnded && hasCue && hasSettings && hasEdit && hasFit
}

// recalls accepts a run that brought back the pattern at index k.
func recalls(k int) func(network.Ending) bool {
	return func(v network.Ending) bool { return v.Succeeded() && v.Nearest == k }
}

// endsOn accepts a run that settled on a kind of state.
func endsOn(kind hopfield.OutcomeKind) func(network.Ending) bool {
	return func(v network.Ending) bool { return v.Outcome.Kind == kind }
}

func succeeds(v network.Ending) bool { return v.Succeeded() }

func fails(v network.Ending) bool { return !v.Succeeded() }

func isRejected(v network.Ending) bool { return v.Verdict == engine.Rejected }

func playsInOrder(v network.Ending) bool { return v.Verdict == engine.InOrder }

func cycles(v network.Ending) bool { return v.Status == hopfield.Cycle }

// usesRule accepts the settings of one rule.
func usesRule(rule hopfield.Rule) func(settings.Settings) bool {
	return func(s settings.Settings) bool { return s.Rule == rule }
}
