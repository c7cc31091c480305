package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"example.com/hopnet/patterns/internal/lists"
	"example.com/hopnet/patterns/internal/sheet"
)

// This file tells which of a file's arrays belong together, and stacks them.

// looksLikeGrid reports whether a block is more likely one picture than a pattern a row.
func looksLikeGrid(s *sheet.Sheet) bool {
	return s.Rows > 1 && len(s.Blocks) == 1 && isStout(s.Whole())
}

// patternCells estimates the size of each pattern in an array.
func patternCells(s *sheet.Sheet) int {
	if s.Rows > 0 && (s.Form == sheet.Grids || s.Form == sheet.Picture || looksLikeGrid(s)) {
		return s.FirstBlock().Nodes()
	}
	return s.Columns
}

// withoutIncidentals drops the short lists that code is full of, such as sizes and noise levels. A list under half
// the size of the largest pattern stays only if it could be a pattern too, so that the user is asked about it.
func withoutIncidentals(candidates []*sheet.Sheet) []*sheet.Sheet {
	largest := 0
	for _, s := range candidates {
		largest = max(largest, patternCells(s))
	}
	kept := lists.Filter(candidates, func(s *sheet.Sheet) bool {
		cells := s.Len()
		isTiny := cells <= 2 || cells <= 4 && 4*cells <= largest
		switch {
		case isIndex(s):
			return false
		case 2*cells > largest:
			return true
		case isTiny:
			return false
		case s.Fault != nil && (s.Blocks == nil || s.Line == 0): // A list that code changes still has its values.
			return s.Key != "" && 3*cells > largest
		}
		return s.Values().IsOnOff()
	})
	if len(kept) == 0 {
		return candidates
	}
	return kept
}

// isIndex reports whether an array is 0, 1, 2… or 1, 2, 3….
func isIndex(s *sheet.Sheet) bool {
	isList := s.Rows == 1 && s.Columns >= 3 && s.Fault == nil
	return isList && sheet.IsCounting(s.Columns, func(column int) float64 { return s.At(0, column) })
}

// withMostDimensions keeps an archive's stacks of grids, if it has any, or else its tables, unless they may be weights.
func withMostDimensions(candidates []*sheet.Sheet) []*sheet.Sheet {
	if stacks := lists.Filter(candidates, func(s *sheet.Sheet) bool { return len(s.Dims) > 2 }); len(stacks) > 0 {
		return stacks
	}
	tables := lists.Filter(candidates, func(s *sheet.Sheet) bool { return len(s.Dims) == 2 })
	if slices.ContainsFunc(tables, func(s *sheet.Sheet) bool { return s.Rows != s.Columns }) {
		return tables
	}
	return candidates
}

func isSquare(s *sheet.Sheet) bool { return s.Rows == s.Columns && len(s.Blocks) == 1 }

// isWeights reports whether an array is a symmetric matrix with one value along its diagonal, and no on/off picture.
func isWeights(s *sheet.Sheet) bool {
	if !isSquare(s) || s.Rows <= 2 || s.Marks {
		return false
	}
	for i := range s.Rows {
		for j := range i {
			if s.At(i, j) != s.At(j, i) || s.At(i, i) != s.At(j, j) {
				return false
			}
		}
	}
	v := s.Values()
	mayBePicture := v.IsSigns() || v.IsOnOff() && v.Low >= 0
	return !mayBePicture
}

// areAlike reports whether two arrays hold patterns of one size.
func areAlike(a, b *sheet.Sheet) bool {
	if a.Rows == 1 && b.Rows > 1 {
		a, b = b, a
	}
	// A square beside flat patterns of its width is most likely their weights.
	isMatrixOf := func(square, flat *sheet.Sheet) bool {
		return isSquare(square) && !looksLikeGrid(flat) && flat.Form != sheet.Grids
	}
	switch {
	case a.Marks != b.Marks || a.Headings != nil || b.Headings != nil:
		return false
	case a.Columns == b.Columns:
		return a.Marks || !isMatrixOf(a, b) && !isMatrixOf(b, a)
	}
	return b.Rows == 1 && a.Rows > 1 && a.FirstBlock().Nodes() == b.Columns
}

// role matches the name of an array that is kept apart from others of its size on purpose.
var role = regexp.MustCompile(`(?i)train|test|valid|val$|cue|nois|^arr_|^sheet`)

// partition sorts arrays into the sets that could be read together.
func partition(candidates []*sheet.Sheet) ([][]*sheet.Sheet, error) {
	const mostSets = 8
	var sets [][]*sheet.Sheet
	for _, s := range candidates {
		switch at := slices.IndexFunc(sets, func(set []*sheet.Sheet) bool { return areAlike(set[0], s) }); {
		case at >= 0:
			sets[at] = append(sets[at], s)
		case len(sets) == mostSets:
			return nil, unlike(s, sets[0][0])
		default:
			for _, set := range sets {
				if isMistyped(s, set[0]) { // A question would hide the mistake.
					return nil, unlike(s, set[0])
				}
			}
			sets = append(sets, []*sheet.Sheet{s})
		}
	}
	if len(sets) == 1 {
		return splitByRole(sets[0]), nil
	}
	return sets, nil
}

