package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/view"
)

// This file makes the lines around the body: the header, any messages and the footer.

// headerFacts are the header's words, the most telling first.
func headerFacts(e *env) []string {
	s := e.session
	now := s.Snapshot()
	name := ansi.Truncate(now.Name, 24, "…")
	if s.HasUnsaved() {
		name += "*"
	}
	facts := append([]string{name}, classFacts(e)...)
	if now.Puzzle == nil {
		facts = append(facts, ruleName(now))
	}
	facts = append(facts, report.SettingTerms(now.Workspace, now.Rule)...)
	facts = append(facts, string(now.Settings.UpdateUnder(now.Rule)))
	if now.UsesDamage() {
		facts = append(facts, now.Settings.Damage.Terms()...)
	}
	return append(facts, "seed "+settings.Seed.Format(now.Settings))
}

// classFacts tell a presenter how many follow, and a visitor if their work is at risk.
func classFacts(e *env) []string {
	switch {
	case e.isPresenter():
		return []string{fmt.Sprintf("%d following", e.presentation.followers.Load())}
	case e.session.KeepingFails():
		return []string{"NOT KEPT"}
	}
	return nil
}

// ruleName names the rule in use, and says if it was chosen automatically.
func ruleName(now session.Snapshot) string {
	if now.Settings.Rule == hopfield.Auto && now.Rule != hopfield.Auto {
		return string(now.Rule) + " (auto)"
	}
	return string(now.Rule)
}

// badge is the word at the right of the header: that of the highest screen that has one.
func badge(e *env) view.Span {
	if _, isSlow := e.session.IsTraining(); isSlow {
		return view.Span{Text: "TRAINING", Tone: view.Warn}
	}
	return topmost[badgeOwner](e.stack).badge()
}

var messageTones = map[session.Level]view.Tone{
	session.Info: view.Plain, session.Warning: view.Warn, session.Failure: view.Bad,
}

// messageLines are any new notices, any slow job's progress, and any message.
func messageLines(e *env) (lines view.Lines) {
	const mostLines = 4
	if e.isAsking() {
		return nil
	}
	if notices := e.session.NewNotices(); len(notices) > 0 {
		lines = append(lines, noticeLine(notices, e.width-2))
	}
	if progress, ok := e.session.Jobs.Progress(); ok {
		lines = append(lines, progressLine(progress))
	}
	for paragraph := range strings.Lines(e.session.Message.Text) {
		lines = append(lines, wrapTail(messageTones[e.session.Message.Level], paragraph, e.width, mostLines)...)
	}
	return lines
}

// wrapTail spreads text over at most so many lines. If it is longer its start goes, which is most often a path.
func wrapTail(tone view.Tone, text string, screenWidth, mostLines int) view.Lines {
	width := max(screenWidth, view.MinWidth) - 2
	wrapped, rest := view.Wrap(tone, text, width), []rune(text)
	for len(wrapped) > mostLines {
		rest = rest[max(len(rest)-mostLines*width, 4):]
		wrapped = view.Wrap(tone, "…"+string(rest), width)
	}
	return wrapped
}

// twoLines spreads text over the status lines.
func twoLines(tone view.Tone, text string, screenWidth int) (lines statusPair) {
	copy(lines[:], wrapTail(tone, text, screenWidth, len(lines)))
	return lines
}

func progressLine(p session.Progress) view.Line {
	const width = 20
	if p.Place > 0 {
		return view.Say(view.Warn, fmt.Sprintf("waiting for a turn: place %d in the queue", p.Place))
	}
	filled := min(int(p.Done*width), width)
	return view.Say(view.Strong, p.Label+" ").
		And(view.Accent, strings.Repeat("━", filled)).
		And(view.Dim, strings.Repeat("─", width-filled)).
		And(view.Plain, fmt.Sprintf(" %d%%", int(100*p.Done))).
		And(view.Dim, "  esc cancels")
}

// A footer is the last line: the hints of the screen on top, or the text being typed.
// It keeps its last rendering, which is slow to make and seldom changes.
type footer struct {
	hints    []hint
	width    int
	rendered string
}

type hint struct {
	label, word string
	rank        hintRank
}

func (f *footer) render(e *env) string {
	top := e.stack.top()
	if typing, ok := top.(textTaker); ok {
		return typing.inputLine(e.width)
	}
	var hints []hint
	for _, a := range unshadowed(offered(e, top.actions())) {
		if a.hint != "" {
			hints = append(hints, hint{a.label, a.hint, a.hintRank()})
		}
	}
	if f.width != e.width || !slices.Equal(f.hints, hints) {
		f.hints, f.width, f.rendered = hints, e.width, fitHints(e.theme, slices.Clone(hints), e.width)
	}
	return f.rendered
}

// fitHints drops hints until the rest fit: the lowest rank first, and from the right.
func fitHints(theme view.Theme, hints []hint, width int) string {
	line := renderHints(theme, hints)
	for _, rank := range []hintRank{spareHint, mainHint} {
		for last := len(hints) - 1; last >= 0 && lipgloss.Width(line) > width; last-- {
			if hints[last].rank == rank {
				hints = slices.Delete(hints, last, last+1)
				line = renderHints(theme, hints)
			}
		}
	}
	return line
}

func renderHints(theme view.Theme, hints []hint) string {
	var bindings []key.Binding
	for _, h := range hints {
		bindings = append(bindings, key.NewBinding(key.WithKeys(h.label), key.WithHelp(h.label, h.word)))
	}
	styles := help.Styles{
		ShortKey: theme.Style(view.Accent), ShortDesc: theme.Style(view.Dim), ShortSeparator: theme.Style(view.Plain),
	}
	return " " + help.Model{ShortSeparator: "  ", Styles: styles}.ShortHelpView(bindings)
}
