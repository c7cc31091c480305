package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
)

type attractorsCommand struct {
	*source
	resultFlags
	samples int
	states  bool
}

func newAttractors() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "attractors [SOURCE...]",
		Short: "List where runs end, and how often",
		Long: `Attractors runs the net from every state, up to 20 nodes, or else from random ones,
and lists the fixed points and cycles that it reaches. With --weights it needs no
source.`,
		Example: `  hopnet attractors letters
  hopnet attractors random --nodes 8 --count 3 --rule hebb --update sync
  hopnet attractors random --nodes 3 --count 1 --thresholds 0,1/3,0 --states --plot graph.pdf`,
	}
	c := &attractorsCommand{}
	cmd.Flags().IntVar(&c.samples, "samples", lab.DefaultSamples, "the `number` of random starts, above 20 nodes")
	cmd.Flags().BoolVar(&c.states, "states", false, "list every state with its energy and successors, up to 12 nodes")
	c.addPlotFlag(cmd, "the state graph, or above 5 nodes the basins' sizes,")
	c.addFormatFlags(cmd, "print the attractors, or the states, as CSV")
	c.source = newSource(cmd)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *attractorsCommand) run(ctx context.Context, args []string) error {
	const mostRows = 1000
	if err := c.checkPlot(); err != nil {
		return err
	}
	ws, err := c.open(args, settingsOf(settings.Fitting|settings.Cueing)...)
	if err != nil {
		return err
	}
	if c.flags.Changed("samples") && ws.Set.Shape.Nodes() <= experiment.MaxExhaustiveNodes {
		notify("--samples has no effect: so few nodes are run from every state")
	}
	switch {
	case ws.Settings.Anneals():
		return usageError{errors.New("--anneal: attractors exist only at temperature 0")}
	case ws.Settings.Temperature > 0:
		return usageError{errors.New("--temperature: attractors exist only at 0")}
	case ws.Settings.Clamp:
		return usageError{errors.New("--clamp: every node of a start is known, so none could change; " +
			"list the free ones with --order")}
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	var table experiment.StateTable
	fitsGraph := n.Memory.Nodes() <= figure.MaxGraphNodes
	if c.states || c.plot != "" && fitsGraph { // A plot can do without.
		table, err = experiment.TabulateStates(n.Memory)
	}
	if err != nil && c.states {
		return usageError{fmt.Errorf("--states: %w", err)}
	}
	if c.states && !c.asJSON && (c.plot == "" || fitsGraph) {
		c.noteUnused(settings.Order.Name, settings.MaxSweeps.Name)
	}
	census := lab.Census(ws, n, c.samples)
	if err := census.Check(); err != nil {
		return usageError{fmt.Errorf("--samples: %w", err)}
	}
	if census.IsCertain() && !ws.IsSeeded(n.Rule()) {
		c.noteUnused(settings.Seed.Name)
	}
	if !c.asJSON && !c.asCSV {
		census.Most = mostRows
	}
	result, err := measure(ctx, c.source, "searching", census.Run)
	if err != nil && !errors.Is(err, errInterrupted) {
		return err
	}
	isSync := ws.Settings.UpdateUnder(n.Rule()) == hopfield.Sync
	plotErr := c.writePlot(ctx, func(w io.Writer, format string) error {
		if table != nil && fitsGraph {
			return figure.StateGraph(w, format, n, table, isSync)
		}
		return figure.Basins(w, format, n, result)
	})
	if !c.states {
		table = nil
	}
	return cmp.Or(c.print(n, result, table, isSync), plotErr, err)
}

// print gives the table of states if there is one, and else the census. JSON has both.
func (c *attractorsCommand) print(
	n *network.Network, census experiment.CensusResult, table experiment.StateTable, isSync bool,
) error {
	switch {
	case c.asJSON:
		return printJSON(describeCensus(n, census, table))
	case c.asCSV && table != nil:
		return figure.StateTable(os.Stdout, table, isSync)
	case c.asCSV:
		return figure.AttractorTable(os.Stdout, n, census)
	case table != nil:
		return printText(c.printer().States(n, table, isSync))
	}
	return printText(c.printer().Census(n, census))
}

type censusJSON struct {
	netJSON
	Exhaustive bool            `json:"exhaustive"`
	Partial    bool            `json:"partial"`
	Starts     int             `json:"starts"`
	Unfinished int             `json:"unfinished"`
	Found      int             `json:"found"`
	Attractors []attractorJSON `json:"attractors"`
	States     []stateJSON     `json:"states,omitempty"`
}

type stateJSON struct {
	State  hopfield.State   `json:"state"`
	Energy float64          `json:"energy"`
	Next   []hopfield.State `json:"next"`
}

type attractorJSON struct {
	outcomeJSON
	Period int      `json:"period"`
	Energy float64  `json:"energy"`
	Share  float64  `json:"share"`
	Rows   []string `json:"rows"`
}

func describeCensus(n *network.Network, census experiment.CensusResult, table experiment.StateTable) censusJSON {
	described := censusJSON{
		netJSON: describeNet(n), Exhaustive: census.Exhaustive, Partial: census.Partial(),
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
	for _, row := range table {
		entry := stateJSON{State: row.State, Energy: report.RoundEnergy(row.Energy)}
		for _, next := range row.Next {
			entry.Next = append(entry.Next, table[next].State)
		}
		described.States = append(described.States, entry)
	}
	return described
}
