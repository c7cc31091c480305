package workspace

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// Sets lists the built-in sets, the default first.
var Sets = []string{"letters", "classic", "shapes", "alphabet", "icons", "random"}

// setDefaults are the settings that a built-in set brings with it.
var setDefaults = map[string]Values{
	"classic": {"rule": "hebb", "self-weights": "on"},
	"shapes":  {"rule": "hebb", "coding": "binary"},
}

// A Request says what to open. The zero value opens the default set.
type Request struct {
	Sources []string
	Stdin   io.Reader
	Reading patterns.Options
	// Take and From choose patterns to store, and to cue.
	Take, From  string
	WeightsFile string
	CueFiles    []string
	// Given are the settings that the user asked for, which win over a source's own.
	Given Values
}

// Open loads a workspace. Notices tell what was guessed.
func Open(r Request) (w Workspace, notices []string, err error) {
	if len(r.Sources) == 0 {
		r.Sources = Sets[:1]
	}
	if w, notices, err = r.openSources(); err != nil {
		return Workspace{}, nil, err
	}
	w.Origin.Args = r.args()
	all := w.Set
	choose := func(flag, list string) ([]int, error) {
		indices, notice, err := all.Choose(list)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		if notice != "" {
			notices = append(notices, "--"+flag+": "+notice)
		}
		return indices, nil
	}
	if r.Take != "" {
		taken, err := choose("take", r.Take)
		if err != nil {
			return Workspace{}, nil, err
		}
		w.Set, w.Random = all.Only(taken), false
		w = w.WithCue(w.NoisyCue(0))
	}
	w.Loaded, w.LoadedFrom = w.Set, r.Sources[0]
	if IsSaved(w.LoadedFrom) && r.Take == "" { // A part must not replace the whole unasked.
		w.File = w.LoadedFrom
	}
	if r.WeightsFile != "" {
		if w.Weights, err = patterns.LoadMatrix(r.WeightsFile, all.Shape.Nodes()); err != nil {
			return Workspace{}, nil, err
		}
		w.Settings.Rule, w.Origin.Settings.Rule, w.Step = hopfield.Given, hopfield.Given, 0
	}
	if r.From != "" {
		cued, err := choose("from", r.From)
		if err != nil {
			return Workspace{}, nil, err
		}
		w.Cues = nil
		for _, k := range cued { // Each gets the noise that it would among all.
			w.Cues = append(w.Cues, Workspace{Set: all}.NoisyCue(k))
		}
		w = w.WithOwnCue(0)
	}
	if r.CueFiles != nil {
		r.Reading.Memory = all.Shape
		cues, noticed, err := patterns.Load(r.CueFiles, r.Stdin, r.Reading)
		if err != nil {
			return Workspace{}, nil, err
		}
		w, notices = w.WithCues(cues.Patterns, r.Given["noise"] != ""), append(notices, noticed...)
	}
	return w, notices, nil
}

// openSources returns the patterns with their settings, the given ones applied.
func (r Request) openSources() (w Workspace, notices []string, err error) {
	first, alone := r.Sources[0], len(r.Sources) == 1
	if !alone && slices.ContainsFunc(r.Sources, func(s string) bool { return s == "random" || IsSaved(s) }) {
		return w, nil, errors.New("the random set and a saved workspace each open alone; name no other source")
	}
	if IsSaved(first) {
		w, err = r.openSaved()
		return w, nil, err
	}
	w = Workspace{Name: patterns.CleanName(filepath.Base(first)), Origin: Origin{Settings: Defaults()}}
	if alone {
		w.Origin.Settings, _ = setDefaults[first].Apply(Defaults())
	} else {
		w.Name += " +" + strconv.Itoa(len(r.Sources)-1)
	}
	if w.Settings, err = r.Given.Apply(w.Origin.Settings); err != nil {
		return w, nil, err
	}
	if first == "random" {
		err = r.drawRandom(&w)
	} else {
		w.Set, notices, err = patterns.Load(r.Sources, r.Stdin, r.Reading)
	}
	if err != nil {
		return w, nil, err
	}
	if asked := r.Reading.Shape; asked.Nodes() > 0 && asked != w.Set.Shape && slices.Contains(Sets, first) {
		return w, nil, fmt.Errorf("--shape: %s is always %v; leave the flag out", first, w.Set.Shape)
	}
	return w.WithCue(w.NoisyCue(0)), notices, nil
}

func (r Request) drawRandom(w *Workspace) error {
	s, shape := &w.Settings, r.Reading.Shape
	switch {
	case (r.Reading.Transpose || r.Reading.Invert) && r.CueFiles == nil:
		return errors.New("--transpose and --invert are for files, not for the random set; leave them out")
	case shape.Nodes() == 0:
		shape = patterns.Squarest(s.Nodes)
	case r.Given["nodes"] != "" && s.Nodes != shape.Nodes():
		return fmt.Errorf("--shape %v has %d nodes, and --nodes says %d; give only one", shape, shape.Nodes(), s.Nodes)
	}
	if err := patterns.CheckSize(shape, s.Count); err != nil {
		return fmt.Errorf("--count: %w", err)
	}
	s.Nodes, w.Random, w.Set = shape.Nodes(), true, patterns.Random(shape, s.Count, s.Activity, s.Seed)
	return nil
}

func (r Request) openSaved() (Workspace, error) {
	if r.Reading != (patterns.Options{}) && r.CueFiles == nil {
		return Workspace{}, errors.New("--shape, --transpose and --invert are not for a saved workspace; leave them out")
	}
	w, err := load(r.Sources[0])
	if err != nil {
		return w, err
	}
	w.Origin.Settings = w.Settings
	settings, err := r.Given.Apply(w.Settings)
	if err == nil && settings != w.Settings {
		w, err = w.WithSettings(settings)
	}
	return w, err
}

// args writes the part of the request that picks the patterns.
func (r Request) args() []string {
	args := slices.Clone(r.Sources)
	if r.Reading.Shape.Nodes() > 0 && (r.Sources[0] != "random" || r.Take != "") {
		args = append(args, "--shape", r.Reading.Shape.String())
	}
	if r.Reading.Transpose {
		args = append(args, "--transpose")
	}
	if r.Reading.Invert {
		args = append(args, "--invert")
	}
	if r.Take != "" {
		args = append(args, "--take", r.Take)
		for _, setting := range Table { // They pick what is taken from, and can no longer change.
			if value, given := r.Given[setting.Name]; given && setting.OfRandom && r.Sources[0] == "random" {
				args = append(args, "--"+setting.Name+"="+value)
			}
		}
	}
	if r.WeightsFile != "" {
		args = append(args, "--weights", r.WeightsFile)
	}
	return args
}
