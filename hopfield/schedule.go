package hopfield

import "example.com/hopnet/hopfield/internal/kernel"

// A Schedule says which node each asynchronous step visits. Every kind of
// memory uses it, so that one seed gives one order of visits under all of them.
type Schedule struct {
	update Update
	seed   Seed
	// listed is as [Dynamics.Listed] gives it.
	listed []int32
	// order holds the visits of the sweep that follows first steps.
	order []int32
	first int
}

// NewSchedule returns the order in which a run with the given seed visits its nodes.
func NewSchedule(update Update, nodes int, seed Seed) *Schedule {
	s := &Schedule{update: update, order: make([]int32, nodes, kernel.RoundUp(nodes, kernel.FloatBlock))}
	for i := range s.order {
		s.order[i] = int32(i)
	}
	s.Restart(seed)
	return s
}

// Restart changes the seed, reusing the schedule's storage.
func (s *Schedule) Restart(seed Seed) {
	s.seed = seed.For(ForOrder, 0)
	s.first = -len(s.order)
}

// Among has a sweep take only some nodes, which must be at least one.
func (s *Schedule) Among(listed []int32) {
	room := kernel.RoundUp(len(listed), kernel.FloatBlock)
	s.listed, s.order = listed, append(make([]int32, 0, room), listed...)
	s.first = -len(s.order)
}

// Node returns the node that is visited after so many steps. Steps may be asked for in any order.
func (s *Schedule) Node(steps int) int { return int(s.restOfSweep(steps)[0]) }

// restOfSweep returns the visits that follow so many steps, up to the end of their sweep.
func (s *Schedule) restOfSweep(steps int) []int32 {
	if steps < s.first || steps >= s.first+len(s.order) {
		s.drawSweep(steps - steps%len(s.order))
	}
	return s.order[steps-s.first:]
}

func (s *Schedule) drawSweep(first int) {
	s.first = first
	order, seed := s.order, s.seed
	switch s.update {
	case Random:
		kernel.DrawBelow(order[:cap(order)], uint64(seed), first, int32(len(order)))
	case Shuffled:
		for i := range order {
			j := seed.draws().Below(first+i, i+1)
			order[i] = order[j]
			order[j] = int32(i)
		}
	default:
		return
	}
	if s.listed != nil {
		for i, place := range order {
			order[i] = s.listed[place]
		}
	}
}
