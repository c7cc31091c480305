package figure

import (
	"context"
	"encoding/csv"
	"io"
	"math"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/patterns"
)

// A StepTable writes the numbers behind a [RunSheet] as CSV: a row for each cue, and one for each step that changed
// the state. Its columns are cue, step, node, energy, and then the overlap with each pattern, under its name.
// The node counts from 1, and is empty at the start and where a step updates all nodes.
type StepTable struct {
	out      *csv.Writer
	overlaps liveOverlaps
	row      []string
}

// NewStepTable starts a table of runs in the memory of a set.
func NewStepTable(w io.Writer, set patterns.Set, memory engine.Memory) *StepTable {
	t := &StepTable{out: csv.NewWriter(w), row: []string{"cue", "step", "node", "energy"}}
	t.overlaps.memory, t.overlaps.patterns = memory, memory.Patterns()
	for _, p := range set.Patterns {
		t.row = append(t.row, plaintext.GuardCell(p.Name))
	}
	_ = t.out.Write(t.row) // The writer keeps its first error, which Add returns.
	return t
}

// Add plays a run from its cue to its end, wherever it stands, and writes its rows out.
func (t *StepTable) Add(ctx context.Context, run engine.Run, cue string) error {
	cue = plaintext.GuardCell(cue)
	err := run.Seek(ctx, 0)
	for err == nil {
		node := ""
		if run.Steps() > 0 && !run.Last().IsSync {
			node = strconv.Itoa(run.Last().Node + 1)
			t.overlaps.update(run.Sample(), run.Last().Node)
		} else {
			t.overlaps.reset(run.Sample())
		}
		if run.Steps() == 0 || run.Last().Flips > 0 {
			if err := t.write(run, cue, node); err != nil {
				return err
			}
		}
		if run.Status() != hopfield.Running {
			t.out.Flush()
			return t.out.Error()
		}
		err = run.Seek(ctx, run.Steps()+1)
	}
	return err
}

func (t *StepTable) write(run engine.Run, cue, node string) error {
	t.row = append(t.row[:0], cue, strconv.Itoa(run.Steps()), node, exactly(run.Energy()))
	for _, sum := range t.overlaps.sums {
		t.row = append(t.row, exactly(float64(sum)/t.overlaps.scale()))
	}
	return t.out.Write(t.row)
}

func exactly(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// liveOverlaps follows a state's overlap with each pattern, so that a step of one node costs one term of each.
type liveOverlaps struct {
	memory   engine.Memory
	patterns []hopfield.Sample
	// sums are the overlaps times the scale, which makes them whole.
	sums []int
	// levels are those of the state that the sums are of, with −1 for an unknown node.
	levels []int
}

func (o *liveOverlaps) scale() float64 { return float64(len(o.levels) * hopfield.MaxLevel) }

func (o *liveOverlaps) reset(state hopfield.Sample) {
	o.sums, o.levels = o.sums[:0], o.levels[:0]
	for node := range state.Len() {
		o.levels = append(o.levels, levelAt(state, node))
	}
	for k := range o.patterns {
		o.sums = append(o.sums, int(math.Round(o.memory.Overlap(state, k)*o.scale())))
	}
}

func (o *liveOverlaps) update(state hopfield.Sample, node int) {
	before, after := o.levels[node], levelAt(state, node)
	if before == after {
		return
	}
	o.levels[node] = after
	for k, pattern := range o.patterns {
		wanted := levelAt(pattern, node)
		o.sums[k] += agreement(after, wanted) - agreement(before, wanted)
	}
}

func levelAt(sample hopfield.Sample, node int) int {
	if sample.IsUnknown(node) {
		return -1
	}
	return int(math.Round(sample.Level(node) * hopfield.MaxLevel))
}

// agreement is one node's term of [hopfield.Sample.LevelOverlap].
func agreement(level, wanted int) int {
	if level < 0 {
		return 0
	}
	return hopfield.MaxLevel - 2*max(level-wanted, wanted-level)
}

// EvaluationTable writes CSV with a row for each cue under each rule. If the work was cut short, a last row says so.
func EvaluationTable(w io.Writer, results []*evaluation.Scorecard, partial bool) error {
	table := csv.NewWriter(w)
	// The writer keeps its first error for the end.
	_ = table.Write([]string{"rule", "cue", "class", "answer", "index", "margin", "verdict"})
	for _, r := range results {
		for number, a := range r.Answers {
			answer, margin := "", ""
			if a.Class != experiment.None {
				answer, margin = r.Classes[a.Class], exactly(a.Margin)
			}
			_ = table.Write([]string{
				string(r.Network.Rule()), plaintext.GuardCell(r.Cue(number).Label),
				plaintext.GuardCell(r.Classes[a.Truth]), plaintext.GuardCell(answer),
				strconv.Itoa(a.Pattern + 1), margin, string(a.Verdict),
			})
		}
	}
	if partial {
		_ = table.Write([]string{"# partial", "", "", "", "", "", ""})
	}
	table.Flush()
	return table.Error()
}
