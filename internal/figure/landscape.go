package figure

import (
	"context"
	"image/color"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// Lengths are in points.
const (
	landscapeHeight = 8.5 * vg.Centimeter
	valleyPicture   = 44
	marbleRadius    = 4
)

// A LandscapeSheet is a figure with the energy landscape of each of some runs, one under another.
type LandscapeSheet struct {
	// LeastMargin, if not nil, rejects the answers under it.
	LeastMargin *float64

	title    string
	captions []RunCaption
	reliefs  []*report.Relief
}

// Add runs a workspace's cue to its end, and measures the landscape around it. The rival is as in a survey.
func (s *LandscapeSheet) Add(ctx context.Context, n *network.Network, ws workspace.Workspace, rival int) error {
	_, ending, err := n.Recall(ctx, ws, false)
	if err != nil {
		return err
	}
	landscape, err := report.Survey(n, ws, ending.Prepared, rival).Run(ctx)
	if err != nil {
		return err
	}
	s.title = report.RunTitle(n, ws)
	s.captions = append(s.captions, CaptionOf(n, ending.Rejecting(s.LeastMargin)))
	s.reliefs = append(s.reliefs, report.NewRelief(n, landscape))
	return nil
}

// Write draws the sheet in the format of an extension, such as ".svg".
func (s *LandscapeSheet) Write(w io.Writer, extension string) error {
	const titleHeight = 30
	height := 2*pageMargin + titleHeight + vg.Length(len(s.reliefs))*landscapeHeight
	return writePage(w, extension, plotWidth, height, func(page draw.Canvas) {
		page = drawTitle(page, s.title)
		for i, relief := range s.reliefs {
			area := draw.Crop(page, 0, 0, page.Size().Y-landscapeHeight, 0)
			drawLandscape(drawHeading(area, s.captions[i].heading(area.Size().X)), relief)
			page.Max.Y -= landscapeHeight
		}
	})
}

// drawLandscape draws the ground, with the run on it and a picture under each valley.
func drawLandscape(area draw.Canvas, relief *report.Relief) {
	l := relief.AtEnd()
	var ground, trail plotter.XYs
	for _, point := range l.Ground {
		ground = append(ground, plotter.XY{X: point.X, Y: point.Y})
		if l.Cue.X <= point.X && point.X < l.Marble.X {
			trail = append(trail, ground[len(ground)-1])
		}
	}
	trail = append(trail, plotter.XY{X: l.Marble.X, Y: l.Marble.Y})
	hills := newLine(ground, inks[0], 1.2, nil)
	hills.FillColor = paleBlue
	p := newPlot("", "energy")
	p.HideX()
	p.Add(hills, newLine(trail, inks[1], 2, []vg.Length{2, 2}))
	margin := (p.Y.Max - p.Y.Min) / 15
	p.Y.Min, p.Y.Max = p.Y.Min-margin, p.Y.Max+2*margin
	chart := draw.Crop(area, 0, 0, valleyPicture+4*textSize, 0)
	p.Draw(chart)

	inside := p.DataCanvas(chart)
	drawMarble(inside, p, l.Cue, draw.RingGlyph{}, "cue")
	drawMarble(inside, p, *l.Marble, draw.CircleGlyph{}, "")
	style := textStyle(textSize - 1)
	style.XAlign, style.YAlign = text.XCenter, text.YTop
	for i, name := range l.ValleyNames(12) {
		at := vg.Point{X: inside.X(p.X.Norm(l.Valleys[i].At.X)), Y: chart.Min.Y}
		area.FillText(style, at, name)
		corner := vg.Point{X: at.X - valleyPicture/2, Y: at.Y - 1.2*textSize - valleyPicture}
		box := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: valleyPicture, Y: valleyPicture})}
		drawStill(area, box, relief.Stills[i])
	}
	note := "The run rolls from the cue to the marble, on " + l.Scope + ". Widths are not to scale."
	if l.HasUnstable {
		note += " " + view.UnstableMark + " is unstable."
	}
	style.Color, style.Font.Size = color.Gray{Y: 100}, frameCaptionSize
	area.FillText(style, vg.Point{X: area.Center().X, Y: area.Min.Y + 2*textSize}, note)
}

// drawMarble rests a marble on a point of the ground, with a label above its right.
func drawMarble(inside draw.Canvas, p *plot.Plot, on view.Point, shape draw.GlyphDrawer, label string) {
	x, y := p.Transforms(&inside)
	at := vg.Point{X: x(on.X), Y: y(on.Y) + marbleRadius}
	inside.DrawGlyphNoClip(draw.GlyphStyle{Color: inks[1], Radius: marbleRadius, Shape: shape}, at)
	inside.FillText(textStyle(textSize-1), at.Add(vg.Point{X: marbleRadius, Y: marbleRadius}), label)
}
