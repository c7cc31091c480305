package figure

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// MaxFrames is the most pictures on a [RunSheet].
const MaxFrames = MaxRuns * 2 * framesPerRow

// A RunSheet is a figure of runs in one memory. Each has a filmstrip from its cue
// to its end. Under them are the energy and the overlaps, step by step.
type RunSheet struct {
	Title  string
	Set    patterns.Set
	Memory engine.Memory
	// Every is the steps from one picture to the next. Zero fills one row, with as much change in each.
	Every int

	runs   []filmedRun
	frames int
}

// NewRunSheet starts a sheet of runs in a workspace's network, under a title that gives their settings.
func NewRunSheet(n *network.Network, ws workspace.Workspace) *RunSheet {
	return &RunSheet{Title: report.RunTitle(n, ws), Set: n.Set, Memory: n.Memory}
}

// A RunCaption says what a run was.
type RunCaption struct {
	// Cue names the start, and Ending says how the run ended.
	Cue, Ending string
	// Target is the index of the pattern that the run should reach, or else of the one that it ends nearest to.
	// It is [engine.None] if there are no patterns.
	Target int
	// Scan, if it has nodes, is what the cue was cut from.
	Scan report.Still
}

// CaptionOf captions a run by its ending.
func CaptionOf(n *network.Network, v network.Ending) RunCaption {
	caption := RunCaption{Cue: report.CueName(v.Cue), Ending: report.Summary(n, v), Target: v.Nearest}
	if v.Cue.HasTarget {
		caption.Target = v.Cue.Pattern
	}
	if v.Prepared.Fit != nil {
		caption.Scan = report.ScanStill(v.Prepared)
	}
	return caption
}

// heading leaves at least half of a width to the ending.
func (c RunCaption) heading(width vg.Length) string {
	return shorten(boldStyle(textSize-1), "cue "+c.Cue, width/2) + ": " + c.Ending
}

type filmedRun struct {
	RunCaption
	frames []filmFrame
	trace  experiment.Trace
}

type filmFrame struct {
	step   int
	energy float64
	still  report.Still
}

// Add plays a run from its cue to its end, wherever it stands, and leaves it there.
func (s *RunSheet) Add(ctx context.Context, run engine.Run, caption RunCaption) error {
	if err := run.Seek(ctx, 0); err != nil {
		return err
	}
	trace, err := experiment.Record(ctx, run)
	if err != nil {
		return err
	}
	filmed := filmedRun{RunCaption: caption, trace: trace}
	if caption.Scan.Len() > 0 {
		filmed.frames = []filmFrame{{step: workspace.ScanStep, still: caption.Scan}}
	}
	steps, err := s.frameSteps(trace, framesPerRow-len(filmed.frames))
	if err != nil {
		return err
	}
	for _, step := range steps {
		if err := run.Seek(ctx, step); err != nil {
			return err
		}
		still := report.StillLike(s.Set, caption.Target, run.Sample().Clone())
		filmed.frames = append(filmed.frames, filmFrame{step, run.Energy(), still})
	}
	s.runs, s.frames = append(s.runs, filmed), s.frames+len(steps)
	return run.Finish(ctx)
}

func (s *RunSheet) describer() report.Describer {
	return report.Describe(s.Memory.Rule(), len(s.Set.Patterns))
}

// frameSteps picks the steps of a run to picture, of which its row has room for so many.
func (s *RunSheet) frameSteps(trace experiment.Trace, room int) ([]int, error) {
	last := trace[len(trace)-1].Step
	every, length := s.Every, last
	switch {
	case every > 0:
	case s.describer().InTurns || length < framesPerRow: // Any longer stride would skip frames of a sequence.
		every, length = 1, min(length, 2*framesPerRow-1)
	default:
		return evenlyChanging(trace, room), nil
	}
	if count := s.frames + (length+every-1)/every + 1; count > MaxFrames {
		return nil, fmt.Errorf("a figure holds %d pictures, and this makes %d or more; set them further apart",
			MaxFrames, count)
	}
	var steps []int
	for step := 0; step < length; step += every {
		steps = append(steps, step)
	}
	return append(steps, last), nil
}

// evenlyChanging picks at most count steps, from the first to the last, with about as many flips between each two.
func evenlyChanging(trace experiment.Trace, count int) []int {
	last := trace[len(trace)-1]
	var steps []int
	for frame := range count - 1 {
		at := sort.Search(len(trace), func(i int) bool { return trace[i].Flips*(count-1) >= frame*last.Flips })
		steps = append(steps, trace[at].Step)
	}
	return slices.Compact(append(steps, last.Step))
}

// Write draws the sheet in the format of an extension, such as ".svg". It needs at least one run.
func (s *RunSheet) Write(w io.Writer, extension string) error {
	const chartsHeight, titleHeight = 6 * vg.Centimeter, 30
	film := newFilmstrip(report.RoomFor(s.Set), plotWidth-2*pageMargin, s.runs)
	film.showsEnergy = s.describer().NoEnergy == ""
	height := 2*pageMargin + titleHeight + chartsHeight
	for _, run := range s.runs {
		height += film.height(run)
	}
	return writePage(w, extension, plotWidth, height, func(page draw.Canvas) {
		page = drawTitle(page, s.Title)
		for _, run := range s.runs {
			film.draw(page, run)
			page.Max.Y -= film.height(run)
		}
		s.drawCharts(page)
	})
}
