// Package lesson has the lessons of the tour and the scenes of the demonstration, as data.
//
// In a caption, `backquotes` mark a key, and {braces} mark words that the screen
// shows at that moment. A test plays every lesson and scene, and looks for those words.
package lesson

import (
	"context"
	"regexp"
	"strings"

	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A Stage is the workbench as a lesson or a scene needs it.
type Stage struct {
	// Set is a built-in set, or else the name for the patterns in Art.
	Set, Art string
	Take     string
	// Puzzle, if not "", is the kind whose example takes the place of the patterns.
	Puzzle   puzzle.Kind
	Settings settings.Values
	// Own, if not nil, is the user's workspace, which takes the place of the fields above.
	Own *workspace.Workspace

	// Pattern is the index of the pattern to cue. The cue is that pattern with
	// damage, or else a Fragment of it, or else its Scan, or else the Cue given in #, . and ?.
	Pattern  int
	Fragment bool
	Scan     bool
	Cue      string

	View workspace.View
}

// Workspace sets the stage.
func (s Stage) Workspace() (workspace.Workspace, error) {
	if s.Own != nil {
		return *s.Own, nil
	}
	if s.Puzzle != "" {
		problem, err := puzzle.Example(s.Puzzle, 0, 1)
		if err != nil {
			return workspace.Workspace{}, err
		}
		return workspace.OfPuzzle(problem, s.Settings)
	}
	request := workspace.Request{Sources: []string{s.Set}, Take: s.Take, Given: s.Settings}
	if s.Art != "" {
		request.Sources, request.Stdin = []string{"-"}, strings.NewReader(s.Art)
	}
	ws, _, err := workspace.Open(context.Background(), request)
	if err != nil {
		return ws, err
	}
	ws.Name, ws.View = s.Set, s.View
	if s.Art != "" {
		ws.Origin.Args = nil
	}
	if s.Scan {
		return ws.WithOwnCue(s.Pattern), nil
	}
	ws = ws.WithCue(ws.DamagedCue(s.Pattern))
	switch {
	case s.Fragment:
		ws = ws.WithCue(ws.FragmentCue())
	case s.Cue != "":
		cue := ws.CleanCue(s.Pattern)
		cue.Label = "given"
		cue.Base, err = patterns.Shape{Width: len(s.Cue), Height: 1}.ParseArt([]string{s.Cue})
		ws.Cues = []workspace.Cue{cue}
		ws = ws.WithCue(cue)
	}
	return ws, err
}

// Marks matches `a key` and {what the screen shows}.
var Marks = regexp.MustCompile("`[^`]*`|{[^}]*}")

// MarkUp gives each marked part of a caption its tone.
func MarkUp(text string) []view.Span {
	var spans []view.Span
	done := 0
	for _, at := range Marks.FindAllStringIndex(text, -1) {
		marked := view.Span{Text: text[at[0]+1 : at[1]-1], Tone: view.Strong}
		if text[at[0]] == '`' {
			marked.Tone = view.Accent
		}
		spans = append(spans, view.Span{Text: text[done:at[0]]}, marked)
		done = at[1]
	}
	return append(spans, view.Span{Text: text[done:]})
}
