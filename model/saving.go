package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
)

// saveActions are the keys that keep the user's work.
func saveActions(e *env) []action {
	return []action{
		keepGroup.bind("s", "save", func() { askSave(e, nil) }).mainHinted("save").withFiles().
			alsoCalled("workspace patterns keep"),
		keepGroup.bind("", "caption: words to save with the workspace", func() { askCaption(e) }).
			alsoCalled("scene slide title note lecture"),
		keepGroup.bind("T", "show the patterns as text", func() { e.openScreen(&textPage{env: e}) }).withPatterns(),
	}
}

// afterSave reports whether a save is being written and, if so, has then wait for it.
func afterSave(e *env, then func(error)) bool {
	if !e.session.Files.AfterSave(then) {
		return false
	}
	e.session.Say("hopnet will close once the save is written; esc cancels it")
	return true
}

// A fileDialog asks where to write, and asks again before it replaces a file or after a failure.
type fileDialog struct {
	*env
	label, hint string
	// usual is the path that Enter takes. Its extension is added to a name that has none.
	usual string
	// check refuses a path of an unknown format.
	check func(path string) error
	// write starts the work, as [session.Files.Save] does.
	write func(path string, force bool, done func(error))
	// then, which may be nil, follows a write that worked.
	then func(path string)
	// other, if not nil, takes the paths that check refuses and its own accepts.
	other *fileDialog
}

// ask opens the prompt with some text in it.
func (d fileDialog) ask(text string) {
	line := d.askText(d.label, "enter takes "+d.usual+"; "+d.hint, func(text string) error {
		path := cmp.Or(text, d.usual)
		if filepath.Ext(path) == "" {
			path += filepath.Ext(d.usual)
		}
		path, err := d.locate(path)
		if err != nil {
			return err
		}
		switch err := d.check(path); {
		case err == nil:
			d.start(path, false)
		case d.other != nil && d.other.check(path) == nil:
			d.other.start(path, false)
		default:
			return err
		}
		return nil
	})
	line.setText(text)
}

// locate returns the path that was typed or, for a visitor, a name on their shelf.
func (d fileDialog) locate(typed string) (string, error) {
	if d.session.IsVisitor() {
		return shelf.Name(typed)
	}
	return expandHome(typed), nil
}

func (d fileDialog) start(path string, force bool) {
	d.write(path, force, func(err error) {
		switch {
		case err == nil:
			d.session.Say("saved %s", path)
			if d.session.IsVisitor() {
				command := d.session.Files.FetchCommand(path)
				d.session.Say("saved %s; to fetch it, type on your own machine:\n%s", path, command)
			}
			if d.then != nil {
				d.then(path)
			}
		case errors.Is(err, context.Canceled):
			d.session.Say("the save was cancelled, and %s is as it was", path)
		case errors.Is(err, atomicfile.ErrExists):
			d.confirm(path, "exists")
		case errors.Is(err, atomicfile.ErrChanged):
			d.confirm(path, "was changed on disk by something else")
		case errors.Is(err, atomicfile.ErrReadOnly):
			d.confirm(path, "is read-only")
		default:
			d.ask(path)
			d.session.Fail(fmt.Errorf("not saved: %w", err))
		}
	})
}

func (d fileDialog) confirm(path, reason string) {
	text := path + " " + reason + ". Replace it?"
	d.openScreen(&question{env: d.env, text: text, escapeWord: "cancel", answers: []answer{
		{"y", "replace", func() { d.start(path, true) }},
		{"n", "choose another name", func() { d.ask("") }},
	}})
}

// askExport asks where to write a figure, or a file in one of some other formats.
func askExport(e *env, usual string, others []string, content exporter) {
	exportDialog(e, usual, others, content).ask("")
}

// An exporter writes a file in the format of an extension.
type exporter func(ctx context.Context, w io.Writer, extension string) error

