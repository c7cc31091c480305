package experiment

import (
	"cmp"
	"slices"

	"example.com/hopnet/hopfield"
)

// A Place is where a state falls on a [Slice]: how many of its nodes are flipped from pattern A,
// among those where B differs from A (Across) and among those where B agrees (Up).
type Place struct{ Across, Up float64 }

// A Slice is a plane of states whose corners are two patterns, A and B, and their inverses. Many states
// fall on each place of it. It holds one of them, chosen so that neighbours differ in few nodes.
type Slice struct {
	a, b       hopfield.Sample
	across, up sliceAxis
}

// A sliceAxis flips a group of nodes, from none to all, by way of waypoints.
type sliceAxis struct {
	// nodes is in the order of flipping.
	nodes []int
	// waypoints is in order of count. The first has no node flipped, and the last all of them.
	waypoints []waypoint
}

// A waypoint is a choice of nodes to flip that an axis must pass through.
type waypoint struct {
	count int
	// flipped has a node on wherever the waypoint differs from A. Only the axis's own nodes matter.
	flipped hopfield.State
	// levels is nil if the nodes take their levels from the corners. In a slice that has colour, they are colours.
	levels hopfield.Levels
}

// newSlice needs b to differ from a somewhere. Both have levels, or neither has.
func newSlice(a, b hopfield.Sample) Slice {
	s := Slice{a: a, b: b}
	// A fixed Fisher–Yates shuffle, so that no part of a picture flips before another.
	order := make([]int, a.Len())
	for i := range order {
		j := hopfield.Seed(0).For(hopfield.ForOrder, i).Choose(i + 1)
		order[i] = order[j]
		order[j] = i
	}
	for _, i := range order {
		axis := &s.up
		if a.State.On(i) != b.State.On(i) {
			axis = &s.across
		}
		axis.nodes = append(axis.nodes, i)
	}
	none := hopfield.NewState(a.Len())
	for _, axis := range []*sliceAxis{&s.across, &s.up} {
		axis.waypoints = []waypoint{{flipped: none}, {count: len(axis.nodes), flipped: none.Inverse()}}
	}
	return s
}

// Size is the place of A's inverse: the numbers of nodes on which A and B differ and agree.
func (s *Slice) Size() (across, up int) { return len(s.across.nodes), len(s.up.nodes) }

// Locate finds where a state falls. An unknown node counts as half flipped.
func (s *Slice) Locate(sample hopfield.Sample) Place {
	unknown := float64(float64(sample.Unknown.Active()) / 2)
	fromA, fromB := float64(sample.Distance(s.a.State))+unknown, float64(sample.Distance(s.b.State))+unknown
	across := float64((fromA - fromB + float64(len(s.across.nodes))) / 2)
	return Place{Across: across, Up: fromA - across}
}

// passThrough bends the slice to hold a sample, in which every other unknown node is taken as flipped,
// and returns its place. Where an axis already has a waypoint at the sample's count, that one stays.
func (s *Slice) passThrough(sample hopfield.Sample) Place {
	return place(s.across.passThrough(s.a, sample), s.up.passThrough(s.a, sample))
}

func (x *sliceAxis) passThrough(a, sample hopfield.Sample) (count int) {
	w := waypoint{flipped: hopfield.NewState(a.Len()), levels: slices.Clone(levelsLike(a, sample))}
	unknown := 0
	for _, i := range x.nodes {
		isFlipped := sample.State.On(i) != a.State.On(i)
		if sample.IsUnknown(i) {
			isFlipped = unknown%2 == 1
			unknown++
		}
		if isFlipped {
			w.flipped.Flip(i)
			w.count++
		}
		if sample.IsUnknown(i) && w.levels != nil {
			perNode := len(w.levels) / a.Len()
			for c := i * perNode; c < (i+1)*perNode; c++ {
				w.levels[c] = invertedIf(isFlipped, levelsLike(a, a)[c])
			}
		}
	}
	at, isTaken := x.find(w.count)
	if !isTaken {
		x.waypoints = slices.Insert(x.waypoints, at, w)
	}
	return w.count
}

// levelsLike returns a sample's colours if a corner has some, and else its levels.
func levelsLike(corner, sample hopfield.Sample) hopfield.Levels {
	if corner.Colours != nil {
		return sample.AllColours()
	}
	return sample.Levels
}

