package figure

import (
	"context"
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/internal/evaluation"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/view"
)

// What a sheet has room for.
const (
	sheetMistakes = 10
	sheetClasses  = 30
)

// Lengths are in points.
const (
	sheetWidth      = 24 * vg.Centimeter
	chartsHeight    = 9.5 * vg.Centimeter
	rowNameWidth    = 62
	mistakeGap      = 8
	mistakeTextSize = 8
)

// Evaluation draws what declining gains under each rule and, for the best, the confusion table and the worst mistakes.
func Evaluation(ctx context.Context, w io.Writer, extension string, results []*evaluation.Scorecard) error {
	const titleHeight = 5 * textSize
	best := report.BestScorecard(results)
	stripHeight, drawStrip := mistakeStrip(ctx, best)
	return writePage(w, extension, sheetWidth, titleHeight+chartsHeight+stripHeight, func(page draw.Canvas) {
		page = drawTitle(page, report.EvaluationHeading(best.Plan, best.Network.Rule()))
		for _, line := range []string{report.EvaluationCaption(best), report.Declining(best)} {
			page = drawTitle(draw.Crop(page, 0, 0, 0, textSize/2), line)
		}
		drawStrip(draw.Crop(page, 0, 0, 0, stripHeight-page.Size().Y))

		left := draw.Crop(page, 0, 0, stripHeight, 0)
		if tradeoff := report.TradeoffChart(results...); tradeoff.Series != nil {
			right := draw.Crop(left, 0.47*left.Size().X, 0, 0, 0)
			left.Max.X = right.Min.X - 2*pageMargin
			drawChart(drawHeading(right, report.TradeoffHeading), tradeoff)
		}
		confusion, note := report.ConfusionHeat(best, sheetClasses)
		drawConfusion(drawHeading(left, "Confusion: "+note), confusion)
	})
}

// drawHeading writes a line in bold at the left, and returns the area below it.
func drawHeading(area draw.Canvas, heading string) draw.Canvas {
	style := boldStyle(textSize - 1)
	style.YAlign = text.YTop
	area.FillText(style, vg.Point{X: area.Min.X, Y: area.Max.Y}, shorten(style, heading, area.Size().X))
	return draw.Crop(area, 0, 0, 0, -1.8*textSize)
}

// drawConfusion shades each count by its share of its row, and writes it where there is room.
func drawConfusion(area draw.Canvas, table view.Heat) {
	const mostLetters, longestName, gap, largestCell = 18, 110, 4, 40
	table.RowNames = view.Abbreviate(table.RowNames, mostLetters)
	table.ColumnNames = view.Abbreviate(table.ColumnNames, mostLetters)
	names := textStyle(min(textSize-1, area.Size().Y/vg.Length(table.Height+4)))
	names.YAlign = text.YCenter
	widest := func(texts []string) (width vg.Length) {
		for _, name := range texts {
			width = max(width, min(names.Width(name), longestName))
		}
		return width + gap
	}
	left := area.Min.X + widest(table.RowNames)
	cell := vg.Point{X: min((area.Max.X-left)/vg.Length(table.Width), largestCell)}
	heads, headHeight := names, 1.5*names.Font.Size
	heads.XAlign, heads.YAlign = text.XCenter, text.YBottom
	if widest(table.ColumnNames) > cell.X {
		heads.Rotation, heads.XAlign, heads.YAlign = math.Pi/2, text.XLeft, text.YCenter
		headHeight = widest(table.ColumnNames)
	}
	top := area.Max.Y - headHeight
	cell.Y = min((top-area.Min.Y)/vg.Length(table.Height), largestCell)

	for column, name := range table.ColumnNames {
		at := vg.Point{X: left + (vg.Length(column)+0.5)*cell.X, Y: top + gap/2}
		area.FillText(heads, at, shorten(names, name, longestName))
	}
	names.XAlign = text.XRight
	counts := make([]float64, table.Width)
	for row, name := range table.RowNames {
		corner := vg.Point{X: left, Y: top - vg.Length(row+1)*cell.Y}
		area.FillText(names, vg.Point{X: left - gap, Y: corner.Y + cell.Y/2}, shorten(names, name, longestName))
		for column := range counts {
			counts[column] = table.Value(row*table.Width + column)
		}
		for _, count := range counts {
			drawCount(area, vg.Rectangle{Min: corner, Max: corner.Add(cell)}, count, slices.Max(counts))
			corner.X += cell.X
		}
	}
}

