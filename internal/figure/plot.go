// Package figure makes pictures for reports: plots, heatmaps and animations.
package figure

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hopnet/view"
)

const plotWidth, plotHeight = 17 * vg.Centimeter, 10.5 * vg.Centimeter

var glyphs = []draw.GlyphDrawer{
	draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{},
}

// Plot draws a [view.Chart] with its intervals and legend, or a [view.HeatChart] with its scale.
// The numbers of a series must be finite.
func Plot(w io.Writer, extension, title string, chart view.Drawer) error {
	switch chart := chart.(type) {
	case view.Chart:
		return writePage(w, extension, plotWidth, plotHeight, func(page draw.Canvas) {
			drawChart(drawTitle(page, title), chart)
		})
	case view.HeatChart:
		return plotHeat(w, extension, title, chart)
	}
	return fmt.Errorf("a %T cannot be plotted", chart)
}

// drawChart fills an area with a chart and its legend.
func drawChart(area draw.Canvas, chart view.Chart) {
	p := newPlot(chart.XLabel, chart.YLabel)
	p.X.Min, p.X.Max = chart.XLow, chart.XHigh
	p.Y.Min, p.Y.Max = chart.YRange()
	if chart.XTicks != nil {
		setXTicks(p, chart.XTicks, area.Size().X*0.7, chart.Unjoined)
	}
	addGrid(p)
	legend := newLegend()
	var legendWidth vg.Length
	for k, series := range chart.Series {
		if len(series.Points) == 0 {
			continue
		}
		thumbnails := addSeries(p, chart, k)
		for _, line := range wrap(legend.TextStyle, series.Label, area.Size().X/5, 2) {
			legend.Add(line, thumbnails...)
			legendWidth = max(legendWidth, legend.TextStyle.Width(line)+legend.ThumbnailWidth+2*pageMargin)
			thumbnails = nil
		}
	}
	p.Draw(draw.Crop(area, 0, -legendWidth, 0, 0))
	legend.Draw(draw.Crop(area, area.Size().X-legendWidth+pageMargin, 0, 0, 0))
}

// setXTicks labels an axis of a width. If the labels do not fit side by side, numbers are thinned and names slanted.
func setXTicks(p *plot.Plot, ticks []view.Tick, width vg.Length, areNames bool) {
	const longestLabel, gap = 70, textSize / 2
	style := &p.X.Tick.Label
	each := vg.Length(0)
	for _, tick := range ticks {
		each = max(each, min(style.Width(tick.Label), longestLabel)+gap)
	}
	if areNames && each*vg.Length(len(ticks)) > width {
		style.Rotation, style.XAlign, style.YAlign = math.Pi/4, draw.XRight, draw.YTop
		each = 1.2 * textSize
	}
	stride := int(math.Ceil(float64(each/width) * float64(len(ticks))))
	p.X.Tick.Marker = everyNthTick(*style, ticks, stride, longestLabel)
}

// everyNthTick keeps at most one tick in every stride, and cuts its label to a width.
func everyNthTick(style text.Style, ticks []view.Tick, stride int, width vg.Length) plot.ConstantTicks {
	var kept plot.ConstantTicks
	first, stride := view.RoundestOf(ticks, max(stride, 1))
	for i := first; i < len(ticks); i += stride {
		kept = append(kept, plot.Tick{Value: ticks[i].At, Label: shorten(style, ticks[i].Label, width)})
	}
	return kept
}

var theoryDashes = []vg.Length{4, 3}

// addSeries plots series k of a chart, and returns what stands for it in the legend.
func addSeries(p *plot.Plot, chart view.Chart, k int) []plot.Thumbnailer {
	series, ink := chart.Series[k], inks[k%len(inks)]
	points, intervals := make(plotter.XYs, len(series.Points)), make(plotter.YErrors, len(series.Points))
	for i, point := range series.Points {
		points[i] = plotter.XY{X: point.X, Y: point.Y}
		if point.HasInterval() {
			intervals[i].Low, intervals[i].High = point.Y-point.Low, point.High-point.Y
		}
	}
	if series.IsTheory {
		line, inLegend := newLine(points, color.Black, 1, theoryDashes), newLine(points, color.Black, 1, theoryDashes)
		if series.Predicts > 0 {
			line.Color = inks[(series.Predicts-1)%len(inks)]
		}
		p.Add(line)
		return []plot.Thumbnailer{inLegend}
	}
	line, dots := newLine(points, ink, 1.3, nil), newDots(points, ink, 2.5, glyphs[k%len(glyphs)])
	if slices.ContainsFunc(series.Points, view.Point.HasInterval) {
		style := draw.LineStyle{Color: ink, Width: 0.6}
		p.Add(&plotter.YErrorBars{XYs: points, YErrors: intervals, LineStyle: style, CapWidth: 3})
	}
	if chart.Unjoined {
		p.Add(dots)
		return []plot.Thumbnailer{dots}
	}
	p.Add(line, dots)
	return []plot.Thumbnailer{line, dots}
}

func newLine(points plotter.XYs, ink color.Color, width vg.Length, dashes []vg.Length) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink, Width: width, Dashes: dashes}}
}

func newDots(points plotter.XYs, ink color.Color, radius vg.Length, shape draw.GlyphDrawer) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: ink, Radius: radius, Shape: shape}}
}
