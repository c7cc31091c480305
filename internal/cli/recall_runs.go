package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/parallel"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A recalledBatch is what is kept of some runs.
type recalledBatch struct {
	text    []byte
	endings []network.Ending
	// ends and answers are nil unless they are to be written.
	ends    []patterns.Pattern
	answers []answerRow
	// pictureErr is the first failure to write a picture, which must not cost the other results.
	pictureErr error
}

// recallAll runs the cues on every core, and prints their results in order as they come.
// If a signal stops it, the output and the files have the cues that were done.
func (c *recallCommand) recallAll(ctx context.Context) error {
	running, stop := untilSignal(ctx)
	defer stop()
	out := &stream{}
	bar := c.startProgress("recalling")
	defer bar.finish()
	var all recalledBatch
	tally := network.NewTally()
	recall := func(first, end int) (recalledBatch, error) { return c.recallBatch(running, first, end) }
	job := parallel.OverStates(c.cues.count, c.network.Memory.Nodes(), 0)
	err := parallel.InOrder(running, job, recall, func(batch recalledBatch) error {
		if tally.Total == 0 {
			// The results themselves show the progress, and the bar would spoil them.
			if c.printsResults() && !isRegularFile(os.Stdout) {
				bar.finish()
			}
			out.write(c.opening())
		}
		out.write(batch.text, nil)
		for _, ending := range batch.endings {
			tally.Add(ending)
		}
		all.ends, all.answers = append(all.ends, batch.ends...), append(all.answers, batch.answers...)
		all.pictureErr = cmp.Or(all.pictureErr, batch.pictureErr)
		bar.set(float64(tally.Total) / float64(c.cues.count))
		if c.keepsResults() { // The file is wanted, whatever becomes of the output.
			return nil
		}
		return out.err
	})
	bar.finish()
	if err != nil && running.Err() != nil {
		c.isCutShort, err = true, nil
	}
	switch {
	case err != nil:
		return err
	case tally.Total == 0:
		notify("no cue had been answered yet")
		return errInterrupted
	}
	err = all.pictureErr
	if c.answers != "" {
		err = errors.Join(err, c.writeAnswers(ctx, all.answers))
	}
	if c.writesEnds() {
		err = errors.Join(err, c.writeEnds(ctx, all.ends))
	}
	out.write(c.closing(tally))
	if !c.givesAdvice() {
		notify(report.InvertedCues(tally))
	}
	if c.isCutShort && err == nil {
		return errInterrupted
	}
	return cmp.Or(err, out.err)
}

// printsResults reports whether standard output takes the results, and not the steps or a file.
func (c *recallCommand) printsResults() bool {
	return !c.asCSV && c.out != standardOutput && c.answers != standardOutput
}

// keepsResults reports whether any file is made of how the runs end.
func (c *recallCommand) keepsResults() bool {
	return c.writesEnds() || c.answers != "" || c.pictures != nil
}

// givesAdvice reports whether each failure is explained.
func (c *recallCommand) givesAdvice() bool {
	return c.printsResults() && !c.asJSON && !c.text.IsBrief()
}

func isRegularFile(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

func (c *recallCommand) recallBatch(ctx context.Context, first, end int) (recalledBatch, error) {
	n, starts := c.network, make([]workspace.Workspace, end-first)
	prepared := make([]workspace.Prepared, len(starts))
	cue := func(number int) experiment.LabelledCue {
		ws := c.cues.at(number)
		starts[number-first], prepared[number-first] = ws, ws.Prepared()
		return n.Label(ws, prepared[number-first])
	}
	dynamics := c.cues.at(first).Dynamics(n.Rule())
	dynamics.NoHistory = !c.trace
	kept := recalledBatch{endings: make([]network.Ending, 0, len(starts))}
	err := n.Classifier().RecallEach(ctx, first, end, cue, dynamics, func(a experiment.Attempt) (err error) {
		ws, startEnergy := starts[a.Number-first], a.Energy()
		if err := a.Finish(ctx); err != nil {
			return err
		}
		ending := n.JudgeAttempt(ws, prepared[a.Number-first], a).Rejecting(c.leastMargin)
		if c.givesAdvice() && ending.Advice.BlamesRule() {
			ending.Advice.BetterRule = n.RuleThatRecalls(ctx, ws, 1)
		}
		c.keep(ctx, &kept, a, ending)
		kept.text, err = c.appendResult(kept.text, a, ending, startEnergy)
		return err
	})
	return kept, err
}

// keep adds to a batch what the totals and the files need of a run, and writes its picture.
func (c *recallCommand) keep(ctx context.Context, kept *recalledBatch, a experiment.Attempt, v network.Ending) {
	kept.endings = append(kept.endings, v)
	if c.answers != "" {
		kept.answers = append(kept.answers, answerRowOf(c.network, v))
	}
	if c.writesEnds() {
		end := patterns.Pattern{Name: v.Cue.Label}.WithSample(a.Sample().Clone())
		if v.Nearest != experiment.None {
			end.OwnSize = c.network.Set.Patterns[v.Nearest].OwnSize
		}
		kept.ends = append(kept.ends, end)
	}
	if c.pictures != nil && v.IsAnswered() {
		kept.pictureErr = cmp.Or(kept.pictureErr, c.writePicture(ctx, a.Number, v.Nearest))
	}
}
