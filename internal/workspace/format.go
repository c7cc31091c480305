package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

const formatName = "hopnet"

// formatVersion rises with any change that an older reader would get wrong. See migrate.go.
const formatVersion = 4

type savedWorkspace struct {
	Format     string          `json:"format"`
	Version    int             `json:"version"`
	Name       string          `json:"name"`
	Width      int             `json:"width"`
	Height     int             `json:"height"`
	Random     bool            `json:"random"`
	Settings   settings.Values `json:"settings"`
	ChosenRule hopfield.Rule   `json:"chosen_rule,omitempty"`
	Range      [2]float64      `json:"range,omitzero"`
	Patterns   []savedPattern  `json:"patterns"`
	Weights    [][]float64     `json:"weights,omitempty"`
	Puzzle     *puzzle.Problem `json:"puzzle,omitempty"`
	Cues       []savedCue      `json:"cues,omitempty"`
	Cue        savedCue        `json:"cue"`
	Step       int             `json:"step"`
	Caption    string          `json:"caption,omitempty"`
	View       View            `json:"view,omitzero"`
	Visit      savedVisit      `json:"visit,omitzero"`
}

type savedPattern struct {
	Name     string `json:"name"`
	Numbered bool   `json:"numbered,omitempty"`
	Class    string `json:"class,omitempty"`
	savedSample
	OwnSize [2]int `json:"own_size,omitzero"`
}

type savedSample struct {
	Rows    []string `json:"rows"`
	Levels  []byte   `json:"levels,omitempty"`
	Colours []byte   `json:"colours,omitempty"`
}

type savedCue struct {
	savedPattern
	Noisy    bool `json:"noisy"`
	Draw     int  `json:"draw"`
	Pattern  int  `json:"pattern"`
	Aimed    bool `json:"aimed"`
	FromFile bool `json:"from_file,omitempty"`
	Half     Half `json:"half,omitempty"`
	// File is only the path within the folder of cues, so that a workspace can be shared.
	File string       `json:"file,omitempty"`
	Scan *savedSample `json:"scan,omitempty"`
}

func saveSample(shape patterns.Shape, sample hopfield.Sample) savedSample {
	if sample.Colours != nil { // The levels follow from them.
		return savedSample{Rows: shape.Art(sample), Colours: sample.Colours}
	}
	return savedSample{Rows: shape.Art(sample), Levels: sample.Levels}
}

func savePattern(shape patterns.Shape, p patterns.Pattern) savedPattern {
	return savedPattern{
		Name: p.Name, Numbered: p.Numbered, Class: p.Class, savedSample: saveSample(shape, p.Sample()),
		OwnSize: [2]int{p.OwnSize.Width, p.OwnSize.Height},
	}
}

func saveCue(shape patterns.Shape, c Cue) savedCue {
	saved := savedCue{
		savedPattern: savePattern(shape, patterns.Pattern{Name: c.Label, Class: c.Class}.WithSample(c.Base)),
		Noisy:        c.Damaged, Draw: c.Draw, Pattern: c.Pattern, Aimed: c.HasTarget,
		FromFile: c.FromFile, Half: c.Half,
	}
	if c.File != nil {
		saved.File = c.File.InFolder
	}
	if c.Scan != nil {
		saved.Scan = new(saveSample(patterns.ShapeOf(c.Scan.Picture), c.Scan.Sample))
	}
	return saved
}

// savedWithoutContents leaves out the patterns, the weights and the cues.
func (w Workspace) savedWithoutContents() savedWorkspace {
	shape := w.Set.Shape
	return savedWorkspace{
		Format: formatName, Version: formatVersion, Name: w.Name, Width: shape.Width, Height: shape.Height,
		Random: w.Random, Settings: w.Settings.Values(), ChosenRule: w.PinnedRule(),
		Range: [2]float64{w.Set.Range.Low, w.Set.Range.High}, Patterns: []savedPattern{},
		Cue: saveCue(shape, w.Cue), Step: w.Step, Caption: w.Caption, View: w.View,
	}
}

