package figure

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/hopnet/view"
)

// Lengths are in points.
const (
	pageMargin = 8
	textSize   = 10
)

var pageFormats = map[string]func(width, height vg.Length) vg.CanvasWriterTo{
	".png": newPNGCanvas,
	".svg": func(width, height vg.Length) vg.CanvasWriterTo { return svgCanvas{vgsvg.New(width, height)} },
	".pdf": newPDFCanvas,
}

// PlotFormats names the extensions that [CanPlot] accepts.
const PlotFormats = ".png, .svg or .pdf"

// CanPlot reports whether an extension, such as ".svg", names a format of [Plot].
func CanPlot(extension string) bool { return pageFormats[extension] != nil }

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var inks = []color.Color{
	color.RGBA{0, 114, 178, 255},
	color.RGBA{213, 94, 0, 255},
	color.RGBA{0, 158, 115, 255},
	color.RGBA{204, 121, 167, 255},
	color.RGBA{230, 159, 0, 255},
	color.RGBA{86, 180, 233, 255},
	color.Gray{Y: 110},
	color.Black,
}

var paleBlue = color.RGBA{204, 227, 240, 255}

// writePage writes a white page in the format of an extension. Paint gets the area inside the margins.
func writePage(w io.Writer, extension string, width, height vg.Length, paint func(page draw.Canvas)) error {
	if !CanPlot(extension) {
		return fmt.Errorf("a figure is %s, not %q", PlotFormats, extension)
	}
	canvas := pageFormats[extension](width, height)
	page := draw.NewCanvas(printableCanvas{canvas}, width, height)
	if _, startsWhite := canvas.(*pngCanvas); !startsWhite {
		fillRectangle(page, page.Rectangle, color.White)
	}
	paint(draw.Crop(page, pageMargin, -pageMargin, pageMargin, -pageMargin))
	_, err := canvas.WriteTo(w)
	return err
}

func fillRectangle(c draw.Canvas, area vg.Rectangle, ink color.Color) {
	c.SetColor(ink)
	c.Fill(area.Path())
}

// A printableCanvas drops the characters that would make an SVG ill-formed, or drive a terminal that shows it.
type printableCanvas struct{ vg.Canvas }

func (c printableCanvas) FillString(face font.Face, at vg.Point, s string) {
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, s))
}

// An svgCanvas mends gonum's SVG. It names other fonts with the same widths, for
// viewers that lack ours, and labels pictures as the PNGs that they are.
type svgCanvas struct{ *vgsvg.Canvas }

// No text of the user's can match these, as its quotes are escaped.
var svgRepairs = strings.NewReplacer(
	`style="font-family:Liberation Sans`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif`,
	`xlink:href="data:image/jpg;`, `xlink:href="data:image/png;`,
)

func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if _, err := c.Canvas.WriteTo(&file); err != nil {
		return 0, err
	}
	return strings.NewReader(svgRepairs.Replace(file.String())).WriteTo(w)
}

// textStyle is black sans-serif text, anchored at its lower left.
func textStyle(size vg.Length) text.Style {
	return text.Style{
		Color:   color.Black,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: plot.DefaultTextHandler,
	}
}

// boldStyle is [textStyle] in bold.
func boldStyle(size vg.Length) text.Style {
	style := textStyle(size)
	style.Font.Weight = xfont.WeightBold
	return style
}

// shorten cuts text to a width, with an ellipsis.
func shorten(style text.Style, s string, width vg.Length) string {
	const mostRunes = 400 // No page holds more on a line.
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) <= mostRunes && style.Width(string(runes)) <= width {
		return string(runes)
	}
	runes = runes[:min(len(runes), mostRunes)]
	for len(runes) > 0 && style.Width(string(runes)+"…") > width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// wrap breaks text at spaces into at most so many lines of a width.
func wrap(style text.Style, s string, width vg.Length, mostLines int) []string {
	var lines []string
	for word := range strings.FieldsSeq(s) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == mostLines || style.Width(lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = shorten(style, line, width)
	}
	return lines
}

// drawTitle writes a centred title, in up to three lines, and returns the area below it.
func drawTitle(area draw.Canvas, title string) draw.Canvas {
	const lineHeight, gap = 1.3 * textSize, 6
	style := textStyle(textSize)
	style.XAlign, style.YAlign = text.XCenter, text.YTop
	lines := wrap(style, title, area.Size().X, 3)
	first, second, hasClauses := strings.Cut(title, "; ")
	if hasClauses && len(lines) > 1 && style.Width(second) <= area.Size().X {
		lines = append(wrap(style, first, area.Size().X, 2), second)
	}
	for _, line := range lines {
		area.FillText(style, vg.Point{X: area.Center().X, Y: area.Max.Y}, line)
		area.Max.Y -= lineHeight
	}
	area.Max.Y -= gap
	return area
}

// newPlot returns a pair of axes in the figures' font, with round ticks.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.TextStyle.Font, p.Title.Padding = textStyle(textSize).Font, 6
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.Padding = textStyle(textSize).Font, 4
		axis.Tick.Label.Font, axis.Tick.Marker = textStyle(textSize-1).Font, roundTicks
		axis.Tick.Length = 4
	}
	return p
}

var roundTicks = plot.TickerFunc(func(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	for _, tick := range view.Ticks(low, high, 8) {
		ticks = append(ticks, plot.Tick{Value: min(max(tick.At, low), high), Label: tick.Label})
	}
	return ticks
})

func addGrid(p *plot.Plot) {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	p.Add(grid)
}

// newLegend returns a legend that starts at the top left of its area.
func newLegend() plot.Legend {
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.Padding = true, true, 3
	legend.TextStyle.Font = textStyle(textSize - 1).Font
	return legend
}
