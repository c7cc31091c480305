package model

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/terminal"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// opening is the way from a key to other patterns or cues: pick a file, settle any doubt about it, and take it.
type opening struct{ *env }

func (o opening) patternsAction() action {
	return keepGroup.bind("o", "open a file or folder", o.pickPatterns).withFiles().
		alsoCalled("store load import my own picture image photo workspace")
}

func (o opening) cuesAction() action {
	return keepGroup.bind("O", "open cues", o.pickCues).withFiles().alsoCalled("load scans").notForPuzzles()
}

// A reader gives a workspace, and notices of what it guessed. It runs off the main loop.
type reader func(ctx context.Context, options patterns.Options) (workspace.Workspace, []string, error)

func fileReader(path string) reader {
	return func(ctx context.Context, options patterns.Options) (workspace.Workspace, []string, error) {
		request := workspace.Request{Sources: []string{path}, Stdin: strings.NewReader(""), Reading: options}
		return workspace.Open(ctx, request)
	}
}

// paste opens text that was pasted into the terminal.
func (o opening) paste(text string) {
	if len(text) > terminal.MaxPaste {
		o.session.Fail(fmt.Errorf("a paste may have up to %d MB; paste less, or use a file", terminal.MaxPaste>>20))
		return
	}
	// A terminal sends each LF as a CR, and some then send the CR of a CR LF too.
	if halved := strings.ReplaceAll(text, "\r\r", "\n"); halved != text && !strings.Contains(halved, "\r") {
		text = halved
		o.session.Notify("every pasted line ended twice, which was taken as once")
	}
	read := func(ctx context.Context, options patterns.Options) (workspace.Workspace, []string, error) {
		return o.session.Files.Read(ctx, []byte(text), "pasted", options)
	}
	adopt := func(ws workspace.Workspace) error {
		o.session.Say("pasted %s of %v; u goes back", report.Count(len(ws.Set.Patterns), "pattern"), ws.Set.Shape)
		return o.session.Files.Adopt(ws)
	}
	unlessUnsaved(o.env, func() { o.load(read, patterns.Options{}, adopt) })
}

func cuesRequest(path string) workspace.Request {
	return workspace.Request{CueFiles: []string{path}, Stdin: strings.NewReader("")}
}

func (o opening) pickPatterns() {
	if o.session.IsVisitor() {
		o.openScreen(&shelfPage{env: o.env})
		return
	}
	o.openScreen(&picker{
		env: o.env, title: "Open",
		read: func(ctx context.Context, path string) (patterns.Set, error) {
			ws, _, err := fileReader(path)(ctx, patterns.Options{})
			return ws.Set, err
		},
		pick: func(path string) {
			unlessUnsaved(o.env, func() { o.load(fileReader(path), patterns.Options{}, o.session.Files.Adopt) })
		},
	})
}

func (o opening) pickCues() {
	if o.session.IsVisitor() {
		o.session.Say("cues cannot be opened on a server; paste art or numbers to open them as patterns")
		return
	}
	stored := o.session.Workspace()
	o.openScreen(&picker{
		env: o.env, title: "Open cues",
		read: func(ctx context.Context, path string) (patterns.Set, error) {
			cues, _, err := cuesRequest(path).ReadCues(ctx, stored)
			return cues.Set, err
		},
		pick: func(path string) { o.loadCues(cuesRequest(path)) },
	})
}

// load reads a workspace in the background, for a function to adopt.
func (o opening) load(read reader, options patterns.Options, adopt func(workspace.Workspace) error) {
	before := o.session.Workspace().Set
	o.session.Files.Open(func(ctx context.Context, _ func(float64)) (session.Event, error) {
		ws, notices, err := read(ctx, options)
		if err != nil {
			return o.offerReadings(err, options, func(chosen patterns.Options) { o.load(read, chosen, adopt) })
		}
		take := func() {
			o.stack.popToWorkbench()
			if err := adopt(ws); err != nil {
				o.session.Fail(err)
				return
			}
			o.session.Notify(notices...)
			o.bench().panels.showView(ws.View)
		}
		return func() {
			if o.session.Workspace().Set.Equal(before) {
				take()
			} else { // The user has drawn while the file was loading.
				unlessUnsaved(o.env, take)
			}
		}, nil
	})
}