func drawCount(area draw.Canvas, cell vg.Rectangle, count, most float64) {
	var shade color.Color = color.Gray{Y: 246}
	strength := 0.0
	if count > 0 { // The root lets a few mistakes show beside a thousand right answers.
		strength = 0.1 + 0.9*math.Sqrt(count/most)
		tint := func(full float64) uint8 { return uint8(255 + strength*(full-255)) }
		shade = color.RGBA{tint(0), tint(94), tint(158), 255}
	}
	const seam = 0.5
	fillRectangle(area, vg.Rectangle{Min: cell.Min.Add(vg.Point{X: seam, Y: seam}), Max: cell.Max}, shade)

	style, number := textStyle(min(mistakeTextSize, 0.8*cell.Size().Y)), view.Number(count)
	style.XAlign, style.YAlign = text.XCenter, text.YCenter
	if strength > 0.6 {
		style.Color = color.White
	}
	if count > 0 && style.Width(number) < cell.Size().X {
		area.FillText(style, cell.Min.Add(cell.Size().Scale(0.5)), number)
	}
}

// mistakeStrip lays out a column of pictures for each of the worst mistakes, to be painted in an area of the height.
func mistakeStrip(ctx context.Context, r *evaluation.Scorecard) (height vg.Length, paint func(area draw.Canvas)) {
	const headingRoom, pitch = 3 * textSize, (sheetWidth - 2*pageMargin - rowNameWidth) / sheetMistakes
	var columns [][]report.MistakePicture
	for place := range min(len(r.Mistakes), sheetMistakes) {
		columns = append(columns, report.MistakePictures(r, r.Mistake(ctx, place)))
	}
	if columns == nil {
		return 0, func(draw.Canvas) {}
	}
	shape, roles := report.RoomFor(r.Workspace.Set), report.MistakeRoles(r)
	node := (pitch - mistakeGap) / vg.Length(max(shape.Width, shape.Height))
	size := vg.Point{X: node * vg.Length(shape.Width), Y: node * vg.Length(shape.Height)}
	rowHeight := size.Y + 2*mistakeTextSize
	names, captions := textStyle(textSize-1), textStyle(mistakeTextSize)
	names.YAlign = text.YCenter
	captions.XAlign, captions.YAlign = text.XCenter, text.YTop

	return headingRoom + vg.Length(len(roles))*rowHeight, func(area draw.Canvas) {
		area = drawHeading(draw.Crop(area, 0, 0, 0, -textSize), report.MistakesHeading(r, len(columns)))
		for row, role := range roles {
			bottom := area.Max.Y - vg.Length(row)*rowHeight - size.Y
			area.FillText(names, vg.Point{X: area.Min.X, Y: bottom + size.Y/2}, role)
			for column, pictures := range columns {
				middle := area.Min.X + rowNameWidth + (vg.Length(column)+0.5)*pitch
				corner := vg.Point{X: middle - size.X/2, Y: bottom}
				if still := pictures[row].Still; still.Len() > 0 {
					drawStill(area, vg.Rectangle{Min: corner, Max: corner.Add(size)}, still)
				}
				caption := shorten(captions, pictures[row].Caption, pitch-2)
				area.FillText(captions, vg.Point{X: middle, Y: bottom - 2}, caption)
			}
		}
	}
}
