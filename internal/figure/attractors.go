package figure

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/report"
)

// MaxGraphNodes is the largest network whose states and arrows can be told apart on a page.
const MaxGraphNodes = 5

// StateGraph draws each state on the level of its energy, with an arrow for each update that changes it.
func StateGraph(w io.Writer, extension string, n *network.Network, table experiment.StateTable, isSync bool) error {
	const axisWidth = 50
	levels := levelsOf(table)
	levelHeight := vg.Length(min(max(360/len(levels), 44), 110))
	title := report.Heading(n) + "; each arrow updates one node, and stable states are shaded"
	if isSync {
		title = report.Heading(n) + "; each arrow updates all nodes at once, and stable states are shaded"
	}
	height := 50 + levelHeight*vg.Length(len(levels))
	widest := len(slices.MaxFunc(levels, func(a, b []int) int { return len(a) - len(b) }))
	width := max(plotWidth, vg.Length(2*axisWidth+56*widest))
	return writePage(w, extension, width, height, func(page draw.Canvas) {
		page = drawTitle(page, title)
		label, places := textStyle(textSize-1), make([]vg.Point, len(table))
		label.XAlign, label.YAlign = text.XRight, text.YCenter
		left := page.Min.X + axisWidth
		page.FillText(label, vg.Point{X: left - 6, Y: page.Max.Y}, "energy")
		for depth, states := range levels {
			y := page.Max.Y - levelHeight*(vg.Length(depth)+0.5)
			page.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 228}, Width: 0.6}, left, y, page.Max.X, y)
			page.FillText(label, vg.Point{X: left - 6, Y: y}, report.BookEnergy(table[states[0]].Energy))
			for i, state := range states {
				share := (vg.Length(i) + 0.5) / vg.Length(len(states))
				if len(states) == 1 && len(levels) > 4 { // Lone states would line up, and hide passing arrows.
					share = 0.15 + 0.7*vg.Length(state)/vg.Length(len(table)-1)
				}
				places[state] = vg.Point{X: left + share*(page.Max.X-left), Y: y}
			}
		}
		box := vg.Point{X: vg.Length(4 + 3*n.Memory.Nodes()), Y: 7} // from its centre to a corner
		for state, row := range table {
			if isSync {
				row.Next = []int{row.Sync}
			}
			for _, next := range row.Next {
				if next != state {
					drawArrow(page, places[state], places[next], box)
				}
			}
		}
		for state, row := range table {
			drawState(page, places[state], box, report.BookState(n, row.State), table.IsStable(state))
		}
	})
}

// levelsOf groups the states of equal energy, the highest first.
func levelsOf(table experiment.StateTable) (levels [][]int) {
	states := make([]int, len(table))
	for state := range states {
		states[state] = state
	}
	energyOf := func(state int) float64 { return report.RoundEnergy(table[state].Energy) }
	slices.SortStableFunc(states, func(a, b int) int { return cmp.Compare(energyOf(b), energyOf(a)) })
	for i, state := range states {
		if i == 0 || energyOf(state) != energyOf(states[i-1]) {
			levels = append(levels, nil)
		}
		levels[len(levels)-1] = append(levels[len(levels)-1], state)
	}
	return levels
}

// drawArrow bends to its left, so that it passes the states between its ends, and any arrow back.
func drawArrow(c draw.Canvas, from, to, box vg.Point) {
	const pieces, headLength = 120, 5
	way := to.Sub(from)
	length := vg.Length(math.Hypot(float64(way.X), float64(way.Y)))
	bend := vg.Point{X: -way.Y, Y: way.X}.Scale(min(0.12, 18/length))
	var line []vg.Point
	for piece := range pieces + 1 {
		t := vg.Length(piece) / pieces
		at := from.Add(way.Scale(t)).Add(bend.Scale(4 * t * (1 - t)))
		if off := at.Sub(to); max(off.X, -off.X) <= box.X+1 && max(off.Y, -off.Y) <= box.Y+1 {
			break
		}
		line = append(line, at)
	}
	tip := line[len(line)-1]
	back := line[len(line)-2].Sub(tip)
	back = back.Scale(headLength / vg.Length(math.Hypot(float64(back.X), float64(back.Y))))
	side, ink := vg.Point{X: -back.Y, Y: back.X}.Scale(0.4), color.Gray{Y: 90}
	c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.6}, line)
	c.FillPolygon(ink, []vg.Point{tip, tip.Add(back).Add(side), tip.Add(back).Sub(side)})
}

func drawState(c draw.Canvas, at, box vg.Point, name string, isStable bool) {
	area, style := vg.Rectangle{Min: at.Sub(box), Max: at.Add(box)}, textStyle(textSize-1)
	var ground color.Color = color.White
	if isStable {
		ground, style = paleBlue, boldStyle(textSize-1)
	}
	fillRectangle(c, area, ground)
	c.SetLineStyle(draw.LineStyle{Color: inks[0], Width: 0.8})
	c.Stroke(area.Path())
	style.XAlign, style.YAlign = text.XCenter, text.YCenter
	c.FillText(style, at, strings.ReplaceAll(name, "-", "−"))
}

// Basins draws a bar for the share of the starts that reached each of the widest attractors.
func Basins(w io.Writer, extension string, n *network.Network, census experiment.CensusResult) error {
	const mostBars, barHeight = 24, 14
	census.Attractors = census.Attractors[:min(len(census.Attractors), mostBars)]
	p := newPlot("share of the starts, in %", "")
	var names []string
	var shares plotter.Values
	for _, a := range slices.Backward(census.Attractors) {
		names = append(names, shorten(p.Y.Tick.Label, report.AttractorName(n, a), plotWidth/2))
		shares = append(shares, 100*census.Share(a))
	}
	bars, err := plotter.NewBarChart(shares, barHeight-4)
	if err != nil {
		return errors.New("no run reached an attractor, so there are no basins to draw")
	}
	bars.Horizontal, bars.Color, bars.LineStyle.Width = true, inks[0], 0
	addGrid(p)
	p.Add(bars)
	p.NominalY(names...)
	title := report.Heading(n) + "; " + report.Coverage(n, census)
	return writePage(w, extension, plotWidth, vg.Length(100+barHeight*len(names)), func(page draw.Canvas) {
		p.Draw(drawTitle(page, title))
	})
}

// StateTable writes every state as CSV, with its energy and the state after updating each node.
// Under sync it also has the state after updating them all.
func StateTable(w io.Writer, table experiment.StateTable, isSync bool) error {
	rows := [][]string{{"state", "energy"}}
	for node := range table[0].Next {
		rows[0] = append(rows[0], fmt.Sprint("next_", node+1))
	}
	if isSync {
		rows[0] = append(rows[0], "next_all")
	}
	for _, row := range table {
		cells := []string{row.State.String(), report.ExactEnergy(row.Energy)}
		for _, next := range row.Successors(isSync) {
			cells = append(cells, table[next].State.String())
		}
		rows = append(rows, cells)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// AttractorTable writes the attractors of a census as CSV.
func AttractorTable(w io.Writer, n *network.Network, census experiment.CensusResult) error {
	rows := [][]string{{"state", "energy", "period", "share", "outcome"}}
	for _, a := range census.Attractors {
		rows = append(rows, []string{
			a.State.String(), report.ExactEnergy(a.Energy), strconv.Itoa(a.Period), exactly(census.Share(a)),
			plaintext.GuardCell(report.Outcome(n, a.Outcome)),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
