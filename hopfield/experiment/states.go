package experiment

import (
	"errors"
	"fmt"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
)

// MaxTableNodes is the largest network whose states are set out in a table.
const MaxTableNodes = 12

// A StateTable has every state of a network. A state's index is its nodes as a binary number, the first node first.
type StateTable []TableRow

// A TableRow is a state, and where updates at temperature 0 lead from it.
type TableRow struct {
	State  hopfield.State
	Energy float64
	// Next has the index of the state after updating each node alone, and Sync after updating all at once.
	Next []int
	Sync int
}

// Successors is Next, with Sync after it if that is wanted.
func (r TableRow) Successors(withSync bool) []int {
	if withSync {
		return append(slices.Clone(r.Next), r.Sync)
	}
	return r.Next
}

// IsStable reports whether no update changes the state with an index.
func (t StateTable) IsStable(index int) bool { return t[index].Sync == index }

// TabulateStates works out the table of a small network of on/off nodes.
func TabulateStates(memory engine.Memory) (StateTable, error) {
	nodes := memory.Nodes()
	switch {
	case nodes > MaxTableNodes:
		return nil, fmt.Errorf("a table of every state stops at %d nodes, and there are %d", MaxTableNodes, nodes)
	case memory.Rule().Traits().Graded:
		return nil, errors.New("nodes that hold levels have endless states; take an on/off rule, such as hebb")
	}
	bitOf := func(node int) int { return 1 << (nodes - 1 - node) }
	table := make(StateTable, 1<<nodes)
	for index := range table {
		row := TableRow{State: hopfield.NewState(nodes), Next: make([]int, nodes), Sync: index}
		for node := range nodes {
			row.State.Set(node, index&bitOf(node) != 0)
			row.Next[node] = index
		}
		run, err := memory.Recall(hopfield.Sample{State: row.State}, hopfield.Dynamics{NoHistory: true})
		if err != nil {
			return nil, err
		}
		row.Energy = run.Energy()
		for node := range run.Unstable().OnNodes {
			row.Next[node] ^= bitOf(node)
			row.Sync ^= bitOf(node)
		}
		table[index] = row
	}
	return table, nil
}
