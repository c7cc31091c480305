package session

import (
	"math"
	"slices"
	"time"
)

// A Speed is so many steps a tick.
type Speed struct {
	Steps int
	Tick  time.Duration
}

// QuickTick is the tick of the normal speed, and of all faster ones.
const QuickTick = time.Second / 30

// speeds returns the speeds for a number of nodes, the slowest first, and the index of the normal one.
// That is a node a tick in a small net, and in a large one whatever ends a sweep in about eight seconds.
func speeds(nodes int, sync bool) (all []Speed, normal int) {
	const largestSlowNet, sweepTime = 400, 8 * time.Second
	if sync { // A step is a whole sweep, so steps come more slowly.
		for tick := 2 * time.Second; tick > QuickTick; tick /= 2 {
			all = append(all, Speed{1, tick})
		}
		return append(all, Speed{1, QuickTick}), 2
	}
	usual := 1
	if nodes > largestSlowNet {
		usual = int(math.Round(float64(nodes) * QuickTick.Seconds() / sweepTime.Seconds()))
	}
	for steps := usual; steps > 1; steps /= 4 {
		all = append(all, Speed{steps, QuickTick})
	}
	all = append(all, Speed{1, QuickTick}, Speed{1, time.Second / 8}, Speed{1, time.Second / 2})
	slices.Reverse(all)
	normal = len(all) - 1
	for steps := 4 * usual; steps <= max(16384, 16*usual); steps *= 4 {
		all = append(all, Speed{steps, QuickTick})
	}
	return all, normal
}
