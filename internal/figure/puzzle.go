package figure

import (
	"context"
	"image/color"
	"io"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// Puzzle takes a new run on a workspace's puzzle to its end, and draws that beside the energy and the temperature.
func Puzzle(
	ctx context.Context, w io.Writer, extension string, n *network.Network, ws workspace.Workspace, run engine.Run,
) error {
	trace, err := experiment.Record(ctx, run)
	if err != nil {
		return err
	}
	if later := trace[trace.Before(run.StepsPerSweep()):]; run.Sweeps() > 2 { // The first fall would flatten the rest.
		trace = later
	}
	var energies, temperatures []float64
	for _, snapshot := range trace {
		energies = append(energies, snapshot.Energy)
		temperatures = append(temperatures, ws.Settings.TemperatureAfter(snapshot.Step/run.StepsPerSweep()))
	}
	energy, temperature := newStepChart("energy"), newStepChart("temperature")
	energy.add("", trace, energies)
	temperature.curves, temperature.Y.Min = 1, 0 // in the second ink
	temperature.add("", trace, temperatures)
	state, ending := report.PuzzleState(run), n.Judge(ws, run)
	heading := report.Summary(n, ending) + " in " + report.Count(ending.Sweeps, "sweep")
	return writePage(w, extension, plotWidth, plotHeight, func(page draw.Canvas) {
		page = drawHeading(drawTitle(page, report.PuzzleTitle(ws)), heading)
		side := min(page.Size().Y, page.Size().X/2)
		square := draw.Crop(page, 0, side-page.Size().X, page.Size().Y-side, 0)
		switch shown := report.PuzzleView(n.Puzzle, state, nil).(type) {
		case view.Board:
			drawBoard(square, shown)
		case view.Sudoku:
			drawSudoku(square, shown)
		case view.TourMap:
			drawTourMap(square, shown)
		}
		charts := draw.Crop(page, side+12, 0, 0, 0)
		energy.Draw(draw.Crop(charts, 0, 0, charts.Size().Y*0.42, 0))
		temperature.Draw(draw.Crop(charts, 0, 0, 0, -charts.Size().Y*0.6))
	})
}

// squareAt returns one of the squares of a grid, which are numbered row by row from the top.
func squareAt(c draw.Canvas, number, perRow int) draw.Canvas {
	side := c.Size().X / vg.Length(perRow)
	corner := vg.Point{X: c.Min.X + side*vg.Length(number%perRow), Y: c.Max.Y - side*vg.Length(number/perRow+1)}
	c.Rectangle = vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}
	return c
}

func drawOutline(c draw.Canvas, width vg.Length) {
	c.SetLineStyle(draw.LineStyle{Color: color.Black, Width: width})
	c.Stroke(c.Path())
}

// drawPiece draws a dot or, for one that clashes, a cross.
func drawPiece(c draw.Canvas, at vg.Point, radius vg.Length, clashes bool) {
	if !clashes {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.Black, Radius: radius, Shape: draw.CircleGlyph{}}, at)
		return
	}
	line := draw.LineStyle{Color: inks[1], Width: radius / 2}
	c.StrokeLine2(line, at.X-radius, at.Y-radius, at.X+radius, at.Y+radius)
	c.StrokeLine2(line, at.X-radius, at.Y+radius, at.X+radius, at.Y-radius)
}

func drawBoard(c draw.Canvas, board view.Board) {
	for node := range board.Width * board.Height {
		square := squareAt(c, node, board.Width)
		if (node/board.Width+node%board.Width)%2 == 1 {
			fillRectangle(square, square.Rectangle, paleBlue)
		}
		if board.On(node) {
			drawPiece(square, square.Center(), 0.35*square.Size().X, board.Wrong(node))
		}
	}
	drawOutline(c, 0.8)
}

func drawSudoku(c draw.Canvas, sudoku view.Sudoku) {
	for number, cell := range sudoku.Cells {
		square, style := squareAt(c, number, 9), textStyle(1.4*textSize)
		style.Color = inks[0]
		if cell.IsGiven {
			style = boldStyle(1.4 * textSize)
			fillRectangle(square, square.Rectangle, color.Gray{Y: 235})
		} else if cell.Clashes {
			style.Color, style.Font.Size, cell.Digits = inks[1], textSize, cell.Digits+"×"
		}
		style.XAlign, style.YAlign = text.XCenter, text.YCenter
		square.FillText(style, square.Center(), cell.Digits)
		drawOutline(square, 0.3)
	}
	for box := range 9 {
		drawOutline(squareAt(c, box, 3), 1.2)
	}
}

func drawTourMap(c draw.Canvas, tour view.TourMap) {
	const margin, longestName = 14, 44
	low, high := tour.Bounds(1)
	inside := draw.Crop(c, margin, -margin, margin, -margin)
	place := func(city int) vg.Point {
		at := tour.Cities[city].At
		return vg.Point{X: inside.X((at.X - low.X) / (high.X - low.X)), Y: inside.Y((at.Y - low.Y) / (high.Y - low.Y))}
	}
	for _, leg := range tour.Legs {
		c.StrokeLines(draw.LineStyle{Color: inks[0], Width: 1.2}, []vg.Point{place(leg[0]), place(leg[1])})
	}
	style := textStyle(frameCaptionSize)
	style.XAlign = text.XCenter
	for k, city := range tour.Cities {
		drawPiece(c, place(k), 2.2, city.Clashes || !city.IsVisited)
		c.FillText(style, place(k).Add(vg.Point{Y: 3}), shorten(style, city.Name, longestName))
	}
}
