package patterns

import (
	"math"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/scene"
	"example.com/hopnet/patterns/internal/sheet"
)

// photos renders the shaded pictures.
func photos(string) Set {
	const side = 48
	set := Set{Shape: Shape{side, side}, Range: pictureRange}
	for _, photo := range scene.Photos() {
		greys := photo.Render(side)
		levels, nodes := make(hopfield.Levels, len(greys)), make([]sheet.Node, len(greys))
		var counts [256]float64
		for i, grey := range greys {
			levels[i] = uint8(math.Round(grey * hopfield.MaxLevel))
			counts[levels[i]]++
		}
		cut := otsu(&counts)
		for i, level := range levels {
			nodes[i] = sheet.Node{Level: level, On: level > cut}
		}
		set.Patterns = append(set.Patterns, Pattern{Name: photo.Name}.WithSample(sheet.NewSample(nodes, levels)))
	}
	return set
}
