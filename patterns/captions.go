package patterns

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"example.com/hopnet/patterns/internal/sheet"
)

// A labelFinder parts a sheet's names from its nodes.
type labelFinder struct{ *reading }

// nameBlocks decides whether lines of words name the block below them or the one above.
func (r labelFinder) nameBlocks(s *sheet.Sheet) (*sheet.Sheet, error) {
	if len(s.Captions) == 0 || r.Labels == NoLabels {
		return s, nil
	}
	// Gap k lies above block k, and the last gap below the last block.
	gaps := make([][]sheet.Caption, len(s.Blocks)+1)
	for _, c := range s.Captions {
		gaps[c.Block] = append(gaps[c.Block], c)
	}
	last := s.Captions[len(s.Captions)-1]
	isFlatTable := len(s.Blocks) == 1 && !s.Marks && s.Rows > 1 && s.Columns > s.Rows && r.Labels != LabelsLast
	if isFlatTable && last.TouchesAbove && kindOfName(last.Text) == numberName { // The file was cut short.
		return nil, sheet.AtLine(last.Line, sheet.Ragged(1, s.Columns))
	}
	place, err := r.placeOfNames(gaps)
	if err != nil {
		return nil, err
	}
	named := *s
	named.Blocks = slices.Clone(s.Blocks)
	for k := range named.Blocks {
		above, below := gaps[k], gaps[k+1]
		hasNameAbove := len(above) > 0 && (k > 0 || !isTitle(s, gaps))
		switch {
		case place == LabelsLast && len(below) > 0:
			named.Blocks[k].Name, gaps[k+1] = below[0].Text, below[1:]
		case place == LabelsFirst && hasNameAbove:
			named.Blocks[k].Name, gaps[k] = above[len(above)-1].Text, above[:len(above)-1]
		}
	}
	if place == LabelsLast && r.Labels != LabelsLast {
		r.notef("read each name as standing under its pattern; %s first says otherwise", r.labelsFlag())
	}
	if rest := slices.Concat(gaps[1:]...); len(rest) > 0 {
		r.notef("passed over line %d, %.40q%s", rest[0].Line, rest[0].Text, andMore(len(rest)-1))
	}
	return &named, nil
}

func andMore(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", count)
}

// isTitle reports whether the caption above the first block belongs to the whole file, as no other block has one.
func isTitle(s *sheet.Sheet, gaps [][]sheet.Caption) bool {
	c := gaps[0][len(gaps[0])-1]
	number, _ := strconv.Atoi(c.Text)
	isSize := slices.Contains([]int{len(s.Blocks), s.Columns, s.Blocks[0].Rows, s.Columns * s.Blocks[0].Rows}, number)
	isAlone := len(s.Blocks) > 1 && len(gaps[1]) == 0
	isTall := len(s.Blocks) == 1 && s.Rows >= 3*s.Columns
	standsApart := (isAlone || isTall) && !c.TouchesBelow
	return !c.Quoted && (isAlone && isSize || standsApart)
}

// placeOfNames returns LabelsFirst or LabelsLast.
func (r labelFinder) placeOfNames(gaps [][]sheet.Caption) (Labels, error) {
	top, inner, bottom := gaps[0], gaps[1:len(gaps)-1], gaps[len(gaps)-1]
	isEmpty := func(gap []sheet.Caption) bool { return len(gap) == 0 }
	hangs := func(gap []sheet.Caption) bool {
		return len(gap) > 0 && gap[0].TouchesAbove && !gap[len(gap)-1].TouchesBelow
	}
	stands := func(gap []sheet.Caption) bool {
		return len(gap) > 0 && gap[len(gap)-1].TouchesBelow && !gap[0].TouchesAbove
	}
	eachHasOneBelow := !slices.ContainsFunc(gaps[1:], isEmpty)
	allHang := len(inner) > 0 && every(inner, hangs)
	isLone := len(inner) == 0
	switch {
	case r.Labels == LabelsLast && (eachHasOneBelow || !isLone):
		return LabelsLast, nil
	case r.Labels.isPlace():
		return LabelsFirst, nil
	case !eachHasOneBelow && allHang && len(top) == 0:
		return "", placeDoubt()
	case !eachHasOneBelow, isLone && !bottom[0].TouchesAbove, !isLone && every(inner, stands):
		return LabelsFirst, nil
	case len(top) == 0 || allHang:
		return LabelsLast, nil
	case isLone:
		return "", placeDoubt()
	}
	// Names are alike: all numbers, say, where a title or a footer is not.
	kind := kindOfName(inner[0][0].Text)
	fitsAbove, fitsBelow := kindOfName(top[len(top)-1].Text) == kind, kindOfName(bottom[0].Text) == kind
	areAlike := every(inner, func(gap []sheet.Caption) bool { return kindOfName(gap[0].Text) == kind })
	switch {
	case !areAlike || fitsAbove == fitsBelow:
		return "", placeDoubt()
	case fitsBelow:
		return LabelsLast, nil
	}
	return LabelsFirst, nil
}

func placeDoubt() *doubt {
	return &doubt{subject: "its blocks between lines of words", choices: []choice{
		labelsChoice("named from above", LabelsFirst), labelsChoice("named from below", LabelsLast),
	}}
}

type nameKind int

const (
	numberName nameKind = iota
	letterName
	wordName
)

func kindOfName(name string) nameKind {
	if _, err := strconv.Atoi(name); err == nil {
		return numberName
	}
	if utf8.RuneCountInString(name) == 1 {
		return letterName
	}
	return wordName
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
