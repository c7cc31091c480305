package session

import (
	"context"
	"slices"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
)

// A Speed is what a tick does. It ends after so many steps, or sooner once they have made so many flips.
type Speed struct {
	Steps, Flips int
	Tick         time.Duration
}

const (
	// QuickTick is the tick of all but the slowest speeds.
	QuickTick = time.Second / 30
	// playTime is the longest that a run takes at the normal speed.
	playTime = 10 * time.Second
)

// A runLength counts the steps and the flips of a whole run.
type runLength struct{ steps, flips int }

// measureRun takes a copy of a workspace's run to its end. One that outlasts the usual limit on sweeps
// is taken to go on as it began. One that anneals does not, and so is followed for longer.
func measureRun(ctx context.Context, n *network.Network, ws workspace.Workspace) (runLength, error) {
	const mostAnnealedSteps, mostAnnealedFlips = 1 << 26, 1 << 18
	run, err := n.Start(ws, false)
	if err != nil {
		return runLength{}, err
	}
	stretch := hopfield.DefaultMaxSweeps * run.StepsPerSweep()
	err = run.Seek(ctx, stretch)
	for err == nil && run.Status() == hopfield.Running && ws.Settings.Anneals() &&
		run.Steps() < mostAnnealedSteps && run.Flips() < mostAnnealedFlips {
		err = run.Seek(ctx, run.Steps()+stretch)
	}
	length := runLength{run.Steps(), run.Flips()}
	if limit := ws.Settings.MaxSweeps; err == nil && run.Status() == hopfield.Running {
		length = runLength{length.steps * limit / run.Sweeps(), length.flips * limit / run.Sweeps()}
	}
	return length, err
}

// speeds returns the speeds for a run, the slowest first, and the index of the normal one. That is the slowest
// to end in [playTime]. If a step a tick is too slow for that, most of the time goes to the steps that flip a node.
func speeds(length runLength) (all []Speed, normal int) {
	const ticks = int(playTime / QuickTick)
	const idleTicks = ticks / 5
	for _, tick := range []time.Duration{2 * time.Second, time.Second / 2, time.Second / 8, QuickTick} {
		all = append(all, Speed{1, 1, tick})
	}
	normal = 1
	for normal < len(all)-1 && time.Duration(length.steps)*all[normal].Tick > playTime {
		normal++
	}
	usual := Speed{1, 1, QuickTick}
	if length.steps > ticks {
		usual = Speed{1 + length.steps/idleTicks, 1 + length.flips/(ticks-idleTicks), QuickTick}
	}
	quickest := len(all)
	for s := usual; s.Steps > 1; s.Steps, s.Flips = s.Steps/4, max(s.Flips/4, 1) {
		all, normal = slices.Insert(all, quickest, s), normal+1
	}
	for s := usual; s.Steps < max(4096, 16*usual.Steps); {
		s.Steps, s.Flips = 4*s.Steps, 4*s.Flips
		all = append(all, s)
	}
	return all, normal
}
