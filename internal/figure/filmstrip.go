package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

const framesPerRow = 8

// Lengths are in points.
const (
	headingHeight    = 16
	frameGap         = 5
	frameCaptionSize = 8
	frameTextHeight  = 2*frameCaptionSize + 12
)

// A filmstrip lays out pictures of one shape in rows.
type filmstrip struct {
	// across is the pictures in a row, each of which has a pitch to itself.
	across int
	pitch  vg.Length
	size   vg.Point

	showsEnergy bool
}

// newFilmstrip makes the pictures larger if no run fills a row.
func newFilmstrip(shape patterns.Shape, width vg.Length, runs []filmedRun) filmstrip {
	const leastAcross = 5
	f := filmstrip{across: leastAcross}
	for _, run := range runs {
		f.across = max(f.across, min(len(run.frames), framesPerRow))
	}
	f.pitch = (width + frameGap) / vg.Length(f.across)
	side := f.pitch - frameGap
	node := min(side/vg.Length(shape.Width), 1.5*side/vg.Length(shape.Height))
	f.size = vg.Point{X: node * vg.Length(shape.Width), Y: node * vg.Length(shape.Height)}
	return f
}

func (f filmstrip) rowHeight() vg.Length { return f.size.Y + frameTextHeight }

func (f filmstrip) height(run filmedRun) vg.Length {
	return headingHeight + vg.Length((len(run.frames)+f.across-1)/f.across)*f.rowHeight()
}

// draw puts a run's heading and pictures at the top of an area.
func (f filmstrip) draw(area draw.Canvas, run filmedRun) {
	style := boldStyle(textSize - 1)
	at := vg.Point{X: area.Min.X, Y: area.Max.Y - headingHeight + 3}
	area.FillText(style, at, shorten(style, run.heading(area.Size().X), area.Size().X))
	for i, frame := range run.frames {
		corner := vg.Point{
			X: area.Min.X + vg.Length(i%f.across)*f.pitch + (f.pitch-frameGap-f.size.X)/2,
			Y: area.Max.Y - headingHeight - vg.Length(i/f.across)*f.rowHeight() - f.size.Y,
		}
		f.drawFrame(area, vg.Rectangle{Min: corner, Max: corner.Add(f.size)}, frame)
	}
}

// drawStill draws a still as large as fits in the middle of a box, and frames it.
func drawStill(area draw.Canvas, box vg.Rectangle, still report.Still) {
	shape, shown := still.Shape, vg.Point{X: vg.Length(still.ShownAs.Width), Y: vg.Length(still.ShownAs.Height)}
	spare := box.Size().Sub(shown.Scale(min(box.Size().X/shown.X, box.Size().Y/shown.Y))).Scale(0.5)
	box = vg.Rectangle{Min: box.Min.Add(spare), Max: box.Max.Sub(spare)}
	// Viewers smooth a picture as they enlarge it, so it is enlarged here.
	area.DrawImage(box, imageOf(still, zoomFor(shape, 400)))
	var outline []vg.Point
	for _, corner := range still.Outline {
		x, y := vg.Length(min(max(corner.X, 0), 1)), vg.Length(min(max(corner.Y, 0), 1))
		outline = append(outline, vg.Point{X: box.Min.X + x*box.Size().X, Y: box.Max.Y - y*box.Size().Y})
	}
	if outline != nil {
		area.StrokeLines(draw.LineStyle{Color: color.RGBA{255, 215, 0, 255}, Width: 1}, append(outline, outline[0]))
	}
	area.SetLineStyle(draw.LineStyle{Color: color.Gray{Y: 120}, Width: 0.4})
	area.Stroke(box.Path())
	const fewNodes = 25 // which lines make easy to count
	node := box.Size().X / vg.Length(shape.Width)
	for i := 0; i < shape.Nodes() && shape.Nodes() <= fewNodes && shape == still.ShownAs; i++ {
		corner := box.Min.Add(vg.Point{X: vg.Length(i % shape.Width), Y: vg.Length(i / shape.Width)}.Scale(node))
		area.Stroke(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: node, Y: node})}.Path())
	}
}

func (f filmstrip) drawFrame(area draw.Canvas, box vg.Rectangle, frame filmFrame) {
	drawStill(area, box, frame.still)
	style := textStyle(frameCaptionSize)
	style.XAlign, style.YAlign = text.XCenter, text.YTop
	at, step := vg.Point{X: (box.Min.X + box.Max.X) / 2, Y: box.Min.Y - 2}, fmt.Sprintf("step %d", frame.step)
	switch frame.step {
	case workspace.ScanStep:
		step = "scan"
	case 0:
		step = "cue"
	}
	area.FillText(style, at, step)
	if !f.showsEnergy || frame.step == workspace.ScanStep {
		return
	}
	style.Color = color.Gray{Y: 100}
	at.Y -= frameCaptionSize + 1
	area.FillText(style, at, "E "+view.Number(frame.energy))
}
