package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// A source holds the flags that say which patterns to load, and with what settings.
type source struct {
	workspace.Request
	shape string
	ascii bool
}

const sourceHelp = `
A SOURCE is a built-in set (letters, classic, shapes, alphabet, icons, random),
files of patterns or pictures, a folder, - for standard input, or a saved
.hopnet workspace. The default is letters.`

// A settingFlag keeps a setting's text, for the workspace to read once it knows the source's own defaults.
type settingFlag struct {
	*settings.Setting
	given settings.Values
}

func (f settingFlag) String() string { return f.Default }

func (f settingFlag) Set(text string) error {
	if earlier, given := f.given[f.Name]; given && f.Name == "rule" { // for sweep's list
		text = earlier + "," + text
	}
	f.given[f.Name] = text
	return nil
}

func (f settingFlag) Type() string {
	switch {
	case f.Kind == settings.Switch:
		return "bool"
	case f.Choices != nil:
		return "name"
	case f.Kind == settings.Share:
		return "share"
	}
	return "number"
}

func newSource(cmd *cobra.Command) *source {
	s := &source{Request: workspace.Request{Stdin: os.Stdin, Given: settings.Values{}}}
	flags := cmd.Flags()
	flags.SortFlags = false
	for _, setting := range settings.All() {
		help := setting.Help
		if setting.Choices != nil && setting.Default != settings.Own {
			help += ": " + strings.Join(setting.Choices, ", ")
		}
		if flag := flags.VarPF(settingFlag{setting, s.Given}, setting.Name, "", help); setting.Kind == settings.Switch {
			flag.NoOptDefVal, flag.DefValue = "true", ""
		}
		_ = cmd.RegisterFlagCompletionFunc(setting.Name, cobra.FixedCompletions(setting.Choices, cobra.ShellCompDirectiveNoFileComp))
	}
	flags.StringVar(&s.Take, "take", "", "store only the patterns in this `list`: 1-3,7 or names")
	flags.StringVar(&s.WeightsFile, "weights", "", "use the matrix in this CSV or .npy `file` in place of a rule")
	flags.StringVar(&s.shape, "shape", "", "read patterns as `WxH`, and scale pictures to it")
	flags.BoolVar(&s.Reading.Transpose, "transpose", false, "swap the rows and columns of what is read")
	flags.BoolVar(&s.Reading.Invert, "invert", false, "swap on and off in what is read")
	addASCIIFlag(cmd, &s.ascii)
	cmd.MarkFlagsMutuallyExclusive("rule", "weights")
	cmd.Long += "\n" + sourceHelp
	cmd.ValidArgsFunction = func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return slices.DeleteFunc(slices.Clone(workspace.Sets), func(name string) bool {
			return typed == "" || !strings.HasPrefix(name, typed)
		}), cobra.ShellCompDirectiveDefault
	}
	return s
}

func addASCIIFlag(cmd *cobra.Command, ascii *bool) {
	cmd.Flags().BoolVar(ascii, "ascii", false, "draw with ASCII characters only")
}

func (s *source) addCueFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.CueFiles, "cue", nil, "take cues from this `file`, as they are unless --noise is given; repeatable")
	cmd.Flags().StringVar(&s.From, "from", "", "cue the pattern of this `name` or number, with noise")
	cmd.MarkFlagsMutuallyExclusive("cue", "from")
}

// load opens the sources, and leaves the notices to the caller.
func (s *source) load(args []string) (ws workspace.Workspace, notices []string, err error) {
	if s.Sources = args; s.shape != "" {
		if s.Reading.Shape, err = patterns.ParseShape(s.shape); err != nil {
			return ws, nil, fmt.Errorf("--shape: %w", err)
		}
	}
	return workspace.Open(context.Background(), s.Request)
}

// open loads the sources, and refuses a setting that means nothing for the rule.
// Of the unused ones, which this command has no need of, it gives notice.
func (s *source) open(args []string, unused ...string) (workspace.Workspace, error) {
	ws, notices, err := s.load(args)
	if err != nil {
		return ws, err
	}
	notify(notices...)
	s.noteUnused(unused...)
	return ws, s.refuseIgnored(ws, ws.Settings.Rule)
}

func (s *source) noteUnused(names ...string) {
	for _, name := range names {
		if _, given := s.Given[name]; given {
			notify("--" + name + " has no effect on this result")
		}
	}
}

func (s *source) refuseIgnored(ws workspace.Workspace, rule hopfield.Rule) error {
	for _, setting := range settings.All() {
		if err := ws.CheckApplies(setting, rule); err != nil && s.Given.Has(setting) {
			return usageError{fmt.Errorf("%w; leave it out", err)}
		}
	}
	return nil
}

// train stores the patterns, and says what the automatic rule chose.
func (s *source) train(ctx context.Context, ws workspace.Workspace) (*network.Network, error) {
	bar := s.startProgress("training")
	n, err := network.Train(ctx, ws, network.Training{Progress: bar.set})
	if bar.finish(); err != nil {
		return nil, err
	}
	notify(report.Training(n))
	return n, s.refuseIgnored(ws, n.Rule())
}
