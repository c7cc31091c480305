package text

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"example.com/hopnet/patterns/internal/sheet"
)

// This file reads the statement around a literal: the name that it is assigned to, and what is done to it.

var errArithmetic = errors.New("hopnet does no arithmetic on a list; write its values out")

// genericKey matches a key that says nothing of which pattern it holds.
var genericKey = regexp.MustCompile(`(?i)^(data|grid|pixels|values|rows|pattern|input|image|matrix|vector|bitmap)$`)

// describe tells the literals in a node what its siblings say of them.
func (t *tree) describe(found []*literal, before []node, n node, after []node) {
	target, prefix := splitAssignment(before)
	key, isElement := t.assignedName(target)
	if target == nil && startsLine(before) {
		key, prefix = t.nameAbove(before), nil
	}
	isUnpacked := len(after) > 1 && after[0].is(",") && after[1].kind == arrayKind // as in: a, b = [1, 0], [0, 1]
	if isUnpacked && target != nil && before[len(before)-1].is("=") {
		key = ""
	}
	isCodeBlock := n.kind == groupKind && n.text == "{" && slices.ContainsFunc(n.children, func(c node) bool {
		return c.is(";")
	})
	if isCodeBlock {
		return
	}
	size := t.statedSize(target, after)
	for _, l := range found {
		if key != "" {
			l.key, l.field = key, cmp.Or(l.field, key)
		}
		takesName := len(found) == 1 && !l.isLabelled && (l.name == "" || genericKey.MatchString(l.name))
		if takesName && key != "" && !isElement {
			l.name = key
		}
		holdsRows := size.Width > 4*size.Height && l.isFlat() && l.count == size.Width*size.Height
		switch {
		case holdsRows:
			l.dims = []int{size.Height, size.Width}
		case size.Width > 1:
			l.size = size
		}
		isChanged := changesValues(prefix, after) || rearranges(prefix, after, l.isFlat())
		if isChanged && l.fault == nil {
			l.fault = sheet.AtLine(l.line, errArithmetic)
		}
	}
}

func (l *literal) isFlat() bool { return l.lines == nil && slices.Contains(l.dims, l.count) }

// longestStatement bounds the look back from a literal.
const longestStatement = 32

// splitAssignment parts the statement before a literal at its last sign of assignment.
// The target is nil if it has none.
func splitAssignment(before []node) (target, prefix []node) {
	end := len(before)
	if end > 1 && before[end-1].kind == newlineKind && before[end-2].is(":") {
		end--
	}
	start := end
	for start > 0 && end-start < longestStatement && !before[start-1].isSeparator() {
		start--
	}
	statement := before[start:end]
	for i, n := range slices.Backward(statement) {
		if n.is("=", ":", "<-", ":=", "=>") && i > 0 {
			return statement[:i], statement[i+1:]
		}
	}
	// C++ needs no sign in: vector<int> kite{1, 0}
	last := len(statement) - 1
	if last > 0 && statement[last].kind == wordKind && statement[last-1].is(">") {
		return statement, nil
	}
	return nil, statement
}

// assignedName returns the variable or key that a target names, and whether it is only an element of that, as p[0] is.
func (t *tree) assignedName(target []node) (name string, isElement bool) {
	// A type may follow the name, as in: kite: list[int]
	colon := slices.IndexFunc(target, func(n node) bool { return n.is(":") })
	if colon > 0 {
		target = target[:colon]
	}
	last := len(target) - 1
	for ; last >= 0 && target[last].kind == groupKind; last-- {
		if index := target[last].children; len(index) == 1 && index[0].kind == stringKind {
			return index[0].text, false
		}
		isElement = true
	}
	switch {
	case last < 0:
		return "", false
	case target[last].kind == wordKind:
		return target[last].text, isElement && !isDeclaration(target[:last])
	}
	return t.scalarText(target[last]), false
}

// isDeclaration reports whether a type stands before a name, so that brackets after it give its size.
func isDeclaration(before []node) bool {
	return len(before) > 0 && (before[len(before)-1].kind == wordKind || before[len(before)-1].is("*", ">"))
}

// nameAbove returns the name that stands alone on the line above a literal, perhaps before a colon.
func (t *tree) nameAbove(before []node) string {
	end := len(before)
	for end > 0 && (before[end-1].kind == newlineKind || before[end-1].is("-", ":")) {
		end--
	}
	isAlone := end == 1 || end > 1 && before[end-2].kind == newlineKind
	isKeyword := isAlone && slices.Contains([]string{"end", "json", "python"}, before[end-1].text)
	switch {
	case !isAlone || isKeyword:
		return ""
	case before[end-1].kind == wordKind:
		return before[end-1].text
	}
	return t.scalarText(before[end-1])
}

// statedSize reads the shape in "int a[7][5] =" before a literal, or in ".reshape(7, 5)" after it.
func (t *tree) statedSize(target, after []node) sheet.Size {
	var lengths []int
	addLengths := func(group node) {
		for len(group.children) == 1 && group.children[0].kind != numberKind {
			group = group.children[0]
		}
		numbers := group
		if len(group.children) == 1 {
			numbers = group.children[0]
		}
		for i := 0; i < numbers.count && numbers.fault == nil; i++ {
			lengths = append(lengths, int(max(0, min(t.cells.At(numbers.first+i), sheet.MaxNodes))))
		}
	}
	switch {
	case len(after) > 2 && after[0].is(".") && after[1].text == "reshape":
		addLengths(after[2])
	case len(target) > 3 && isDeclaration(target[:len(target)-3]):
		addLengths(target[len(target)-2])
		addLengths(target[len(target)-1])
	}
	if len(lengths) < 2 {
		return sheet.Size{}
	}
	return sheet.Size{Height: lengths[len(lengths)-2], Width: lengths[len(lengths)-1]}
}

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
	return after[0].is("+", "==", "!=", "<", "@") || isIndexed
}

// subtractsOne knows "- 1", and "-1", which is one token.
func subtractsOne(after []node) bool {
	if len(after) > 0 && after[0].is("-") {
		after = after[1:]
	}
	return len(after) > 0 && after[0].kind == numberKind
}

var (
	reordering = regexp.MustCompile(`^(flip\w*|rot90|roll|circshift|tile|repeat|repmat|rep|kron|negative|logical_not)$`)
	transposer = regexp.MustCompile(`^(T|t|transpose)$`)
)

// rearranges reports whether a literal's values are moved. To transpose a flat list changes nothing.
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
