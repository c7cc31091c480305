package fit

import "math"

// A Point is a place in a picture or a scan, or a step between two. X runs right, and Y down.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) times(k float64) Point { return Point{float64(k * p.X), float64(k * p.Y)} }

// A Placement says where a picture lies in a scan.
type Placement struct {
	// Left, Top, Right and Bottom are the scan's margins before the tilt, as shares of its width or height.
	// One is negative where the scan has cut some of the picture off.
	Left, Top, Right, Bottom float64
	// Slope is the tangent of the tilt, clockwise about the picture's centre.
	Slope float64
	// Turns counts the quarter turns, clockwise.
	Turns int
}

// The limits of a placement, which are a little beyond what is promised.
const (
	widestMargin = 0.19
	deepestCrop  = 0.07
	steepestTilt = 0.18
)

// Tilt returns the tilt in degrees, to a tenth.
func (p Placement) Tilt() float64 { return math.Round(math.Atan(p.Slope)*1800/math.Pi) / 10 }

func (p *Placement) margins() [4]*float64 { return [4]*float64{&p.Left, &p.Top, &p.Right, &p.Bottom} }

// limited returns the nearest placement that is within the limits.
func (p Placement) limited() Placement {
	for _, margin := range p.margins() {
		*margin = within(*margin, -deepestCrop, widestMargin)
	}
	p.Slope = within(p.Slope, -steepestTilt, steepestTilt)
	return p
}

// A frame maps a picture into a scan. In both, a point runs from 0 to 1 each way.
type frame struct{ corner, across, down Point }

func (f frame) at(x, y float64) Point { return f.corner.plus(f.across.times(x)).plus(f.down.times(y)) }

// unturned returns the placement's frame but for its quarter turns, in a scan that is aspect times as wide as high.
func (p Placement) unturned(aspect float64) frame {
	width, height := 1-p.Left-p.Right, 1-p.Top-p.Bottom
	cosine := 1 / math.Sqrt(1+float64(p.Slope*p.Slope))
	f := frame{
		across: Point{1, p.Slope * aspect}.times(width * cosine),
		down:   Point{-p.Slope / aspect, 1}.times(height * cosine),
	}
	centre := Point{p.Left, p.Top}.plus(Point{width, height}.times(0.5))
	f.corner = centre.plus(f.at(-0.5, -0.5))
	return f
}

// frame is [Placement.unturned] with the turns.
func (p Placement) frame(aspect float64) frame {
	f := p.unturned(aspect)
	for range p.Turns {
		f = frame{corner: f.at(1, 0), across: f.down, down: f.across.times(-1)}
	}
	return f
}

// Corners returns those of the picture, clockwise from its own top left, as shares of a scan's width and height.
func (p Placement) Corners(scan Picture) [4]Point {
	f := p.frame(scan.aspect())
	return [4]Point{f.at(0, 0), f.at(1, 0), f.at(1, 1), f.at(0, 1)}
}

// row returns the centre of the first cell in a row of a grid that fills the frame, and the step to the next.
func (f frame) row(y, width, height int) (first, step Point) {
	return f.at(0.5/float64(width), (float64(y)+0.5)/float64(height)), f.across.times(1 / float64(width))
}
