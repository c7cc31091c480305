package model

import (
	"context"
	"fmt"
	"io/fs"
	"time"

	"example.com/hopnet/internal/session"
	"example.com/hopnet/internal/shelf"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A shelfPage lists a visitor's files and earlier visits, to open or delete them.
type shelfPage struct {
	*env
	files []fs.FileInfo
	usage string
	// visits describes each visit, by its name, once the job has read them.
	visits map[string]string
	slot   session.Slot
	cursor int
}

func (p *shelfPage) actions() []action {
	hasFile := func() bool { return len(p.files) > 0 }
	return append([]action{
		keepGroup.bind("enter", "open the file", p.choose).hinted("open").when(hasFile),
		keepGroup.bind("x", "delete the file", p.askDelete, "x", "delete").hinted("delete").when(hasFile),
	}, p.pageActions(p.move, func() {}, p.closeTop)...)
}

func (p *shelfPage) open() error {
	p.list()
	task := func(ctx context.Context, _ func(float64)) (session.Event, error) {
		visits := map[string]string{}
		for _, file := range p.session.Files.Shelf.Visits() {
			visits[file.Name()] = p.session.Files.DescribeVisit(ctx, file.Name())
		}
		return func() { p.visits = visits }, nil
	}
	p.session.Jobs.Start(&p.slot, session.Job{Queue: session.FileQueue, Task: task})
	return nil
}

func (p *shelfPage) close() { p.slot.Cancel() }

func (p *shelfPage) list() {
	p.files, p.usage = p.session.Files.Shelf.List(), p.session.Files.Shelf.Usage()
	p.move(offset{})
}

func (p *shelfPage) move(by offset) { p.cursor = within(p.cursor, by.along(), len(p.files)) }

func (p *shelfPage) choose() {
	name := p.files[p.cursor].Name()
	read := func(ctx context.Context, options patterns.Options) (workspace.Workspace, []string, error) {
		return p.session.Files.ReadShelf(ctx, name, options)
	}
	unlessUnsaved(p.env, func() { opening{p.env}.load(read, patterns.Options{}, p.session.Files.Adopt) })
}

func (p *shelfPage) askDelete() {
	file := p.files[p.cursor]
	remove := func() {
		p.session.Fail(p.session.Files.Delete(file.Name()))
		p.list()
	}
	answers := []answer{{"y", "delete", remove}, {"n", "keep", func() {}}}
	p.openScreen(&question{env: p.env, text: "Delete " + shelfLabel(file) + " for good?", answers: answers})
}

func shelfLabel(file fs.FileInfo) string {
	if shelf.IsVisit(file.Name()) {
		return "your visit"
	}
	return file.Name()
}

func (p *shelfPage) body(int, int) view.Drawer {
	if len(p.files) == 0 {
		return view.Page{Title: "Your shelf", Body: view.Note("It is empty. On the workbench, s saves to it.")}
	}
	menu := view.Menu{Title: "Your shelf", Cursor: p.cursor}
	for _, file := range p.files {
		hint := fmt.Sprintf("%d KB  %s", (file.Size()+1023)/1024, file.ModTime().Format(time.Stamp))
		menu.Items = append(menu.Items, view.Item{Label: shelfLabel(file), About: p.visits[file.Name()], Hint: hint})
	}
	return menu
}

func (p *shelfPage) status() statusPair {
	lines := statusPair{nil, view.Say(view.Dim, p.usage)}
	switch {
	case len(p.files) == 0:
	case shelf.IsVisit(p.files[p.cursor].Name()):
		lines[0] = view.Say(view.Plain, "the workbench as you had it at that time")
	default:
		lines[0] = view.Say(view.Plain, p.session.Files.FetchCommand(p.files[p.cursor].Name()))
	}
	return lines
}
