package distance

import (
	"context"
	"slices"

	"example.com/hopnet/hopfield"
)

const (
	// A block of patterns, which stays in the cache, has at most blockBytes and blockRows.
	blockBytes = 256 << 10
	blockRows  = 256
	cacheLine  = 64
	// middle is taken from a level to make it fit in an int8.
	middle = 128
)

// A Query asks for the patterns near some levels.
type Query struct {
	Levels []uint8
	// Unknown marks the nodes that add nothing to any distance. It may be the zero State.
	// A node has as many levels in a row as it takes to cover them all.
	Unknown hopfield.State
	// Limit is the greatest distance of interest.
	Limit int64
	// Found hears of each pattern within the limit, in order, and returns the limit from then on.
	Found func(pattern int, distance int64) (limit int64)
}

// A Searcher holds the working storage of searches. It belongs to one goroutine.
type Searcher struct {
	index       *Index
	block       int
	whole, head target
	// alive lists the patterns of a block that are still within the limit, and rows their levels.
	alive   []int
	rows    [][]uint8
	sums    [lanes][]int64
	base    []int64
	centred []int8
	offsets []int64
}

// NewSearcher returns a searcher of the index.
func (x *Index) NewSearcher() *Searcher {
	block := min(max(blockBytes/len(x.rows[0]), lanes), blockRows, len(x.rows))
	s := &Searcher{index: x, block: roundUp(block, lanes)}
	for lane := range s.sums {
		s.sums[lane] = make([]int64, s.block)
	}
	s.base = make([]int64, s.block)
	return s
}

