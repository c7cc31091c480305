package figure

import (
	"context"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/view"
)

// Heatmap draws weights as a PNG, from blue through white at zero to orange, with a key.
func Heatmap(ctx context.Context, w io.Writer, memory *hopfield.Memory) error {
	const side, keyHeight = 1024, 24
	blocks, err := memory.Reduce(ctx, side)
	if err != nil {
		return err
	}
	low, high := slices.Min(blocks.Mean), slices.Max(blocks.Mean)
	limit := max(-low, high, 1e-12)
	zoom := max(side*3/4/blocks.Side, 1)
	size := zoom * blocks.Side
	picture := image.NewRGBA(image.Rect(0, 0, size, size+keyHeight+captionHeight))
	fill(picture, picture.Bounds(), color.White)
	for y := range size {
		for x := range size {
			picture.SetRGBA(x, y, weightShade(blocks.Mean[y/zoom*blocks.Side+x/zoom]/limit))
		}
	}
	for x := range size {
		weight := low + (high-low)*float64(x)/float64(size-1)
		fill(picture, image.Rect(x, size+keyHeight/2, x+1, size+keyHeight), weightShade(weight/limit))
	}
	drawCaption(picture, view.Signed(low), view.Signed(high), color.Black)
	return png.Encode(w, picture)
}

// weightShade colours a weight from -1 to 1.
func weightShade(strength float64) color.RGBA {
	full := [3]float64{213, 94, 0}
	if strength < 0 {
		strength, full = -strength, [3]float64{0, 114, 178}
	}
	mix := func(channel int) uint8 { return uint8(255 + strength*(full[channel]-255)) }
	return color.RGBA{mix(0), mix(1), mix(2), 255}
}
