package workspace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/patterns"
)

// Extension ends the name of a saved workspace.
const Extension = ".hopnet"

// formatVersion rises with any change that an older reader would get wrong.
const formatVersion = 1

// IsSaved reports whether a path names a saved workspace.
func IsSaved(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

type savedWorkspace struct {
	Format   string         `json:"format"`
	Version  int            `json:"version"`
	Name     string         `json:"name"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	Random   bool           `json:"random"`
	Settings Values         `json:"settings"`
	Patterns []savedPattern `json:"patterns"`
	Weights  [][]float64    `json:"weights,omitempty"`
	Cues     []savedCue     `json:"cues,omitempty"`
	Cue      savedCue       `json:"cue"`
	Step     int            `json:"step"`
}

type savedPattern struct {
	Name string   `json:"name"`
	Rows []string `json:"rows"`
}

type savedCue struct {
	savedPattern
	Noisy   bool `json:"noisy"`
	Draw    int  `json:"draw"`
	Pattern int  `json:"pattern"`
	Aimed   bool `json:"aimed"`
}

func (w Workspace) encode(out io.Writer) error {
	shape := w.Set.Shape
	saveCue := func(c Cue) savedCue {
		return savedCue{savedPattern{c.Label, shape.Rows(c.Base)}, c.Noisy, c.Draw, c.Pattern, c.Aimed}
	}
	s := savedWorkspace{
		Format: "hopnet", Version: formatVersion, Name: w.Name, Width: shape.Width, Height: shape.Height, Random: w.Random,
		Settings: w.Settings.Values(), Weights: w.Weights, Cue: saveCue(w.Cue), Step: w.Step,
	}
	for _, p := range w.Set.Patterns {
		s.Patterns = append(s.Patterns, savedPattern{p.Name, shape.Rows(p.State)})
	}
	for _, c := range w.Cues {
		s.Cues = append(s.Cues, saveCue(c))
	}
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	if len(data) >= patterns.MaxFileBytes {
		return fmt.Errorf("it would be over the %d MB that can be opened again; save fewer patterns", patterns.MaxFileBytes>>20)
	}
	_, err = out.Write(append(data, '\n'))
	return err
}

func load(path string) (Workspace, error) {
	file, err := os.Open(path)
	if err != nil {
		return Workspace{}, patterns.FileError(path, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > patterns.MaxFileBytes {
		return Workspace{}, fmt.Errorf("%s: it holds more than %d MB, which is the limit", path, patterns.MaxFileBytes>>20)
	}
	w, err := decode(io.LimitReader(file, patterns.MaxFileBytes))
	if err != nil {
		return Workspace{}, patterns.FileError(path, err)
	}
	return w, nil
}

func decode(r io.Reader) (Workspace, error) {
	var s savedWorkspace
	// A field of the wrong type does not stop the decoder, so a later version is known whatever it changed.
	err := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))).Decode(&s)
	switch {
	case s.Version > formatVersion:
		return Workspace{}, fmt.Errorf("it is format version %d, and this hopnet reads up to version %d; install a newer hopnet",
			s.Version, formatVersion)
	case err != nil:
	case s.Format != "hopnet" || s.Version < 1:
		err = errors.New("it has no format and version")
	default:
		var w Workspace
		if w, err = s.workspace(); err == nil {
			return w, nil
		}
	}
	return Workspace{}, fmt.Errorf("it is not a whole workspace (%w); open one that hopnet saved", err)
}

func (s savedWorkspace) workspace() (w Workspace, err error) {
	shape := patterns.Shape{Width: s.Width, Height: s.Height}
	if err := patterns.CheckSize(shape, max(len(s.Patterns), len(s.Cues))); err != nil {
		return w, err
	}
	w = Workspace{Name: patterns.CleanName(s.Name), Set: patterns.Set{Shape: shape}, Random: s.Random, Weights: s.Weights, Step: max(s.Step, 0)}
	settings := Defaults()
	if s.Weights != nil && s.Settings["rule"] == string(hopfield.Given) {
		settings.Rule = hopfield.Given
		delete(s.Settings, "rule")
	}
	if w.Settings, err = s.Settings.Apply(settings); err != nil {
		return w, err
	}
	for _, saved := range s.Patterns {
		p, err := saved.pattern(shape)
		if err != nil {
			return w, err
		}
		w.Set.Patterns = append(w.Set.Patterns, p)
	}
	for _, saved := range append(s.Cues, s.Cue) {
		p, err := saved.pattern(shape)
		if err != nil {
			return w, err
		}
		w.Cues = append(w.Cues, Cue{p.Name, p.State, saved.Noisy, saved.Draw, saved.Pattern, saved.Aimed})
	}
	w.Cues, w.Cue = w.Cues[:len(s.Cues)], w.Cues[len(s.Cues)]
	if w.Cue.Pattern < 0 || w.Cue.Pattern >= len(s.Patterns) {
		return w, errors.New("the cue's pattern is missing")
	}
	return w, nil
}

func (s savedPattern) pattern(shape patterns.Shape) (patterns.Pattern, error) {
	if len(s.Rows) != shape.Height || slices.ContainsFunc(s.Rows, func(row string) bool { return len(row) != shape.Width }) {
		return patterns.Pattern{}, fmt.Errorf("%.20q is not %v", s.Name, shape)
	}
	state, err := hopfield.ParseState(strings.Join(s.Rows, ""))
	return patterns.Pattern{Name: cmp.Or(patterns.CleanName(s.Name), "?"), State: state}, err
}
