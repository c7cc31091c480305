package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/patterns"
)

// RandomSet is the source whose patterns are drawn from the settings.
const RandomSet = "random"

// randomSetRule is the rule that the random set names. Its limit is what people come to see.
const randomSetRule = hopfield.Hebb

// Sets lists the built-in sets, the default first.
var Sets = append(patterns.BuiltinNames(), RandomSet)

// setDefaults are the settings that a built-in set brings with it.
var setDefaults = map[string]settings.Values{
	"classic": {"rule": "hebb", "self-weights": "on"},
	"shapes":  {"rule": "hebb", "coding": "binary"},
	"photos":  {"rule": "softmax"},
	"stamps":  {"rule": "softmax"},
	"film":    {"rule": "sequence"},
}

// A Request says what to open. The zero value opens the default set.
type Request struct {
	Sources []string
	Stdin   io.Reader
	Reading patterns.Options
	// Take and From choose patterns to store, and to cue.
	Take, From  string
	WeightsFile string

	CueFiles []string
	// CueLabels, CueArray and InvertCues are for the cues alone.
	CueLabels  patterns.Labels
	CueArray   string
	InvertCues bool
	// BeforeCues, if set, hears of the patterns before any cue is read.
	BeforeCues func(patterns.Set)
	// FitProgress, if set, asks for each scan to be fitted as it is read, and hears the share that is done.
	FitProgress func(done float64)

	// Given are the settings that the user asked for, which win over a source's own.
	Given settings.Values
}

// Open loads a workspace. Notices tell what was guessed.
// If ctx ends while cues are being read, the workspace has those that had been.
func Open(ctx context.Context, r Request) (w Workspace, notices []string, err error) {
	o := &opener{Request: r}
	for _, step := range []func(context.Context) error{o.openSources, o.take, o.openWeights, o.cueFrom, o.openCues} {
		if err := step(ctx); err != nil {
			return Workspace{}, nil, err
		}
	}
	return o.ws, o.notices, o.ws.checkNodes()
}

// An opener carries a request through its steps.
type opener struct {
	Request
	ws Workspace
	// all is the sources' patterns, before any are taken.
	all     patterns.Set
	taken   []int
	notices []string
}

func (o *opener) openSources(ctx context.Context) (err error) {
	if len(o.Sources) == 0 && o.WeightsFile != "" {
		if alone, err := o.openWeightsAlone(ctx); alone || err != nil {
			return err
		}
	}
	if len(o.Sources) == 0 {
		o.Sources = Sets[:1]
	}
	if slices.ContainsFunc(o.Sources, IsSaved) {
		err = o.openSaved(func() (Workspace, error) { return load(ctx, o.Sources[0]) })
	} else {
		err = o.openPatterns(ctx)
	}
	if found, ok := errors.AsType[*patterns.WorkspaceError](err); ok {
		err = o.openSaved(func() (Workspace, error) {
			ws, err := decode(ctx, bytes.NewReader(found.Data))
			if err != nil {
				err = files.Error(o.Sources[0], err)
			}
			return ws, err
		})
	}
	o.all, o.ws.Origin.Args = o.ws.Set, o.args()
	o.ws.Loaded, o.ws.Sources = o.ws.Set, o.Sources
	return err
}

func (o *opener) openSaved(read func() (Workspace, error)) (err error) {
	if len(o.Sources) > 1 {
		return errors.New("a saved workspace opens alone; name no other source")
	}
	if o.Reading != (patterns.Options{}) && o.CueFiles == nil {
		return errors.New("the flags that say how to read patterns, such as --shape, are not for a saved workspace; " +
			"leave them out")
	}
	o.ws, err = read()
	if err != nil {
		return err
	}
	saved := o.ws.Settings
	given, err := o.Given.Apply(saved)
	if err == nil && !given.Equal(saved) {
		o.ws, err = o.ws.WithSettings(given)
	}
	if o.Given.HasAny(settings.Cueing) {
		o.ws.Cue.Damaged = true
		for i := range o.ws.Cues {
			o.ws.Cues[i].Damaged = true
		}
	}
	return err
}

