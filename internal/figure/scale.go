package figure

import (
	"bytes"
	"image"
	"image/draw"
	"math"
)

// A span is where a picture lies along one axis of a page, in pixels that need not be whole.
type span struct{ from, to float64 }

// A blend makes a page's pixel from a picture's, along one axis: those from first on, by weights that add up to 1.
type blend struct {
	pixel, first int
	weights      []float32
}

// blends has a blend for each pixel of the page whose centre is in the span. The filter is bilinear,
// and is widened when the picture shrinks, so that every pixel counts.
func (s span) blends(pictureSize, pageSize int) []blend {
	var blends []blend
	scale := float64(pictureSize) / (s.to - s.from)
	reach := max(scale, 1)
	for pixel := max(int(math.Ceil(s.from-0.5)), 0); pixel < pageSize && float64(pixel)+0.5 < s.to; pixel++ {
		centre := float64((float64(pixel)+0.5-s.from)*scale) - 0.5
		first, last := max(int(math.Ceil(centre-reach)), 0), min(int(centre+reach), pictureSize-1)
		weights, total := make([]float32, last+1-first), float32(0)
		for i := range weights {
			weights[i] = float32(reach - math.Abs(float64(first+i)-centre))
			total += weights[i]
		}
		for i := range weights {
			weights[i] /= total
		}
		blends = append(blends, blend{pixel, first, weights})
	}
	return blends
}

// A mixedColour is red, green, blue and alpha from 0 to 255, with the first three multiplied by alpha.
type mixedColour struct{ r, g, b, a float32 }

func (c mixedColour) plus(other mixedColour, weight float32) mixedColour {
	return mixedColour{
		c.r + float32(weight*other.r), c.g + float32(weight*other.g),
		c.b + float32(weight*other.b), c.a + float32(weight*other.a),
	}
}

// drawScaled draws a picture over an opaque page, stretched to two spans. It scales the rows, and then the columns.
func drawScaled(page *image.RGBA, across, down span, picture image.Image) {
	if picture.Bounds().Empty() {
		return
	}
	columns := across.blends(picture.Bounds().Dx(), page.Rect.Dx())
	rows := scaleRows(picture, columns)
	for _, line := range down.blends(len(rows), page.Rect.Dy()) {
		for x, column := range columns {
			var sum mixedColour
			for i, weight := range line.weights {
				sum = sum.plus(rows[line.first+i][x], weight)
			}
			pixel := page.Pix[page.PixOffset(column.pixel, line.pixel):][:3]
			sum = sum.plus(mixedColour{r: float32(pixel[0]), g: float32(pixel[1]), b: float32(pixel[2])}, 1-sum.a/255)
			pixel[0], pixel[1], pixel[2] = uint8(sum.r+0.5), uint8(sum.g+0.5), uint8(sum.b+0.5)
		}
	}
}

// scaleRows blends each row of a picture. In an enlarged grid most rows repeat the last, and share its result.
func scaleRows(picture image.Image, columns []blend) [][]mixedColour {
	bounds := picture.Bounds()
	rows, row := make([][]mixedColour, bounds.Dy()), image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range rows {
		if y > 0 && repeatsRow(picture, bounds.Min.Y+y) {
			rows[y] = rows[y-1]
			continue
		}
		draw.Draw(row, row.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		rows[y] = make([]mixedColour, len(columns))
		for x, column := range columns {
			var sum mixedColour
			for i, weight := range column.weights {
				p := row.Pix[4*(column.first+i):][:4]
				sum = sum.plus(mixedColour{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}, weight)
			}
			rows[y][x] = sum
		}
	}
	return rows
}

// repeatsRow reports whether row y is known to equal the one above.
func repeatsRow(picture image.Image, y int) bool {
	left, width := picture.Bounds().Min.X, picture.Bounds().Dx()
	switch p := picture.(type) {
	case *image.Paletted:
		return bytes.Equal(p.Pix[p.PixOffset(left, y):][:width], p.Pix[p.PixOffset(left, y-1):][:width])
	case *image.NRGBA:
		return bytes.Equal(p.Pix[p.PixOffset(left, y):][:4*width], p.Pix[p.PixOffset(left, y-1):][:4*width])
	}
	return false
}
