package hopfield

import "context"

// storeAuto uses Hebb if that holds every pattern, else projection up to N/2
// patterns, where its basins are still wide, and else the exponential memory.
func storeAuto(ctx context.Context, patterns []State, options Options) (*Memory, error) {
	options.Rule = Hebb
	m, err := Store(ctx, patterns, options)
	if err != nil {
		return nil, err
	}
	reports, err := m.Examine(ctx, options.Progress)
	if err != nil {
		return nil, err
	}
	held := Held(reports)
	if held < len(patterns) {
		options.Rule = Projection
		if 2*len(patterns) > m.Nodes() {
			options.Rule = Exponential
		}
		if m, err = Store(ctx, patterns, options); err != nil {
			return nil, err
		}
	}
	m.automatic, m.hebbHeld = true, held
	return m, nil
}

// Choice reports whether [Auto] chose the rule and, if so, how many of the
// patterns Hebb held.
func (m *Memory) Choice() (hebbHeld int, automatic bool) { return m.hebbHeld, m.automatic }
