package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/view"
)

type attractorsCommand struct {
	*source
	samples int
	asJSON  bool
}

func newAttractors() *cobra.Command {
	cmd := &cobra.Command{
		Use: "attractors [SOURCE...]", Short: "List where runs end, and how often",
		Long: "Attractors runs the net from every state, up to 20 nodes, or else from random ones,\nand lists the fixed points and cycles that it reaches.",
		Example: `  hopnet attractors letters
  hopnet attractors random --nodes 8 --count 3 --rule hebb --update sync`,
	}
	c := &attractorsCommand{}
	cmd.Flags().IntVar(&c.samples, "samples", lab.DefaultSamples, "the `number` of random starts, above 20 nodes")
	addJSONFlag(cmd, &c.asJSON)
	c.source = newSource(cmd)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *attractorsCommand) run(ctx context.Context, args []string) error {
	ws, err := c.open(args, "noise")
	if err != nil {
		return err
	}
	if c.samples != lab.DefaultSamples && ws.Set.Shape.Nodes() <= experiment.MaxExhaustiveNodes {
		notify("--samples has no effect: so few nodes are run from every state")
	}
	if ws.Settings.Temperature > 0 {
		return usageError{errors.New("--temperature: attractors exist only at 0")}
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	bar := c.startProgress("searching")
	landscape, err := lab.Census(ws, n, c.samples).Run(ctx, bar.set)
	if bar.finish(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("--samples: %w", err)
	}
	stop() // From here, a second Ctrl+C ends the program.
	if c.asJSON {
		err = printLandscape(n, landscape)
	} else {
		err = c.print(n, landscape)
	}
	if err == nil && landscape.Partial() {
		return errInterrupted
	}
	return err
}

func printLandscape(n *network.Network, l experiment.Landscape) error {
	type attractor struct {
		outcomeJSON
		Period int      `json:"period"`
		Energy float64  `json:"energy"`
		Share  float64  `json:"share"`
		Rows   []string `json:"rows"`
	}
	all := make([]attractor, len(l.Attractors))
	for i, a := range l.Attractors {
		if all[i] = (attractor{Period: a.Period, Energy: a.Energy, Share: l.Share(a), Rows: n.Set.Shape.Rows(a.State)}); a.Period == 1 {
			all[i].outcomeJSON = describeOutcome(n.Set, hopfield.Classify(n.States, a.State))
		}
	}
	return printJSON(struct {
		netJSON
		Exhaustive bool        `json:"exhaustive"`
		Partial    bool        `json:"partial"`
		Starts     int         `json:"starts"`
		Unfinished int         `json:"unfinished"`
		Attractors []attractor `json:"attractors"`
	}{describeNet(n), l.Exhaustive, l.Partial(), l.Starts, l.Unfinished, all})
}

func (c *attractorsCommand) print(n *network.Network, l experiment.Landscape) error {
	const mostPictures = 6
	d := c.newDocument()
	d.add(heading(n), view.Say(view.Plain, report.Coverage(l)))
	if len(l.Attractors) == 0 {
		return d.print()
	}
	head, isSmall := []string{"", "outcome", "energy", "share", ""}, n.Memory.Nodes() <= experiment.MaxExhaustiveNodes
	if isSmall {
		head[4] = "state"
	} else {
		d.gallery(report.AttractorTiles(n, l, mostPictures), 18)
	}
	rows := make([]view.Line, len(l.Attractors))
	for i, a := range l.Attractors {
		rows[i] = view.Line{{Text: strconv.Itoa(i + 1), Tone: view.Dim}, report.Attractor(n, a), {Text: view.Number(a.Energy)}, {Text: report.Percent(l.Share(a))}}
		if isSmall {
			rows[i] = rows[i].And(view.Plain, a.State.String())
		}
	}
	d.add(view.Table("rlrrl", head, rows)...)
	return d.print()
}
