package hopfield

import "math/bits"

// A cycleDetector remembers the states at the starts of sweeps, to notice when one comes again.
// A run that can cycle replays the same way, so rewinding leaves it valid.
//
// It keeps a fingerprint of each of the first allSweeps states, and of ever
// fewer after them. A longer run still finds any cycle, and its true period,
// though it may go round for another 3% of its length first.
type cycleDetector struct {
	sweepOf map[fingerprint]int
	period  int
}

const allSweeps = 1 << 13

// A fingerprint is a hash that is long enough to stand for its state.
type fingerprint [2]uint64

func fingerprintOf(s State) (f fingerprint) {
	for _, word := range s.words {
		f[0] = Seed(f[0] ^ word).draw(0)
		f[1] = Seed(f[1] + word).draw(1)
	}
	return f
}

func (c *cycleDetector) restart() { clear(c.sweepOf) }

// revisits notes the state, and reports whether an earlier sweep began with it.
func (c *cycleDetector) revisits(sweep int, s State) bool {
	key := fingerprintOf(s)
	earlier, seen := c.sweepOf[key]
	if seen && earlier < sweep {
		c.period = sweep - earlier
		return true
	}
	// Numbers of six significant bits come 32 to each doubling.
	const significantBits = 6
	round := bits.Len(uint(sweep))-bits.TrailingZeros(uint(sweep)) <= significantBits
	if !seen && (sweep < allSweeps || round) {
		if c.sweepOf == nil {
			c.sweepOf = map[fingerprint]int{}
		}
		c.sweepOf[key] = sweep
	}
	return false
}
