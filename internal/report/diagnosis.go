package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/view"
)

// Stability says whether a stored pattern is a fixed point.
func Stability(r hopfield.Report) view.Line {
	if r.Stable() {
		return view.Say(view.Good, "stable")
	}
	return view.Say(view.Bad, Count(r.Unstable.Active(), "unstable node"))
}

// Held says how many patterns are fixed points. The network must be examined.
func Held(n *network.Network) view.Span {
	held := view.Span{Text: describe(n).held(n.Stability.Held, n.Count()), Tone: view.Good}
	if n.Stability.Held < n.Count() {
		held.Tone = view.Bad
	}
	return held
}

func areStable(held, count int) string {
	switch {
	case held < count:
		return fmt.Sprintf("%d of %d are stable", held, count)
	case count == 1:
		return "1 of 1 is stable"
	case count == 2:
		return "both are stable"
	}
	return fmt.Sprintf("all %d are stable", count)
}

// UnstableNames lists the first of the patterns that are not fixed points, or is nil. The network must be examined.
func UnstableNames(n *network.Network) view.Line {
	const most = 60
	var names []string
	for k, r := range n.Stability.Reports {
		if len(names) < most && !r.Stable() {
			names = append(names, Name(n, k))
		}
	}
	if names == nil {
		return nil
	}
	return view.Say(view.Bad, "unstable: ").And(view.Plain, strings.Join(names, " "))
}

// Diagnose gathers all of a diagnosis but its pattern. The network must be examined.
func Diagnose(n *network.Network, bins int) view.Diagnosis {
	d := view.Diagnosis{Findings: Findings(n)}
	if overlaps := experiment.Overlaps(n.Memory); len(overlaps) > 0 {
		count := len(overlaps)
		d.Overlaps = view.Heat{
			Width: count, Height: count, Exact: true,
			Value: func(i int) float64 { return view.RoundOverlap(overlaps[i/count][i%count]) },
		}
		for _, p := range n.Set.Patterns {
			d.Overlaps.RowNames = append(d.Overlaps.RowNames, p.Name)
		}
		d.Overlaps.ColumnNames = d.Overlaps.RowNames
	}
	if weights := n.Memory.Weights(); weights != nil {
		h := weights.Histogram(bins)
		d.Weights, d.Sampled = view.Histogram{Low: h.Low, High: h.High, Counts: h.Counts}, h.Sampled
	}
	return d
}

// Findings are sentences on how well the rule suits the patterns. The network must be examined.
func Findings(n *network.Network) []string { return nonEmpty(describe(n).findings(n)...) }

func onOffFindings(n *network.Network, held string) []string {
	byChance := min(2/math.Sqrt(float64(n.Memory.Nodes())), 1)
	comparison := fmt.Sprintf("; random patterns are within about ±%.2f", byChance)
	return []string{Training(n), held, load(n), mostAlike(n, comparison), duplicates(n), bias(n)}
}

// heldFinding ends with the remedy if some patterns are not held.
func heldFinding(n *network.Network, remedy string) string {
	return Held(n).Text + sayIf(n.Stability.Held < n.Count(), "; an unstable pattern cannot be recalled%s", remedy)
}

// load compares the load with the capacities that theory gives, where it gives any.
func load(n *network.Network) string {
	load := fmt.Sprintf("the load is %.3g patterns per node", float64(n.Count())/float64(n.Memory.Nodes()))
	capacity := n.Memory.Capacities()
	nearly, exact := wholePatterns(capacity.NearlyRight), wholePatterns(capacity.Exact)
	greatest := nearly
	var figures string
	switch {
	case math.IsNaN(nearly) && math.IsNaN(exact):
		return load
	case math.IsNaN(nearly), nearly == exact, exact > 1e6:
		greatest, figures = exact, aboutPatterns(exact)+" held exactly"
	case math.IsNaN(exact):
		figures = aboutPatterns(nearly) + " nearly right"
	default:
		figures = aboutPatterns(nearly) + " nearly right, and " + about(exact) + " exactly"
	}
	if greatest < float64(n.Count()) {
		return fmt.Sprintf("%s, over the capacity of %s: %s", load, n.Rule(), figures)
	}
	return fmt.Sprintf("%s; the capacity of %s is %s", load, n.Rule(), figures)
}

// wholePatterns rounds a capacity down. A fraction of one pattern becomes NaN: the net is too small for the formula.
func wholePatterns(capacity float64) float64 {
	if 0 < capacity && capacity < 1 {
		return math.NaN()
	}
	return math.Floor(capacity)
}

func aboutPatterns(count float64) string {
	if count == 1 {
		return "about 1 random pattern"
	}
	return about(count) + " random patterns"
}

func about(count float64) string {
	if count > 1e6 {
		return "over a million"
	}
	return fmt.Sprintf("about %.0f", count)
}

