package picture

import (
	"image"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns/internal/sheet"
)

// This file turns a picture's pixels into nodes.

// middleGrey parts dark from light where a picture's own greys do not.
const middleGrey = 127

// Samples scales a picture that has no holes to each of some shapes.
func Samples(picture image.Image, shapes ...sheet.Shape) []hopfield.Sample {
	return samplesOf(picture, shapes, false)
}

// samplesOf scales a picture to each of some shapes, and divides it into light, which is on, and dark.
// In a cue that has both, the transparent pixels are holes, whose nodes are unknown.
func samplesOf(picture image.Image, shapes []sheet.Shape, isCue bool) []hopfield.Sample {
	tones := tonesOf(picture, isCue)
	hasHoles := isCue && tones.clear && tones.light && tones.dark
	scaled := resize(picture, shapes)
	spread := scaled // The cut is made in these, which for a 16-bit picture have their greys further apart.
	if deep, isDeep := picture.(*image.Gray16); isDeep {
		hasGrey, isChanged := stretch(deep)
		tones.grey = tones.grey || hasGrey
		if isChanged {
			spread = resize(picture, shapes)
		}
	}
	samples := make([]hopfield.Sample, len(shapes))
	for s, small := range scaled {
		levels := greysOf(small, hasHoles)
		greys := levels
		if spread[s] != small {
			greys = greysOf(spread[s], hasHoles)
		}
		samples[s] = cut(small, levels, greys, hasHoles, tones.grey).WithColours(coloursOf(small, hasHoles))
	}
	return samples
}

// cut makes nodes of a scaled picture's levels. They are on where its greys are light.
func cut(small *image.NRGBA, levels, greys []uint8, hasHoles, hasGreys bool) hopfield.Sample {
	isUnknown := func(i int) bool { return hasHoles && small.Pix[4*i+3] <= middleGrey }
	var counts [256]float64
	for i, grey := range greys {
		if !isUnknown(i) {
			counts[grey]++
		}
	}
	threshold, nodes := otsu(&counts), make([]sheet.Node, len(greys))
	for i, grey := range greys {
		switch on := grey > threshold; {
		case isUnknown(i):
			nodes[i].Unknown = true
		case hasGreys:
			nodes[i] = sheet.Node{On: on, Level: levels[i]}
		default: // The greys that scaling makes of black and white are not the picture's own.
			nodes[i] = sheet.Node{On: on, Level: sheet.FullLevel(on)}
		}
	}
	return sheet.NewSample(nodes, levels)
}

// tones says which kinds of pixel a picture has. Light and dark count only opaque ones.
type tones struct{ light, dark, grey, clear bool }

// tonesOf looks through a picture. It stops at the first grey, unless it must also look for transparency.
func tonesOf(picture image.Image, seeksClear bool) tones {
	if solid, canTell := picture.(interface{ Opaque() bool }); canTell && seeksClear {
		seeksClear = !solid.Opaque()
	}
	const bandRows = 16
	var t tones
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y && (seeksClear || !t.grey); y += bandRows {
		band := imaging.Crop(picture, image.Rect(bounds.Min.X, y, bounds.Max.X, y+bandRows))
		for pixel := range slices.Chunk(band.Pix, 4) {
			grey, alpha := luminance(pixel), pixel[3]
			t.clear = t.clear || alpha == 0
			t.light = t.light || alpha == math.MaxUint8 && grey > middleGrey
			t.dark = t.dark || alpha == math.MaxUint8 && grey <= middleGrey
			t.grey = t.grey || alpha != 0 && (alpha != math.MaxUint8 || grey != 0 && grey != math.MaxUint8)
		}
	}
	return t
}

// greysOf returns a picture's greys. Unless transparency marks holes, it lays them on the ground.
func greysOf(picture *image.NRGBA, hasHoles bool) []uint8 {
	greys := make([]uint8, len(picture.Pix)/4)
	for i := range greys {
		greys[i] = luminance(picture.Pix[4*i:])
	}
	if !hasHoles {
		layOnGround(greys, picture)
	}
	return greys
}

// coloursOf is [greysOf] for the red, green and blue. It is nil if the picture is grey.
func coloursOf(picture *image.NRGBA, hasHoles bool) []uint8 {
	if !sheet.HasColour(picture.Pix, 4) {
		return nil
	}
	colours := make([]uint8, 0, len(picture.Pix)/4*hopfield.Channels)
	for pixel := range slices.Chunk(picture.Pix, 4) {
		colours = append(colours, pixel[0], pixel[1], pixel[2])
	}
	if !hasHoles {
		layOnGround(colours, picture)
	}
	return colours
}

// layOnGround blends the greys or the colours of a picture with a ground that contrasts with its ink.
func layOnGround(levels []uint8, picture *image.NRGBA) {
	if picture.Opaque() {
		return
	}
	ink, weight := 0, 0
	for pixel := range slices.Chunk(picture.Pix, 4) {
		ink += int(luminance(pixel)) * int(pixel[3])
		weight += int(pixel[3])
	}
	ground, perPixel := int(sheet.FullLevel(ink < (middleGrey+1)*weight)), 4*len(levels)/len(picture.Pix)
	for i, level := range levels {
		alpha := int(picture.Pix[i/perPixel*4+3])
		levels[i] = uint8((int(level)*alpha + ground*(math.MaxUint8-alpha)) / math.MaxUint8)
	}
}

// luminance returns the grey of a pixel's red, green and blue.
func luminance(pixel []uint8) uint8 { return hopfield.Brightness(pixel[0], pixel[1], pixel[2]) }

// otsu returns the grey that parts a histogram with most variance between the
// two sides (Otsu, 1979). A picture of one grey is parted at the middle.
func otsu(counts *[256]float64) uint8 {
	pixels, total := 0.0, 0.0
	for level, count := range counts {
		pixels += count
		total += float64(count * float64(level))
	}
	cut, most, dark, darkTotal := uint8(middleGrey), 0.0, 0.0, 0.0
	for level, count := range counts {
		dark += count
		darkTotal += float64(count * float64(level))
		light := pixels - dark
		if dark == 0 || light == 0 {
			continue
		}
		gap := darkTotal/dark - (total-darkTotal)/light
		if variance := dark * light * gap * gap; variance > most {
			cut, most = uint8(level), variance
		}
	}
	return cut
}
