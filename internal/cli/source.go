package cli

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/lab"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A source holds the flags that say which patterns to load, and with what settings.
type source struct {
	workspace.Request
	flags *pflag.FlagSet
	// These are as the user wrote them. They reach the request when it is loaded.
	take, from    []string
	shape, layout string
	ascii         bool
	// answersEveryCue is set by a command that does. Scans are then fitted as they
	// are read, and if a signal comes meanwhile, isCutShort is set and the cues are those that were done.
	answersEveryCue, isCutShort bool
}

func newSource(cmd *cobra.Command) *source {
	flags := cmd.Flags()
	flags.SortFlags = false
	s := &source{Request: workspace.Request{Stdin: os.Stdin, Given: settings.Values{}}, flags: flags}
	addSettingFlags(cmd, s.Given)
	flags.StringArrayVar(&s.take, "take", nil, "store only the patterns in this `list`: 1-3,7 or names; repeatable")
	flags.StringVar(&s.WeightsFile, "weights", "", "use the matrix in this CSV or .npy `file` in place of a rule")
	flags.StringVar(&s.shape, "shape", "", "read patterns as `WxH`, and scale pictures to it")
	flags.StringVar(&s.layout, "layout", "", "read a block of numbers `as` rows, columns or grids")
	flags.StringVar((*string)(&s.Reading.Labels), "labels", "",
		"`where` the names stand: first, last, none, or in a file")
	flags.StringVar(&s.Reading.Array, "array", "", "read the array or the sheet of this `name`")
	flags.BoolVar(&s.Reading.Transpose, "transpose", false, "swap the rows and columns of what is read")
	flags.BoolVar(&s.Reading.Invert, "invert", false, "swap on and off in what is read")
	flags.BoolVar(&s.Reading.Grey, "grey", false, "read colours as greys")
	addASCIIFlag(cmd, &s.ascii)
	completeWith(cmd, "layout", string(patterns.Rows), string(patterns.Columns), string(patterns.Grids))
	cmd.MarkFlagsMutuallyExclusive("rule", "weights")
	cmd.Long += fmt.Sprintf(sourceHelp, workspace.Sets[0], strings.Join(workspace.Sets, ", "))
	cmd.ValidArgsFunction = completeSource
	return s
}

const sourceHelp = `

A SOURCE is a file of patterns or pictures, a folder, - for standard input, a
saved .hopnet workspace, or a built-in set (%s by default):
%s.`

func completeSource(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	isOther := func(name string) bool { return typed == "" || !strings.HasPrefix(name, typed) }
	return slices.DeleteFunc(slices.Clone(workspace.Sets), isOther), cobra.ShellCompDirectiveDefault
}

func (s *source) addCueFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.CueFiles, "cue", nil,
		"take cues from this `file` or folder, as they are unless damage is given; repeatable")
	flags.StringVar((*string)(&s.CueLabels), "cue-labels", "", "`where` the cues' names stand, as for --labels")
	flags.StringVar(&s.CueArray, "cue-array", "", "the `name` of the cues' array or sheet, if not that of --array")
	flags.BoolVar(&s.InvertCues, "invert-cues", false, "swap on and off in the cues alone, as for dark ink")
	flags.StringArrayVar(&s.from, "from", nil, "cue the patterns in this `list`, with noise; repeatable")
	cmd.MarkFlagsMutuallyExclusive("cue", "from")
}

// takeRules is for a command whose --rule is a list. It takes that, which may be nil, out of the settings.
func (s *source) takeRules() ([]hopfield.Rule, error) {
	list, isGiven := s.Given[settings.Rule.Name]
	if !isGiven {
		return nil, nil
	}
	delete(s.Given, settings.Rule.Name)
	rules, err := lab.ParseRules(list)
	if err != nil {
		return nil, usageError{fmt.Errorf("--rule: %w", err)}
	}
	return rules, nil
}

// readFlags completes the request. It refuses any value that is wrong whatever the files hold.
func (s *source) readFlags() (err error) {
	s.Take, s.From = strings.Join(s.take, ","), strings.Join(s.from, ",")
	if s.shape != "" {
		s.Reading.Shape, err = patterns.ParseShape(s.shape)
		if err != nil {
			return fmt.Errorf("--shape: %w", err)
		}
	}
	if s.layout != "" {
		s.Reading.Layout, err = patterns.ParseLayout(s.layout)
		if err != nil {
			return fmt.Errorf("--layout: %w", err)
		}
	}
	for _, name := range []string{"cue-labels", "cue-array", "invert-cues"} {
		if s.CueFiles == nil && s.flags.Changed(name) {
			return fmt.Errorf("--%s is for the files of --cue; name one, or leave it out", name)
		}
	}
	if err := s.readThresholdsFile(); err != nil {
		return fmt.Errorf("--thresholds: %w", err)
	}
	_, err = s.Given.Apply(settings.Defaults())
	return err
}

