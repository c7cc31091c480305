package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

type inspectCommand struct {
	*source
	export        string
	asJSON, force bool
}

func newInspect() *cobra.Command {
	cmd := &cobra.Command{
		Use: "inspect [SOURCE...]", Short: "Tell which patterns a memory holds, and why not the others",
		Long: "Inspect stores the patterns and gives each one's energy and stability, how alike\nthey are, and how the load compares with the rule's capacity.",
		Example: `  hopnet inspect classic --self-weights=false
  hopnet inspect alphabet --rule hebb
  hopnet inspect letters --export-weights weights.png`,
	}
	c := &inspectCommand{}
	cmd.Flags().StringVar(&c.export, "export-weights", "", "write the weights to this `file`: .csv, .npy or a .png heatmap")
	addForceFlag(cmd, &c.force)
	addJSONFlag(cmd, &c.asJSON)
	c.source = newSource(cmd)
	cmd.RunE = run(c.run)
	return cmd
}

func (c *inspectCommand) run(ctx context.Context, args []string) error {
	_, isMatrix := patterns.MatrixWriter(c.export)
	if err := checkOut(c.export, c.force, isMatrix || strings.EqualFold(filepath.Ext(c.export), ".png"), ".csv, .npy or .png"); err != nil {
		return err
	}
	ws, err := c.open(args, "noise", "update", "temperature", "max-sweeps")
	if err != nil {
		return err
	}
	n, err := c.train(ctx, ws)
	if err == nil && c.export != "" {
		err = c.exportWeights(ctx, n)
	}
	if err != nil {
		return err
	}
	bar := c.startProgress("examining")
	n, err = n.Examined(ctx, bar.set)
	if bar.finish(); err != nil {
		return err
	}
	if c.asJSON {
		return printInspection(n)
	}
	return c.print(n)
}

// maxExportedNodes keeps an exported matrix small enough for --weights to read back.
const maxExportedNodes = 4096

func (c *inspectCommand) exportWeights(ctx context.Context, n *network.Network) error {
	memory, hasWeights := n.Weights()
	write, isMatrix := patterns.MatrixWriter(c.export)
	switch {
	case !hasWeights:
		return fmt.Errorf("--export-weights: %s has no weights; pass --rule hebb or another that has", n.Rule())
	case isMatrix && memory.Nodes() > maxExportedNodes:
		return fmt.Errorf("--export-weights: a matrix stops at %d nodes, and there are %d; export a .png", maxExportedNodes, memory.Nodes())
	}
	return atomicfile.Write(context.Background(), c.export, c.force, func(w io.Writer) error {
		if isMatrix {
			return write(w, memory.Nodes(), memory.Weight)
		}
		return figure.Heatmap(ctx, w, memory)
	})
}

// unstableNodes numbers, from 1, the nodes that an update would flip.
func unstableNodes(r hopfield.Report) []int {
	nodes := []int{}
	for i := range r.Unstable.Len() {
		if r.Unstable.On(i) {
			nodes = append(nodes, i+1)
		}
	}
	return nodes
}

func printInspection(n *network.Network) error {
	type pattern struct {
		Name          string   `json:"name"`
		Energy        float64  `json:"energy"`
		Rank          int      `json:"rank"`
		Stable        bool     `json:"stable"`
		UnstableNodes []int    `json:"unstable_nodes"`
		Rows          []string `json:"rows"`
	}
	all, ranks := make([]pattern, len(n.States)), n.Stability.Ranks
	for k, r := range n.Stability.Reports {
		all[k] = pattern{n.Set.Patterns[k].Name, r.Energy, ranks[k], r.Stable(), unstableNodes(r), n.Set.Shape.Rows(n.States[k])}
	}
	return printJSON(struct {
		netJSON
		Patterns []pattern   `json:"patterns"`
		Overlaps [][]float64 `json:"overlaps"`
		Findings []string    `json:"findings"`
	}{describeNet(n), all, n.Overlaps(), report.Findings(n)})
}

func (c *inspectCommand) print(n *network.Network) error {
	const mostPictures, mostNodes = 30, 8
	d, ranks := c.newDocument(), n.Stability.Ranks
	var rows []view.Line
	var tiles []view.Tile
	for k, r := range n.Stability.Reports {
		name, nodes := n.Set.Patterns[k].Name, unstableNodes(r)
		at := strings.Trim(fmt.Sprint(nodes[:min(len(nodes), mostNodes)]), "[]")
		if len(nodes) > mostNodes {
			at += " …"
		}
		rows = append(rows, view.Line{
			{Text: strconv.Itoa(k + 1), Tone: view.Dim}, {Text: name}, {Text: view.Number(r.Energy)}, {Text: strconv.Itoa(ranks[k])},
			report.Stability(r)[0], {Text: at, Tone: view.Dim},
		})
		if k < mostPictures {
			tiles = append(tiles, view.Tile{Title: view.Say(view.Strong, name), Picture: report.Unstable(n, k)})
		}
	}
	diagnosis := report.Diagnose(n, d.width/2-4)
	d.add(heading(n))
	d.gallery(tiles, 6)
	d.add(view.Table("rlrrll", []string{"", "name", "energy", "rank", "stability", ""}, rows)...)
	d.draw(min(max(len(rows)+2, 12), d.width/4), diagnosis.Charts())
	d.add(view.Bullets(diagnosis.Findings, d.width)...)
	return d.print()
}
