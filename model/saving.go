package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// hasUnsaved reports whether the patterns on show would be lost with the session.
func (m *Model) hasUnsaved() bool {
	for _, set := range m.written {
		if set.Equal(m.ws.Set) {
			return false
		}
	}
	_, overwritten := m.written[filepath.Clean(m.ws.LoadedFrom)]
	return (overwritten || !m.ws.Set.Equal(m.ws.Loaded)) && (m.tour == nil || !m.tour.asksFor(m.ws))
}

// unlessUnsaved does what would lose the patterns, but asks first if they are unsaved drawings.
func (m *Model) unlessUnsaved(do func()) {
	keep := answer{"y", "save", func() { m.askSave(do) }}
	if m.config.Visitor != nil {
		keep = answer{"y", "show them as text", m.openText}
	}
	m.askToKeep(keep, do)
}

func (m *Model) askToKeep(keep answer, discard func()) {
	if !m.hasUnsaved() {
		discard()
		return
	}
	m.question = &question{"Your drawings are unsaved. Keep them?", []answer{keep, {"n", "discard", discard}}, "stay"}
}

func (m *Model) askQuit() {
	quit := func() { m.commands = append(m.commands, tea.Quit) }
	keep := answer{"y", "save", func() { m.askSave(quit) }}
	if m.config.Visitor != nil { // The server prints them as it sees the visitor off.
		keep = answer{"y", "print them and quit", quit}
	}
	m.askToKeep(keep, func() {
		m.ending.discarded = true
		quit()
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
	usual := cmp.Or(m.ws.File, strings.TrimSuffix(filepath.Base(m.ws.Name), filepath.Ext(m.ws.Name))+workspace.Extension)
	m.ask("save as", "enter takes "+usual+"; .txt .csv .npy .png hold only patterns", func(text string) error {
		path := expandHome(cmp.Or(text, usual))
		if filepath.Ext(path) == "" {
			path += workspace.Extension
		}
		if err := workspace.CheckFormat(path); err != nil {
			return err
		}
		m.save(path, path == m.ws.File, then)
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
	m.written[filepath.Clean(path)] = ws.Set
	m.ending.RescueTaken = m.ending.RescueTaken && filepath.Clean(path) != m.config.Rescued
	m.say("saved " + path)
	if !m.ws.Set.Equal(ws.Set) { // The user has drawn on meanwhile.
		return
	}
	origin := workspace.Origin{Args: []string{path}, Settings: workspace.Defaults()}
	if workspace.IsSaved(path) {
		m.ws.File, origin.Settings = path, ws.Settings
	}
	if m.ws.Edited() {
		m.ws.Origin = origin
	}
	if !isBuiltin(m.ws) {
		m.home = m.ws
	}
	if then != nil {
		then()
	}
}

func (m *Model) offerRescued() {
	restore := func() {
		m.open(workspace.Request{Sources: []string{m.config.Rescued}}, func(ws workspace.Workspace) {
			// The file goes at the end of the session, so nothing may lean on it, or be undone past it.
			ws.Origin.Args, ws.Loaded, ws.LoadedFrom, ws.File = nil, patterns.Set{}, "", ""
			m.adopt(ws)
			m.history, m.ending.RescueTaken = history{}, true
			m.say("restored; s saves them")
		})
	}
	m.question = &question{
		"Unsaved drawings were kept when hopnet last closed. Restore them?",
		[]answer{{"y", "restore", restore}, {"n", "not now", func() {}}, {"X", "delete them", func() { m.ending.RescueTaken = true }}}, "",
	}
}