// begin names the workspace, and applies the given settings to the source's own.
func (o *opener) begin(source string, own settings.Values) (err error) {
	o.ws.Name = patterns.CleanName(filepath.Base(source))
	o.ws.Origin.Settings, err = own.Apply(settings.Defaults())
	if err != nil {
		return err
	}
	o.ws.Settings, err = o.Given.Apply(o.ws.Origin.Settings)
	return err
}

func (o *opener) openPatterns(ctx context.Context) error {
	first, own := o.Sources[0], setDefaults[o.Sources[0]]
	if len(o.Sources) > 1 {
		own = nil
	}
	if err := o.begin(first, own); err != nil {
		return err
	}
	o.ws.Origin.Rule = hopfield.Rule(own[settings.Rule.Name])
	if len(o.Sources) > 1 {
		o.ws.Name += " +" + strconv.Itoa(len(o.Sources)-1)
	} else if first == RandomSet {
		o.ws.Origin.Rule = randomSetRule
	}
	others := slices.DeleteFunc(slices.Clone(o.Sources), func(source string) bool { return source == RandomSet })
	if len(others) > 0 {
		set, notices, err := patterns.Open(ctx, others, o.Stdin, o.Reading)
		if err != nil {
			return err
		}
		o.ws.Set, o.notices = set, append(o.notices, notices...)
	}
	if len(others) < len(o.Sources) {
		if err := o.drawRandom(len(others) > 0); err != nil {
			return err
		}
	}
	if asked := o.Reading.Shape; asked.Nodes() > 0 && asked != o.ws.Set.Shape && slices.Contains(Sets, first) {
		return fmt.Errorf("--shape: %s is always %v; leave the flag out", first, o.ws.Set.Shape)
	}
	o.ws.album = newAlbum(o.ws.Set)
	o.ws = o.ws.WithCue(o.ws.DamagedCue(0))
	return nil
}

// choose returns the indices that a flag's list asks for.
func (o *opener) choose(flag, list string) ([]int, error) {
	indices, notice, err := o.all.Choose(list)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	if notice != "" {
		o.notices = append(o.notices, "--"+flag+": "+notice)
	}
	return indices, nil
}

func (o *opener) take(context.Context) error {
	if o.Take == "" {
		return nil
	}
	taken, err := o.choose("take", o.Take)
	if err != nil {
		return err
	}
	w := &o.ws
	o.taken = taken
	*w = w.withSet(o.all.Only(taken))
	w.Random = false
	w.Loaded = w.Set
	w.File = "" // A part must not replace the whole unasked.
	*w = w.WithCue(w.DamagedCue(0))
	return nil
}

func (o *opener) openWeights(ctx context.Context) (err error) {
	if o.WeightsFile == "" {
		return nil
	}
	w := &o.ws
	if w.Puzzle != nil {
		return errors.New("--weights: a puzzle gives its own; leave the flag out")
	}
	if len(o.Sources) > 0 { // Weights alone have been read already.
		w.Weights, err = patterns.OpenMatrix(ctx, o.WeightsFile, w.Set.Shape.Nodes())
		if err != nil {
			return err
		}
	}
	w.Settings.Rule, w.Origin.Settings.Rule, w.Step = hopfield.Given, hopfield.Given, 0
	return nil
}

// cueFrom makes cues of chosen patterns, which may lie outside those that were taken.
func (o *opener) cueFrom(context.Context) error {
	if o.From == "" {
		return nil
	}
	chosen, err := o.choose("from", o.From)
	if err != nil {
		return err
	}
	o.ws.Cues = nil
	for _, k := range chosen { // Each gets the damage that it would among all.
		cue := Workspace{Set: o.all}.DamagedCue(k)
		p := o.all.Patterns[k]
		isStored := o.Take == "" || slices.Contains(o.taken, k)
		if isStored || p.IsLabelled() { // The mere number of one that is not stored says nothing of what is right.
			cue.Class = p.ClassName()
		}
		o.ws.Cues = append(o.ws.Cues, cue)
	}
	o.ws = o.ws.WithOwnCue(0)
	return nil
}

