package fit_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

func picturesOf(name string) (pictures []fit.Picture) {
	set, _ := patterns.Builtin(name)
	for _, p := range set.Patterns {
		pictures = append(pictures, set.Shape.Picture(p.Sample()))
	}
	return pictures
}

func albumOf(pictures []fit.Picture) *fit.Album {
	entries := make([]fit.Entry, len(pictures))
	for k, p := range pictures {
		entries[k] = fit.Entry{Picture: p, Class: k, OwnSize: image.Pt(p.Width, p.Height)}
	}
	return fit.NewAlbum(entries)
}

// paint makes a picture, in colour if any of its pixels has some.
func paint(width, height int, colourAt func(x, y int) [3]uint8) fit.Picture {
	colours, hasColour := hopfield.Levels{}, false
	for i := range width * height {
		c := colourAt(i%width, i/width)
		colours, hasColour = append(colours, c[:]...), hasColour || c[0] != c[1] || c[1] != c[2]
	}
	sample := hopfield.Sample{State: hopfield.NewState(width * height)}.WithColours(colours)
	for i, level := range sample.Levels {
		sample.State.Set(i, level > 127)
	}
	if !hasColour {
		sample.Colours = nil
	}
	return fit.Picture{Width: width, Height: height, Sample: sample}
}

// A scanning is what is done to a picture to make a scan of it.
type scanning struct {
	margins            [4]float64
	tilt               float64
	turns              int
	zoom, gain, offset float64
	ground             uint8
	// postmark is the centre of a dark ring, in shares of the picture.
	postmark fit.Point
}

// randomScanning goes to the limits of what fitting promises.
func randomScanning(rng *rand.Rand) scanning {
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	s := scanning{
		tilt: between(-8, 8), turns: rng.IntN(4), zoom: between(1.5, 3), gain: between(0.4, 1),
		ground: uint8(rng.IntN(256)), postmark: fit.Point{X: rng.Float64(), Y: rng.Float64()},
	}
	s.offset = between(0, 255*(1-s.gain))
	for side := range s.margins {
		s.margins[side] = between(-0.02, 0.15)
	}
	return s
}

// of returns the scan, and the way from a point in it to one in the picture. Both run from 0 to 1.
func (s scanning) of(p fit.Picture) (scan fit.Picture, inPicture func(fit.Point) fit.Point) {
	wide, high := s.zoom*float64(p.Width), s.zoom*float64(p.Height)
	if s.turns%2 == 1 {
		wide, high = high, wide
	}
	width, height := wide*(1+s.margins[0]+s.margins[2]), high*(1+s.margins[1]+s.margins[3])
	sine, cosine := math.Sincos((s.tilt + 90*float64(s.turns)) * math.Pi / 180)
	inPicture = func(at fit.Point) fit.Point {
		x, y := at.X*width-wide*(0.5+s.margins[0]), at.Y*height-high*(0.5+s.margins[1])
		return fit.Point{
			X: 0.5 + (x*cosine+y*sine)/s.zoom/float64(p.Width), Y: 0.5 + (y*cosine-x*sine)/s.zoom/float64(p.Height),
		}
	}
	columns, rows := int(width), int(height)
	return paint(columns, rows, func(x, y int) [3]uint8 {
		at := inPicture(fit.Point{X: (float64(x) + 0.5) / float64(columns), Y: (float64(y) + 0.5) / float64(rows)})
		c := [3]uint8{s.ground, s.ground, s.ground}
		if at.X >= 0 && at.X < 1 && at.Y >= 0 && at.Y < 1 {
			c = p.Colour(int(at.Y*float64(p.Height))*p.Width + int(at.X*float64(p.Width)))
		}
		if math.Abs(math.Hypot(at.X-s.postmark.X, at.Y-s.postmark.Y)-0.3) < 0.012 {
			c = [3]uint8{}
		}
		for i := range c {
			c[i] = uint8(float64(c[i])*s.gain + s.offset)
		}
		return c
	}), inPicture
}

// find fits a scan, which it first squashes into the shape of a picture.
func find(album *fit.Album, scan, like fit.Picture) *fit.Fit {
	return album.Fit(scan, paint(like.Width, like.Height, func(x, y int) [3]uint8 {
		return scan.Colour(y*scan.Height/like.Height*scan.Width + x*scan.Width/like.Width)
	}).Sample)
}

