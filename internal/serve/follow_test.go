package serve

import (
	"context"
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/terminal/screentest"
	"example.com/hopnet/model"
	"example.com/hopnet/view"
)

// present opens a server, and the presenter's workbench in a large terminal.
func present(t *testing.T, config Config) (site, visitor) {
	config.Presentation = model.NewPresentation()
	s := open(t, config)
	in, keys := io.Pipe()
	lecturer := visitor{Screen: screentest.New(t, 120, 40), keys: keys}
	own := s.Presenter()
	own.Theme = view.NewTheme(terminal.RemoteRenderer(nil), false)
	ctx, cancel := context.WithCancel(t.Context())
	program := terminal.NewRemoteProgram(ctx, model.New(ctx, own), in, lecturer.Screen, nil)
	go func() { _, _ = program.Run() }()
	t.Cleanup(func() {
		cancel()
		must(t, keys.Close())
	})
	program.Send(tea.WindowSizeMsg{Width: 120, Height: 40})
	lecturer.Await("0 following")
	return s, lecturer
}

func TestFollowersSeeTheLecturersRunAndCannotSteer(t *testing.T) {
	config := testConfig(t)
	config.Visitor.Nodes = 10 // They need train nothing.
	s, lecturer := present(t, config)
	follower, stayer := s.visit("xterm-256color", "follow"), s.visit("vt100", "follow ascii")
	lecturer.Await("2 following")
	lecturer.try("3nm.....", "step 5 ")
	for _, text := range []string{"FOLLOWING", "storkey", "cue: L", "step 5 "} {
		follower.Await(text)
	}
	follower.try("m", "Only the lecturer steers")
	lecturer.try(":landscape\r:caption\rWatch it roll.\r", "Watch it roll.")
	follower.Await("Watch it roll.")
	follower.Await("Landscape")

	follower.try("\r", "your own copy").try("2n"+end, "recalled J")
	lecturer.Await("1 following")
	lecturer.try(end, "recalled L")
	stayer.Await("recalled L")
	if strings.Contains(stayer.Log(), "38;5;") || !strings.Contains(follower.Text(), "recalled J") {
		t.Error("each must keep their own colours, and a copy its own run")
	}
	follower.try(":follow\r", "recalled L")
}

func TestToFollowLeavesOnesOwnWorkAsItWas(t *testing.T) {
	s, lecturer := present(t, testConfig(t))
	ada := newKey(t)
	v := s.visitAs(ada, "", "all 5").try(":seed 7\r", "seed 7").try(":follow\r", "FOLLOWING")
	lecturer.try("e ", "letters*")
	must(t, v.try("q", "").Wait())
	s.visitAs(ada, "", "seed 7")
}

func TestACopyThatCouldNotBeResumedIsNotCalledKept(t *testing.T) {
	config, ada := testConfig(t), newKey(t)
	config.Visitor.Nodes = 10
	s, lecturer := present(t, config)
	s.visitAs(ada, "", "all 5").try("3n", "cue: L").leave(t)
	lecturer.try("m", "storkey")
	must(t, s.visitAs(ada, "follow", "storkey").try("\r.", "NOT KEPT").try("q", "were not kept").Wait())
	s.visitAs(ada, "", "cue: L")
	lecturer.try("\x1aq", "stops the server for everyone")
}
