package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// In the palette of a picture of nodes, an index is its own grey, but for two that make the hatch of unknown nodes.
const (
	unknownGround, unknownHatch = 1, 2
	offGrey, onGrey             = 38, 230
)

var nodePalette = func() color.Palette {
	palette := make(color.Palette, 256)
	for grey := range palette {
		palette[grey] = color.Gray{Y: uint8(grey)}
	}
	palette[unknownGround], palette[unknownHatch] = color.RGBA{95, 95, 135, 255}, color.RGBA{135, 135, 175, 255}
	return palette
}()

// greyIndex gives the nearest index that is not one of the hatch's.
func greyIndex(grey uint8) uint8 {
	if grey <= unknownHatch {
		return 0
	}
	return grey
}

func nodeIndex(sample hopfield.Sample, node int) uint8 {
	switch {
	case sample.IsUnknown(node):
		return unknownGround
	case sample.Levels != nil:
		return greyIndex(sample.Levels[node])
	case sample.State.On(node):
		return onGrey
	}
	return offGrey
}

// zoomFor is the whole number of pixels a node that brings a grid's longer side up to about so many pixels.
func zoomFor(shape patterns.Shape, pixels int) int {
	return max(pixels/max(shape.Width, shape.Height), 1)
}

// paintNodes draws a sample along the top of a picture that has [nodePalette], from a column on.
func paintNodes(picture *image.Paletted, left, zoom int, shape patterns.Shape, sample hopfield.Sample) {
	const hatchPitch, hatchWidth = 12, 3
	row := make([]uint8, zoom*shape.Width)
	hasUnknown := sample.HasUnknown()
	for y := range zoom * shape.Height {
		for x := 0; x < len(row) && y%zoom == 0; x++ {
			row[x] = nodeIndex(sample, y/zoom*shape.Width+x/zoom)
		}
		pixels := picture.Pix[picture.PixOffset(left, y):][:len(row)]
		copy(pixels, row)
		for x := 0; x < len(row) && hasUnknown; x++ {
			if row[x] == unknownGround && (x+y)%hatchPitch < hatchWidth {
				pixels[x] = unknownHatch
			}
		}
	}
}

func fill(on draw.Image, area image.Rectangle, c color.Color) {
	draw.Draw(on, area, image.NewUniform(c), image.Point{}, draw.Src)
}

const captionHeight = 24

// drawCaption writes at both ends of a picture's last lines. The left text is cut if the two would meet.
func drawCaption(on draw.Image, left, right string, ink color.Color) {
	const pixels, margin, dpi = 14, 6, 72
	style := textStyle(pixels)
	face := font.DefaultCache.Lookup(style.Font, pixels)
	pen := xfont.Drawer{Dst: on, Src: image.NewUniform(ink), Face: face.FontFace(dpi)}
	width, baseline := on.Bounds().Dx(), on.Bounds().Max.Y-margin-1
	rightEdge := width - margin - int(math.Ceil(style.Width(right).Points()))
	pen.Dot = fixed.P(margin, baseline)
	pen.DrawString(shorten(style, left, vg.Length(rightEdge-3*margin)))
	pen.Dot = fixed.P(rightEdge, baseline)
	pen.DrawString(right)
}