func TestAScanIsFoundPlacedAndExposed(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"stamps", "photos"} {
		pictures := picturesOf(name)
		album := albumOf(pictures)
		for trial := range 3 * len(pictures) {
			k, s := trial%len(pictures), randomScanning(rng)
			scan, inPicture := s.of(pictures[k])
			f := find(album, scan, pictures[k])
			if f == nil || f.Picture != k || f.IsStranger || f.Turns != s.turns {
				t.Fatalf("%s %d under %+v: got %+v", name, k, s, f)
			}
			for i, want := range []fit.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}} {
				if got := inPicture(f.Corners(scan)[i]); math.Hypot(got.X-want.X, got.Y-want.Y) > 0.03 {
					t.Errorf("%s %d under %+v: the corner %v is at %.3v", name, k, s, want, got)
				}
			}
			overlap := album.Cut(scan, f.Match).LevelOverlap(pictures[k].Sample)
			if math.Abs(f.Tilt()-s.tilt) > 1 || math.Abs(f.Gain*s.gain-1) > 0.15 || overlap < 0.8 {
				t.Errorf("%s %d under %+v: got %+v, and an overlap of %.2f", name, k, s, f, overlap)
			}
		}
	}
}

func TestAStrangerIsKnownThoughItsSeriesIsStored(t *testing.T) {
	rng, pictures := rand.New(rand.NewPCG(3, 4)), picturesOf("stamps")
	for k, stranger := range pictures {
		others := slices.Delete(slices.Clone(pictures), k, k+1)
		for _, stored := range [][]fit.Picture{others, others[:1]} {
			scan, _ := randomScanning(rng).of(stranger)
			if f := find(albumOf(stored), scan, stranger); f == nil || !f.IsStranger {
				t.Errorf("stamp %d, among %d others: got %+v", k, len(stored), f)
			}
		}
	}
}

func TestADamagedCopyStaysAsItStands(t *testing.T) {
	for _, name := range []string{"stamps", "photos", "icons", "letters"} {
		pictures := picturesOf(name)
		album := albumOf(pictures)
		for k, p := range pictures {
			for _, damage := range []patterns.Damage{
				{}, {Noise: 0.1}, {Noise: 0.35}, {Mask: patterns.Mask{Share: 0.5}},
			} {
				p.Sample = damage.Apply(patterns.ShapeOf(p), pictures[k].Sample, hopfield.Seed(k))
				if f := album.Fit(p, p.Sample); f != nil {
					t.Errorf("%s %d with %v: got %+v", name, k, damage.Terms(), f)
				}
			}
		}
	}
}

func TestASmudgeIsNotDoubtedButACleanStrangerIs(t *testing.T) {
	pictures := picturesOf("stamps")
	for k, p := range pictures {
		smudged := paint(p.Width, p.Height, func(x, y int) [3]uint8 {
			if y > p.Height*2/3 {
				return [3]uint8{128, 128, 128}
			}
			return p.Colour(y*p.Width + x)
		})
		if f := albumOf(pictures).Fit(smudged, smudged.Sample); f != nil && (f.IsStranger || f.Picture != k) {
			t.Errorf("stamp %d, smudged: got %+v", k, f)
		}
		if f := albumOf(slices.Delete(slices.Clone(pictures), k, k+1)).Fit(p, p.Sample); f == nil || !f.IsStranger {
			t.Errorf("stamp %d, not stored: got %+v", k, f)
		}
	}
}

