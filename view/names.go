package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Abbreviate cuts names to a width, in the first way that keeps them apart: at the end, without the words with
// which all the long ones begin, in the middle, or at the start. If none does, each gets its number in the list.
func Abbreviate(names []string, width int) []string {
	long := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return widthOf(name) <= width })
	if len(long) == 0 {
		return names
	}
	shared := sharedWords(long)
	cutEnd := func(name string) string { return ansi.Truncate(name, width, "…") }
	keeping := func(start int) func(string) string {
		return func(name string) string {
			return ansi.Truncate(name, start, "") + ansi.TruncateLeft(name, widthOf(name)-width+start+1, "…")
		}
	}
	dropShared := func(name string) string { return cutEnd("…" + strings.TrimPrefix(name, shared)) }
	short := slices.Clone(names)
	for _, cut := range []func(string) string{cutEnd, dropShared, keeping((width - 1) / 2), keeping(0)} {
		for i, name := range names {
			if widthOf(name) > width {
				short[i] = cut(name)
			}
		}
		if countDistinct(short) == countDistinct(names) {
			return short
		}
	}
	for i, name := range names {
		short[i] = cutEnd(strconv.Itoa(i+1) + " " + name)
	}
	return short
}

// sharedWords returns the start that all of some names have, up to a break between words.
func sharedWords(names []string) string {
	first, last := slices.Min(names), slices.Max(names)
	end := 0
	for end < len(first) && first[end] == last[end] {
		end++
	}
	return first[:strings.LastIndexAny(first[:end], " _-./")+1]
}

func countDistinct(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}
