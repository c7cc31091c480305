package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
)

type attractorsCommand struct {
	*source
	samples int
	asJSON  bool
}

func newAttractors() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "attractors [SOURCE...]",
		Short: "List where runs end, and how often",
		Long: `Attractors runs the net from every state, up to 20 nodes, or else from random ones,
and lists the fixed points and cycles that it reaches. With --weights it needs no
source.`,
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
	const mostRows = 1000
	ws, err := c.open(args, settingsOf(settings.Fitting|settings.Cueing)...)
	if err != nil {
		return err
	}
	if c.flags.Changed("samples") && ws.Set.Shape.Nodes() <= experiment.MaxExhaustiveNodes {
		notify("--samples has no effect: so few nodes are run from every state")
	}
	if ws.Settings.Temperature > 0 {
		return usageError{errors.New("--temperature: attractors exist only at 0")}
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	census := lab.Census(ws, n, c.samples)
	if err := census.Check(); err != nil {
		return usageError{fmt.Errorf("--samples: %w", err)}
	}
	if census.IsCertain() && !ws.IsSeeded(n.Rule()) {
		c.noteUnused(settings.Seed.Name)
	}
	if !c.asJSON {
		census.Most = mostRows
	}
	result, err := measure(ctx, c.source, "searching", census.Run)
	switch isPartial := errors.Is(err, errInterrupted); {
	case err != nil && !isPartial:
		return err
	case c.asJSON:
		return cmp.Or(printJSON(describeCensus(n, result, isPartial)), err)
	}
	return cmp.Or(printText(c.printer().Census(n, result)), err)
}

type censusJSON struct {
	netJSON
	Exhaustive bool            `json:"exhaustive"`
	Partial    bool            `json:"partial"`
	Starts     int             `json:"starts"`
	Unfinished int             `json:"unfinished"`
	Found      int             `json:"found"`
	Attractors []attractorJSON `json:"attractors"`
}

type attractorJSON struct {
	outcomeJSON
	Period int      `json:"period"`
	Energy float64  `json:"energy"`
	Share  float64  `json:"share"`
	Rows   []string `json:"rows"`
}

func describeCensus(n *network.Network, census experiment.CensusResult, isPartial bool) censusJSON {
	described := censusJSON{
		netJSON: describeNet(n), Exhaustive: census.Exhaustive, Partial: isPartial,
		Starts: census.Starts, Unfinished: census.Unfinished, Found: census.Found,
		Attractors: make([]attractorJSON, len(census.Attractors)),
	}
	for i, a := range census.Attractors {
		entry := attractorJSON{
			Period: a.Period, Energy: a.Energy, Share: census.Share(a), Rows: n.Set.Shape.Rows(a.State),
		}
		if a.Period == 1 {
			entry.outcomeJSON = describeOutcome(n.Set, a.Outcome)
		}
		described.Attractors[i] = entry
	}
	return described
}