func (w Workspace) saved() savedWorkspace {
	s := w.savedWithoutContents()
	s.Weights, s.Puzzle = w.Weights, w.problem()
	for _, p := range w.Set.Patterns {
		s.Patterns = append(s.Patterns, savePattern(w.Set.Shape, p))
	}
	for _, c := range w.Cues {
		s.Cues = append(s.Cues, saveCue(w.Set.Shape, c))
	}
	return s
}

func (w Workspace) problem() *puzzle.Problem {
	if w.Puzzle == nil {
		return nil
	}
	return new(w.Puzzle.Problem())
}

func (s savedWorkspace) encode(out io.Writer) error {
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	if len(data) >= patterns.MaxFileBytes {
		return fmt.Errorf("it would be over the %d MB that can be opened again; save fewer patterns",
			patterns.MaxFileBytes>>20)
	}
	_, err = out.Write(append(data, '\n'))
	return err
}

func decode(ctx context.Context, r io.Reader) (Workspace, error) {
	visit, err := new(Library).ReadVisit(ctx, r)
	return visit.Workspace, err
}

func decodeJSON(r io.Reader) (s savedWorkspace, err error) {
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.DisallowUnknownFields()
	// A field that does not fit does not stop the decoder, so a later version is known whatever it changed.
	err = decoder.Decode(&s)
	switch {
	case s.Version > formatVersion:
		return s, fmt.Errorf("it is format version %d, and this hopnet reads up to version %d; install a newer hopnet",
			s.Version, formatVersion)
	case err != nil:
		return s, notWhole(err)
	}
	return s, nil
}

func notWhole(err error) error {
	return fmt.Errorf("it is not a whole workspace (%w); open one that hopnet saved", err)
}

// workspace takes the patterns, the weights and the cues from a lender, unless that is nil.
func (s savedWorkspace) workspace(lender *Workspace) (w Workspace, err error) {
	if s.Format != formatName || s.Version < 1 {
		return w, errors.New("it has no format and version")
	}
	shape := patterns.Shape{Width: s.Width, Height: s.Height}
	if err := patterns.CheckSize(shape, max(len(s.Patterns), len(s.Cues), 1)); err != nil {
		return w, err
	}
	w = Workspace{Name: patterns.CleanName(s.Name), Random: s.Random, Weights: s.Weights}
	w.Step, w.View = max(s.Step, ScanStep), s.View
	w, err = w.WithCaption(s.Caption)
	if err != nil {
		return w, err
	}
	w.Set, err = s.set(shape)
	if err != nil {
		return w, err
	}
	w.album = newAlbum(w.Set)
	for _, saved := range s.Cues {
		cue, err := saved.cue(shape)
		if err != nil {
			return w, err
		}
		w.Cues = append(w.Cues, cue)
	}
	w.Puzzle, err = s.puzzle()
	if err != nil {
		return w, err
	}
	if lender != nil {
		w = w.withContentsOf(*lender)
	}
	w.Settings, err = s.settings(w)
	if err != nil {
		return w, err
	}
	w.Cue, err = s.Cue.cue(w.Set.Shape)
	if err != nil {
		return w, err
	}
	weightsAlone := !w.HasPatterns() && w.Settings.Rule.Traits().GivenWeights && !w.Random && !w.Cue.HasTarget
	if w.Cue.Pattern >= len(w.Set.Patterns) && !weightsAlone {
		return w, errors.New("the cue's pattern is missing")
	}
	if s.ChosenRule != "" && !slices.Contains(hopfield.AllRules(), s.ChosenRule) {
		return w, fmt.Errorf("there is no rule called %q", s.ChosenRule)
	}
	if s.ChosenRule != "" {
		w = w.pinnedAsSaved(s.ChosenRule)
	}
	return w, nil
}

