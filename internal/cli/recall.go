package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

type recallCommand struct {
	*source
	out                  string
	trace, asJSON, force bool
}

func newRecall() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recall [SOURCE...]", Short: "Run cues to their end, without a screen",
		Long: "Recall stores the patterns and runs each cue until it stops. The cues are those of\n" +
			"--cue, or the pattern of --from with noise, or else each stored pattern with noise.",
		Example: `  hopnet recall letters --noise 30%
  hopnet recall digits/ --cue smudged.png
  hopnet recall icons --from heart --out run.gif`,
	}
	c := &recallCommand{}
	cmd.Flags().BoolVar(&c.trace, "trace", false, "give the energy after each step that changed the state")
	cmd.Flags().StringVar(&c.out, "out", "", "write the results to this `file`: .txt, .csv, .npy, .png, .hopnet or an animated .gif")
	addForceFlag(cmd, &c.force)
	addJSONFlag(cmd, &c.asJSON)
	c.source = newSource(cmd)
	c.addCueFlags(cmd)
	cmd.RunE = run(c.run)
	return cmd
}

// A recalled is one cue's result. Its exported fields are the JSON.
type recalled struct {
	Cue         string          `json:"cue"`
	Status      hopfield.Status `json:"status"`
	outcomeJSON                 // outcome, match and parts
	Nearest     string          `json:"nearest"`
	Distance    int             `json:"distance"`
	Steps       int             `json:"steps"`
	Sweeps      int             `json:"sweeps"`
	Flips       int             `json:"flips"`
	EnergyStart float64         `json:"energy_start"`
	Energy      float64         `json:"energy"`
	Summary     string          `json:"summary"`
	CueRows     []string        `json:"cue_rows"`
	Rows        []string        `json:"rows"`
	Energies    []float64       `json:"energies"`

	cue, end hopfield.Sample
	verdict  network.Verdict
}

type outcomeJSON struct {
	Outcome *hopfield.Kind `json:"outcome"`
	Match   *string        `json:"match"`
	// Parts are those of a mixture, each after its sign.
	Parts []string `json:"parts"`
}

func describeOutcome(set patterns.Set, o hopfield.Outcome) outcomeJSON {
	var described outcomeJSON
	if o.Kind != "" {
		described.Outcome = &o.Kind
	}
	for _, part := range o.Parts {
		switch name := set.Patterns[part.Pattern].Name; {
		case o.Kind != hopfield.Mixture:
			described.Match = &name
		case part.Inverted:
			described.Parts = append(described.Parts, "-"+name)
		default:
			described.Parts = append(described.Parts, "+"+name)
		}
	}
	return described
}

func (c *recallCommand) animates() bool { return strings.EqualFold(filepath.Ext(c.out), ".gif") }

