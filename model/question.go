package model

import (
	"slices"
	"strings"

	"example.com/hopnet/view"
)

// A question waits for one of a few keys, or Esc.
type question struct {
	*env
	text    string
	answers []answer
	// escapeWord is the footer's word for Esc, or "" if an answer does the same.
	escapeWord string
}

type answer struct {
	key, word string
	do        func()
}

func (q *question) actions() []action {
	var actions []action
	for _, a := range slices.Concat(q.answers, []answer{{"esc", q.escapeWord, func() {}}}) {
		reply := func() {
			q.stack.remove(q)
			a.do()
		}
		actions = append(actions, generalGroup.bind(a.key, a.word, reply, a.key, strings.ToUpper(a.key)).hinted(a.word))
	}
	return actions
}

func (q *question) body(int, int) view.Drawer { return nil }

func (q *question) status() statusPair { return twoLines(view.Strong, q.text, q.width) }