// readThresholdsFile puts the numbers of a file, row by row, in the place of its name.
func (s *source) readThresholdsFile() error {
	path := s.Given[settings.Thresholds.Name]
	if path == "" || settings.Thresholds.Parse(new(settings.Settings), path) == nil {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("it is no list of numbers, and %w", files.Error(path, err))
	}
	defer file.Close()
	table, err := patterns.ReadTable(context.Background(), file, path)
	if err != nil {
		return files.Error(path, err)
	}
	s.Given[settings.Thresholds.Name] = fmt.Sprint(table.Rows) // A list may have brackets.
	return nil
}

// load opens the sources, and leaves the notices to the caller.
func (s *source) load(args []string) (ws workspace.Workspace, notices []string, err error) {
	s.Sources = slices.Clone(args)
	for i, name := range args { // A collector's own folder is likely to have this name, and to be what is meant.
		if _, err := os.Stat(name); err == nil && name == patterns.Stamps {
			s.Sources[i] = "./" + name
		}
	}
	if err := s.readFlags(); err != nil {
		return ws, nil, usageError{err}
	}
	s.BeforeCues = collectSoonerFor
	ctx := context.Background()
	if s.answersEveryCue && s.CueFiles != nil {
		var stop context.CancelFunc
		ctx, stop = untilSignal(ctx)
		defer stop()
		bar := s.startProgress("reading")
		defer bar.finish()
		s.FitProgress = bar.set
	}
	ws, notices, err = workspace.Open(ctx, s.Request)
	s.isCutShort = ctx.Err() != nil
	if s.isCutShort && err != nil {
		notify("no cue had been answered yet")
		return ws, nil, errInterrupted
	}
	return ws, append(notices, report.Unreadable(ws.Unreadable)...), err
}

// collectSoonerFor keeps garbage from growing to the size of a large set, as the collector would let it by default.
// A set holds few pointers, so collecting more often costs little.
func collectSoonerFor(set patterns.Set) {
	const largeSet, garbagePercent = 16 << 20, 15
	if set.Shape.Nodes()*len(set.Patterns) > largeSet && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
}

// open loads the sources, and refuses a setting that means nothing for the rule.
// Of the unused flags, which this command has no need of, it gives notice.
func (s *source) open(args []string, unused ...string) (workspace.Workspace, error) {
	ws, notices, err := s.load(args)
	if err != nil {
		return ws, err
	}
	notify(notices...)
	s.noteUnused(unused...)
	return ws, s.refuseIgnored(ws, ws.Settings.Rule)
}

// settingsOf names the settings that play no part outside some stages.
func settingsOf(stages settings.Stage) []string {
	var names []string
	for _, setting := range settings.All() {
		if setting.OnlyAffects(stages) {
			names = append(names, setting.Name)
		}
	}
	return names
}

func (s *source) noteUnused(flags ...string) {
	for _, name := range flags {
		if s.flags.Changed(name) {
			notify("--" + name + " has no effect on this result")
		}
	}
}

// refuseIgnored refuses a setting that applies to none of the rules, and notes one that applies to only some.
func (s *source) refuseIgnored(ws workspace.Workspace, rules ...hopfield.Rule) error {
	for _, setting := range settings.All() {
		var refusals []error
		for _, rule := range rules {
			if err := ws.CheckApplies(setting, rule); err != nil && s.Given.Has(setting) {
				refusals = append(refusals, err)
			}
		}
		if len(refusals) == len(rules) {
			return usageError{fmt.Errorf("%w; leave it out", refusals[0])}
		}
		if refusals != nil {
			notify("--" + setting.Name + " applies to only some of the rules")
		}
	}
	return nil
}

// train stores the patterns, and tells of what the rule leaves unused.
func (s *source) train(ctx context.Context, ws workspace.Workspace) (*network.Network, error) {
	n, err := s.store(ctx, ws, "training")
	if err != nil {
		return nil, err
	}
	notify(report.GreysNotice(ws.Set, n.Rule()))
	return n, s.refuseIgnored(ws, n.Rule())
}

// store trains under a labelled progress bar, and says what the automatic rule chose.
func (s *source) store(ctx context.Context, ws workspace.Workspace, label string) (*network.Network, error) {
	bar := s.startProgress(label)
	n, err := network.Train(ctx, ws, network.Training{Progress: bar.set})
	bar.finish()
	if err == nil {
		notify(report.Training(n))
	}
	return n, err
}

// measure does long work under a labelled progress bar. If a signal stops it, the
// result is partial and the error is [errInterrupted]. Once it returns, a signal ends the program.
func measure[R any](
	ctx context.Context, s *source, label string, work func(context.Context, func(done float64)) (R, error),
) (R, error) {
	ctx, stop := untilSignal(ctx)
	defer stop()
	bar := s.startProgress(label)
	defer bar.finish()
	result, err := work(ctx, bar.set)
	if err != nil && ctx.Err() != nil {
		err = errInterrupted
	}
	return result, err
}

// examine finds which patterns a network holds.
func (s *source) examine(ctx context.Context, n *network.Network) (*network.Network, error) {
	bar := s.startProgress("examining")
	defer bar.finish()
	return n.Examined(ctx, bar.set)
}