// SearchAll answers queries of the patterns' length, and leaves each with its last limit. It is
// quickest where many have the same unknown nodes. It returns an error only if ctx ends first.
func (s *Searcher) SearchAll(ctx context.Context, queries []Query) error {
	var groups [][]*Query
	for q := range queries {
		query := &queries[q]
		g := slices.IndexFunc(groups, func(group []*Query) bool { return sameUnknown(group[0].Unknown, query.Unknown) })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], query)
	}
	for _, group := range groups {
		if len(group) == 1 {
			s.Search(group[0])
		} else {
			s.searchTogether(ctx, group)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func sameUnknown(a, b hopfield.State) bool { return a.Equal(b) || a.Active() == 0 && b.Active() == 0 }

// Search answers one query of the patterns' length.
func (s *Searcher) Search(q *Query) {
	x := s.index
	s.whole.set(q)
	s.head.pick(s.whole, x.head)
	for first := 0; first < len(x.rows); first += s.block {
		s.sift(first, min(first+s.block, len(x.rows)), q.Limit)
		s.measureAlive(q.Limit)
		for a, k := range s.alive {
			if distance := s.sums[0][a]; distance <= q.Limit {
				q.Limit = q.Found(k, distance)
			}
		}
	}
}

// sift leaves alive the patterns from first up to end whose heads are within the limit.
func (s *Searcher) sift(first, end int, limit int64) {
	sums := s.sums[0]
	clear(sums)
	if s.index.heads != nil {
		addSquares(sums, s.padded(s.index.heads[first:end]), s.head, 0, headNodes)
	}
	sums = sums[:end-first]
	s.alive = s.alive[:0]
	for k := firstAtMost(sums, 0, limit); k < len(sums); k = firstAtMost(sums, k+1, limit) {
		s.alive = append(s.alive, first+k)
	}
}

// measureAlive sums the distances of the patterns that are alive, and drops each as soon as it passes the limit.
func (s *Searcher) measureAlive(limit int64) {
	sums, nodes := s.sums[0], len(s.whole.levels)
	clear(sums[:len(s.alive)])
	for from := 0; from < nodes && len(s.alive) > 0; from += stretch {
		s.rows = s.rows[:0]
		for _, k := range s.alive {
			s.rows = append(s.rows, s.index.rows[k])
		}
		addSquares(sums, s.padded(s.rows), s.whole, from, min(from+stretch, nodes))
		kept := 0
		for a, k := range s.alive {
			if sums[a] <= limit {
				s.alive[kept], sums[kept] = k, sums[a]
				kept++
			}
		}
		s.alive = s.alive[:kept]
	}
}

// searchTogether answers queries that have the same unknown nodes. With c for a
// query's level less the middle, and p for a pattern's level, a distance is
//
//	Σ (p − middle)² − 2 Σ p·c + Σ c·(c + 2·middle)
//
// over the known nodes. Only the dot product depends on both.
func (s *Searcher) searchTogether(ctx context.Context, queries []*Query) {
	rows := s.index.rows
	nodes := len(rows[0])
	s.centre(queries)
	for first := 0; first < len(rows) && ctx.Err() == nil; first += s.block {
		count := min(s.block, len(rows)-first)
		block := s.padded(rows[first:][:count])
		clear(s.base)
		for from := 0; from < nodes; from += stretch {
			addSquares(s.base, block, s.whole, from, min(from+stretch, nodes))
		}
		for group := 0; group < len(queries); group += lanes {
			s.measureGroup(block, group)
			for lane := range min(lanes, len(queries)-group) {
				queries[group+lane].report(first, s.sums[lane][:count], s.offsets[group+lane])
			}
		}
	}
}

// centre prepares the terms of searchTogether that depend on the queries alone.
func (s *Searcher) centre(queries []*Query) {
	s.whole.set(queries[0])
	for i, known := range s.whole.known {
		s.whole.levels[i] = middle & known
	}
	nodes := len(s.whole.levels)
	s.centred = resized(s.centred, roundUp(len(queries), lanes)*roundUp(nodes, cacheLine))
	s.offsets = resized(s.offsets, len(queries))
	for q, query := range queries {
		centred, offset := s.centredQuery(q), int64(0)
		for i, level := range query.Levels {
			c := (int16(level) - middle) & s.whole.known[i]
			centred[i] = int8(c)
			offset += int64(c) * int64(c+2*middle)
		}
		s.offsets[q] = offset
	}
}

// centredQuery is the storage of a query's centred levels. Each starts on a cache line, which halves the loads.
func (s *Searcher) centredQuery(q int) []int8 {
	nodes := len(s.whole.levels)
	return s.centred[q*roundUp(nodes, cacheLine):][:nodes]
}

// measureGroup leaves in s.sums the distances, less their offsets, of the queries from number group on.
func (s *Searcher) measureGroup(block [][]uint8, group int) {
	nodes := len(s.whole.levels)
	var queries [lanes][]int8
	for lane := range queries {
		queries[lane] = s.centredQuery(group + lane)
		copy(s.sums[lane], s.base)
	}
	for from := 0; from < nodes; from += stretch {
		subtractDots(&s.sums, block, &queries, from, min(from+stretch, nodes))
	}
}

// report tells the query of the patterns, from number first on, whose sums are within its limit once offset is added.
func (q *Query) report(first int, sums []int64, offset int64) {
	for k := firstAtMost(sums, 0, q.Limit-offset); k < len(sums); k = firstAtMost(sums, k+1, q.Limit-offset) {
		q.Limit = q.Found(first+k, sums[k]+offset)
	}
}

// padded repeats a row until the kernels' lanes are full.
func (s *Searcher) padded(rows [][]uint8) [][]uint8 {
	if len(rows)%lanes == 0 {
		return rows
	}
	s.rows = append(s.rows[:0], rows...)
	for len(s.rows)%lanes != 0 {
		s.rows = append(s.rows, rows[0])
	}
	return s.rows
}

// A target is a query in the form that addSquares takes. At an unknown node
// both slices hold 0, and at a known one, known has every bit set.
type target struct{ levels, known []int16 }

func (t *target) set(q *Query) {
	t.levels, t.known = resized(t.levels, len(q.Levels)), resized(t.known, len(q.Levels))
	for i, level := range q.Levels {
		t.levels[i], t.known[i] = int16(level), -1
	}
	if q.Unknown.Active() == 0 {
		return
	}
	perNode := len(q.Levels) / q.Unknown.Len()
	for node := range q.Unknown.Len() {
		if q.Unknown.On(node) {
			clear(t.levels[node*perNode:][:perNode])
			clear(t.known[node*perNode:][:perNode])
		}
	}
}

// pick makes t the given nodes of another target.
func (t *target) pick(from target, nodes []int) {
	t.levels, t.known = resized(t.levels, len(nodes)), resized(t.known, len(nodes))
	for h, i := range nodes {
		t.levels[h], t.known[h] = from.levels[i], from.known[i]
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
