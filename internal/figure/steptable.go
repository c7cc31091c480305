package figure

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/patterns"
)

// A StepTable writes the numbers behind a [RunSheet] as CSV: a row for each cue, and one for each step that changed
// the state. Its columns are cue, step, node, energy, and then the overlap with each pattern, under its name.
// The node counts from 1, and is empty at the start and where a step updates all nodes.
type StepTable struct {
	out    *csv.Writer
	states []hopfield.State
	// head is nil once it is written.
	head, row []string
}

// NewStepTable starts a table of runs in the memory of a set.
func NewStepTable(w io.Writer, set patterns.Set) *StepTable {
	t := &StepTable{out: csv.NewWriter(w), states: set.States(), head: []string{"cue", "step", "node", "energy"}}
	for _, p := range set.Patterns {
		t.head = append(t.head, plaintext.GuardCell(p.Name))
	}
	return t
}

// Add plays a run from its cue to its end, wherever it stands, and writes its rows out.
func (t *StepTable) Add(ctx context.Context, run engine.Run, cue string) error {
	if t.head != nil {
		if err := t.out.Write(t.head); err != nil {
			return err
		}
		t.head = nil
	}
	cue = plaintext.GuardCell(cue)
	err := run.Seek(ctx, 0)
	for err == nil {
		if run.Steps() == 0 || run.Last().Flips > 0 {
			if err := t.write(run, cue); err != nil {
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

func (t *StepTable) write(run engine.Run, cue string) error {
	sample, node := run.Sample(), ""
	if visitsOneNode := run.StepsPerSweep() == sample.Len(); visitsOneNode && run.Steps() > 0 {
		node = strconv.Itoa(run.Last().Node + 1)
	}
	t.row = append(t.row[:0], cue, strconv.Itoa(run.Steps()), node, exactly(run.Energy()))
	for _, state := range t.states {
		t.row = append(t.row, exactly(sample.Overlap(state)))
	}
	return t.out.Write(t.row)
}

func exactly(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
