package figure

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

func newGonumPNGCanvas(width, height vg.Length) vg.CanvasWriterTo {
	return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}
}

// gridPictures returns an enlarged grid of colours, in each type of picture.
func gridPictures(nodes, zoom int, alpha uint8) []image.Image {
	bounds := image.Rect(0, 0, nodes*zoom, nodes*zoom)
	var palette color.Palette
	for i := range uint8(255) {
		palette = append(palette, color.NRGBA{i * 37, i * 101, i * 59, alpha})
	}
	paletted, straight, plain := image.NewPaletted(bounds, palette), image.NewNRGBA(bounds), image.NewRGBA(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			index := uint8((y/zoom*nodes + x/zoom) % len(palette))
			paletted.SetColorIndex(x, y, index)
			straight.Set(x, y, palette[index])
			plain.Set(x, y, palette[index])
		}
	}
	return []image.Image{paletted, straight, plain}
}

// checkLikeGonum paints a page on both canvases, and compares the files' pixels.
func checkLikeGonum(t *testing.T, name string, tolerance int, paint func(page draw.Canvas)) {
	t.Helper()
	const width, height = 80, 60.1
	var pages []*image.RGBA
	for _, canvas := range []vg.CanvasWriterTo{newPNGCanvas(width, height), newGonumPNGCanvas(width, height)} {
		paint(draw.New(canvas))
		var file bytes.Buffer
		_, err := canvas.WriteTo(&file)
		must(t, err)
		page, err := png.Decode(&file)
		must(t, err)
		pages = append(pages, page.(*image.RGBA))
	}
	if pages[0].Rect != pages[1].Rect {
		t.Fatalf("%s: the page is %v, want %v", name, pages[0].Rect, pages[1].Rect)
	}
	for i, want := range pages[1].Pix {
		if got := pages[0].Pix[i]; int(max(got, want)-min(got, want)) > tolerance {
			t.Fatalf("%s: byte %d is %d, want %d", name, i, got, want)
		}
	}
}

func TestAPNGHasGonumsPictures(t *testing.T) {
	inside := vg.Rectangle{Min: vg.Point{X: 3.3, Y: 5.2}, Max: vg.Point{X: 71.7, Y: 50.4}}
	overEdges := vg.Rectangle{Min: vg.Point{X: -9, Y: -7}, Max: vg.Point{X: 95, Y: 66}}
	for _, grid := range []struct {
		nodes, zoom int
		alpha       uint8
	}{{1, 1, 255}, {7, 1, 255}, {10, 40, 255}, {300, 1, 255}, {10, 40, 100}} {
		for _, picture := range gridPictures(grid.nodes, grid.zoom, grid.alpha) {
			for _, area := range []vg.Rectangle{inside, overEdges} {
				checkLikeGonum(t, fmt.Sprintf("%T of %v in %v", picture, grid, area), 2, func(page draw.Canvas) {
					fillRectangle(page, inside, inks[0])
					page.DrawImage(area, picture)
				})
			}
		}
	}
}

func TestAPNGHasGonumsText(t *testing.T) {
	checkLikeGonum(t, "text", 1, func(page draw.Canvas) {
		style := textStyle(textSize)
		for i, rotation := range []float64{0, math.Pi / 4, 0} {
			style.Color, style.Rotation = inks[i], rotation
			page.FillText(style, vg.Point{X: 4.3, Y: 3.7 + 17*vg.Length(i)}, "AVA Müller β 猫 end")
		}
	})
}

// BenchmarkPNG writes a page of 40 pictures with captions, on gonum's canvas and on ours.
func BenchmarkPNG(b *testing.B) {
	const width, height, across, pitch, side = 480, 400, 8, 60, 54
	for _, picture := range gridPictures(10, 40, 255)[:2] {
		timePage := func(b *testing.B, newCanvas func(width, height vg.Length) vg.CanvasWriterTo) float64 {
			b.Helper()
			for b.Loop() {
				canvas := newCanvas(width, height)
				page := draw.New(canvas)
				for i := range 40 {
					corner := vg.Point{X: vg.Length(i % across * pitch), Y: vg.Length(i/across*80 + 20)}
					page.DrawImage(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}, picture)
					page.FillText(textStyle(textSize), corner.Sub(vg.Point{Y: 15}), "step 100")
				}
				if _, err := canvas.WriteTo(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
			return b.Elapsed().Seconds() / float64(b.N)
		}
		var plain float64
		b.Run(fmt.Sprintf("%T/gonum", picture), func(b *testing.B) { plain = timePage(b, newGonumPNGCanvas) })
		b.Run(fmt.Sprintf("%T/ours", picture), func(b *testing.B) {
			b.ReportMetric(plain/timePage(b, newPNGCanvas), "times-faster")
		})
	}
}
