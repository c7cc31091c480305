// Package session is the workbench without a screen: undo, training, playback,
// files, background jobs and a visitor's limits.
//
// The [workspace.Workspace] is the truth. A command only changes that value, and
// [Session.Reconcile] then starts whatever brings the network and the run into
// line with it. So undo, a lesson and a saved file all take effect in one way:
// by putting another workspace in its place.
//
// A session belongs to one goroutine. It never waits or starts a goroutine
// itself, but asks its driver to, through [Jobs.Take].
package session

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/rescue"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// Config is what a session starts from.
type Config struct {
	Workspace workspace.Workspace
	// Visitor, if not nil, makes the user one, who reaches none of this machine's files.
	Visitor *Visitor
	// Rescue, if not nil, keeps unsaved drawings.
	Rescue *rescue.Store
}

// A Visitor is the user of a server.
type Visitor struct {
	Limits *Limits
	Shared *Shared
	// Shelf is nil for a visitor who has no key, and so can keep nothing.
	Shelf *shelf.Shelf
	// FetchCommand returns what the visitor types at home to copy a file from the shelf.
	FetchCommand func(name string) string
	// Log, if not nil, is told of what could not be kept.
	Log *slog.Logger
}

// A Session is one user's workbench.
type Session struct {
	Jobs     *Jobs
	Playback *Playback
	Files    *Files
	// Limits is nil unless the user is a visitor.
	Limits *Limits
	// Rescue, if not nil, keeps unsaved drawings.
	Rescue *rescue.Store
	// Message is shown until the next key.
	Message Message

	ctx      context.Context
	ws       workspace.Workspace
	history  history
	training training
	unsaved  unsavedWork
	keeping  keeping
	shared   *Shared
	// start is the workspace that the session began with.
	start workspace.Workspace
	// mirrored is nil unless the session shows another's workspace.
	mirrored *Snapshot
	// notices has the oldest first. The last newNotices of them are on show.
	notices    []string
	newNotices int
	// home is the workspace last opened or saved that is no built-in set, or else the first.
	home workspace.Workspace
	// drawing keeps the cue on the clean pattern.
	drawing bool

	lastInput  time.Time
	over, idle bool
}

// A Message is a line for the user.
type Message struct {
	Text  string
	Level Level
}

// A Level is how much a message matters.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
	Failure
)

// A Snapshot is all that there is to show at one moment.
type Snapshot struct {
	workspace.Workspace
	// Network and Run are nil until the patterns are trained, and Ending unless the run stands at its end.
	Network *network.Network
	Run     engine.Run
	Ending  *network.Ending
	// Rule is the rule in use, or the one asked for while that is not known.
	Rule hopfield.Rule
	Kind engine.Kind
	// State is the run's or, until there is one, the cue.
	State hopfield.Sample
	// Began is the cue as the run got it.
	Began workspace.Prepared
}

// New starts a session. Its jobs end with ctx.
func New(ctx context.Context, config Config) *Session {
	visitor := cmp.Or(config.Visitor, &Visitor{})
	s := &Session{ctx: ctx, Limits: visitor.Limits, shared: visitor.Shared, Rescue: config.Rescue}
	s.lastInput = time.Now()
	s.Jobs = &Jobs{session: s}
	s.Playback = &Playback{session: s, TimeSlice: usualTimeSlice}
	s.Files = &Files{session: s, Shelf: visitor.Shelf, FetchCommand: visitor.FetchCommand, log: visitor.Log}
	s.training = training{session: s}
	s.unsaved = unsavedWork{session: s, written: map[string]patterns.Set{}}
	s.keeping = keeping{session: s}
	s.ws = s.Limits.admit(config.Workspace)
	s.start, s.home = s.ws, s.ws
	s.Files.versions = map[string]fs.FileInfo{}
	s.Files.noteVersion(s.ws.File, s.ws.FileVersion)
	if s.IsVisitor() {
		s.watchIdle()
	}
	return s
}

// IsVisitor reports whether the user is on a server.
func (s *Session) IsVisitor() bool { return s.Limits != nil }

// Reconcile brings all that derives from the workspace into line with it. Call it after each command and event.
func (s *Session) Reconcile() {
	s.training.reconcile()
	s.Playback.reconcile()
	s.unsaved.reconcile()
}

// Workspace returns the document.
func (s *Session) Workspace() workspace.Workspace { return s.ws }

// Network returns the workspace's network, or nil while there is none.
func (s *Session) Network() *network.Network {
	if !s.training.latest.Matches(s.ws) {
		return nil
	}
	return s.training.latest
}

