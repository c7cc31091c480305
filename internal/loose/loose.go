// Package loose finds things by names that are typed in part, in any order, or with a slip.
package loose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Names are the words by which a thing is found. A match among its Own counts for more than one among the Others.
type Names struct{ Own, Others string }

// fillers are passed over where a query has other words.
var fillers = strings.Fields("a an the to of my i it is do did does how can this show set")

// Rank returns the things that match as many words of a query as any does, and at least half of them.
// The best match comes first, and equals keep their order. An empty query matches everything.
func Rank[T any](query string, things []T, namesOf func(T) Names) []T {
	typed := wordsOf(query)
	if telling := slices.DeleteFunc(slices.Clone(typed), isFiller); len(telling) > 0 {
		typed = telling
	}
	type match struct {
		thing        T
		words, score int
	}
	var matches []match
	most := (len(typed) + 1) / 2
	for _, thing := range things {
		names, m := namesOf(thing), match{thing: thing}
		own, others := wordsOf(names.Own), wordsOf(names.Others)
		for _, word := range typed {
			score := max(3*likeness(word, own), 2*likeness(word, others))
			m.words, m.score = m.words+min(score, 1), m.score+score
		}
		if len(own) > 0 && len(typed) > 0 && likeness(typed[0], own[:1]) >= begins {
			m.score++
		}
		if slices.Equal(own, typed) {
			m.score++
		}
		matches, most = append(matches, m), max(most, m.words)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	var found []T
	for _, m := range matches {
		if m.words == most {
			found = append(found, m.thing)
		}
	}
	return found
}

func isFiller(word string) bool { return slices.Contains(fillers, word) }

func wordsOf(text string) []string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isBreak)
}

// The ways in which a typed word can match another, the weakest first.
const (
	unlike = iota
	misspelt
	inside
	begins
	equal
)

// likeness is the best match of a typed word with any of some words.
func likeness(typed string, words []string) (best int) {
	const leastInside = 3
	for _, word := range words {
		switch {
		case word == typed:
			return equal
		case strings.HasPrefix(word, typed):
			best = max(best, begins)
		case len(typed) >= leastInside && strings.Contains(word, typed):
			best = max(best, inside)
		case isMisspelling(typed, word), len(word) > leastInside && strings.HasPrefix(typed, word):
			best = max(best, misspelt)
		}
	}
	return best
}

// isMisspelling allows one slip in a word of five letters, and two from seven, so long as the length is about right.
// Two letters that have changed places are one slip.
func isMisspelling(typed, word string) bool {
	if max(len(typed)-len(word), len(word)-len(typed)) > 1 {
		return false
	}
	slips := min((len(typed)-3)/2, 2)
	if slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(word)))) {
		slips *= 2
	}
	return levenshtein.ComputeDistance(typed, word) <= slips
}
