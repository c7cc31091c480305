package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hopnet/internal/serve"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/model"
)

// describingMain is hopnet with a workbench and a server that only print what they would start from.
func describingMain() int {
	describe := func(ws workspace.Workspace) { fmt.Println(ws.Settings.Values(), ws.Set, ws.Cues, ws.Cue, ws.Weights) }
	show := func(_ context.Context, s *source, config model.Config) error {
		describe(config.Workspace)
		notify(config.Notices...)
		fmt.Println(config.Mode, s.ascii)
		return nil
	}
	start := func(_ context.Context, _ *source, config serve.Config) error {
		describe(config.Workspace)
		fmt.Println(config.Listen, config.HostKey, config.AuthorizedKeys, config.Public, config.Keep, config.ASCII)
		fmt.Println(config.Connections, config.Jobs, config.Window, config.Handshake, config.Visitor, config.Shelves)
		fmt.Println(len(config.Scenes), config.Presentation != nil)
		return nil
	}
	return execute(newRootWith(show, start))
}

// requiredFlags makes each command quick, and its output sensitive to the settings.
var requiredFlags = map[string]string{
	"recall":     "--noise=45% --trace --update=random",
	"evaluate":   "--noise=45% --update=random --copies=9",
	"convert":    "--out=base.txt",
	"sweep":      "--vary=pattern=1,2 --noise=45% --measure=overlap --trials=3 --threshold=0.1",
	"attractors": "--samples=40",
	"solve":      "queens",
}

// flagValues are values that differ from the defaults. A switch needs none, and a setting's is by default its next.
var flagValues = map[string]string{
	"rule": "storkey", "noise": "15%", "flips": "12", "mask": "60%", "shift": "2",
	"update": "sync", "temperature": "0.7", "order": "2,1", "anneal": "3:2", "thresholds": "thresholds.txt",
	"coding": "binary", "threshold": "0.4", "degrade": "70%", "max-sweeps": "1",
	"take": "1-2", "from": "2", "cue": "cue.txt", "weights": "weights.csv", "shape": "10x2",
	"layout": "columns", "labels": "last", "cue-labels": "none", "array": "first", "cue-array": "second",
	"out": "out.csv", "cues-out": "cues.txt", "plot": "plot.svg", "landscape": "valleys.svg",
	"export-weights": "exported.csv",
	"answers":        "answers.csv", "reject": "0.9", "every": "7",
	"vary": "degrade=0,0.5", "measure": "error", "trials": "2", "cues": "1", "samples": "7", "copies": "2",
	"listen": "127.0.0.1:1", "authorized-keys": "class.pub", "host-key": "key",
	"max-connections": "3", "max-nodes": "3", "max-patterns": "3", "max-history": "3", "max-experiment": "3",
	"max-jobs": "999", "max-window": "100x50", "handshake-timeout": "3s", "idle-timeout": "3s",
	"keep": "kept", "tour": "scenes", "max-shelf": "3", "max-files": "3", "max-kept": "3", "max-days": "3",
}

func flagWithValue(t *testing.T, flag *pflag.Flag) string {
	if value, ok := flagValues[flag.Name]; ok {
		return "--" + flag.Name + "=" + value
	}
	if flag.NoOptDefVal != "" {
		return "--" + flag.Name
	}
	setting, isSetting := settings.Lookup(flag.Name)
	if !isSetting {
		t.Fatalf("give --%s a value in flagValues", flag.Name)
	}
	values := settings.Defaults()
	setting.Step(&values, 1)
	return "--" + flag.Name + "=" + setting.Format(values)
}

var flagInputs = map[string]string{
	"set.txt": "ring\n#####\n#...#\n#...#\n#...#\n#####\n\nflag\n###..\n###..\n#....\n#....\n#....\n\n" +
		"step\n....#\n...##\n..###\n.####\n#####\n",
	"cue.txt":        "ring\n####.\n#...#\n#.#.#\n#...#\n#####\n",
	"thresholds.txt": strings.Repeat("0.5\n", 25),
	"weights.csv":    strings.Repeat(strings.Repeat("1,", 24)+"1\n", 25),
}

// An execution is all that a command line did.
type execution struct {
	// results is what it printed and the files that it left.
	results, notices string
	failed           bool
}

func executeInFolder(t *testing.T, args ...string) execution {
	dir := t.TempDir()
	for name, content := range flagInputs {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	var results, notices strings.Builder
	cmd := exec.Command("hopnet-describing", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &results, &notices
	failed := cmd.Run() != nil
	names, err := fs.Glob(os.DirFS(dir), "*")
	must(t, err)
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		fmt.Fprintf(&results, "%s\n%s", name, content)
	}
	return execution{results.String(), notices.String(), failed}
}

// eachCommand runs a test for every command with the start of a command line that works.
func eachCommand(t *testing.T, source string, test func(t *testing.T, cmd *cobra.Command, args []string)) {
	root := newRoot()
	for _, cmd := range append(root.Commands(), root) {
		args := strings.Fields(requiredFlags[cmd.Name()])
		if strings.Contains(cmd.Use, "SOURCE") {
			args = append(args, source)
		}
		if cmd != root {
			args = slices.Insert(args, 0, cmd.Name())
		}
		t.Run(cmd.Name()+" "+source, func(t *testing.T) {
			t.Parallel()
			test(t, cmd, slices.Clip(args))
		})
	}
}

func TestEachFlagHasAnEffectANoticeOrARefusal(t *testing.T) {
	for _, source := range []string{"set.txt", "letters"} {
		eachCommand(t, source, func(t *testing.T, cmd *cobra.Command, args []string) {
			plain := executeInFolder(t, args...)
			if plain.failed || plain != executeInFolder(t, args...) {
				t.Fatalf("%q fails, or differs from run to run: %s", args, plain.notices)
			}
			cmd.Flags().VisitAll(func(flag *pflag.Flag) {
				given := flagWithValue(t, flag)
				isTestedElsewhere := given == "--force" && cmd.Name() == "convert" // It needs a file to replace.
				if isTestedElsewhere || slices.Contains(args, given) {
					return
				}
				got := executeInFolder(t, append(args, given)...)
				isRefused := got.failed && strings.HasPrefix(got.notices, "hopnet: ")
				hasEffect := !got.failed && got.results != plain.results
				isNamed := strings.Count(got.notices, "--"+flag.Name) > strings.Count(plain.notices, "--"+flag.Name)
				if !isRefused && !hasEffect && !isNamed {
					t.Errorf("%s is dropped without a word %s", given, got.notices)
				}
			})
		})
	}
}

func TestEachEmptyValueIsRefused(t *testing.T) {
	eachCommand(t, "letters", func(t *testing.T, cmd *cobra.Command, args []string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			got := executeInFolder(t, append(args, "--"+flag.Name+"=")...)
			if !got.failed || !strings.Contains(got.notices, "--"+flag.Name) {
				t.Errorf("--%s= is not refused by name: %s", flag.Name, got.notices)
			}
		})
	})
}
