package model

import (
	"fmt"
	"strings"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/view"
)

var messageTones = map[session.Level]view.Tone{
	session.Info: view.Plain, session.Warning: view.Warn, session.Failure: view.Bad,
}

// statusLines are those of the screen on top, under any slow job's progress and any message.
func statusLines(e *env) statusPair {
	top := e.stack.top()
	lines := top.status()
	if _, isAsking := top.(*question); isAsking {
		return lines
	}
	if progress, ok := e.session.Jobs.Progress(); ok {
		lines[0] = progressLine(progress)
	}
	if message := e.session.Message; message.Text != "" {
		wrapped := twoLines(messageTones[message.Level], message.Text, e.width)
		lines[0] = wrapped[0]
		if wrapped[1] != nil {
			lines[1] = wrapped[1]
		}
	}
	return lines
}

// twoLines spreads text over the status lines. If it is longer its start goes, which is most often a path.
func twoLines(tone view.Tone, text string, screenWidth int) (lines statusPair) {
	width := max(screenWidth, view.MinWidth) - 2
	wrapped, rest := view.Wrap(tone, text, width), []rune(text)
	for len(wrapped) > len(lines) {
		rest = rest[max(len(rest)-2*width, 4):]
		wrapped = view.Wrap(tone, "…"+string(rest), width)
	}
	copy(lines[:], wrapped)
	return lines
}

func progressLine(p session.Progress) view.Line {
	const width = 20
	if p.Waiting {
		return view.Say(view.Warn, "waiting for a turn: other visitors' jobs are running").
			And(view.Dim, "  esc cancels")
	}
	filled := min(int(p.Done*width), width)
	return view.Say(view.Strong, p.Label+" ").
		And(view.Accent, strings.Repeat("━", filled)).
		And(view.Dim, strings.Repeat("─", width-filled)).
		And(view.Plain, fmt.Sprintf(" %d%%", int(100*p.Done))).
		And(view.Dim, "  esc cancels")
}
