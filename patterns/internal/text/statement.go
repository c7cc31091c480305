package text

import (
	"cmp"
	"regexp"
	"slices"

	"example.com/hopnet/patterns/internal/sheet"
)

// This file reads the statement around a literal: the name that it is assigned to, and the shape that it is given.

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
	lengths := t.statedLengths(target, after)
	for _, l := range found {
		if key != "" {
			l.key, l.field = key, cmp.Or(l.field, key)
		}
		takesName := len(found) == 1 && !l.isLabelled && (l.name == "" || genericKey.MatchString(l.name))
		if takesName && key != "" && !isElement {
			l.name = key
		}
		l.reshape(lengths)
		l.fillsColumns = l.fillsColumns || l.isFlat() && fillsColumns(prefix, n, after)
		isChanged := changesValues(prefix, after) || rearranges(prefix, after, l.isFlat() || l.isLongRows())
		if isChanged && l.fault == nil {
			l.fault = sheet.AtLine(l.line, errArithmetic)
		}
	}
}

func (l *literal) isFlat() bool { return l.lines == nil && slices.Contains(l.dims, l.count) }

// isLongRows reports whether a list has rows so long that each is a pattern, whichever way the code turns them.
func (l *literal) isLongRows() bool { return len(l.dims) == 2 && l.dims[1] > 4*l.dims[0] }

// reshape gives a list the dimensions that are stated for it. As in NumPy, one of them may be -1.
func (l *literal) reshape(lengths []int) {
	const mostDims = 4
	if len(lengths) < 2 || len(lengths) > mostDims {
		return
	}
	lengths = slices.Clone(lengths)
	cells := 1
	for _, length := range lengths {
		cells = min(cells*max(length, 1), sheet.MaxCells+1)
	}
	if open := slices.Index(lengths, -1); open >= 0 {
		lengths[open] = l.count / cells
		cells *= lengths[open]
	}
	size := sheet.Size{Height: lengths[len(lengths)-2], Width: lengths[len(lengths)-1]}
	holdsSeveral := size.Width > 4*size.Height || size.Width*size.Height < cells
	switch {
	case slices.Min(lengths) < 1 || size.Width == 1:
	case holdsSeveral && l.isFlat() && cells == l.count:
		l.dims = lengths
	default:
		l.size = size
	}
}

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

// statedLengths reads the dimensions in "int a[7][5] =" before a literal, or in ".reshape(7, 5)" after it.
func (t *tree) statedLengths(target, after []node) []int {
	var lengths []int
	addLengths := func(group node) {
		for len(group.children) == 1 && group.children[0].kind != numberKind {
			group = group.children[0]
		}
		if len(group.children) == 1 {
			group = group.children[0]
		}
		lengths = append(lengths, t.lengthsIn(group)...)
	}
	switch {
	case len(after) > 2 && after[0].is(".") && after[1].text == "reshape":
		addLengths(after[2])
	case len(target) > 3 && isDeclaration(target[:len(target)-3]):
		for _, n := range target {
			if n.isArguments {
				addLengths(n)
			}
		}
	}
	return lengths
}

// lengthsIn returns a short run of numbers as the dimensions of an array.
func (t *tree) lengthsIn(numbers node) []int {
	var lengths []int
	for i := 0; i < min(numbers.count, MaxBrackets) && numbers.fault == nil; i++ {
		lengths = append(lengths, int(max(-1, min(t.cells.At(numbers.first+i), sheet.MaxNodes))))
	}
	return lengths
}
