package model

import (
	"regexp"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A stage is the workbench as a lesson or a scene of the demonstration needs it.
type stage struct {
	// set is a built-in set, or else the name for the patterns in art.
	set, art string
	take     string
	settings workspace.Values
	// cue, if given, is the starting state in # and .
	cue string
	// speed counts from the normal one.
	speed int
}

func (s stage) workspace() (workspace.Workspace, error) {
	request := workspace.Request{Sources: []string{s.set}, Take: s.take, Given: s.settings}
	if s.art != "" {
		request.Sources, request.Stdin = []string{"-"}, strings.NewReader(s.art)
	}
	ws, _, err := workspace.Open(request)
	if err != nil {
		return ws, err
	}
	if ws.Name = s.set; s.art != "" {
		ws.Origin.Args = nil
	}
	if s.cue == "" {
		return ws, nil
	}
	cue, err := hopfield.ParseState(s.cue)
	return ws.WithCues([]patterns.Pattern{{Name: "given", State: cue}}, false), err
}

func (m *Model) setStage(s stage) {
	ws, err := s.workspace()
	if err != nil {
		m.fail(err)
		return
	}
	m.focus, m.zoomed, m.cursor, m.heat.mode = view.NodesPanel, false, gridCursor{}, blockMeans
	m.play.speed = normalSpeed + s.speed
	m.adopt(ws)
}

// marked matches `a key` and {what the screen shows}.
var marked = regexp.MustCompile("`[^`]*`|{[^}]*}")

// markUp gives each marked part of a caption its tone.
func markUp(text string) []view.Span {
	var spans []view.Span
	done := 0
	for _, at := range marked.FindAllStringIndex(text, -1) {
		tone := view.Strong
		if text[at[0]] == '`' {
			tone = view.Accent
		}
		spans = append(spans, view.Span{Text: text[done:at[0]]}, view.Span{Text: text[at[0]+1 : at[1]-1], Tone: tone})
		done = at[1]
	}
	return append(spans, view.Span{Text: text[done:]})
}

func (m *Model) caption() *view.Caption {
	switch {
	case m.tour != nil:
		return m.tour.caption()
	case m.demo != nil:
		return m.demo.caption()
	}
	return nil
}
