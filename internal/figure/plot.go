// Package figure makes pictures for reports: plots, heatmaps and animations.
package figure

import (
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/hopnet/view"
)

const plotWidth, plotHeight = 17 * vg.Centimeter, 10.5 * vg.Centimeter

var plotFormats = map[string]func() vg.CanvasWriterTo{
	".png": func() vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(plotWidth, plotHeight), vgimg.UseDPI(200))}
	},
	".svg": func() vg.CanvasWriterTo { return vgsvg.New(plotWidth, plotHeight) },
	".pdf": func() vg.CanvasWriterTo { return vgpdf.New(plotWidth, plotHeight) },
}

// CanPlot reports whether an extension, such as ".svg", names a format of [Plot].
func CanPlot(extension string) bool { return plotFormats[extension] != nil }

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	inks = []color.Color{
		color.RGBA{0, 114, 178, 255}, color.RGBA{213, 94, 0, 255}, color.RGBA{0, 158, 115, 255}, color.RGBA{204, 121, 167, 255},
		color.RGBA{230, 159, 0, 255}, color.RGBA{86, 180, 233, 255}, color.Gray{Y: 110},
	}
	glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}, draw.SquareGlyph{}}
)

// Plot draws a chart, with its intervals and a legend beside it.
func Plot(w io.Writer, extension, title string, chart view.Chart) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, chart.XLabel, chart.YLabel
	p.Title.Padding, p.X.Label.Padding, p.Y.Label.Padding = 8, 4, 4
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = chart.XLow, chart.XHigh, chart.YLow, chart.YHigh
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks, roundTicks
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.Padding, legend.YOffs = true, true, 3, -24
	for _, f := range []*font.Font{
		&p.Title.TextStyle.Font, &p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font, &legend.TextStyle.Font,
	} {
		f.Variant, f.Size = "Sans", 10
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	p.Add(grid)
	for k, series := range chart.Series {
		if err := addSeries(p, &legend, series, k); err != nil {
			return err
		}
	}
	const margin, legendWidth = 8, 92
	canvas := plotFormats[extension]()
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	p.Draw(draw.Crop(page, margin, -legendWidth-margin, margin, -margin))
	legend.Draw(draw.Crop(page, plotWidth-legendWidth, 0, margin, -margin))
	_, err := canvas.WriteTo(w)
	return err
}

var roundTicks = plot.TickerFunc(func(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	for value, label := range view.Ticks(low, high, 8) {
		ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: label})
	}
	return ticks
})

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
