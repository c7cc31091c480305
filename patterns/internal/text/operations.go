package text

import (
	"errors"
	"regexp"
	"slices"
)

// This file tells what code does to a literal, without doing it.

var errArithmetic = errors.New("hopnet does no arithmetic on a list; write its values out")

// changesValues reports whether a literal is negated, repeated or joined to another.
// It lets 2 * list - 1 and list * 2 - 1 pass, which only turn 0/1 into ±1.
func changesValues(prefix, after []node) bool {
	for i, n := range prefix {
		isNegative := n.is("-", "~", "−") || n.is("!") && (i == 0 || prefix[i-1].kind != wordKind)
		isMultiplied := n.is("*") && !subtractsOne(after)
		isJoined := n.is("+") && i > 0 && prefix[i-1].kind == arrayKind
		if isNegative || isMultiplied || isJoined {
			return true
		}
	}
	if len(after) == 0 {
		return false
	}
	if after[0].is("*") {
		isRecoded := len(after) > 1 && after[1].kind == numberKind && (after[1].count == 2 || subtractsOne(after[2:]))
		return !isRecoded
	}
	isIndexed := after[0].isArguments && after[0].text == "["
	return after[0].is("+", "==", "!=", "<", "@", "^") || isIndexed
}

// subtractsOne knows "- 1", and "-1", which is one token.
func subtractsOne(after []node) bool {
	if len(after) > 0 && after[0].is("-") {
		after = after[1:]
	}
	return len(after) > 0 && after[0].kind == numberKind
}

var (
	reordering = regexp.MustCompile(
		`^(flip\w*|rev|reversed?|rot90|roll|circshift|tile|repeat|repmat|rep|kron|pad|negative|invert|logical_not)$`)
	transposer = regexp.MustCompile(`^(T|t|transpose|swapaxes|permute)$`)
)

// rearranges reports whether a literal's values are moved. To transpose flat patterns changes nothing.
func rearranges(prefix, after []node, isFlat bool) bool {
	var calls []string
	if len(prefix) > 0 && prefix[len(prefix)-1].kind == wordKind {
		calls = append(calls, prefix[len(prefix)-1].text)
	}
	// Follow a chain such as .reshape(5, 5).T
	for len(after) > 0 {
		switch n := after[0]; {
		case n.is("'"):
			calls = append(calls, "transpose")
		case n.kind == wordKind:
			calls = append(calls, n.text)
		case !n.is(".") && !n.isArguments:
			after = after[:1]
		}
		after = after[1:]
	}
	isFlat = isFlat && !slices.Contains(calls, "reshape")
	isTransposed := !isFlat && slices.ContainsFunc(calls, transposer.MatchString)
	return isTransposed || slices.ContainsFunc(calls, reordering.MatchString)
}

// fillsColumns reports whether a flat list in or at a node becomes a grid column
// by column: in R's matrix(…), MATLAB's reshape(…) or NumPy's order="F".
func fillsColumns(prefix []node, n node, after []node) bool {
	has := func(arguments node, texts ...string) bool {
		return slices.ContainsFunc(arguments.children, func(c node) bool { return slices.Contains(texts, c.text) })
	}
	if len(after) > 2 && after[1].text == "reshape" {
		return has(after[2], "F")
	}
	if len(prefix) != 1 || !n.isArguments {
		return false
	}
	return prefix[0].text == "reshape" || prefix[0].text == "matrix" && has(n, "c") && !has(n, "byrow")
}
