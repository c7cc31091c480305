package figure

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI = 200

// A pngCanvas is gonum's canvas of pixels, which starts white, with quicker ways for pictures, text and the file.
// Gonum takes every picture and glyph through a general transform, a pixel at a time.
type pngCanvas struct {
	*vgimg.Canvas
	page *image.RGBA
	ink  color.Color
	// pushed counts the calls of Push that await a Pop. A transform must come between the two, where gonum draws.
	pushed int
}

func newPNGCanvas(width, height vg.Length) vg.CanvasWriterTo {
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))
	return &pngCanvas{Canvas: canvas, page: canvas.Image().(*image.RGBA), ink: color.Black}
}

func (c *pngCanvas) Push() {
	c.pushed++
	c.Canvas.Push()
}

func (c *pngCanvas) Pop() {
	c.pushed--
	c.Canvas.Pop()
}

func (c *pngCanvas) SetColor(ink color.Color) {
	c.Canvas.SetColor(ink)
	if c.pushed == 0 {
		c.ink = cmp.Or[color.Color](ink, color.Black)
	}
}

func (c *pngCanvas) FillString(face font.Face, at vg.Point, s string) {
	if c.pushed > 0 || face.Font.Size == 0 {
		c.Canvas.FillString(face, at, s)
		return
	}
	_, height := c.Size()
	fix := func(pixels float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(pixels * 64)) }
	pen := xfont.Drawer{Dst: c.page, Src: image.NewUniform(c.ink), Face: face.FontFace(pngDPI)}
	pen.Dot = fixed.Point26_6{X: fix(at.X.Dots(pngDPI)), Y: fix(height.Dots(pngDPI) - at.Y.Dots(pngDPI))}
	pen.DrawString(strings.Map(func(r rune) rune {
		if _, isInFont := pen.Face.GlyphAdvance(r); !isInFont {
			return -1 // Gonum draws nothing for it, where the pen would draw a box.
		}
		return r
	}, s))
}

func (c *pngCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	if c.pushed > 0 {
		c.Canvas.DrawImage(area, picture)
		return
	}
	bottom := float64(c.page.Rect.Dy())
	across := span{area.Min.X.Dots(pngDPI), area.Max.X.Dots(pngDPI)}
	down := span{bottom - area.Max.Y.Dots(pngDPI), bottom - area.Min.Y.Dots(pngDPI)}
	drawScaled(c.page, across, down, picture)
}

// WriteTo packs the page in half the time of the default, into a larger file.
func (c *pngCanvas) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, c.page); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
