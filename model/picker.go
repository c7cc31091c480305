package model

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

const separator = string(filepath.Separator)

// A picker chooses a file from the folder that its text names, and shows what the file holds.
type picker struct {
	*env
	lineEditor
	title string
	// read loads a file for the preview, off the main loop. pick gets the chosen path.
	read func(ctx context.Context, path string) (patterns.Set, error)
	pick func(path string)

	// folder is the one that entries lists, if isListed is set. shown are those that begin as the text does.
	// An entry is a name, which for a folder ends in a separator, or "" for all that the listed folder holds.
	folder         string
	isListed       bool
	entries, shown []string
	cursor         int

	preview                view.Drawer
	previewNote            string
	listingJob, previewJob session.Slot
}

// isFolder reports whether an entry is one to go into.
func isFolder(entry string) bool { return strings.HasSuffix(entry, separator) }

func (p *picker) open() error {
	const hint = "type a path, or pick with ↑ ↓; tab completes, enter opens, esc goes back"
	p.lineEditor = newLineEditor(p.env, "open", hint)
	p.preview = view.Note("")
	p.narrow()
	return nil
}

func (p *picker) close() {
	p.listingJob.Cancel()
	p.previewJob.Cancel()
}

// selected returns the entry under the cursor and its path. The path is "" if nothing is shown.
func (p *picker) selected() (entry, path string) {
	if len(p.shown) == 0 {
		return "", ""
	}
	return p.shown[p.cursor], cmp.Or(p.folder+p.shown[p.cursor], ".")
}

func (p *picker) takeKey(key tea.KeyMsg) {
	chosen, path := p.selected()
	switch {
	case key.Type == tea.KeyEsc:
		p.stack.remove(p)
	case key.Type == tea.KeyTab && path != "", key.Type == tea.KeyEnter && isFolder(chosen):
		p.setText(path)
		p.narrow()
	case key.Type == tea.KeyEnter:
		p.stack.remove(p)
		p.pick(expandHome(cmp.Or(path, p.text(), ".")))
	case menuMoves[key.Type] != 0:
		p.cursor = within(p.cursor, menuMoves[key.Type], len(p.shown))
		p.startPreview()
	case p.edit(key):
		p.narrow()
	}
}

// narrow shows the entries that the text could go on to name, and first lists their folder if it must.
func (p *picker) narrow() {
	folder, start := filepath.Split(p.input.Value())
	p.shown, p.cursor = nil, 0
	if !p.isListed || folder != p.folder {
		p.list(folder)
		return
	}
	p.listingJob.Cancel()
	for _, e := range p.entries {
		if start != "" && e == start { // A name typed in full comes before those that only begin with it.
			p.cursor = len(p.shown)
		}
		if strings.HasPrefix(strings.ToLower(e), strings.ToLower(start)) {
			p.shown = append(p.shown, e)
		}
	}
	p.startPreview()
}

func (p *picker) list(folder string) {
	p.session.Jobs.Start(&p.listingJob, session.Job{Task: func(context.Context, func(float64)) (session.Event, error) {
		entries := listEntries(expandHome(cmp.Or(folder, ".")))
		return func() {
			p.folder, p.isListed, p.entries = folder, true, entries
			p.narrow()
		}, nil
	}})
}

// listEntries lists the files that could be opened, and then the folders. A folder that cannot be read lists nothing.
func listEntries(folder string) []string {
	listed, err := files.List(folder)
	if err != nil {
		return nil
	}
	var entries, folders []string
	for _, e := range listed {
		info, err := os.Stat(filepath.Join(folder, e.Name()))
		switch {
		case err != nil:
		case info.IsDir():
			folders = append(folders, e.Name()+separator)
		case info.Mode().IsRegular() && (patterns.Readable(e.Name()) || workspace.IsSaved(e.Name())):
			entries = append(entries, e.Name())
		}
	}
	switch {
	case folder == "." && len(entries) > 1:
		entries = append(entries, "")
	case folder != "." && len(entries)+len(folders) > 1: // Whoever has named a folder most likely wants all of it.
		entries = append([]string{""}, entries...)
	}
	return append(append(entries, folders...), ".."+separator)
}

func (p *picker) startPreview() {
	p.previewJob.Cancel()
	p.preview, p.previewNote = view.Note(""), ""
	chosen, path := p.selected()
	if path == "" || isFolder(chosen) {
		return
	}
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		preview, note := p.makePreview(ctx, expandHome(path))
		return func() { p.preview, p.previewNote = preview, note }, nil
	}
	p.session.Jobs.Start(&p.previewJob, session.Job{Task: task})
}

func (p *picker) makePreview(ctx context.Context, path string) (preview view.Drawer, note string) {
	const mostTiles = 12
	if isLarge(path) {
		return view.Note("too large to preview; enter opens it"), ""
	}
	set, err := p.read(ctx, path)
	if err != nil {
		return view.Note(err.Error()), ""
	}
	var tiles []view.Tile
	for k, pattern := range set.Patterns[:min(len(set.Patterns), mostTiles)] {
		picture := report.StillLike(set, k, pattern.Sample()).Picture()
		tiles = append(tiles, view.Tile{Title: view.Say(view.Dim, pattern.Name), Picture: picture})
	}
	gallery := view.GalleryOf(tiles, 4)
	gallery.Scroll = true
	return gallery, report.Count(len(set.Patterns), "pattern") + " of " + set.Shape.String()
}

// isLarge reports whether a file, or a folder with all that is under it, is too much to read for a glance.
func isLarge(path string) bool {
	const mostBytes, mostFiles = 16 << 20, 2000
	var bytes, count int64
	_ = filepath.WalkDir(path, func(path string, _ os.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil { // What cannot be read counts for nothing.
			bytes, count = bytes+info.Size(), count+1
		}
		if bytes > mostBytes || count > mostFiles {
			return filepath.SkipAll
		}
		return nil
	})
	return bytes > mostBytes || count > mostFiles
}

func (p *picker) body(width, _ int) view.Drawer {
	menu := view.Menu{Title: p.title, Cursor: p.cursor}
	for _, e := range p.shown {
		menu.Items = append(menu.Items, view.Item{Label: cmp.Or(e, "(all in this folder)")})
	}
	return view.Split{Menu: menu, MenuWidth: min(width*2/5, 48), Title: "Preview", Note: p.previewNote, Body: p.preview}
}

// expandHome does to a leading ~ what a shell would.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}