// find returns the first waypoint that has at least a count of nodes flipped.
func (x *sliceAxis) find(count int) (index int, isExact bool) {
	return slices.BinarySearchFunc(x.waypoints, count, func(w waypoint, n int) int { return cmp.Compare(w.count, n) })
}

func invertedIf(invert bool, level uint8) uint8 {
	if invert {
		return hopfield.MaxLevel - level
	}
	return level
}

// An axisState is an axis's part of a state.
type axisState struct {
	flipped hopfield.State
	// share is the share of the axis's nodes that are flipped.
	share float64
	// from has, for each of the axis's nodes in turn, the waypoint that it follows.
	from []uint8
}

// at flips exactly count nodes. Between two waypoints, the nodes go over from one to the other a few at a time.
func (x *sliceAxis) at(count int) axisState {
	after, _ := x.find(max(count, 1))
	after = min(after, len(x.waypoints)-1)
	from, to := x.waypoints[after-1], x.waypoints[after]
	// Nodes go over in three groups: those that keep their on/off form, flip back, and flip.
	const keeps, flipsBack, flips = 0, 1, 2
	groupOf := func(i int) int {
		switch was, will := from.flipped.On(i), to.flipped.On(i); {
		case was == will:
			return keeps
		case was:
			return flipsBack
		}
		return flips
	}
	var quota [3]int
	for _, i := range x.nodes {
		quota[groupOf(i)]++
	}
	done, all := count-from.count, max(to.count-from.count, 1)
	quota[keeps], quota[flipsBack] = quota[keeps]*done/all, quota[flipsBack]*done/all
	quota[flips] = done + quota[flipsBack]

	state := axisState{
		flipped: hopfield.NewState(from.flipped.Len()),
		share:   float64(count) / float64(max(len(x.nodes), 1)),
		from:    make([]uint8, len(x.nodes)),
	}
	for rank, i := range x.nodes {
		followed := after - 1
		if group := groupOf(i); quota[group] > 0 {
			quota[group]--
			followed = after
		}
		state.from[rank] = uint8(followed)
		state.flipped.Set(i, x.waypoints[followed].flipped.On(i))
	}
	return state
}

// Sample returns the state that the slice holds at a place, which must be within its [Slice.Size].
func (s *Slice) Sample(across, up int) hopfield.Sample {
	return s.join(s.across.at(across), s.up.at(up))
}

func (s *Slice) join(across, up axisState) hopfield.Sample {
	sample := hopfield.Sample{State: s.a.State}.Flipped(across.flipped).Flipped(up.flipped)
	if s.a.Levels == nil {
		return sample
	}
	// Patterns that agree on a node can still differ in its grey. So each axis
	// also carries the other's nodes from corner to corner, and all four are exact.
	a, b := levelsLike(s.a, s.a), levelsLike(s.a, s.b)
	corner := func(i int, isAcross, isUp bool) uint8 {
		if isAcross == isUp {
			return invertedIf(isUp, a[i])
		}
		return invertedIf(isUp, b[i])
	}
	levels, perNode := make(hopfield.Levels, len(a)), len(a)/s.a.Len()
	for channel := range perNode {
		s.across.writeLevels(levels, perNode, channel, across, up.share, corner)
		s.up.writeLevels(levels, perNode, channel, up, across.share, func(i int, isUp, isAcross bool) uint8 {
			return corner(i, isAcross, isUp)
		})
	}
	if perNode > 1 {
		return sample.WithColours(levels)
	}
	sample.Levels = levels
	return sample
}

// writeLevels sets one channel of the axis's own nodes, given the share of the other axis that is flipped.
func (x *sliceAxis) writeLevels(levels hopfield.Levels, perNode, channel int, state axisState, otherShare float64,
	corner func(i int, alongOwn, alongOther bool) uint8,
) {
	carried := int(otherShare * float64(len(x.nodes)))
	for rank, node := range x.nodes {
		i := node*perNode + channel
		if followed := &x.waypoints[state.from[rank]]; followed.levels != nil {
			levels[i] = followed.levels[i]
		} else {
			levels[i] = corner(i, followed.count > 0, rank < carried)
		}
	}
}

// ticks returns about so many counts, evenly spread from none to all, among which are those of the waypoints.
func (x *sliceAxis) ticks(about int) []int {
	var counts []int
	for i := range about {
		counts = append(counts, i*len(x.nodes)/(about-1))
	}
	for _, w := range x.waypoints {
		counts = append(counts, w.count)
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}
