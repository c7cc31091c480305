package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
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

// colourPalette has the same hatch, and after it a cube of so many levels of each of red, green and blue.
var colourPalette = func() color.Palette {
	colours := slices.Clone(nodePalette[:firstInCube])
	for i := range cubeSide * cubeSide * cubeSide {
		level := func(step int) uint8 { return uint8(step % cubeSide * cubePitch) }
		colours = append(colours, color.RGBA{level(i / cubeSide / cubeSide), level(i / cubeSide), level(i), 255})
	}
	return colours
}()

const firstInCube, cubeSide, cubePitch = unknownHatch + 1, 6, 51

// cubeIndex gives a pixel an index of [colourPalette], by ordered dithering (Bayer, 1973).
func cubeIndex(colour [hopfield.Channels]uint8, x, y int) uint8 {
	order := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	index, nudge := 0, order[y%4][x%4]*cubePitch/16
	for _, level := range colour {
		index = index*cubeSide + (int(level)+nudge)/cubePitch
	}
	return uint8(firstInCube + index)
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

// paintNodes draws a still along the top of a picture, from a column on, and stretches it to a size.
// The picture has [colourPalette] if the still has colour, and else [nodePalette].
func paintNodes(picture *image.Paletted, left int, size image.Point, still report.Still) {
	const hatchPitch, hatchWidth = 12, 3
	row, shape, lastFirst := make([]uint8, size.X), still.Shape, -1
	hasUnknown := still.HasUnknown()
	for y := range size.Y {
		first := y * shape.Height / size.Y * shape.Width
		for x := 0; x < len(row) && (first != lastFirst || still.Colours != nil); x++ {
			node := first + x*shape.Width/size.X
			row[x] = nodeIndex(still.Sample, node)
			if still.Colours != nil && row[x] != unknownGround {
				row[x] = cubeIndex(still.Colour(node), x, y)
			}
		}
		lastFirst = first
		pixels := picture.Pix[picture.PixOffset(left, y):][:len(row)]
		copy(pixels, row)
		for x := 0; x < len(row) && hasUnknown; x++ {
			if row[x] == unknownGround && (x+y)%hatchPitch < hatchWidth {
				pixels[x] = unknownHatch
			}
		}
	}
}

// imageOf draws a still with so many pixels a node, in its own colours.
func imageOf(still report.Still, zoom int) image.Image {
	width := still.Shape.Width
	size := image.Pt(width, still.Shape.Height).Mul(zoom)
	greys := image.NewPaletted(image.Rectangle{Max: size}, nodePalette)
	colours := still.Colours
	still.Colours = nil
	paintNodes(greys, 0, size, still)
	if colours == nil {
		return greys
	}
	picture := image.NewNRGBA(greys.Rect)
	for i, index := range greys.Pix {
		pixel, node := picture.Pix[4*i:][:4], i/size.X/zoom*width+i%size.X/zoom
		copy(pixel, colours[hopfield.Channels*node:][:hopfield.Channels])
		pixel[3] = math.MaxUint8
		if index == unknownGround || index == unknownHatch {
			picture.Set(i%size.X, i/size.X, nodePalette[index])
		}
	}
	return picture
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
