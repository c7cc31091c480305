package model

import (
	"context"
	"io"

	"example.com/hopnet/internal/figure"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
)

const noRunYet = "there is no run until the memory is ready"

// runFigureDialog saves the run on show. It reports false if there is none.
func runFigureDialog(e *env) (fileDialog, bool) {
	now := e.session.Snapshot()
	if now.Puzzle != nil {
		write := func(ctx context.Context, w io.Writer, extension string) error {
			run, err := now.Network.Start(now.Workspace, false)
			if err != nil {
				return err
			}
			return figure.Puzzle(ctx, w, extension, now.Network, now.Workspace, run)
		}
		return exportDialog(e, now.Name+".png", nil, write), now.Run != nil
	}
	write := func(ctx context.Context, w io.Writer, extension string) error {
		return writeRun(ctx, w, extension, now.Network, now.Workspace)
	}
	return exportDialog(e, files.Stem(now.Name)+"-run.png", []string{".csv", ".gif"}, write), now.Run != nil
}

func askRunFigure(e *env) {
	if dialog, ok := runFigureDialog(e); ok {
		dialog.ask("")
	} else {
		e.session.Say(noRunYet)
	}
}

func askLandscapeFigure(e *env, rival int) {
	now := e.session.Snapshot()
	if now.Run == nil {
		e.session.Say(noRunYet)
		return
	}
	if reason := describer(now).NoLandscape(); reason != "" {
		e.session.Say("%s", reason)
		return
	}
	write := func(ctx context.Context, w io.Writer, extension string) error {
		var sheet figure.LandscapeSheet
		if err := sheet.Add(ctx, now.Network, now.Workspace, rival); err != nil {
			return err
		}
		return sheet.Write(w, extension)
	}
	dialog := exportDialog(e, files.Stem(now.Name)+"-landscape.png", nil, write)
	dialog.hint += "; " + workspace.Extension + " is the workspace, with this view"
	dialog.other = new(saveDialog(e, nil))
	dialog.ask("")
}

// writeRun takes a new run from the workspace's cue to its end, and writes it in the format of an extension.
func writeRun(ctx context.Context, w io.Writer, format string, n *network.Network, ws workspace.Workspace) error {
	run, err := n.Start(ws, true)
	if err != nil {
		return err
	}
	if format == ".csv" {
		return figure.NewStepTable(w, n.Set, n.Memory).Add(ctx, run, ws.Cue.Label)
	}
	if err := run.Finish(ctx); err != nil {
		return err
	}
	ending := n.Judge(ws, run)
	if format == ".gif" {
		animation := figure.Animation{Set: n.Set}
		if err := animation.AddRun(ctx, run, report.Word(n, ending)); err != nil {
			return err
		}
		return animation.Encode(w)
	}
	sheet := figure.NewRunSheet(n, ws)
	if err := sheet.Add(ctx, run, figure.CaptionOf(n, ending)); err != nil {
		return err
	}
	return sheet.Write(w, format)
}
