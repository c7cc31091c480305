package model

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A picker chooses a file from the folder that its prompt's text names.
type picker struct {
	list
	// forCues is set if the file is to give cues, not patterns.
	forCues bool
	// folder is the one that names lists. Folders among them end in a separator.
	folder string
	names  []string
}

const (
	separator   = string(filepath.Separator)
	wholeFolder = "(all in this folder)"
)

func (m *Model) openPicker(forCues bool) {
	p := &picker{forCues: forCues, folder: "\x00"}
	p.Title, p.preview = "Open", view.Note("")
	if forCues {
		p.Title = "Open cues"
	}
	p.narrow = func(text string) { m.narrowPicker(p, text) }
	p.moved = func() { m.preview(p) }
	m.ask("open", "type a path, or pick with ↑ ↓; tab completes, enter opens, esc goes back", nil)
	self := m.prompt
	self.list = &p.list
	p.complete = func() {
		if path, ok := p.selected(); ok {
			self.setText(path)
		}
	}
	self.submit = func(text string) error {
		path, ok := p.selected()
		if ok && strings.HasSuffix(p.Items[p.Cursor].Label, separator) {
			m.prompt = self
			self.setText(path)
			return nil
		}
		m.cancel(previewJob)
		m.pick(expandHome(cmp.Or(path, text, ".")), forCues, patterns.Shape{})
		return nil
	}
	p.narrow("")
}

// selected returns the path under the cursor.
func (p *picker) selected() (string, bool) {
	if len(p.Items) == 0 {
		return "", false
	}
	return cmp.Or(p.folder+strings.TrimPrefix(p.Items[p.Cursor].Label, wholeFolder), "."), true
}

func (m *Model) narrowPicker(p *picker, text string) {
	folder, start := filepath.Split(text)
	filter := func() {
		p.Items, p.Cursor = nil, 0
		for _, name := range p.names {
			if name == start { // A name typed in full comes before those that only begin with it.
				p.Cursor = len(p.Items)
			}
			if strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) {
				p.Items = append(p.Items, view.Item{Label: name})
			}
		}
		m.preview(p)
	}
	if folder == p.folder && m.jobs[listingJob] == nil {
		filter()
		return
	}
	p.Items = nil
	m.start(listingJob, "", func(context.Context, func(float64)) (event, error) {
		names := listNames(expandHome(cmp.Or(folder, ".")))
		return func() {
			p.folder, p.names = folder, names
			filter()
		}, nil
	})
}

// listNames lists the files that could be opened, and then the folders. A folder that cannot be read lists nothing.
func listNames(folder string) []string {
	entries, err := patterns.List(folder)
	if err != nil {
		return nil
	}
	var files, folders []string
	for _, e := range entries {
		if info, err := os.Stat(filepath.Join(folder, e.Name())); err == nil && info.IsDir() {
			folders = append(folders, e.Name()+separator)
		} else if err == nil && info.Mode().IsRegular() && (patterns.Readable(e.Name()) || workspace.IsSaved(e.Name())) {
			files = append(files, e.Name())
		}
	}
	if len(files) > 1 && folder == "." {
		files = append(files, wholeFolder)
	} else if len(files) > 1 { // Whoever has named a folder most likely wants all of it.
		files = append([]string{wholeFolder}, files...)
	}
	return append(append(files, folders...), ".."+separator)
}

func (m *Model) preview(p *picker) {
	m.cancel(previewJob)
	path, ok := p.selected()
	p.preview, p.previewNote = view.Note(""), ""
	if !ok || strings.HasSuffix(p.Items[p.Cursor].Label, separator) {
		return
	}
	request := m.request(expandHome(path), p.forCues, patterns.Shape{})
	m.start(previewJob, "", func(context.Context, func(float64)) (event, error) {
		const largest, most = 16 << 20, 12
		if sizeOf(request.Sources[0]) > largest {
			return func() { p.preview = view.Note("too large to preview; enter opens it") }, nil
		}
		ws, _, err := workspace.Open(request)
		if err != nil {
			return func() { p.preview = view.Note(err.Error()) }, nil //nolint:nilerr // The error is the preview.
		}
		var tiles []view.Tile
		for _, pattern := range ws.Set.Patterns[:min(len(ws.Set.Patterns), most)] {
			tiles = append(tiles, view.Tile{Title: view.Say(view.Dim, pattern.Name), Picture: report.Picture(ws.Set.Shape, pattern.State)})
		}
		gallery := view.GalleryOf(tiles, 4)
		gallery.Scroll = true
		return func() {
			p.preview, p.previewNote = gallery, workspace.Count(len(ws.Set.Patterns), "pattern")+" of "+ws.Set.Shape.String()
		}, nil
	})
}

// sizeOf returns the bytes of a file, or of the files in a folder. What cannot be read counts for nothing.
func sizeOf(path string) (size int64) {
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	entries, _ := os.ReadDir(path)
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}

func (m *Model) request(path string, forCues bool, shape patterns.Shape) workspace.Request {
	request := workspace.Request{Sources: []string{path}, Stdin: strings.NewReader(""), Reading: patterns.Options{Shape: shape}}
	if forCues {
		request.Reading.Memory = m.ws.Set.Shape
	}
	return request
}

func (m *Model) pick(path string, forCues bool, shape patterns.Shape) {
	request := m.request(path, forCues, shape)
	if !forCues {
		m.unlessUnsaved(func() { m.open(request, m.moveIn) })
		return
	}
	m.start(openingJob, "opening", func(context.Context, func(float64)) (event, error) {
		cues, notices, err := patterns.Load(request.Sources, request.Stdin, request.Reading)
		if err != nil {
			return nil, err
		}
		return func() {
			if cues.Shape == m.ws.Set.Shape && m.change(m.ws.WithCues(cues.Patterns, false)) {
				m.announce(append(notices, "opened "+workspace.Count(len(cues.Patterns), "cue")+"; c moves to the next"))
			}
		}, nil
	})
}

// moveIn adopts a workspace of the user's own.
func (m *Model) moveIn(ws workspace.Workspace) {
	m.adopt(ws)
	m.home = ws
}

// open loads a workspace for a function to adopt, and asks for the shape if the file does not tell.
func (m *Model) open(request workspace.Request, adopt func(workspace.Workspace)) {
	before := m.ws.Set
	m.start(openingJob, "opening", func(context.Context, func(float64)) (event, error) {
		ws, notices, err := workspace.Open(request)
		if errors.Is(err, patterns.ErrAmbiguous) {
			return func() { m.askShape(request) }, err
		} else if err != nil {
			return nil, err
		}
		take := func() {
			m.announce(notices)
			adopt(ws)
		}
		return func() {
			if m.ws.Set.Equal(before) {
				take()
			} else { // The user has drawn while the file was loading.
				m.unlessUnsaved(take)
			}
		}, nil
	})
}

func (m *Model) askShape(request workspace.Request) {
	m.ask("shape", "the width and height of one pattern, as in 10x16", func(text string) (err error) {
		if request.Reading.Shape, err = patterns.ParseShape(text); err == nil {
			m.open(request, m.moveIn)
		}
		return err
	})
}
