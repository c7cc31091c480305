package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
)

// fileFlags are the flags, of any command, that name a file to write.
var fileFlags = []string{"out", "answers", "cues-out", "plot", "landscape", "export-weights"}

// reviewCommandLine refuses empty values, and tells of flags that are overruled or have nothing to act on.
// It returns those of the arguments that are sources.
func reviewCommandLine(cmd *cobra.Command, args []string) (sources []string, err error) {
	if slices.Contains(args, "") {
		return nil, errors.New("a source is empty; name one, or leave it out")
	}
	flags := cmd.Flags()
	earlier := map[string]string{}
	var given []givenFlag
	// The flags hold only their last values, so the arguments are read again.
	err = flags.ParseAll(os.Args[1:], func(flag *pflag.Flag, value string) error {
		if strings.TrimSpace(value) == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", flag.Name)
		}
		before, isRepeated := earlier[flag.Name]
		if isRepeated && before != value && !isRepeatable(flag) {
			notify(fmt.Sprintf("--%s is given again; using %s, not %s", flag.Name, value, before))
		}
		earlier[flag.Name] = value
		given = append(given, givenFlag{flag.Name, flags.NArg()})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if flags.Changed("force") && !slices.ContainsFunc(fileFlags, flags.Changed) {
		notify("--force has no effect: no file is to be written")
	}
	if flags.Changed("ascii") && (flags.Changed("json") || flags.Changed("csv")) {
		notify("--ascii has no effect on this result")
	}
	if err := refuseSharedFiles(flags); err != nil {
		return nil, err
	}
	return takeCuesOfWildcards(flags, given, args)
}

func isRepeatable(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList || flag.Name == settings.Rule.Name
}

func refuseSharedFiles(flags *pflag.FlagSet) error {
	writers := map[string]string{}
	for _, name := range fileFlags {
		if !flags.Changed(name) {
			continue
		}
		path := flags.Lookup(name).Value.String()
		if other, isTaken := writers[files.Resolve(path)]; isTaken {
			return fmt.Errorf("--%s and --%s both name %s; give each a file of its own", other, name, path)
		}
		writers[files.Resolve(path)] = name
	}
	return nil
}

// A givenFlag is one use of a flag. Position counts the words before it that belong to no flag.
type givenFlag struct {
	name     string
	position int
}

// takeCuesOfWildcards moves the files that directly follow a --cue from the arguments to that flag, and returns the
// other arguments. A shell turns "--cue inbox/*.png" into one cue and many arguments, which must not be stored.
func takeCuesOfWildcards(flags *pflag.FlagSet, given []givenFlag, args []string) (sources []string, err error) {
	var followers []string
	commandWords, end := flags.NArg()-len(args), flags.NArg()
	if dash := flags.ArgsLenAtDash(); dash >= 0 {
		end = dash
	}
	for i, arg := range args {
		position := commandWords + i
		for len(given) > 1 && given[1].position <= position {
			given = given[1:]
		}
		followsCue := len(given) > 0 && given[0].name == "cue" && given[0].position <= position && position < end
		if !followsCue || slices.Contains(workspace.Sets, arg) {
			sources = append(sources, arg)
			continue
		}
		followers = append(followers, arg)
	}
	switch {
	case followers == nil:
		return args, nil
	case sources == nil && len(followers) > 1:
		return nil, errors.New("the files after --cue could be cues or patterns to store; name the patterns before it")
	}
	list := flags.Lookup("cue").Value.(pflag.SliceValue)
	if sources == nil {
		if files.Extension(list.GetSlice()[0]) == files.Extension(args[0]) {
			notify("storing " + args[0] + ", and not taking it as a cue, since no other patterns are named")
		}
		return args, nil
	}
	notify(fmt.Sprintf("taking %s after --cue as cues", report.Count(len(followers)+1, "file")))
	return sources, list.Replace(append(list.GetSlice(), followers...))
}
