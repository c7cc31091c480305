package report

import (
	"math"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/view"
)

// Heading says what a network is.
func Heading(n *network.Network) string { return describe(n).heading(n) }

// BookState writes a state as textbooks do: in 0 and 1, or in − and +.
func BookState(n *network.Network, state hopfield.State) string {
	if weights := n.Memory.Weights(); weights != nil && weights.Coding() == hopfield.Binary {
		return strings.NewReplacer(".", "0", "#", "1").Replace(state.String())
	}
	return strings.NewReplacer(".", "-", "#", "+").Replace(state.String())
}

// RoundEnergy drops the digits that only rounding has left, so that a book's 0.3 is 0.3 and its 0 is 0.
func RoundEnergy(energy float64) float64 {
	if math.Abs(energy) < 1e-14 {
		return 0
	}
	return settings.Round(energy, 12)
}

// ExactEnergy writes an energy with all its digits.
func ExactEnergy(energy float64) string { return strconv.FormatFloat(RoundEnergy(energy), 'f', -1, 64) }

// BookEnergy writes all the digits of an energy that has few, and rounds one such as a third.
func BookEnergy(energy float64) string {
	if exact := RoundEnergy(energy); exact != settings.Round(exact, 10) && math.Abs(exact) < 1e4 {
		energy = settings.Round(exact, 5)
	}
	return ExactEnergy(energy)
}

// States sets out every state with its energy, and the state after updating each node. Under sync it also has the
// state after updating them all.
func (p Printer) States(n *network.Network, table experiment.StateTable, isSync bool) string {
	head := []string{"state", "energy"}
	for node := range n.Memory.Nodes() {
		head = append(head, strconv.Itoa(node+1))
	}
	if isSync {
		head = append(head, "all")
	}
	rows, stable := make([]view.Line, len(table)), 0
	for index, row := range table {
		rows[index] = view.Say(view.Strong, BookState(n, row.State)).And(view.Plain, BookEnergy(row.Energy))
		for _, next := range row.Successors(isSync) {
			tone := view.Plain
			if next == index {
				tone = view.Dim
			}
			rows[index] = rows[index].And(tone, BookState(n, table[next].State))
		}
		if table.IsStable(index) {
			rows[index], stable = rows[index].And(view.Good, "stable"), stable+1
		}
	}
	about := Count(len(table), "state") + ", with " + strconv.Itoa(stable) + " stable. " +
		"Under a node's number is the state after updating that node."
	align := "lr" + strings.Repeat("l", len(head)-1)
	return document(paragraph(p.say(view.Strong, Heading(n)), p.wrap(view.Plain, about)),
		p.lines(view.Table(align, append(head, ""), rows)...))
}

// AttractorName says what an attractor is, with its state if that is short.
func AttractorName(n *network.Network, a experiment.Attractor) string {
	name := describe(n).attractorName(n, a).Text
	if n.Memory.Nodes() <= describe(n).mostWrittenNodes {
		return name + "  " + BookState(n, a.State)
	}
	return name
}
