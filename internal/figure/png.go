package figure

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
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

// WriteTo writes the page as RGB, with each row as its difference from the one above.
// Package png would try five filters on every row, and search longer for repeats.
func (c *pngCanvas) WriteTo(w io.Writer) (int64, error) {
	const bitDepth, rgb, upFilter = 8, 2, 2
	const level = 4 // Lower levels make much larger files, and higher ones hardly smaller.
	width, height := c.page.Rect.Dx(), c.page.Rect.Dy()
	var packed bytes.Buffer
	packer, err := zlib.NewWriterLevel(&packed, level)
	if err != nil {
		return 0, err
	}
	above, line := make([]uint8, 4*width), make([]uint8, 1+3*width)
	line[0] = upFilter
	for y := range height {
		row := c.page.Pix[y*c.page.Stride:][:4*width]
		for x := range width {
			pixel, over, out := row[4*x:][:3], above[4*x:][:3], line[1+3*x:][:3]
			out[0], out[1], out[2] = pixel[0]-over[0], pixel[1]-over[1], pixel[2]-over[2]
		}
		if _, err := packer.Write(line); err != nil {
			return 0, err
		}
		above = row
	}
	if err := packer.Close(); err != nil {
		return 0, err
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(width))
	header = binary.BigEndian.AppendUint32(header, uint32(height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, bitDepth, rgb, 0, 0, 0))
	file = appendChunk(file, "IDAT", packed.Bytes())
	return bytes.NewReader(appendChunk(file, "IEND", nil)).WriteTo(w)
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