// Snapshot returns what there is to show. It holds until the next command or event.
func (s *Session) Snapshot() Snapshot {
	now := Snapshot{Workspace: s.ws, Network: s.Network(), Rule: s.ws.Settings.Rule}
	if now.Network != nil {
		now.Rule, now.Run, now.Ending = now.Network.Rule(), s.Playback.run, s.Playback.ending
	}
	now.Kind = s.ws.Kind(now.Rule)
	if now.Run != nil {
		now.Began, now.State = s.Playback.prepared, now.Run.Sample()
	} else {
		now.Began = s.ws.Prepared()
		now.State = now.Began.Sample
	}
	return now
}

// Target returns the index of the pattern to compare the state with, or [engine.None].
func (now Snapshot) Target() int {
	if now.Ending != nil && now.Ending.Outcome.Kind == hopfield.Inverse && !now.Cue.HasTarget {
		return now.Ending.Outcome.Parts[0].Pattern
	}
	return now.Kind.Target(now.Run, now.Cue.Pattern, now.Cue.HasTarget)
}

// ShowsScan reports whether the run stands before its start, at the scan from which its cue was cut.
func (now Snapshot) ShowsScan() bool { return now.Step == workspace.ScanStep && now.Began.Fit != nil }

// IsSync reports whether a step updates all nodes at once.
func (now Snapshot) IsSync() bool { return now.Settings.UpdateUnder(now.Rule) == hopfield.Sync }

// Visited returns the node of the latest step, if that visited just one.
func (now Snapshot) Visited() (node int, ok bool) {
	if now.Run == nil || now.Run.Steps() == 0 || now.IsSync() {
		return 0, false
	}
	return now.Run.Last().Node, true
}

// IsTraining reports whether a network is on its way, and whether that has proved slow.
func (s *Session) IsTraining() (busy, slow bool) {
	return s.training.slot.Busy() || s.training.examining.Busy(), s.training.slot.Slow()
}

// Say shows a message.
func (s *Session) Say(format string, args ...any) {
	s.Message = Message{fmt.Sprintf(format, args...), Info}
}

// Warn shows a warning.
func (s *Session) Warn(text string) { s.Message = Message{text, Warning} }

// Fail shows an error, unless it is nil.
func (s *Session) Fail(err error) {
	if err != nil {
		s.Message = Message{err.Error(), Failure}
	}
}

// CancelWork stops a save, an opening or a slow training, and reports whether there was one.
func (s *Session) CancelWork() bool {
	switch {
	case s.Files.saving.Interrupt(): // It says itself how it ended.
	case s.Files.opening.Cancel():
		s.Say("cancelled")
	case s.training.slot.Slow():
		s.training.slot.Cancel()
		s.training.fallBack()
		s.Say("training cancelled")
	default:
		return false
	}
	return true
}

// NoteInput clears the message and the new notices, and keeps a visit from ending as idle. Call it before each key.
func (s *Session) NoteInput() {
	s.Message, s.newNotices, s.lastInput = Message{}, 0, time.Now()
	s.keeping.watch()
}

// watchIdle ends a visit that has had no input for too long, animated or not. To follow is not to be idle.
func (s *Session) watchIdle() {
	if s.mirrored != nil {
		s.lastInput = time.Now()
	}
	if left := s.Limits.Idle - time.Since(s.lastInput); left > 0 {
		s.Jobs.After(left, s.watchIdle)
		return
	}
	s.over, s.idle = true, true
}

// Quit ends the session. Unsaved drawings are kept.
func (s *Session) Quit() { s.over = true }

// IsOver reports whether the driver should stop, and call [Session.Close].
func (s *Session) IsOver() bool { return s.over }

// A Departure tells how a session ended.
type Departure struct {
	// Unsaved holds drawings that the user has neither saved nor given up.
	Unsaved *workspace.Workspace
	// RescuePath is the file in which they were kept, and RescueErr why they, or a visitor's work, were not.
	RescuePath string
	RescueErr  error
	// Idle is set if a visitor ran out of time.
	Idle bool
	// IsKept is set if a visitor's work is on their shelf, to be resumed.
	IsKept bool
}

// Close waits for any write to end, and brings the rescue file up to date for the last time.
func (s *Session) Close() Departure {
	s.Files.stop()
	ending := Departure{Unsaved: s.unsaved.toKeep(), Idle: s.idle}
	ending.IsKept, ending.RescueErr = s.keeping.end()
	if ending.IsKept {
		ending.Unsaved = nil
	}
	if s.Rescue != nil {
		ending.RescuePath, ending.RescueErr = s.Rescue.Close(ending.Unsaved)
	}
	return ending
}
