package cli

import (
	"context"
	"math"
	"os"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// The next three methods give the pieces of the output. There are none if the runs are wanted only for files.

func (c *recallCommand) opening() ([]byte, error) {
	switch {
	case !c.printsResults():
		return nil, nil
	case c.asJSON:
		return jsonBeforeList(describeNet(c.network), "results")
	}
	return []byte(c.text.Opening()), nil
}

// appendResult is called by several goroutines at once. The run is not its to keep.
func (c *recallCommand) appendResult(
	out []byte, a experiment.Attempt, v network.Ending, startEnergy float64,
) ([]byte, error) {
	switch {
	case !c.printsResults():
		return nil, nil
	case c.asJSON:
		levels := levelsJSON(a.Sample(), a.Level)
		return appendJSONItem(out, a.Number, c.describe(a, v, startEnergy), c.network.Set.Shape, levels)
	}
	return append(out, c.text.Result(a, v, startEnergy)...), nil
}

func (c *recallCommand) closing(tally network.Tally) ([]byte, error) {
	switch {
	case !c.printsResults():
		return nil, nil
	case c.asJSON:
		return jsonAfterList(struct {
			Damage     patterns.Damage        `json:"damage"`
			Totals     map[engine.Verdict]int `json:"totals"`
			Unreadable []string               `json:"unreadable,omitempty"`
			Partial    bool                   `json:"partial,omitempty"`
		}{c.text.Damage, tally.Counts, unreadablePaths(c.cues.at(0)), c.isCutShort})
	}
	return []byte(c.text.Totals(tally)), nil
}

// printSteps prints every step that changed a state. Those are too many to hold, so it plays the runs in turn.
func (c *recallCommand) printSteps(ctx context.Context) error {
	table := figure.NewStepTable(os.Stdout, c.network.Set, c.network.Memory)
	for i := range c.cues.count {
		ws := c.cues.at(i)
		run, err := c.network.Start(ws, false)
		if err != nil {
			return err
		}
		if err := table.Add(ctx, run, ws.Cue.Label); err != nil {
			return err
		}
	}
	return nil
}

type resultJSON struct {
	Cue     string          `json:"cue"`
	Status  hopfield.Status `json:"status"`
	Verdict engine.Verdict  `json:"verdict"`
	outcomeJSON
	Nearest       *string          `json:"nearest"`
	Index         *int             `json:"index"`
	Distance      *int             `json:"distance"`
	Margin        *float64         `json:"margin"`
	RunnerUp      *string          `json:"runner_up"`
	RunnerUpIndex *int             `json:"runner_up_index"`
	Doubt         experiment.Doubt `json:"doubt,omitempty"`
	Fit           *fitJSON         `json:"fit"`
	Steps         int              `json:"steps"`
	Sweeps        int              `json:"sweeps"`
	Flips         int              `json:"flips"`
	EnergyStart   float64          `json:"energy_start"`
	Energy        float64          `json:"energy"`
	Summary       string           `json:"summary"`
	CueRows       []string         `json:"cue_rows"`
	Rows          []string         `json:"rows"`
	Energies      []float64        `json:"energies"`
}

func (c *recallCommand) describe(run experiment.Attempt, v network.Ending, startEnergy float64) resultJSON {
	n := c.network
	result := resultJSON{
		Cue:         v.Cue.Label,
		Status:      v.Status,
		Verdict:     v.Verdict,
		outcomeJSON: describeOutcome(n.Set, v.Outcome),
		Doubt:       v.Doubt(),
		Fit:         describeFit(n.Set, v.Prepared),
		Steps:       run.Steps(),
		Sweeps:      run.Sweeps(),
		Flips:       run.Flips(),
		EnergyStart: startEnergy,
		Energy:      run.Energy(),
		Summary:     report.Summary(n, v),
		CueRows:     n.Set.Shape.Art(run.Cue.Sample),
		Rows:        n.Set.Shape.Art(run.Sample()),
	}
	result.Nearest, result.Index = c.identify(v.Nearest)
	if result.Nearest != nil {
		result.Distance = &v.Distance
	}
	if v.Confidence != nil {
		result.Margin = &v.Confidence.Margin
		result.RunnerUp, result.RunnerUpIndex = c.identify(v.Confidence.RunnerUp)
	}
	if c.trace {
		result.Energies = run.Energies()
	}
	return result
}

// identify gives a pattern's name and its position from 1, or nulls for none.
func (c *recallCommand) identify(k int) (name *string, position *int) {
	if k < 0 {
		return nil, nil
	}
	return &c.network.Set.Patterns[k].Name, new(k + 1)
}

type fitJSON struct {
	Match string `json:"match"`
	// Corners are the picture's, clockwise from its own top left, as shares of the scan's width and height.
	Corners [4][2]float64 `json:"corners"`
	Tilt    float64       `json:"tilt"`
	Turns   int           `json:"turns"`
	Gain    float64       `json:"gain"`
	Offset  float64       `json:"offset"`
	Misfit  float64       `json:"misfit"`
}

func describeFit(set patterns.Set, cue workspace.Prepared) *fitJSON {
	f := cue.Fit
	if f == nil {
		return nil
	}
	round := func(value float64) float64 { return math.Round(value*1e4) / 1e4 }
	described := &fitJSON{
		Match: set.Patterns[f.Picture].Name, Tilt: f.Tilt(), Turns: f.Turns,
		Gain: round(f.Gain), Offset: round(f.Offset()), Misfit: round(f.Misfit),
	}
	for i, corner := range f.Corners(cue.Scan) {
		described.Corners[i] = [2]float64{round(corner.X), round(corner.Y)}
	}
	return described
}