func exportDialog(e *env, usual string, others []string, content exporter) fileDialog {
	formats := strings.Join(append(others, figure.PlotFormats), ", ")
	return fileDialog{
		env: e, label: "save as", hint: "write " + formats, usual: usual,
		check: func(path string) error {
			if extension := files.Extension(path); !figure.CanPlot(extension) && !slices.Contains(others, extension) {
				return fmt.Errorf("%s: the extension picks the format; use %s", path, formats)
			}
			return nil
		},
		write: func(path string, force bool, done func(error)) {
			write := func(ctx context.Context, w io.Writer) error { return content(ctx, w, files.Extension(path)) }
			e.session.Files.Export(path, force, write, done)
		},
	}
}

// askSave asks where to save the workspace. Then, which may be nil, follows once nothing is unsaved.
func askSave(e *env, then func()) {
	dialog := saveDialog(e, then)
	if run, ok := runFigureDialog(e); ok && then == nil {
		dialog.hint += "; .pdf or .svg is a figure of the run, and .gif a film"
		dialog.other = &run
		if e.session.Workspace().Puzzle != nil {
			dialog.hint, dialog.check = figure.PlotFormats+" is a figure", checkIsWorkspace
		}
	}
	dialog.ask("")
}

func checkIsWorkspace(path string) error {
	if !workspace.IsSaved(path) {
		return fmt.Errorf("%s: the extension picks the format; use %s, %s",
			path, workspace.Extension, figure.PlotFormats)
	}
	return nil
}

func saveDialog(e *env, then func()) fileDialog {
	ws := e.session.Workspace()
	dialog := fileDialog{
		env: e, label: "save as", hint: ".txt .csv .npy .png hold only patterns",
		usual: cmp.Or(ws.File, files.Stem(ws.Name)+workspace.Extension),
		check: workspace.CheckFormat, write: e.session.Files.Save,
	}
	dialog.then = func(path string) {
		loss := report.PartsLost(ws, path)
		remark := loss
		if loss == "" && files.Extension(path) == ".png" {
			remark = "saved " + path + ", which holds the stored patterns; type :figure to draw the run"
		}
		if e.session.IsVisitor() { // The message has the command that fetches it.
			e.session.Notify(remark)
		} else if remark != "" {
			e.session.Warn(remark)
		}
		if then != nil {
			askToKeep(e, loss, saveAnswer(e, then), then)
		}
	}
	return dialog
}

func saveAnswer(e *env, then func()) answer {
	return answer{"y", "save", func() { askSave(e, then) }}
}

// unlessUnsaved does what would lose the patterns, but asks first if they are unsaved drawings.
func unlessUnsaved(e *env, do func()) {
	keep := saveAnswer(e, do)
	if !e.session.Files.Exist() {
		keep = answer{"y", "show them as text", func() { e.openScreen(&textPage{env: e}) }}
	}
	askToKeep(e, "", keep, do)
}

// askToKeep asks about any unsaved drawings. Loss, if not "", is what the last save left out of them.
func askToKeep(e *env, loss string, keep answer, discard func()) {
	if !e.session.HasUnsaved() {
		discard()
		return
	}
	text := "Your drawings are unsaved. Keep them?"
	if loss != "" {
		text = loss + ". Save again?"
	}
	e.openScreen(&question{env: e, text: text, answers: []answer{keep, {"n", "discard", discard}}, escapeWord: "stay"})
}

// askQuit quits once any save is written, and asks first about unsaved drawings.
func askQuit(e *env) {
	askAgain := func(err error) {
		if err == nil {
			askQuit(e)
		}
	}
	if afterSave(e, askAgain) {
		return
	}
	if e.session.IsKept() {
		e.session.Quit()
		return
	}
	keep := saveAnswer(e, e.session.Quit)
	if e.session.IsVisitor() { // The server prints them as the visit ends.
		keep = answer{"y", "print them and quit", e.session.Quit}
	}
	askToKeep(e, "", keep, e.session.DiscardAndQuit)
}

func askCaption(e *env) {
	const hint = "words to show under the panels; hopnet tour FOLDER steps through saved workspaces"
	line := e.askText("caption", hint, func(text string) error { return setCaption(e.session, text) })
	line.setText(e.session.Workspace().Caption)
}

func setCaption(s *session.Session, text string) error {
	ws, err := s.Workspace().WithCaption(text)
	if err != nil {
		return err
	}
	return s.Change(ws)
}
