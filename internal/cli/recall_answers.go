package cli

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/atomicfile"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/plaintext"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// This file writes what is wanted of many cues: the table of --answers, and the pictures of --out DIR/.

// standardOutput stands for it in place of a file's name.
const standardOutput = "-"

// An answerRow is a row of the table of --answers.
type answerRow struct{ cue, answer, verdict, margin, runnerUp, nearest, why string }

func answerRowOf(n *network.Network, v network.Ending) answerRow {
	class := func(k int) string {
		if k == experiment.None {
			return ""
		}
		return n.Set.Patterns[k].ClassName()
	}
	row := answerRow{cue: v.Cue.Label, verdict: string(v.Verdict), nearest: class(v.Nearest)}
	if v.Cue.File != nil {
		row.cue = v.Cue.File.Path
	}
	if v.Confidence != nil {
		row.margin, row.runnerUp = strconv.FormatFloat(v.Confidence.Margin, 'f', 4, 64), class(v.Confidence.RunnerUp)
	}
	switch {
	case v.IsAnswered():
		row.answer = row.nearest
	case v.Doubt() != "":
		row.why = report.Doubt(n, v)
	default:
		row.why = report.Summary(n, v)
	}
	return row
}

// writeAnswers writes the rows, and then one for each file that could not be read.
func (c *recallCommand) writeAnswers(ctx context.Context, rows []answerRow) error {
	for _, file := range c.cues.at(0).Unreadable {
		rows = append(rows, answerRow{cue: file.Path, verdict: "unreadable", why: file.Err.Error()})
	}
	text := func(cell string) string { return plaintext.GuardCell(plaintext.Printable(cell)) }
	records := [][]string{{"cue", "answer", "verdict", "margin", "runner_up", "nearest", "why"}}
	for _, r := range rows {
		cue := text(r.cue)
		if strings.HasPrefix(r.cue, "/") { // That starts no formula, and a script must be able to open the path.
			cue = plaintext.Printable(r.cue)
		}
		records = append(records, []string{
			cue, text(r.answer), r.verdict, r.margin, text(r.runnerUp), text(r.nearest), text(r.why),
		})
	}
	if c.answers == standardOutput {
		return csv.NewWriter(os.Stdout).WriteAll(records)
	}
	return writeFile(ctx, c.answers, c.force, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(records) })
}

// writesFolder reports whether --out names a folder: one that exists, or any path that ends in a slash.
func (c *recallCommand) writesFolder() bool {
	info, err := os.Stat(c.out)
	return c.out != "" && (os.IsPathSeparator(c.out[len(c.out)-1]) || err == nil && info.IsDir())
}

// planPictures gives each cue a file of its own in the folder of --out, and checks that all can be written.
func (c *recallCommand) planPictures() ([]string, error) {
	paths, uses, cueFiles := make([]string, c.cues.count), map[string]int{}, map[string]bool{}
	for i := range paths {
		cue := c.cues.at(i).Cue
		if cue.File != nil {
			cueFiles[files.Resolve(cue.File.Path)] = true
		}
		stem := pictureStem(cue)
		name := stem
		for uses[strings.ToLower(name)] > 0 { // Some file systems take no account of case.
			uses[strings.ToLower(stem)]++
			name = fmt.Sprintf("%s-%d", stem, uses[strings.ToLower(stem)])
		}
		uses[strings.ToLower(name)]++
		paths[i] = filepath.Join(c.out, name+".png")
	}
	for _, target := range paths {
		switch _, err := os.Lstat(target); {
		case err != nil:
		case cueFiles[files.Resolve(target)]:
			return nil, fmt.Errorf("--out: %s is one of the cues; name another folder", target)
		case slices.ContainsFunc(c.Sources, func(source string) bool { return files.IsWithin(target, source) }):
			return nil, fmt.Errorf("--out: %s is among the stored pictures; name another folder", target)
		case !c.force:
			return nil, atomicfile.Check(target, false)
		}
	}
	if err := os.MkdirAll(c.out, 0o777); err != nil {
		return nil, files.Error(c.out, err)
	}
	return paths, nil
}

// pictureStem is a cue's path in its folder, or else its label, without an extension. It never leads out of a folder.
func pictureStem(cue workspace.Cue) string {
	name := path.Join(cue.Class, strings.ReplaceAll(cue.Label, "/", "-"))
	switch {
	case cue.File != nil:
		name = path.Join(path.Dir(cue.File.InFolder), files.Stem(cue.File.InFolder))
	case cue.Class == cue.Label:
		name = path.Base(name)
	}
	local, err := filepath.Localize(name)
	if err != nil || local == "." {
		return "cue"
	}
	return local
}

// writePicture writes the stored picture that a cue was answered with. Several goroutines call it at once.
func (c *recallCommand) writePicture(ctx context.Context, number, pattern int) error {
	target, set := c.pictures[number], c.network.Set
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return files.Error(target, err)
	}
	return atomicfile.Write(context.WithoutCancel(ctx), target, c.force, func(w io.Writer) error {
		return patterns.WritePicture(w, set.Shape, set.Patterns[pattern])
	})
}
