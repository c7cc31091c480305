package picture

import (
	"image"

	"github.com/disintegration/imaging"

	"example.com/hopnet/patterns/internal/sheet"
)

// resize scales a picture to each of some shapes with a box filter, across and then down. It works in whole
// numbers, since the floating point of package imaging rounds some pixels in other ways on arm64.
func resize(picture image.Image, shapes []sheet.Shape) []*image.NRGBA {
	const bandRows = 64
	bounds := picture.Bounds()
	scaled, columns := make([]*image.NRGBA, len(shapes)), make([][]box, len(shapes))
	for s, shape := range shapes {
		scaled[s] = image.NewNRGBA(image.Rect(0, 0, shape.Width, bounds.Dy()))
		columns[s] = boxes(shape.Width, bounds.Dx())
	}
	for top := 0; top < bounds.Dy(); top += bandRows {
		band := imaging.Crop(picture, image.Rect(0, top, bounds.Dx(), top+bandRows).Add(bounds.Min))
		for s, narrow := range scaled {
			for y := range band.Rect.Dy() {
				averageBoxes(narrow.Pix[(top+y)*narrow.Stride:], band.Pix[y*band.Stride:], 4, columns[s])
			}
		}
	}
	for s, narrow := range scaled {
		if shape := shapes[s]; shape.Height != bounds.Dy() {
			scaled[s] = image.NewNRGBA(image.Rect(0, 0, shape.Width, shape.Height))
			rows := boxes(shape.Height, bounds.Dy())
			for x := range shape.Width {
				averageBoxes(scaled[s].Pix[4*x:], narrow.Pix[4*x:], narrow.Stride, rows)
			}
		}
	}
	return scaled
}

// A box is the first and the last of the old pixels that make up a new one.
type box struct{ first, last int }

// boxes gives each new pixel of a line the old ones whose centres lie in it or, when enlarging, the nearest.
func boxes(newLength, oldLength int) []box {
	all, halfWidth := make([]box, newLength), max(newLength, oldLength)
	for k := range all {
		centre := (2*k + 1) * oldLength // On this scale, old pixel u has its centre at (2u+1)·newLength.
		first := (centre - halfWidth + newLength - 1) / (2 * newLength)
		last := (centre + halfWidth - newLength) / (2 * newLength)
		all[k] = box{first, min(last, oldLength-1)}
	}
	return all
}

// averageBoxes scales a line of pixels that lie step bytes apart. Colours count by their opacity.
func averageBoxes(dst, src []uint8, step int, boxes []box) {
	for k, b := range boxes {
		if b.first == b.last {
			*(*[4]uint8)(dst[k*step:]) = [4]uint8(src[b.first*step:])
			continue
		}
		var red, green, blue, alpha int
		for u := b.first; u <= b.last; u++ {
			pixel := src[u*step:][:4]
			opacity := int(pixel[3])
			red += opacity * int(pixel[0])
			green += opacity * int(pixel[1])
			blue += opacity * int(pixel[2])
			alpha += opacity
		}
		if alpha > 0 {
			pixel := dst[k*step:][:4]
			pixel[0], pixel[1], pixel[2] = roundedMean(red, alpha), roundedMean(green, alpha), roundedMean(blue, alpha)
			pixel[3] = roundedMean(alpha, b.last-b.first+1)
		}
	}
}

func roundedMean(sum, count int) uint8 { return uint8((sum + count/2) / count) }
