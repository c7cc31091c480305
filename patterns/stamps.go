package patterns

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"example.com/hopnet/patterns/fit"
	"example.com/hopnet/patterns/internal/picture"
	"example.com/hopnet/patterns/internal/sheet"
)

// This file draws the built-in stamps, and a scan of each. It works in whole numbers, at twice the size of the nodes.

// Stamps is the built-in set that comes with scans.
const Stamps = "stamps"

const stampWidth, stampHeight = 120, 144

var stampShape = Shape{stampWidth / 2, stampHeight / 2}

var (
	paper, ink    = rgb(0xf4eedc), rgb(0x23232d)
	sky, sea, sun = rgb(0x9fd3ee), rgb(0x1f5f9f), rgb(0xf6c23a)
	leaf, scarlet = rgb(0x2f8a44), rgb(0xd8342c)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// A layer is one colour over a part of a stamp.
type layer struct {
	colour color.NRGBA
	covers func(x, y int) bool
}

func everywhere(int, int) bool { return true }

func oval(centreX, centreY, radiusX, radiusY int) func(x, y int) bool {
	return func(x, y int) bool {
		across, down := (x-centreX)*radiusY, (y-centreY)*radiusX
		return across*across+down*down <= radiusX*radiusX*radiusY*radiusY
	}
}

// trapezium has a level top and bottom, each of which runs from a left to a right.
func trapezium(top, topLeft, topRight, bottom, bottomLeft, bottomRight int) func(x, y int) bool {
	return func(x, y int) bool {
		above, below := y-top, bottom-y
		scaled := x * (bottom - top)
		return above >= 0 && below > 0 &&
			scaled >= topLeft*below+bottomLeft*above && scaled < topRight*below+bottomRight*above
	}
}

func box(left, top, right, bottom int) func(x, y int) bool {
	return trapezium(top, left, right, bottom, left, right)
}

// zigzag rises and falls by a height, a unit every two.
func zigzag(x, height int) int {
	phase := x / 2 % (2 * height)
	return min(phase, 2*height-phase)
}

func wavesBelow(top int) func(x, y int) bool {
	return func(x, y int) bool { return y >= top+zigzag(x, 5) }
}

// lighthouse is the design of a series. Its inks are equally bright, so that only colour tells them apart.
func lighthouse(hex uint32) []layer {
	ground := rgb(hex)
	return []layer{
		{ground, everywhere},
		{paper, trapezium(26, 104, 104, 38, 72, 104)}, {paper, trapezium(38, 72, 104, 50, 104, 104)},
		{paper, trapezium(26, 16, 16, 38, 16, 48)}, {paper, trapezium(38, 16, 48, 50, 16, 16)},
		{paper, trapezium(18, 60, 60, 30, 48, 72)}, {paper, box(54, 32, 66, 44)},
		{paper, trapezium(48, 50, 70, 112, 42, 78)}, {ground, box(30, 62, 90, 70)}, {ground, box(30, 86, 90, 94)},
		{paper, wavesBelow(110)}, {ground, wavesBelow(118)},
	}
}

// A stamp is a design, the last layer on top, and what went wrong when it was scanned.
type stamp struct {
	name   string
	design []layer
	// margins are in units, and slope and gain in hundredths. offset is in levels.
	margins             image.Rectangle
	slope, gain, offset int
	isUpsideDown        bool
	ground              color.NRGBA
	postmark            image.Point
}

var stamps = []stamp{
	{"red", lighthouse(0xc83c3c), image.Rect(14, 10, 20, 18), 11, 72, 14, false, rgb(0x38302c), image.Pt(36, 92)},
	{"green", lighthouse(0x1e9143), image.Rect(10, 12, 16, 20), -9, 62, 84, false, rgb(0xc9a66b), image.Pt(84, 50)},
	{"blue", lighthouse(0x3968d2), image.Rect(9, 9, 18, 12), 6, 80, 0, true, rgb(0xffffff), image.Pt(40, 44)},
	{"violet", lighthouse(0x9640ae), image.Rect(12, 14, 12, 22), -12, 66, 40, false, rgb(0x38302c), image.Pt(78, 100)},
	{"boat", []layer{
		{sky, everywhere}, {sun, oval(92, 32, 11, 11)}, {sea, wavesBelow(106)},
		{paper, trapezium(22, 58, 58, 92, 22, 58)}, {scarlet, trapezium(38, 62, 62, 92, 62, 94)},
		{ink, trapezium(96, 20, 100, 114, 34, 88)},
	}, image.Rect(8, 8, 20, 16), 9, 60, 20, false, rgb(0xc9a66b), image.Pt(44, 48)},
	{"alps", []layer{
		{rgb(0xf29a5a), everywhere}, {sun, oval(34, 42, 15, 15)},
		{rgb(0x4a4f78), trapezium(36, 76, 76, 116, 24, 128)}, {paper, trapezium(36, 76, 76, 60, 60, 92)},
		{rgb(0x2b3050), trapezium(70, 32, 32, 116, -6, 70)}, {leaf, box(0, 114, stampWidth, stampHeight)},
	}, image.Rect(12, 10, 14, 20), -10, 75, 55, false, rgb(0xffffff), image.Pt(50, 96)},
	{"tulip", []layer{
		{rgb(0x1c3b33), everywhere}, {leaf, box(57, 70, 63, stampHeight)},
		{leaf, trapezium(84, 26, 28, 130, 48, 60)}, {leaf, trapezium(76, 92, 94, 130, 60, 72)},
		{sun, oval(60, 54, 22, 22)}, {sun, trapezium(22, 38, 40, 54, 38, 60)}, {sun, trapezium(22, 80, 82, 54, 60, 82)},
		{scarlet, oval(60, 48, 8, 26)},
	}, image.Rect(9, 14, 22, 14), 8, 70, 70, true, rgb(0xc9a66b), image.Pt(72, 60)},
	{"fish", []layer{
		{sea, everywhere}, {sky, oval(30, 34, 5, 5)}, {sky, oval(42, 22, 4, 4)},
		{sun, trapezium(52, 102, 102, 74, 76, 102)}, {sun, trapezium(74, 76, 102, 96, 102, 102)},
		{rgb(0xf08a24), oval(52, 74, 34, 22)}, {paper, oval(56, 74, 5, 21)}, {ink, oval(32, 68, 4, 4)},
		{rgb(0xd9c28a), wavesBelow(116)},
	}, image.Rect(10, 9, 12, 18), -7, 58, 10, false, rgb(0x38302c), image.Pt(80, 92)},
}

// colourAt returns the stamp's colour at a point, or the ground's beyond its perforated edge.
func (s *stamp) colourAt(x, y int, ground color.NRGBA) color.NRGBA {
	const border, pitch, hole = 11, 12, 4
	fromSide, fromEnd := min(x, stampWidth-1-x), min(y, stampHeight-1-y)
	depth, along := min(fromSide, fromEnd), x%pitch-pitch/2
	if fromSide < fromEnd {
		along = y%pitch - pitch/2
	}
	if depth < 0 || depth*depth+along*along < hole*hole {
		return ground
	}
	for i := len(s.design) - 1; i >= 0 && depth >= border; i-- {
		if s.design[i].covers(x, y) {
			return s.design[i].colour
		}
	}
	return paper
}

// isPostmarked reports whether a point is under the ring of the postmark, or one of the waves to its right.
func (s *stamp) isPostmarked(x, y int) bool {
	const inner, outer, wavePitch = 27, 30, 11
	across, down := x-s.postmark.X, y-s.postmark.Y
	square, wave := across*across+down*down, down+2*wavePitch-zigzag(max(x, 0), 4)
	isOnWave := across > 0 && square > outer*outer && wave > wavePitch/2 && wave < 4*wavePitch && wave%wavePitch < 3
	return image.Pt(x, y).In(image.Rect(0, 0, stampWidth, stampHeight)) &&
		(square >= inner*inner && square <= outer*outer || isOnWave)
}

func (s *stamp) draw() Pattern {
	clean := image.NewNRGBA(image.Rect(0, 0, stampWidth, stampHeight))
	for y := range stampHeight {
		for x := range stampWidth {
			clean.SetNRGBA(x, y, s.colourAt(x, y, ink))
		}
	}
	return Pattern{Name: s.name}.WithSample(picture.Samples(clean, sheet.Shape(stampShape))[0])
}

func (s *stamp) scan() Pattern {
	before, after := s.margins.Min, s.margins.Max
	scan := image.NewNRGBA(image.Rect(0, 0, before.X+stampWidth+after.X, before.Y+stampHeight+after.Y))
	expose := func(level uint8) uint8 { return uint8(int(level)*s.gain/100 + s.offset) }
	for row := range scan.Rect.Dy() {
		for column := range scan.Rect.Dx() {
			across, down := column-before.X-stampWidth/2, row-before.Y-stampHeight/2
			if s.isUpsideDown {
				across, down = -across, -down
			}
			x, y := stampWidth/2+across+down*s.slope/100, stampHeight/2+down-across*s.slope/100
			c := ink
			if !s.isPostmarked(x, y) {
				c = s.colourAt(x, y, s.ground)
			}
			scan.SetNRGBA(column, row, color.NRGBA{expose(c.R), expose(c.G), expose(c.B), c.A})
		}
	}
	size := sheet.Shape{Width: scan.Rect.Dx() / 2, Height: scan.Rect.Dy() / 2}
	samples := picture.Samples(scan, sheet.Shape(stampShape), size)
	cue := Pattern{Name: "scan of " + s.name, Class: s.name}.WithSample(samples[0])
	cue.Scan = &fit.Scan{Picture: Shape(size).Picture(samples[1])}
	return cue
}

// eachStamp makes a pattern of each stamp once, and gives each caller a list of its own.
func eachStamp(makePattern func(*stamp) Pattern) func() Set {
	all := sync.OnceValue(func() []Pattern {
		made := make([]Pattern, len(stamps))
		var drawing sync.WaitGroup
		for k := range stamps {
			drawing.Go(func() { made[k] = makePattern(&stamps[k]) })
		}
		drawing.Wait()
		return made
	})
	return func() Set {
		return Set{Shape: stampShape, Patterns: slices.Clone(all()), Range: Range(sheet.ByteRange)}
	}
}

var cleanStamps, scannedStamps = eachStamp((*stamp).draw), eachStamp((*stamp).scan)

// StampScans returns a crooked, postmarked scan of each of the [Stamps], as cues.
func StampScans() Set { return scannedStamps() }
