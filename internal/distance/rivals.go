package distance

// A Match is a pattern and its distance from a query.
type Match struct {
	Pattern  int
	Distance int64
}

// Rivals follows the nearest pattern, and the nearest of any other class. Of
// equals it keeps the first. Until there is one, each has pattern −1.
type Rivals struct {
	Nearest, Other Match
	classes        []int
}

// NewRivals takes the class of each pattern. With nil, each pattern is a class of its own.
func NewRivals(classes []int) Rivals {
	none := Match{Pattern: -1, Distance: NoLimit}
	return Rivals{Nearest: none, Other: none, classes: classes}
}

// Found considers a pattern, and returns the distance beyond which none can matter.
func (r *Rivals) Found(pattern int, distance int64) (limit int64) {
	sameClass := r.classes != nil && r.Nearest.Pattern >= 0 && r.classes[pattern] == r.classes[r.Nearest.Pattern]
	switch {
	case distance < r.Nearest.Distance && sameClass:
		r.Nearest = Match{pattern, distance}
	case distance < r.Nearest.Distance:
		r.Nearest, r.Other = Match{pattern, distance}, r.Nearest
	case distance < r.Other.Distance && !sameClass:
		r.Other = Match{pattern, distance}
	}
	return r.Other.Distance
}