// isMistyped reports whether a list in code, or another, has a fault, or whether the two are so nearly as long as each
// other that a value is likely to be missing. That only chooses between two refusals.
func isMistyped(s, other *sheet.Sheet) bool {
	const slack = 5 // A list may be short by one value in so many.
	difference := max(s.Len()-other.Len(), other.Len()-s.Len())
	isNear := difference > 0 && slack*difference <= max(s.Len(), other.Len()) && s.Rows == other.Rows
	return s.Line > 0 && (isNear || cmp.Or(s.Fault, other.Fault) != nil)
}

// splitByRole parts collections such as x_train and x_test. Its last set is then all of them.
func splitByRole(set []*sheet.Sheet) [][]*sheet.Sheet {
	byKey := map[string][]*sheet.Sheet{}
	for _, s := range set {
		byKey[s.Key] = append(byKey[s.Key], s)
	}
	var collections [][]*sheet.Sheet
	hasRole := false
	keys := distinct(set, func(s *sheet.Sheet) string { return s.Key })
	for _, key := range keys {
		own := byKey[key]
		isOneGrid := looksLikeGrid(own[0]) && own[0].Rows == set[0].Rows && own[0].Rows == set[len(set)-1].Rows
		isCollection := len(own) > 1 || own[0].Rows > 1 && !isOneGrid
		if isCollection {
			collections = append(collections, own)
			hasRole = hasRole || role.MatchString(key)
		}
	}
	if len(collections) < 2 || !hasRole {
		return [][]*sheet.Sheet{set}
	}
	return append(collections, set)
}

// unlike is the error for an array that cannot be read with another.
func unlike(s, other *sheet.Sheet) error {
	if fault := cmp.Or(s.Fault, other.Fault); fault != nil {
		return fault
	}
	describe := func(s *sheet.Sheet) string {
		if len(s.Dims) == 1 {
			return fmt.Sprintf("%s has %d values", arrayName(s), s.Len())
		}
		return fmt.Sprintf("%s is %s", arrayName(s), sheet.DimsText(s.Dims))
	}
	return sheet.AtLine(s.Line, fmt.Errorf("%s, and %s; make them equal", describe(s), describe(other)))
}

// merge stacks arrays. A name that all their blocks share is the name of the set, and is dropped.
func merge(chosen []*sheet.Sheet) (*sheet.Sheet, error) {
	first := chosen[0]
	if len(chosen) == 1 && (len(first.Blocks) == 1 || first.Dims == nil) {
		return first, nil
	}
	merged := *first
	if len(chosen) > 1 {
		for _, s := range chosen {
			isAsWide := s.Columns == first.Columns && s.Marks == first.Marks
			if !isAsWide && !areAlike(first, s) || s.InColour != first.InColour {
				return nil, unlike(s, first)
			}
			if err := checkMargins(s); err != nil {
				return nil, err
			}
		}
		merged = *sheet.Stack(chosen)
		merged.Form, merged.InColour = mergedForm(chosen, merged.Columns), first.InColour
	}
	merged.Blocks = slices.Clone(merged.Blocks)
	shareName := lists.All(merged.Blocks, func(b sheet.Block) bool { return b.Name == merged.Blocks[0].Name })
	// Among stacks called A, B and X, the last is a class too.
	hasClasses := slices.ContainsFunc(chosen, func(s *sheet.Sheet) bool {
		return len(s.Blocks) > 1 && s.Blocks[0].Name == s.Field && !collective.MatchString(s.Field)
	})
	next := 0
	for _, s := range chosen {
		for range s.Blocks {
			b := &merged.Blocks[next]
			isKey := b.Name == s.Key || b.Name == s.Field
			isOnlyList := s.Line > 0 && len(chosen) == 1
			namesAll := shareName && (isKey || isOnlyList)
			namesStack := len(s.Blocks) > 1 && isKey && collective.MatchString(b.Name) && !hasClasses
			if namesAll || namesStack {
				b.Name = ""
			}
			next++
		}
	}
	return &merged, nil
}

// mergedForm returns the form of stacked arrays: grids if any is one, and else flat if any is a flat pattern.
func mergedForm(chosen []*sheet.Sheet, columns int) sheet.Form {
	form := sheet.Unsure
	for _, s := range chosen {
		switch {
		case s.Form == sheet.Grids || s.Form == sheet.Picture || s.Columns != columns:
			return sheet.Grids
		case s.Rows == 1 && !looksLikeGrid(chosen[0]) || s.Labels != nil:
			form = sheet.Flat
		}
	}
	return form
}