func (o *opener) openCues(ctx context.Context) error {
	if o.BeforeCues != nil {
		o.BeforeCues(o.ws.Set)
	}
	isDamaged := o.Given.HasAny(settings.Cueing)
	if o.CueFiles == nil {
		isTurned := o.Reading.Transpose || o.Reading.Invert
		if slices.Equal(o.Sources, []string{patterns.Stamps}) && o.From == "" && !isTurned {
			o.ws = o.ws.WithCues(patterns.StampScans().Patterns, isDamaged)
		}
		return nil
	}
	cues, notices, err := o.ReadCues(ctx, o.ws)
	if len(cues.Patterns) == 0 {
		return err
	}
	o.ws = o.ws.WithCues(cues.Patterns, isDamaged)
	o.ws.Unreadable, o.notices = cues.Unreadable, append(o.notices, notices...)
	return nil
}

// ReadCues reads the request's cue files for a workspace, as [patterns.OpenCues] does.
func (r Request) ReadCues(ctx context.Context, w Workspace) (cues patterns.Cues, notices []string, err error) {
	options := r.Reading.ForCues(w.Set, r.CueLabels)
	options.KeepsScans = w.Settings.Fit != settings.FitOff && w.CanFit()
	options.Invert = options.Invert != r.InvertCues
	isSource := func(path string) bool { return slices.Contains(r.Sources, path) }
	if options.Array != "" && r.CueArray == "" && slices.ContainsFunc(r.CueFiles, isSource) {
		return cues, nil, errors.New("--array picks the stored patterns; name the cues' array with --cue-array")
	}
	options.Array = cmp.Or(r.CueArray, options.Array)
	if slices.ContainsFunc(r.CueFiles, IsSaved) {
		if len(r.CueFiles) > 1 || r.InvertCues || r.CueLabels != "" || r.CueArray != "" {
			return cues, nil, errors.New("a saved workspace gives cues alone and as they are; " +
				"name no other cue file, and no flag that says how to read cues")
		}
		cues.Set, err = loadAsCues(ctx, r.CueFiles[0], w.Set.Shape)
		return cues, nil, err
	}
	return patterns.OpenCues(ctx, r.CueFiles, r.Stdin, options, func(read []patterns.Pattern, done float64) {
		if r.FitProgress == nil {
			return
		}
		if len(read) == 1 && read[0].Scan != nil {
			w.album.get().FitOnce(read[0].Scan, read[0].Sample())
		}
		r.FitProgress(done)
	})
}

// args writes the part of the request that picks the patterns, as a command line.
func (r Request) args() []string {
	args := append([]string{}, r.Sources...)
	add := func(flag, value string) {
		if value != "" {
			args = append(args, "--"+flag, value)
		}
	}
	onlyRandom := slices.Equal(r.Sources, []string{RandomSet}) && r.Take == ""
	if r.Reading.Shape.Nodes() > 0 && !onlyRandom {
		add("shape", r.Reading.Shape.String())
	}
	add("layout", string(r.Reading.Layout))
	add("labels", string(r.Reading.Labels))
	add("array", r.Reading.Array)
	if r.Reading.Transpose {
		args = append(args, "--transpose")
	}
	if r.Reading.Invert {
		args = append(args, "--invert")
	}
	if r.Reading.Grey {
		args = append(args, "--grey")
	}
	add("take", r.Take)
	if slices.Contains(r.Sources, RandomSet) && !onlyRandom { // These picked the patterns, and can no longer change.
		for _, setting := range settings.All() {
			if setting.OnlyAffects(settings.RandomPatterns) && r.Given.Has(setting) {
				args = append(args, "--"+setting.Name+"="+r.Given[setting.Name])
			}
		}
	}
	add("weights", r.WeightsFile)
	return args
}