func TestFlatDesignsAndASeriesOfNumeralsAreFound(t *testing.T) {
	inks := [][3]uint8{{210, 30, 40}, {255, 130, 0}, {250, 210, 0}, {0, 140, 70}, {20, 50, 160}}
	boat, letters := picturesOf("stamps")[4], picturesOf("letters")
	var solid, striped, series []fit.Picture
	for k, ink := range inks {
		solid = append(solid, paint(60, 40, func(int, int) [3]uint8 { return ink }))
		striped = append(striped, paint(60, 40, func(_, y int) [3]uint8 { return inks[(k+y/20)%len(inks)] }))
		series = append(series, paint(boat.Width, boat.Height, func(x, y int) [3]uint8 {
			if x >= 8 && x < 18 && y >= 8 && y < 18 && letters[k].State.On((y-8)*10+x-8) {
				return [3]uint8{255, 255, 255}
			}
			return boat.Colour(y*boat.Width + x)
		}))
	}
	rng := rand.New(rand.NewPCG(9, 10))
	for _, pictures := range [][]fit.Picture{solid, striped, series} {
		for k, p := range pictures {
			s := randomScanning(rng)
			s.postmark = fit.Point{X: 0.7, Y: 0.7}
			scan, _ := s.of(p)
			if f := find(albumOf(pictures), scan, p); f == nil || f.Picture != k || f.IsStranger {
				t.Errorf("picture %d under %+v: got %+v", k, s, f)
			}
		}
	}
}

func TestADimCopyIsExposedAndNotMoved(t *testing.T) {
	pictures := picturesOf("photos")
	dim := paint(pictures[2].Width, pictures[2].Height, func(x, y int) [3]uint8 {
		level := pictures[2].Levels[y*pictures[2].Width+x] / 2
		return [3]uint8{level, level, level}
	})
	f := albumOf(pictures).Fit(dim, dim.Sample)
	if f == nil || f.Picture != 2 || f.Placement != (fit.Placement{}) || math.Abs(f.Gain-2) > 0.1 {
		t.Errorf("got %+v", f)
	}
}

func TestASixIsNotTurnedIntoANine(t *testing.T) {
	six := picturesOf("alphabet")['J'-'A']
	nine := paint(six.Width, six.Height, func(x, y int) [3]uint8 { return six.Colour(six.Len() - 1 - y*six.Width - x) })
	pictures, rng := []fit.Picture{six, nine}, rand.New(rand.NewPCG(5, 6))
	for trial := range 10 {
		s := randomScanning(rng)
		s.turns, s.zoom, s.margins = 0, 5, [4]float64{0.1, 0.02, 0.12, 0.05}
		scan, _ := s.of(pictures[trial%2])
		f := find(albumOf(pictures), scan, six)
		if f == nil || f.Picture != trial%2 || f.Misfit > 0.9*f.RunnerUp.Misfit {
			t.Errorf("picture %d under %+v: got %+v", trial%2, s, f)
		}
	}
}

func TestAnyScanGivesFiniteNumbers(t *testing.T) {
	black := func(int, int) [3]uint8 { return [3]uint8{} }
	for _, pictures := range [][]fit.Picture{picturesOf("stamps"), {paint(8, 8, black)}} {
		album := albumOf(pictures)
		for _, scan := range []fit.Picture{paint(1, 1, black), paint(3000, 1, black), paint(2, 900, black)} {
			f := find(album, scan, pictures[0])
			if f == nil {
				continue
			}
			if math.IsNaN(f.Misfit+f.Gain+f.Slope) || album.Cut(scan, f.Match).Len() != pictures[0].Len() {
				t.Errorf("%dx%d: got %+v", scan.Width, scan.Height, f)
			}
		}
	}
}

// BenchmarkFit fits and cuts a scan among more and more pictures, each of random coloured blocks.
func BenchmarkFit(b *testing.B) {
	rng := rand.New(rand.NewPCG(7, 8))
	var pictures []fit.Picture
	for _, count := range []int{50, 500, 5000} {
		for len(pictures) < count {
			seed := rng.Uint64()
			pictures = append(pictures, paint(96, 96, func(x, y int) [3]uint8 {
				bits := hopfield.Seed(seed).For(hopfield.ForNoise, y/12*8+x/12)
				return [3]uint8{uint8(bits), uint8(bits >> 8), uint8(bits >> 16)}
			}))
		}
		album := albumOf(pictures)
		s := scanning{margins: [4]float64{0.1, 0.02, 0.12, 0.05}, tilt: 3, zoom: 1.2, gain: 0.8}
		scan, _ := s.of(pictures[0])
		find(album, scan, pictures[0])
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				album.Cut(scan, album.Fit(scan, pictures[0].Sample).Match)
			}
		})
	}
}