// mostAlike ends with the comparison, unless there is only one pattern.
func mostAlike(n *network.Network, comparison string) string {
	pair, overlap, compared := experiment.MostAlike(n.Memory)
	if compared < 2 {
		return ""
	}
	among := sayIf(compared < n.Count(), " of the first %d", compared)
	return fmt.Sprintf("most alike%s are %s and %s, with overlap %+.2f%s",
		among, Name(n, pair.First), Name(n, pair.Second), view.RoundOverlap(overlap), comparison)
}

func duplicates(n *network.Network) string {
	const most = 5
	pairs := experiment.Duplicates(n.Memory)
	if pairs == nil {
		return ""
	}
	return "duplicates: " + listSome(pairs, most, func(pair experiment.Pair) string {
		return Name(n, pair.First) + " = " + Name(n, pair.Second)
	})
}

func bias(n *network.Network) string {
	on := 0
	for _, pattern := range n.Set.Patterns {
		on += pattern.State.Active()
	}
	activity := float64(on) / float64(n.Count()*n.Memory.Nodes())
	if math.Abs(activity-0.5) < 0.1 {
		return ""
	}
	return fmt.Sprintf("%.0f%% of the nodes are on; so far from half, patterns share a background, "+
		"which Hebb handles badly", 100*activity)
}

// Standing gives the energy, rank and stability of the pattern at index k. The network must be examined.
func Standing(n *network.Network, k int) view.Line {
	r, d := n.Stability.Reports[k], describe(n)
	if d.NoEnergy != "" {
		return append(view.Say(view.Plain, Name(n, k)+" "), d.stability(n, k))
	}
	standing := fmt.Sprintf("%s has energy %s, rank %d: ", Name(n, k), view.Number(r.Energy), n.Stability.Ranks[k])
	return append(view.Say(view.Plain, standing), Stability(r)...)
}

// Holds is [Held] at its shortest.
func Holds(n *network.Network) string {
	return fmt.Sprintf("holds %d of %d", n.Stability.Held, n.Count())
}

// Inspection is the whole diagnosis of a network, which must be examined.
func (p Printer) Inspection(n *network.Network) string {
	d, diagnosis := describe(n), Diagnose(n, p.Width/2-4)
	return document(p.say(view.Strong, d.heading(n)), d.inspection(p, n, diagnosis), p.bullets(diagnosis.Findings))
}

// NodeNumbers numbers, from 1, the nodes that are on in a state.
func NodeNumbers(state hopfield.State) []int {
	count := state.Active()
	nodes := make([]int, 0, count)
	for i := 0; len(nodes) < count; i++ {
		if state.On(i) {
			nodes = append(nodes, i+1)
		}
	}
	return nodes
}

func (p Printer) inspectPatterns(n *network.Network, d view.Diagnosis) string {
	const mostPictures = 30
	tiles := make([]view.Tile, min(n.Count(), mostPictures))
	for k := range tiles {
		tiles[k] = view.Tile{Title: view.Say(view.Strong, n.Set.Patterns[k].Name), Picture: Unstable(n, k)}
	}
	height := min(max(n.Count()+2, 12), p.Width/4)
	return joinClauses("\n\n", p.gallery(tiles, 6), p.lines(patternTable(n)...), p.draw(height, d.Charts()))
}

// patternTable gives each pattern's energy, rank and stability.
func patternTable(n *network.Network) view.Lines {
	const mostNodes = 8
	stability := describe(n).stability
	rows := make([]view.Line, n.Count())
	for k, r := range n.Stability.Reports {
		nodes := NodeNumbers(r.Unstable)
		unstable := strings.Trim(fmt.Sprint(nodes[:min(len(nodes), mostNodes)]), "[]")
		if len(nodes) > mostNodes {
			unstable += " …"
		}
		rows[k] = view.Line{
			{Text: strconv.Itoa(k + 1), Tone: view.Dim},
			{Text: n.Set.Patterns[k].Name},
			{Text: view.Number(r.Energy)},
			{Text: strconv.Itoa(n.Stability.Ranks[k])},
			stability(n, k),
			{Text: unstable, Tone: view.Dim},
		}
	}
	return view.Table("rlrrll", []string{"", "name", "energy", "rank", "stability", ""}, rows)
}

// inspectWeights writes the weights out or, if they would not fit, gives their histogram.
func (p Printer) inspectWeights(n *network.Network, d view.Diagnosis) string {
	const columnWidth, histogramHeight = 8, 12
	weights, nodes := n.Memory.Weights(), n.Memory.Nodes()
	if columnWidth*(nodes+1) > p.Width {
		return p.draw(histogramHeight, view.Page{Title: "Weights", Note: "histogram", Body: d.Weights})
	}
	head, rows := []string{"from"}, make([]view.Line, nodes)
	for i := range rows {
		head = append(head, strconv.Itoa(i+1))
		rows[i] = view.Say(view.Dim, "into "+strconv.Itoa(i+1))
		for j := range nodes {
			rows[i] = rows[i].And(view.Plain, view.Signed(weights.Weight(i, j)))
		}
	}
	return p.lines(view.Table(strings.Repeat("r", nodes+1), head, rows)...)
}
