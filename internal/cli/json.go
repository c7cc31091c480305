package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

func printJSON(object any) error { return newJSONEncoder(os.Stdout, "").Encode(object) }

// newJSONEncoder indents values to stand after a margin.
func newJSONEncoder(w io.Writer, margin string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetIndent(margin, "  ")
	encoder.SetEscapeHTML(false)
	return encoder
}

// encodeFields encodes a struct, and leaves its object open for more fields.
func encodeFields(fields any, margin string) ([]byte, error) {
	var text bytes.Buffer
	err := newJSONEncoder(&text, margin).Encode(fields)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"+margin+"}\n")), err
}

// The next three functions give the pieces of one object whose list is too long to hold: the fields before the
// list, each of its items, and the fields after it. Fields are given as a struct that has at least one.

func jsonBeforeList(fields any, list string) ([]byte, error) {
	text, err := encodeFields(fields, "")
	return append(text, ",\n  \""+list+"\": ["...), err
}

// A gridJSON is a field that has a value for each node, and is written a row to a line. With no value it is null.
type gridJSON struct {
	name        string
	appendValue func(out []byte, node int) []byte
}

// levelsJSON is the exact levels of a state, if it has any.
func levelsJSON(state hopfield.Sample, level func(node int) float64) gridJSON {
	if state.Levels == nil {
		return gridJSON{name: "levels"}
	}
	return gridJSON{"levels", func(out []byte, node int) []byte { return appendLevel(out, level(node)) }}
}

func coloursJSON(state hopfield.Sample) gridJSON {
	if state.Colours == nil {
		return gridJSON{name: "colours"}
	}
	return gridJSON{"colours", func(out []byte, node int) []byte {
		colour, text := state.Colour(node), wholeLevels()
		out = append(append(out, '['), text[colour[0]]...)
		out = append(append(out, ", "...), text[colour[1]]...)
		out = append(append(out, ", "...), text[colour[2]]...)
		return append(out, ']')
	}}
}

// appendJSONItem ends an item with some grids of a shape.
func appendJSONItem(out []byte, index int, fields any, shape patterns.Shape, grids ...gridJSON) ([]byte, error) {
	const margin = "    "
	text, err := encodeFields(fields, margin)
	if index > 0 {
		out = append(out, ',')
	}
	out = append(out, "\n"+margin...)
	out = append(out, text...)
	for _, grid := range grids {
		out = append(out, ",\n"+margin+`  "`+grid.name+`": `...)
		out = grid.appendRows(out, shape, margin+"  ")
	}
	return append(out, "\n"+margin+"}"...), err
}

func jsonAfterList(fields any) ([]byte, error) {
	text, err := encodeFields(fields, "")
	return slices.Concat([]byte("\n  ],"), bytes.TrimPrefix(text, []byte("{")), []byte("\n}\n")), err
}

func (g gridJSON) appendRows(out []byte, shape patterns.Shape, margin string) []byte {
	if g.appendValue == nil {
		return append(out, "null"...)
	}
	out = append(out, '[')
	for row := range shape.Height {
		if row > 0 {
			out = append(out, ',')
		}
		out = append(out, "\n"+margin+"  ["...)
		for column := range shape.Width {
			if column > 0 {
				out = append(out, ", "...)
			}
			out = g.appendValue(out, row*shape.Width+column)
		}
		out = append(out, ']')
	}
	return append(out, "\n"+margin+"]"...)
}

// formatLevel writes a level to six decimals, which is far finer than a run's last movement.
func formatLevel(out []byte, level float64) []byte {
	const million = 1e6
	return strconv.AppendFloat(out, math.Round(level*million)/million, 'f', -1, 64)
}

// wholeLevels has the text of each of the 256 levels that a stored picture is made of.
var wholeLevels = sync.OnceValue(func() (texts [][]byte) {
	for level := range hopfield.MaxLevel + 1 {
		texts = append(texts, formatLevel(nil, float64(level)/hopfield.MaxLevel))
	}
	return texts
})

func appendLevel(out []byte, level float64) []byte {
	if whole := int(level*hopfield.MaxLevel + 0.5); level == float64(whole)/hopfield.MaxLevel {
		return append(out, wholeLevels()[whole]...)
	}
	return formatLevel(out, level)
}

func unreadablePaths(ws workspace.Workspace) (paths []string) {
	for _, file := range ws.Unreadable {
		paths = append(paths, file.Path)
	}
	return paths
}

// orNull makes NaN a JSON null.
func orNull(value float64) *float64 {
	if math.IsNaN(value) {
		return nil
	}
	return &value
}

// netJSON opens the object of every command that trains one network.
type netJSON struct {
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Rule   hopfield.Rule `json:"rule"`
}

func describeNet(n *network.Network) netJSON {
	return netJSON{n.Set.Shape.Width, n.Set.Shape.Height, n.Rule()}
}

type outcomeJSON struct {
	Outcome *hopfield.OutcomeKind `json:"outcome"`
	Match   *string               `json:"match"`
	// Parts are those of a mixture, each after its sign, or those of a blend, with their Shares.
	Parts  []string  `json:"parts"`
	Shares []float64 `json:"shares,omitempty"`
}

func describeOutcome(set patterns.Set, o hopfield.Outcome) outcomeJSON {
	var described outcomeJSON
	if o.Kind != "" {
		described.Outcome = &o.Kind
	}
	for _, part := range o.Parts {
		switch name := set.Patterns[part.Pattern].Name; {
		case o.Kind == hopfield.Blend:
			described.Parts = append(described.Parts, name)
			described.Shares = append(described.Shares, part.Share)
		case o.Kind != hopfield.Mixture:
			described.Match = &name
		case part.Inverted:
			described.Parts = append(described.Parts, "-"+name)
		default:
			described.Parts = append(described.Parts, "+"+name)
		}
	}
	return described
}