func (s savedWorkspace) puzzle() (puzzle.Puzzle, error) {
	if s.Puzzle == nil {
		return nil, nil
	}
	for k, city := range s.Puzzle.Cities {
		s.Puzzle.Cities[k].Name = patterns.CleanName(city.Name)
	}
	p, err := puzzle.New(*s.Puzzle)
	if err == nil && (s.Width != p.Side() || s.Height != p.Side() || len(s.Patterns) > 0 || s.Weights != nil) {
		err = errors.New("its nodes are not its puzzle's")
	}
	return p, err
}

// settings are for a workspace that has its contents. A rule that needs some is no choice of the rule setting.
func (s savedWorkspace) settings(w Workspace) (settings.Settings, error) {
	defaults, rule := settings.Defaults(), hopfield.Rule(s.Settings[settings.Rule.Name])
	if rule == hopfield.Given && w.Weights != nil || rule == hopfield.Solver && w.Puzzle != nil {
		defaults.Rule = rule
		delete(s.Settings, settings.Rule.Name)
	}
	return s.Settings.Apply(defaults)
}

func (s savedWorkspace) set(shape patterns.Shape) (patterns.Set, error) {
	set := patterns.Set{Shape: shape, Range: patterns.Range{Low: s.Range[0], High: s.Range[1]}}
	for _, saved := range s.Patterns {
		p, err := saved.pattern(shape)
		if err != nil {
			return set, err
		}
		if p.Sample().HasUnknown() {
			return set, fmt.Errorf("%.20q has unknown nodes, which only a cue may have", p.Name)
		}
		set.Patterns = append(set.Patterns, p)
	}
	return set, nil
}

func (s savedSample) sample(shape patterns.Shape) (hopfield.Sample, error) {
	levelsFit := s.Levels == nil || len(s.Levels) == shape.Nodes()
	coloursFit := s.Colours == nil || len(s.Colours) == hopfield.Channels*shape.Nodes()
	sample, err := shape.ParseArt(s.Rows)
	if err != nil || !levelsFit || !coloursFit {
		return sample, cmp.Or(err, fmt.Errorf("its levels are not %v", shape))
	}
	sample.Levels = s.Levels
	return sample.WithColours(s.Colours), nil
}

func (s savedPattern) pattern(shape patterns.Shape) (patterns.Pattern, error) {
	p := patterns.Pattern{
		Name: cmp.Or(patterns.CleanName(s.Name), "?"), Numbered: s.Numbered, Class: patterns.CleanName(s.Class),
		OwnSize: patterns.Shape{Width: s.OwnSize[0], Height: s.OwnSize[1]},
	}
	sample, err := s.sample(shape)
	if err = cmp.Or(err, p.OwnSize.CheckOwnSize()); err != nil {
		return p, fmt.Errorf("%.20q: %w", s.Name, err)
	}
	return p.WithSample(sample), nil
}

func (s savedCue) cue(shape patterns.Shape) (Cue, error) {
	if s.Pattern < 0 || s.Half < Whole || s.Half > TopHalf {
		return Cue{}, fmt.Errorf("the cue %.20q has no such pattern or half", s.Name)
	}
	p, err := s.pattern(shape)
	cue := Cue{
		Label: p.Name, Class: p.Class, Base: p.Sample(), Damaged: s.Noisy, Draw: s.Draw,
		Pattern: s.Pattern, HasTarget: s.Aimed, FromFile: s.FromFile, Half: s.Half,
	}
	if s.File != "" {
		cue.File = &patterns.File{Path: s.File, InFolder: s.File}
	}
	if err == nil && s.Scan != nil {
		cue.Scan, err = s.Scan.scan()
	}
	return cue, err
}

// scan takes its shape from its rows.
func (s savedSample) scan() (*fit.Scan, error) {
	shape := patterns.Shape{Height: len(s.Rows)}
	if len(s.Rows) > 0 {
		shape.Width = len(s.Rows[0])
	}
	if err := patterns.CheckSize(shape, 1); err != nil {
		return nil, err
	}
	sample, err := s.sample(shape)
	return &fit.Scan{Picture: shape.Picture(sample)}, err
}
