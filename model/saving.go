package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// unlessUnsaved does what would lose the patterns, but asks first if they are unsaved drawings.
func (m *Model) unlessUnsaved(do func()) {
	if !m.hasUnsaved() {
		do()
		return
	}
	keep := answer{"y", "save", func() { m.askSave(do) }}
	if m.config.Visitor != nil {
		keep = answer{"y", "show them as text", m.openText}
	}
	m.question = &question{"Your drawings are unsaved. Keep them?", []answer{keep, {"n", "discard", do}}, "stay"}
}

func (m *Model) askQuit() {
	m.unlessUnsaved(func() {
		m.ending.discarded = true
		m.commands = append(m.commands, tea.Quit)
	})
}

// expandHome does to a leading ~ what a shell would.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// askSave asks where to save. Then, which may be nil, follows a save that worked.
func (m *Model) askSave(then func()) {
	usual := cmp.Or(m.keptAt, strings.TrimSuffix(filepath.Base(m.ws.Name), filepath.Ext(m.ws.Name))+workspace.Extension)
	m.ask("save as", "enter takes "+usual+"; .txt .csv .npy .png hold only patterns", func(text string) error {
		path := expandHome(cmp.Or(text, usual))
		if filepath.Ext(path) == "" {
			path += workspace.Extension
		}
		if err := workspace.CheckFormat(path); err != nil {
			return err
		}
		m.save(path, path == m.keptAt, then)
		return nil
	})
}

func (m *Model) save(path string, replace bool, then func()) {
	ws := m.ws
	m.start(savingJob, "saving", func(context.Context, func(float64)) (event, error) {
		switch err := ws.Save(path, replace); {
		case errors.Is(err, workspace.ErrExists):
			return func() {
				again := answer{"y", "replace", func() { m.save(path, true, then) }}
				m.question = &question{path + " exists. Replace it?", []answer{again, {"n", "choose another name", func() { m.askSave(then) }}}, "cancel"}
			}, nil
		case err != nil:
			return func() {
				m.askSave(then)
				m.prompt.input.SetValue(path)
			}, fmt.Errorf("not saved: %w", err)
		}
		return func() { m.saved(ws, path, then) }, nil
	})
}

func (m *Model) saved(ws workspace.Workspace, path string, then func()) {
	origin := workspace.Origin{Args: []string{path}, Settings: workspace.Defaults()}
	if m.kept = ws.Set; workspace.IsSaved(path) {
		m.keptAt, origin.Settings = path, ws.Settings
	}
	m.say("saved " + path)
	if !m.ws.Set.Equal(ws.Set) { // The user has drawn on meanwhile.
		return
	}
	if m.ws.Edited() {
		m.ws.Origin = origin
	}
	if !slices.Contains(workspace.Sets, m.ws.Origin.Args[0]) {
		m.home = m.ws
	}
	if then != nil {
		then()
	}
}

func (m *Model) offerRescued() {
	restore := func() {
		m.open(workspace.Request{Sources: []string{m.config.Rescued}}, func() {
			m.ws.Origin.Args, m.kept, m.keptAt, m.ending.RescueTaken = nil, patterns.Set{}, "", true
			m.say("restored; s saves them")
		})
	}
	m.question = &question{
		"Unsaved drawings were kept when hopnet last closed. Restore them?",
		[]answer{{"y", "restore", restore}, {"n", "not now", func() {}}, {"X", "delete them", func() { m.ending.RescueTaken = true }}}, "",
	}
}
