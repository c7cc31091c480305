package figure

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

const captionHeight = 20

func fill(on draw.Image, area image.Rectangle, c color.Color) {
	draw.Draw(on, area, image.NewUniform(c), image.Point{}, draw.Src)
}

// caption writes on the bottom line of a picture, from the left or up to the right.
func caption(on draw.Image, text string, ink color.Color, atRight bool) {
	pen := font.Drawer{Dst: on, Src: image.NewUniform(ink), Face: basicfont.Face7x13, Dot: fixed.P(6, on.Bounds().Dy()-6)}
	if atRight {
		pen.Dot.X = fixed.I(on.Bounds().Dx()-6) - pen.MeasureString(text)
	}
	pen.DrawString(text)
}

// Heatmap draws weights as a PNG, from blue through white at zero to orange, with a key.
func Heatmap(ctx context.Context, w io.Writer, memory *hopfield.Memory) error {
	const side, keyHeight = 1024, 24
	blocks, err := memory.Reduce(ctx, side)
	if err != nil {
		return err
	}
	low, high := slices.Min(blocks.Mean), slices.Max(blocks.Mean)
	shade := func(weight float64) color.Color {
		strength, full := weight/max(-low, high, 1e-12), [3]float64{213, 94, 0}
		if strength < 0 {
			strength, full = -strength, [3]float64{0, 114, 178}
		}
		mix := func(channel int) uint8 { return uint8(255 + strength*(full[channel]-255)) }
		return color.RGBA{mix(0), mix(1), mix(2), 255}
	}
	zoom := max(side*3/4/blocks.Side, 1)
	size := zoom * blocks.Side
	picture := image.NewRGBA(image.Rect(0, 0, size, size+keyHeight+captionHeight))
	fill(picture, picture.Bounds(), color.White)
	for i, weight := range blocks.Mean {
		fill(picture, image.Rect(0, 0, zoom, zoom).Add(image.Pt(i%blocks.Side, i/blocks.Side).Mul(zoom)), shade(weight))
	}
	for x := range size {
		fill(picture, image.Rect(x, size+keyHeight/2, x+1, size+keyHeight), shade(low+(high-low)*float64(x)/float64(size-1)))
	}
	caption(picture, view.Signed(low), color.Black, false)
	caption(picture, view.Signed(high), color.Black, true)
	return png.Encode(w, picture)
}

// MaxRuns bounds an animation, whose frames are all held until it is written.
const MaxRuns = 50

// An Animation is runs, one after another, as a GIF.
type Animation struct {
	Shape patterns.Shape
	gif   gif.GIF
}

// Add plays a stopped run again from its cue, and holds its end under a caption.
func (a *Animation) Add(ctx context.Context, run *hopfield.Run, ending string) error {
	const frames, frameTime, holdTime = 50, 8, 150 // hundredths of a second
	steps := run.Steps()
	count := min(steps, frames)
	for frame := range count + 1 {
		if err := run.Seek(ctx, frame*steps/max(count, 1)); err != nil {
			return err
		}
		text, delay := fmt.Sprintf("step %d", run.Steps()), max(frameTime, min(200/max(count, 1), 50))
		if frame == count {
			text = ending
		}
		if frame == 0 || frame == count {
			delay = holdTime
		}
		a.gif.Image, a.gif.Delay = append(a.gif.Image, a.draw(run, text)), append(a.gif.Delay, delay)
	}
	return nil
}

func (a *Animation) draw(run *hopfield.Run, text string) *image.Paletted {
	const side = 320
	dark, light := color.Gray{Y: 38}, color.Gray{Y: 230}
	zoom := max(side/max(a.Shape.Width, a.Shape.Height), 1)
	width := max(zoom*a.Shape.Width, side)
	frame := image.NewPaletted(image.Rect(0, 0, width, zoom*a.Shape.Height+captionHeight), color.Palette{color.Black, dark, light})
	left := (width - zoom*a.Shape.Width) / 2
	for y := range zoom * a.Shape.Height {
		for x := range zoom * a.Shape.Width {
			if frame.SetColorIndex(left+x, y, 1); run.State().On(y/zoom*a.Shape.Width + x/zoom) {
				frame.SetColorIndex(left+x, y, 2)
			}
		}
	}
	caption(frame, fmt.Sprintf("%.30s", text), light, false)
	caption(frame, "E "+view.Number(run.Energy()), light, true)
	return frame
}

// Encode writes the animation.
func (a *Animation) Encode(w io.Writer) error { return gif.EncodeAll(w, &a.gif) }
