package figure

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// MaxRuns is the most runs to add to an [Animation] or a [RunSheet], whose pictures are all held until it is written.
const MaxRuns = 50

// An Animation is runs, one after another, as a GIF.
type Animation struct {
	Set patterns.Set
	gif gif.GIF
}

// AddRun plays a stopped run again from its cue, and holds its end under a caption. It leaves the run at its end.
func (a *Animation) AddRun(ctx context.Context, run engine.Run, ending string) error {
	nearest, _ := run.Nearest()
	const mostFrames = 50
	const quickest, slowest, whole, hold = 8, 50, 200, 150 // hundredths of a second
	steps := run.Steps()
	last := steps
	if steps > 2*mostFrames { // A sequence's hundred steps are a frame each.
		last = mostFrames
	}
	for frame := range last + 1 {
		if err := run.Seek(ctx, frame*steps/max(last, 1)); err != nil {
			return err
		}
		text, delay := fmt.Sprintf("step %d", run.Steps()), max(quickest, min(whole/max(last, 1), slowest))
		if frame == last {
			text = ending
		}
		if frame == 0 || frame == last {
			delay = hold
		}
		still := report.StillLike(a.Set, nearest, run.Sample())
		a.gif.Image = append(a.gif.Image, drawFrame(still, text, run.Energy()))
		a.gif.Delay = append(a.gif.Delay, delay)
	}
	return nil
}

// drawFrame gives all the stills of one shape the same room. One of other proportions is made to fit that.
func drawFrame(still report.Still, text string, energy float64) *image.Paletted {
	const side = 320
	size := image.Pt(still.Shape.Width, still.Shape.Height).Mul(zoomFor(still.Shape, side))
	width, height := max(size.X, side), size.Y
	if shown := still.ShownAs; shown != still.Shape {
		size.X = max(min(width, height*shown.Width/shown.Height), 1)
		size.Y = max(min(height, width*shown.Height/shown.Width), 1)
	}
	frame := image.NewPaletted(image.Rect(0, 0, width, height+captionHeight), nodePalette)
	indexOf := greyIndex
	if still.Colours != nil {
		frame.Palette = colourPalette
		indexOf = func(grey uint8) uint8 { return cubeIndex([...]uint8{grey, grey, grey}, 1, 0) }
	}
	paintNodes(frame, (width-size.X)/2, size, still)
	caption := image.NewGray(image.Rect(0, 0, width, captionHeight))
	drawCaption(caption, text, "E "+view.Number(energy), color.Gray{Y: onGrey})
	for i, grey := range caption.Pix {
		frame.Pix[width*height+i] = indexOf(grey)
	}
	return frame
}

// Encode writes the animation, which needs at least one run.
func (a *Animation) Encode(w io.Writer) error {
	first := a.gif.Image[0] // The frames share its size and its palette.
	a.gif.Config = image.Config{ColorModel: first.Palette, Width: first.Rect.Dx(), Height: first.Rect.Dy()}
	return gif.EncodeAll(w, &a.gif)
}