func (c *recallCommand) run(ctx context.Context, args []string) error {
	if err := checkOut(c.out, c.force, c.animates() || workspace.CheckFormat(c.out) == nil, ".txt, .csv, .npy, .png, .hopnet or .gif"); err != nil {
		return err
	}
	ws, err := c.open(args)
	if err != nil {
		return err
	}
	cues := make([]workspace.Cue, len(ws.Set.Patterns))
	for k := range cues {
		cues[k] = ws.DamagedCue(k)
	}
	if c.From != "" || c.CueFiles != nil {
		cues = cues[:0]
		for i := range ws.Cues {
			cues = append(cues, ws.WithOwnCue(i).Cue)
		}
	}
	if c.animates() && len(cues) > figure.MaxRuns {
		return fmt.Errorf("--out: an animation holds at most %d runs, not %d; pick some with --from", figure.MaxRuns, len(cues))
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	animation := &figure.Animation{Shape: ws.Set.Shape}
	results, err := c.recallAll(ctx, n, ws, cues, animation)
	if err == nil && c.out != "" {
		err = c.write(ws.WithCue(cues[0]).Pinned(n.Rule()), results, animation)
	}
	if err != nil {
		return err
	}
	if !c.asJSON {
		return c.print(n, results)
	}
	return printJSON(struct {
		netJSON
		Results []recalled `json:"results"`
	}{describeNet(n), results})
}

func (c *recallCommand) recallAll(ctx context.Context, n *network.Network, ws workspace.Workspace, cues []workspace.Cue, animation *figure.Animation) ([]recalled, error) {
	bar := c.startProgress("recalling")
	defer bar.finish()
	results := make([]recalled, len(cues))
	for i, cue := range cues {
		bar.set(float64(i) / float64(len(cues)))
		ws = ws.WithCue(cue)
		run, err := n.Start(ws, c.trace || c.animates())
		if err != nil {
			return nil, err
		}
		startEnergy := run.Energy()
		if err := run.Finish(ctx); err != nil {
			return nil, err
		}
		v, shape, start := n.Judge(ws, run), ws.Set.Shape, network.AsSeenBy(n.Rule(), ws.Start())
		results[i] = recalled{
			Cue: cue.Label, Status: run.Status(), outcomeJSON: describeOutcome(ws.Set, v.Outcome),
			Nearest: ws.Set.Patterns[v.Nearest].Name, Distance: v.Distance, Steps: run.Steps(), Sweeps: run.Sweeps(), Flips: run.Flips(),
			EnergyStart: startEnergy, Energy: run.Energy(), Summary: report.Summary(n, v),
			CueRows: shape.Art(start), Rows: shape.Art(run.Sample()), cue: start, end: run.Sample().Clone(), verdict: v,
		}
		if c.trace {
			results[i].Energies = run.Energies()
		}
		if c.animates() {
			if err := animation.AddRun(ctx, run, report.Word(n, v)); err != nil {
				return nil, err
			}
		}
	}
	return results, nil
}

// write saves the animation, the workspace at the end of its first run, or the states that the runs ended on.
func (c *recallCommand) write(ws workspace.Workspace, results []recalled, animation *figure.Animation) error {
	if c.animates() {
		return atomicfile.Write(context.Background(), c.out, c.force, animation.Encode)
	}
	ws.Step = results[0].Steps
	if !workspace.IsSaved(c.out) {
		ws.Set.Patterns = nil
		for _, r := range results {
			ws.Set.Patterns = append(ws.Set.Patterns, patterns.Pattern{Name: r.Cue}.WithSample(r.end))
		}
	}
	return ws.Save(context.Background(), c.out, c.force)
}

func (c *recallCommand) print(n *network.Network, results []recalled) error {
	d, successes := c.newDocument(), 0
	d.add(heading(n))
	for _, r := range results {
		lines := view.Lines{
			append(view.Say(view.Strong, "cue "+r.Cue+": "), report.Verdict(n, r.verdict)...),
			view.Say(view.Dim, fmt.Sprintf("%s, %s; energy %s to %s", report.Count(r.Sweeps, "sweep"), report.Count(r.Flips, "flip"),
				view.Number(r.EnergyStart), view.Number(r.Energy))),
		}
		if r.verdict.Succeeded() {
			successes++
		} else {
			lines = append(lines, view.Say(view.Warn, report.Advice(n, r.verdict)))
		}
		if c.trace {
			var energies []string
			for _, energy := range r.Energies {
				energies = append(energies, view.Number(energy))
			}
			lines = append(lines, view.Wrap(view.Plain, "energies: "+strings.Join(energies, " "), d.width)...)
		}
		d.add(lines...)
		d.gallery([]view.Tile{
			{Title: view.Say(view.Dim, "cue"), Picture: report.Picture(n.Set.Shape, r.cue)},
			{Title: view.Say(view.Dim, "result"), Picture: report.Picture(n.Set.Shape, r.end)},
		}, 6)
	}
	if len(results) > 1 {
		d.add(view.Say(view.Strong, fmt.Sprintf("%d of %d cues came back", successes, len(results))))
	}
	return d.print()
}
