// Package figure makes pictures for reports: plots, heatmaps and animations.
package figure

import (
	"fmt"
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
func Plot(w io.Writer, extension, title string, chart view.Drawer) error {
	switch chart := chart.(type) {
	case view.Chart:
		return writePage(w, extension, plotWidth, plotHeight, func(page draw.Canvas) error {
			return drawChart(drawTitle(page, title), chart)
		})
	case view.HeatChart:
		return plotHeat(w, extension, title, chart)
	}
	return fmt.Errorf("a %T cannot be plotted", chart)
}

// drawChart fills an area with a chart and its legend.
func drawChart(area draw.Canvas, chart view.Chart) error {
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
		thumbnails, err := addSeries(p, chart, k)
		if err != nil {
			return err
		}
		if series.Label == "" || thumbnails == nil {
			continue
		}
		for _, line := range wrap(legend.TextStyle, series.Label, area.Size().X/5, 2) {
			legend.Add(line, thumbnails...)
			legendWidth = max(legendWidth, legend.TextStyle.Width(line)+legend.ThumbnailWidth+2*pageMargin)
			thumbnails = nil
		}
	}
	p.Draw(draw.Crop(area, 0, -legendWidth, 0, 0))
	legend.Draw(draw.Crop(area, area.Size().X-legendWidth+pageMargin, 0, 0, 0))
	return nil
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

// everyNthTick keeps one tick in every stride, and cuts its label to a width.
func everyNthTick(style text.Style, ticks []view.Tick, stride int, width vg.Length) plot.ConstantTicks {
	var kept plot.ConstantTicks
	for i := 0; i < len(ticks); i += max(stride, 1) {
		kept = append(kept, plot.Tick{Value: ticks[i].At, Label: shorten(style, ticks[i].Label, width)})
	}
	return kept
}

// intervals adapts points to gonum's interfaces.
type intervals []view.Point

func (p intervals) Len() int                { return len(p) }
func (p intervals) XY(i int) (x, y float64) { return p[i].X, p[i].Y }

func (p intervals) YError(i int) (below, above float64) {
	if !p[i].HasInterval() {
		return 0, 0
	}
	return p[i].Y - p[i].Low, p[i].High - p[i].Y
}

var theoryDashes = []vg.Length{4, 3}

// addSeries plots series k of a chart, and returns what stands for it in the legend.
func addSeries(p *plot.Plot, chart view.Chart, k int) ([]plot.Thumbnailer, error) {
	series := chart.Series[k]
	if len(series.Points) == 0 {
		return nil, nil
	}
	line, dots, err := plotter.NewLinePoints(intervals(series.Points))
	if err != nil {
		return nil, err
	}
	if series.IsTheory {
		line.Dashes = theoryDashes
		inLegend := *line
		if series.Predicts > 0 {
			line.Color = inks[(series.Predicts-1)%len(inks)]
		}
		p.Add(line)
		return []plot.Thumbnailer{&inLegend}, nil
	}
	ink := inks[k%len(inks)]
	line.Color, line.Width = ink, 1.3
	dots.Color, dots.Shape = ink, glyphs[k%len(glyphs)]
	if slices.ContainsFunc(series.Points, view.Point.HasInterval) {
		bars, err := plotter.NewYErrorBars(intervals(series.Points))
		if err != nil {
			return nil, err
		}
		bars.Color, bars.Width, bars.CapWidth = ink, 0.6, 3
		p.Add(bars)
	}
	if chart.Unjoined {
		p.Add(dots)
		return []plot.Thumbnailer{dots}, nil
	}
	p.Add(line, dots)
	return []plot.Thumbnailer{line, dots}, nil
}
