package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hopnet/internal/settings"
)

// addSettingFlags adds a flag for each row of the table of settings, or only for some.
func addSettingFlags(cmd *cobra.Command, given settings.Values, only ...*settings.Setting) {
	for _, setting := range settings.All() {
		if only != nil && !slices.Contains(only, setting) {
			continue
		}
		help := setting.Help
		if setting == settings.Thresholds {
			help += ", or a file of them"
		}
		if setting.Choices != nil && setting.Default != settings.Own {
			help += ": " + strings.Join(setting.Choices, ", ")
		}
		flag := cmd.Flags().VarPF(settingFlag{setting, given}, setting.Name, "", help)
		if setting.Kind == settings.Switch {
			flag.NoOptDefVal, flag.DefValue = "true", ""
		}
		completeWith(cmd, setting.Name, setting.Choices...)
	}
}

// completeWith has a shell offer these values for a flag, and no files.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// A settingFlag keeps a setting's text, for the workspace to read once it knows the source's own defaults.
type settingFlag struct {
	*settings.Setting
	given settings.Values
}

func (f settingFlag) String() string { return f.Default }

func (f settingFlag) Set(text string) error {
	if f.Setting == settings.Rule && f.given.Has(f.Setting) { // Some commands take a list of rules.
		text = f.given[f.Name] + "," + text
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
	case f.Kind == settings.List:
		return "list"
	case f.Kind == settings.Span:
		return "from:to"
	}
	return "number"
}

func addASCIIFlag(cmd *cobra.Command, ascii *bool) {
	cmd.Flags().BoolVar(ascii, "ascii", false, "draw with ASCII characters only")
}

// addRejectFlag sets *leastMargin only if the flag is given.
func addRejectFlag(cmd *cobra.Command, leastMargin **float64) {
	const help = "decline an answer whose `margin`, from 0 to 1, is under this; 0 takes doubtful scans too"
	cmd.Flags().Func("reject", help, func(text string) error {
		margin, err := settings.ParseNumber(text)
		if err != nil || margin < 0 || margin > 1 {
			return errors.New("write a margin from 0 to 1, such as 0.1")
		}
		*leastMargin = &margin
		return nil
	})
}
