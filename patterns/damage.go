package patterns

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
)

// Damage says how a pattern is spoilt to make a cue. The zero value does nothing.
type Damage struct {
	// Noise is the chance that each node flips.
	Noise float64
	// Flips is an exact number of nodes to flip.
	Flips int
	// Mask makes a part unknown.
	Mask Mask
	// Shift moves the picture so many nodes up, down, left or right. What it uncovers is unknown.
	Shift int
}

// IsNone reports whether the damage leaves every cue as it is.
func (d Damage) IsNone() bool {
	return d.Noise == 0 && d.Flips == 0 && d.Mask.Share == 0 && d.Shift == 0
}

// Apply returns a damaged copy of a sample: shifted, then masked, and then
// flipped among the nodes that are still known.
func (d Damage) Apply(shape Shape, sample hopfield.Sample, seed hopfield.Seed) hopfield.Sample {
	if d.Shift > 0 {
		sample = shifted(shape, sample, d.Shift, seed.For(hopfield.ForShift, 0))
	}
	if d.Mask.Share > 0 {
		sample = sample.Masked(d.Mask.nodes(shape, seed.For(hopfield.ForMask, 0)))
	}
	if d.Flips > 0 {
		sample = sample.Flipped(pickKnown(sample, d.Flips, seed.For(hopfield.ForFlips, 0)))
	}
	return sample.Noisy(d.Noise, seed)
}

func shifted(shape Shape, sample hopfield.Sample, distance int, seed hopfield.Seed) hopfield.Sample {
	type direction struct{ right, down int }
	var directions []direction
	if shape.Width > 1 {
		directions = append(directions, direction{1, 0}, direction{-1, 0})
	}
	if shape.Height > 1 || shape.Width == 1 {
		directions = append(directions, direction{0, 1}, direction{0, -1})
	}
	way := directions[seed.Choose(len(directions))]
	right, down := way.right*distance, way.down*distance
	uncovered := shape.paint(func(x, y int) bool {
		return x < right || x-right >= shape.Width || y < down || y-down >= shape.Height
	})
	return shape.Roll(sample, right, down).Masked(uncovered)
}

// pickKnown picks count of a sample's known nodes, or all if there are fewer.
func pickKnown(sample hopfield.Sample, count int, seed hopfield.Seed) hopfield.State {
	amongKnown := seed.Pick(sample.Len()-sample.Unknown.Active(), count)
	picked, next := hopfield.NewState(sample.Len()), 0
	for i := range sample.Len() {
		if !sample.IsUnknown(i) {
			picked.Set(i, amongKnown.On(next))
			next++
		}
	}
	return picked
}

// A Side is the part of a picture that a mask hides.
type Side int

// The sides. Scattered hides nodes picked at random.
const (
	Bottom Side = iota
	Right
	Top
	Left
	Scattered
)

var sideNames = []string{"bottom", "right", "top", "left", "random"}

// String returns the side as [ParseMask] reads it.
func (s Side) String() string { return sideNames[s] }

// A Mask makes a share of the nodes, from 0 to 1, unknown.
type Mask struct {
	Side  Side
	Share float64
}

// ParseMask reads [SIDE:]SHARE, such as "top:25%" or "0.5". A side alone hides a half, and "off" nothing.
func ParseMask(text string) (Mask, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "off" {
		return Mask{}, nil
	}
	if side := slices.Index(sideNames, text); side >= 0 {
		return Mask{Side(side), 0.5}, nil
	}
	name, share, hasSide := strings.Cut(text, ":")
	if !hasSide {
		name, share = Bottom.String(), text
	}
	side := slices.Index(sideNames, strings.TrimSpace(name))
	if side < 0 {
		return Mask{}, fmt.Errorf("%q is not a side; write top, bottom, left, right or random, as in top:50%%", name)
	}
	digits, isPercent := strings.CutSuffix(share, "%")
	digits = strings.TrimSpace(digits)
	if isPercent {
		digits += "e-2"
	}
	value, err := strconv.ParseFloat(digits, 64)
	inRange := value >= 0 && value <= 1
	if err != nil || !inRange {
		return Mask{}, fmt.Errorf("%q is not a share; write one from 0%% to 100%%, as in 50%% or top:0.5", share)
	}
	return Mask{Side(side), value}, nil
}

// String writes the mask as [ParseMask] reads it.
func (m Mask) String() string {
	if m == (Mask{}) {
		return "off"
	}
	return fmt.Sprintf("%v:%.10g%%", m.Side, 100*m.Share)
}

// nodes returns the nodes to hide. They are counted line by line from the side, so the last line may be hidden in part.
func (m Mask) nodes(shape Shape, seed hopfield.Seed) hopfield.State {
	count := int(math.Round(m.Share * float64(shape.Nodes())))
	if m.Side == Scattered {
		return seed.Pick(shape.Nodes(), count)
	}
	return shape.paint(func(x, y int) bool {
		position := y*shape.Width + x
		if m.Side == Left || m.Side == Right {
			position = x*shape.Height + y
		}
		if m.Side == Bottom || m.Side == Right {
			position = shape.Nodes() - 1 - position
		}
		return position < count
	})
}

// HideHalf makes half of a sample unknown, in whole lines: the bottom, right, top or left, as turn counts up from 0.
func (s Shape) HideHalf(sample hopfield.Sample, turn int) hopfield.Sample {
	side := Side(turn % int(Scattered))
	lines := s.Height
	if side == Left || side == Right {
		lines = s.Width
	}
	share := 0.5
	if lines > 1 {
		share = float64(lines/2) / float64(lines)
	}
	return sample.Masked(Mask{side, share}.nodes(s, 0))
}