func (o opening) loadCues(request workspace.Request) {
	stored := o.session.Workspace()
	o.session.Files.Open(func(ctx context.Context, _ func(float64)) (session.Event, error) {
		cues, notices, err := request.ReadCues(ctx, stored)
		if err != nil {
			return o.offerReadings(err, request.Reading, func(options patterns.Options) {
				request.Reading, request.CueLabels = options, options.Labels
				o.loadCues(request)
			})
		}
		notices = append(notices, report.Unreadable(cues.Unreadable)...)
		return func() {
			if ws := o.session.Workspace(); cues.Shape == ws.Set.Shape { // The patterns may have changed meanwhile.
				ws.Unreadable = cues.Unreadable
				o.session.Notify(notices...)
				o.session.Say("opened %s; c moves to the next", report.Count(len(cues.Patterns), "cue"))
				o.session.Fail(o.session.Change(ws.WithCues(cues.Patterns, false)))
			}
		}, nil
	})
}

// offerReadings ends a read that failed. If the file is ambiguous, the user is asked which reading they mean.
func (o opening) offerReadings(err error, given patterns.Options, retry func(patterns.Options)) (session.Event, error) {
	if doubt, ok := errors.AsType[*patterns.AmbiguousError](err); ok {
		return func() { o.openScreen(&readingsPage{env: o.env, doubt: doubt, given: given, retry: retry}) }, nil
	}
	return nil, err
}

// offerLeftBehind asks about drawings that an earlier session left in the rescue store, if there are any.
func (o opening) offerLeftBehind() {
	path := o.session.Rescue.LeftBehind()
	if path == "" {
		return
	}
	restore := func(ws workspace.Workspace) error { //nolint:unparam // Only a visitor can be refused.
		o.session.Files.Restore(ws)
		o.session.Say("restored; s saves them")
		return nil
	}
	const text = "Unsaved drawings were kept when hopnet last closed. Restore them?"
	o.openScreen(&question{env: o.env, text: text, answers: []answer{
		{"y", "restore", func() { o.load(fileReader(path), patterns.Options{}, restore) }},
		{"n", "not now", func() {}},
		{"X", "delete them", func() { o.session.Fail(o.session.Rescue.Delete(path)) }},
	}})
}

// A readingsPage lists the ways in which a file could be read, for the user to pick one.
type readingsPage struct {
	*env
	doubt *patterns.AmbiguousError
	// given are the options that left the doubt, and retry reads the file with others.
	given  patterns.Options
	retry  func(patterns.Options)
	cursor int
}

func (p *readingsPage) actions() []action { return p.pageActions(p.move, p.choose, p.closeTop) }

func (p *readingsPage) items() []view.Item {
	var items []view.Item
	for _, reading := range p.doubt.Readings {
		items = append(items, view.Item{Label: reading.Meaning, Hint: reading.Flags})
	}
	if p.doubt.OtherShapes {
		items = append(items, view.Item{Label: "patterns of a size that you type", Hint: "--shape WxH"})
	}
	return items
}

func (p *readingsPage) move(by offset) { p.cursor = within(p.cursor, by.along(), len(p.items())) }

func (p *readingsPage) choose() {
	p.closeTop()
	if p.cursor < len(p.doubt.Readings) {
		p.retry(p.doubt.Readings[p.cursor].Options)
		return
	}
	const hint = "the width and height of one pattern, as in 10x16"
	p.askText("shape", hint, func(text string) (err error) {
		options := p.given
		options.Shape, err = patterns.ParseShape(text)
		if err == nil {
			p.retry(options)
		}
		return err
	})
}

func (p *readingsPage) body(int, int) view.Drawer {
	return view.Menu{Title: "Which is it?", Items: p.items(), Cursor: p.cursor}
}

func (p *readingsPage) status() statusPair {
	return statusPair{
		view.Say(view.Strong, "It does not say how to read "+p.doubt.Subject+"."),
		view.Say(view.Dim, "the arrows pick a reading, and enter opens it"),
	}
}
