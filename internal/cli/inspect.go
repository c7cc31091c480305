package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/parallel"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

type inspectCommand struct {
	*source
	export        string
	asJSON, force bool
}

func newInspect() *cobra.Command {
	cmd := &cobra.Command{
		Use: "inspect [SOURCE...]", Short: "Tell which patterns a memory holds, and why not the others",
		Long: "Inspect stores the patterns and gives each one's energy and stability, how alike\n" +
			"they are, and how the load compares with the rule's capacity.",
		Example: `  hopnet inspect classic --self-weights=false
  hopnet inspect alphabet --rule hebb
  hopnet inspect letters --export-weights weights.png`,
	}
	c := &inspectCommand{}
	cmd.Flags().StringVar(&c.export, "export-weights", "",
		"write the weights to this `file`: .csv, .npy or a .png heatmap")
	addForceFlag(cmd, &c.force)
	addJSONFlag(cmd, &c.asJSON)
	c.source = newSource(cmd)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *inspectCommand) run(ctx context.Context, args []string) error {
	_, isMatrix := patterns.MatrixRowWriter(c.export)
	isHeatmap := files.Extension(c.export) == ".png"
	if err := checkOut(c.export, c.force, isMatrix || isHeatmap, ".csv, .npy or .png"); err != nil {
		return err
	}
	ws, err := c.open(args, settingsOf(settings.Fitting|settings.Cueing|settings.Running)...)
	if err != nil {
		return err
	}
	n, err := c.train(ctx, ws)
	if err != nil {
		return err
	}
	if !ws.IsSeeded(n.Rule()) {
		c.noteUnused(settings.Seed.Name)
	}
	var exportErr error
	if c.export != "" {
		content, err := c.exportedWeights(ctx, n)
		if err != nil {
			return err
		}
		exportErr = writeFile(ctx, c.export, c.force, content)
	}
	if errors.Is(exportErr, errNotWritten) {
		return exportErr
	}
	return cmp.Or(exportErr, c.report(ctx, n))
}

func (c *inspectCommand) report(ctx context.Context, n *network.Network) error {
	n, err := c.examine(ctx, n)
	if err != nil {
		return err
	}
	if c.asJSON {
		return printInspection(ctx, n)
	}
	return printText(c.printer().Inspection(n))
}

// maxExportedNodes keeps an exported matrix small enough for --weights to read back.
const maxExportedNodes = 4096

// exportedWeights returns what writes the file of --export-weights.
func (c *inspectCommand) exportedWeights(ctx context.Context, n *network.Network) (func(io.Writer) error, error) {
	writeMatrix, isMatrix := patterns.MatrixRowWriter(c.export)
	memory := n.Memory.Weights()
	switch {
	case memory == nil:
		return nil, fmt.Errorf("--export-weights: %s has no weights; pass --rule hebb or another that has", n.Rule())
	case !isMatrix:
		return func(w io.Writer) error { return figure.Heatmap(ctx, w, memory) }, nil
	case memory.Nodes() > maxExportedNodes:
		return nil, fmt.Errorf("--export-weights: a matrix stops at %d nodes, and there are %d; export a .png",
			maxExportedNodes, memory.Nodes())
	}
	return func(w io.Writer) error { return writeMatrix(w, memory.Nodes(), memory.WeightRows()) }, nil
}

type patternJSON struct {
	Name          string   `json:"name"`
	Class         string   `json:"class"`
	Energy        float64  `json:"energy"`
	Rank          int      `json:"rank"`
	Stable        bool     `json:"stable"`
	UnstableNodes []int    `json:"unstable_nodes"`
	Rows          []string `json:"rows"`
}

// describePatterns gives the items of the patterns from first up to end.
func describePatterns(n *network.Network, first, end int) (text []byte, err error) {
	for k := first; k < end && err == nil; k++ {
		p, r := n.Set.Patterns[k], n.Stability.Reports[k]
		state := n.Memory.Kind().AsState(p.Sample())
		text, err = appendJSONItem(text, k, patternJSON{
			Name:          p.Name,
			Class:         p.ClassName(),
			Energy:        r.Energy,
			Rank:          n.Stability.Ranks[k],
			Stable:        r.Stable(),
			UnstableNodes: report.NodeNumbers(r.Unstable),
			Rows:          n.Set.Shape.Rows(p.State),
		}, n.Set.Shape, levelsJSON(state, state.Level), coloursJSON(n.Pattern(k)))
	}
	return text, err
}

func printInspection(ctx context.Context, n *network.Network) error {
	out := &stream{}
	out.write(jsonBeforeList(describeNet(n), "patterns"))
	describe := func(first, end int) ([]byte, error) { return describePatterns(n, first, end) }
	job := parallel.OverStates(n.Count(), n.Memory.Nodes(), 0)
	out.write(nil, parallel.InOrder(ctx, job, describe, func(text []byte) error {
		out.write(text, nil)
		return out.err
	}))
	out.write(jsonAfterList(struct {
		Overlaps [][]float64 `json:"overlaps"`
		Findings []string    `json:"findings"`
	}{experiment.Overlaps(n.Memory), report.Findings(n)}))
	return out.err
}
