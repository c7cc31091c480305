package network

// A Grade is the heading under which a run is counted. Its value is its name in JSON.
type Grade string

// The grades are those of a [Result], and rejected for an answer whose margin was too low.
const (
	GradeRight      Grade = "right"
	GradeWrong      Grade = "wrong"
	GradeUnchecked  Grade = "unchecked"
	GradeChance     Grade = "chance"
	GradeRejected   Grade = "rejected"
	GradeNotStored  Grade = "not_stored"
	GradeUnsettled  Grade = "unsettled"
	GradeAttractor  Grade = "attractor"
	GradeInOrder    Grade = "in_order"
	GradeOutOfOrder Grade = "out_of_order"
)

// Grades lists the grades.
var Grades = []Grade{
	GradeRight, GradeUnchecked, GradeAttractor, GradeInOrder,
	GradeWrong, GradeChance, GradeRejected, GradeNotStored, GradeUnsettled, GradeOutOfOrder,
}

var gradeOfResult = map[Result]Grade{
	Right:      GradeRight,
	Wrong:      GradeWrong,
	Unchecked:  GradeUnchecked,
	Chance:     GradeChance,
	NotStored:  GradeNotStored,
	Unsettled:  GradeUnsettled,
	Attractor:  GradeAttractor,
	InOrder:    GradeInOrder,
	OutOfOrder: GradeOutOfOrder,
}

// GradeOf grades a verdict. The least margin is nil if no answer is to be rejected.
func GradeOf(v Verdict, leastMargin *float64) Grade {
	if v.Confidence != nil && v.Confidence.IsBelow(leastMargin) {
		return GradeRejected
	}
	return gradeOfResult[v.Result]
}

// A Tally counts the runs from many cues. The zero value is empty.
type Tally struct {
	Counts map[Grade]int
	// Checkable counts the cues that say which pattern is right, and Inverted those that seem to be in dark ink.
	Checkable, Inverted int
}

// Add counts a verdict, and returns its grade.
func (t *Tally) Add(v Verdict, leastMargin *float64) Grade {
	grade := GradeOf(v, leastMargin)
	t.count(grade, 1)
	if v.Cue.HasTarget || v.Cue.Class != "" {
		t.Checkable++
	}
	if v.Advice.Cause == InvertedFile {
		t.Inverted++
	}
	return grade
}

// Merge adds the counts of another tally.
func (t *Tally) Merge(other Tally) {
	for grade, count := range other.Counts {
		t.count(grade, count)
	}
	t.Checkable += other.Checkable
	t.Inverted += other.Inverted
}

func (t *Tally) count(grade Grade, more int) {
	if t.Counts == nil {
		t.Counts = map[Grade]int{}
	}
	t.Counts[grade] += more
}

// Total counts all of the runs.
func (t *Tally) Total() int {
	total := 0
	for _, count := range t.Counts {
		total += count
	}
	return total
}
