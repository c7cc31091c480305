package model

import (
	"slices"

	"example.com/hopnet/internal/lab"
	"example.com/hopnet/view"
)

// A planForm changes the plan of the laboratory's current sweep, a field at a time.
type planForm struct {
	*env
	laboratory *laboratory
	cursor     int
}

func (f *planForm) actions() []action {
	run := laboratoryGroup.bind("space", "run the experiment", f.run, " ").hinted("run")
	return slices.Concat([]action{run}, f.pageActions(f.move, f.askValue, f.leave))
}

func (f *planForm) open() error {
	f.laboratory.job.Cancel() // Its plan is about to change.
	return nil
}

func (f *planForm) leave() { f.stack.remove(f) }

func (f *planForm) run() {
	f.leave()
	f.laboratory.run()
}

func (f *planForm) move(by offset) {
	f.cursor = within(f.cursor, by.down, len(lab.Fields))
	if by.right == 0 {
		return
	}
	entry, field := f.laboratory.sweep(), lab.Fields[f.cursor]
	if field.Choices == nil {
		f.askValue()
		return
	}
	// A choice that cannot run here, such as the nodes of given patterns, is passed over.
	var err error
	for _, choice := range field.Following(entry.workspace, entry.plan, by.right) {
		err = f.set(choice)
		if err == nil {
			return
		}
	}
	if err != nil {
		f.session.Fail(err)
	}
}

func (f *planForm) set(text string) error {
	entry := f.laboratory.sweep()
	plan, err := lab.Fields[f.cursor].With(entry.workspace, entry.plan, text)
	if err != nil {
		return err
	}
	return entry.change(plan)
}

func (f *planForm) askValue() {
	entry, field := f.laboratory.sweep(), lab.Fields[f.cursor]
	p := newPrompt(f.env, field.Name, field.Help, f.set)
	p.setText(field.Text(entry.workspace, entry.plan))
	f.openScreen(p)
}

func (f *planForm) body(width, _ int) view.Drawer {
	entry := f.laboratory.sweep()
	var rows []view.Line
	for i, field := range lab.Fields {
		marker, tone := " ", view.Plain
		if i == f.cursor {
			marker, tone = "▶", view.Accent
		}
		rows = append(rows, view.Say(tone, marker+field.Name).And(tone, field.Text(entry.workspace, entry.plan)))
	}
	stack := view.Stack{Top: view.Table("ll", []string{"", ""}, rows)}
	width -= 4 // the frame and its padding
	if entry.err != nil {
		stack.Lines = view.Wrap(view.Warn, entry.err.Error(), width)
	} else {
		stack.Lines = commandLines(entry.sweep.Command(), width)
	}
	return view.Page{Title: "Laboratory: " + entry.title(), Body: stack}
}

func (f *planForm) status() statusPair {
	return statusPair{
		view.Say(view.Plain, lab.Fields[f.cursor].Help),
		view.Say(view.Dim, "↑ ↓ pick a line, ← → change it, enter types a value, space runs"),
	}
}
