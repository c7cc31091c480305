package weights

import (
	"slices"

	"example.com/hopnet/hopfield/internal/kernel"
)

// Sparse stores symmetric weights of which most are 0, and none is from a node to itself. A flip then costs only the
// node's own links. The function passes add each weight into a node; those from the same node add up.
func Sparse(t Training, weightsInto func(node int, add func(from int, weight float64))) (Weights, error) {
	const scale = 1e5 // This leaves room for inputs of 20,000.
	columns := make(sparseColumns, t.Nodes)
	err := t.job(t.Nodes, 256).Do(t.Context, func() func(int) error {
		var links []link
		add := func(from int, weight float64) {
			links = append(links, link{int32(from), toFixed[int32](weight, scale)})
		}
		return func(node int) error {
			links = links[:0]
			weightsInto(node, add)
			columns[node] = slices.Clone(links)
			return nil
		}
	})
	m := &matrix{columns: columns, self: make([]int32, t.Nodes), scale: scale, symmetric: true}
	m.sums.init(t, t.Nodes, kernel.Pad(t.Nodes), m.addColumns, m.readRow)
	return m, err
}

type link struct{ node, weight int32 }

// sparseColumns has the links of each node.
type sparseColumns [][]link

func (s sparseColumns) add(inputs []int32, j int, scale int32) {
	if scale == 0 {
		return
	}
	for _, l := range s[j] {
		inputs[l.node] += scale * l.weight
	}
}

func (s sparseColumns) addAll(inputs []int32, first int, changes []kernel.Change) {
	for _, c := range changes {
		for _, l := range s[c.Node] {
			if place := int(l.node) - first; place >= 0 && place < len(inputs) {
				inputs[place] += c.Amount * l.weight
			}
		}
	}
}

func (s sparseColumns) at(i, j int) (weight int32) {
	for _, l := range s[j] {
		if int(l.node) == i {
			weight += l.weight
		}
	}
	return weight
}

func (s sparseColumns) readRow(row []int32, i int, _ bool) {
	clear(row)
	s.addAll(row, 0, []kernel.Change{{Node: int32(i), Amount: 1}}) // The row may be only its start.
}

// mirror has nothing to do, since both halves are given.
func (sparseColumns) mirror(Training) {}
