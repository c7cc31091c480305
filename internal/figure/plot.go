// Package figure makes pictures for reports: plots, heatmaps and animations.
package figure

import (
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/view"
)

const plotWidth, plotHeight = 17 * vg.Centimeter, 10.5 * vg.Centimeter

var glyphs = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{},
}

// Plot draws a chart, with its intervals and a legend beside it.
func Plot(w io.Writer, extension, title string, chart view.Chart) error {
	return writePage(w, extension, plotWidth, plotHeight, func(page draw.Canvas) error {
		return drawChart(drawTitle(page, title), chart)
	})
}

// drawChart fills an area with a chart and its legend.
func drawChart(area draw.Canvas, chart view.Chart) error {
	p := newPlot(chart.XLabel, chart.YLabel)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = chart.XLow, chart.XHigh, chart.YLow, chart.YHigh
	addGrid(p)
	legend := newLegend()
	for k, series := range chart.Series {
		if err := addSeries(p, &legend, series, k); err != nil {
			return err
		}
	}
	const legendWidth = 92
	p.Draw(draw.Crop(area, 0, -legendWidth, 0, 0))
	legend.Draw(draw.Crop(area, area.Size().X-legendWidth+8, 0, 0, 0))
	return nil
}

// intervals adapts points to gonum's interfaces.
type intervals []view.Point

func (p intervals) Len() int                { return len(p) }
func (p intervals) XY(i int) (x, y float64) { return p[i].X, p[i].Y }

func (p intervals) YError(i int) (below, above float64) {
	if math.IsNaN(p[i].Low) {
		return 0, 0
	}
	return p[i].Y - p[i].Low, p[i].High - p[i].Y
}

func addSeries(p *plot.Plot, legend *plot.Legend, series view.Series, k int) error {
	if len(series.Points) == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(intervals(series.Points))
	if err != nil {
		return err
	}
	if series.IsTheory {
		line.Dashes = []vg.Length{4, 3}
		p.Add(line)
		legend.Add(series.Label, line)
		return nil
	}
	bars, err := plotter.NewYErrorBars(intervals(series.Points))
	if err != nil {
		return err
	}
	ink := inks[k%len(inks)]
	line.Color, dots.Color, bars.Color = ink, ink, ink
	line.Width, dots.Shape, bars.Width = 1.3, glyphs[k%len(glyphs)], 0.8
	p.Add(line, bars, dots)
	legend.Add(series.Label, line, dots)
	return nil
}
