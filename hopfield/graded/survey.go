package graded

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
)

// maxSurveyed bounds the patterns that a survey keeps. Where more are within reach, the run searches for itself.
const maxSurveyed = 2048

// A Survey is what one search of the memory tells of a cue.
type Survey struct {
	// Nearest is the pattern nearest the cue, and Rival the nearest of any other class, or −1.
	Nearest, Rival int

	cue    hopfield.Sample
	origin origin
}

// Survey searches for the patterns near each cue. With a few dozen cues at a
// time it is many times quicker than starting a run from each. Classes gives
// the class of each pattern; with nil, each is a class of its own.
func (m *Memory) Survey(ctx context.Context, cues []hopfield.Sample, classes []int) ([]Survey, error) {
	surveyors := make([]surveyor, len(cues))
	queries := map[*table][]distance.Query{}
	for c, cue := range cues {
		if err := cue.CheckSize("the cue", m.Nodes()); err != nil {
			return nil, err
		}
		surveyors[c].rivals = distance.NewRivals(classes)
		t := m.tableFor(cue)
		surveyors[c].shortlist.restart(t.reach, 0)
		queries[t] = append(queries[t], t.query(cue, distance.NoLimit, surveyors[c].found))
	}
	for t, group := range queries {
		if err := t.index.NewSearcher().SearchAll(ctx, group); err != nil {
			return nil, err
		}
	}
	surveys := make([]Survey, len(cues))
	for c := range surveyors {
		s := &surveyors[c]
		nearest := s.rivals.Nearest.Pattern
		surveys[c] = Survey{nearest, s.rivals.Other.Pattern, cues[c], origin{s.shortlist.prune(), nearest}}
	}
	return surveys, nil
}

type surveyor struct {
	rivals    distance.Rivals
	shortlist shortlist
	overflow  bool
}

func (s *surveyor) found(pattern int, d int64) (limit int64) {
	limit = s.rivals.Found(pattern, d)
	if len(s.shortlist.matches) > maxSurveyed {
		s.shortlist.matches, s.overflow = nil, true
	}
	if s.overflow {
		return limit
	}
	return max(limit, s.shortlist.found(pattern, d))
}

// Energies returns the energy of each state under fresh shares.
func (m *Memory) Energies(ctx context.Context, states []hopfield.Sample) ([]float64, error) {
	surveys, err := m.Survey(ctx, states, nil)
	if err != nil {
		return nil, err
	}
	energies := make([]float64, len(states))
	pull, state := m.newPull(), m.newState()
	for s, survey := range surveys {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		state.load(m, survey.cue)
		pull.find(&state, survey.origin)
		energies[s] = pull.energy
	}
	return energies, nil
}

// Neighbours returns the Nearest and Rival of a [Survey], for one cue of the memory's length.
func (m *Memory) Neighbours(cue hopfield.Sample, classes []int) (nearest, rival int) {
	rivals, t := distance.NewRivals(classes), m.tableFor(cue)
	t.index.NewSearcher().Search(new(t.query(cue, distance.NoLimit, rivals.Found)))
	return rivals.Nearest.Pattern, rivals.Other.Pattern
}
