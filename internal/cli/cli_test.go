package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"example.com/hopnet/model"
)

var update = flag.Bool("update", false, "rewrite the key reference")

// TestMain makes this test binary the hopnet on the PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"hopnet":            func() { os.Exit(Main()) },
		"hopnet-describing": func() { os.Exit(describingMain()) },
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScripts(t *testing.T) {
	commands := map[string]func(*testscript.TestScript, bool, []string){
		"json": checkJSON, "refused": checkRefusal, "stamps": writeStamps, "samepicture": checkSamePicture,
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: commands})
}

// checkJSON takes pairs of a path into the last output, such as results.0.match, and the JSON wanted there.
func checkJSON(ts *testscript.TestScript, _ bool, args []string) {
	for i := 0; i < len(args); i += 2 {
		var value any
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
		for step := range strings.SplitSeq(args[i], ".") {
			if index, err := strconv.Atoi(step); err == nil {
				value = value.([]any)[index]
				continue
			}
			var found bool
			value, found = value.(map[string]any)[step]
			if !found {
				ts.Fatalf("there is no %s", args[i])
			}
		}
		if got, _ := json.Marshal(value); string(got) != args[i+1] {
			ts.Fatalf("%s is %s, want %s", args[i], got, args[i+1])
		}
	}
}

// checkRefusal takes an exit status, what the one line of error must hold, and hopnet's arguments.
func checkRefusal(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("hopnet", args[2:]...)
	message := ts.ReadFile("stderr")
	isOneLineAlone := strings.Count(message, "\n") == 1 && ts.ReadFile("stdout") == ""
	if fmt.Sprint(err) != "exit status "+args[0] || !strings.Contains(message, args[1]) || !isOneLineAlone {
		ts.Fatalf("%v: %s", err, message)
	}
}

func shell(t *testing.T, dir, line string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	cmd := exec.Command("sh", "-c", line)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, stderr.String())
	}
	return string(out)
}

// documented returns the commands of the manual's sh blocks and of the help's examples, by where they stand.
func documented(t *testing.T) map[string][]string {
	command := regexp.MustCompile(`(?m)^\s*(hopnet\b.*?)(?:\s{2,}.*)?$`)
	texts := map[string]string{}
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			texts[filepath.Base(page)] += strings.ReplaceAll(block[1], " \\\n ", "")
		}
	}
	root := newRoot()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		texts[cmd.Name()+" help"] = cmd.Example
	}
	commands := map[string][]string{}
	for name, text := range texts {
		for _, m := range command.FindAllStringSubmatch(text, -1) {
			commands[name] = append(commands[name], m[1])
		}
	}
	return commands
}

// TestDocumentedCommandsRun runs each in a folder that has the files that the manual imagines.
func TestDocumentedCommandsRun(t *testing.T) {
	const files = `set -e; mkdir scans
		for p in star moon fish; do
			hopnet convert icons --take $p --out scans/$p.png
			mkdir -p stamps/$p; cp scans/$p.png stamps/$p/1.png
		done
		cp -R scans digits; cp -R stamps checks; cp -R scans album
		hopnet recall icons --from star --rule hebb --cues-out smudged.png
		hopnet convert letters --out train.csv; cp train.csv test.csv
		printf '0,-2,-2\n-2,0,-2\n-2,-2,0\n' > flop.csv; echo 111 > start.txt
		mkdir lecture; hopnet convert letters --out lecture/1.hopnet`
	pages := documented(t)
	if len(pages["recipes.md"]) < 8 {
		t.Errorf("found only these recipes: %q", pages["recipes.md"])
	}
	for name, commands := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			shell(t, dir, files)
			for _, line := range commands {
				switch first := append(strings.Fields(line), "")[1]; first {
				case "sweep": // at a small size
					small := regexp.MustCompile(`--nodes \d{3,}`).ReplaceAllString(line, "--nodes 100")
					shell(t, dir, small+" --trials 2 --cues 2")
				case "recall", "evaluate", "inspect", "convert", "attractors", "solve", "--version":
					shell(t, dir, line)
				case "serve", "completion": // These would reach beyond the test, so only their flags are checked.
					shell(t, dir, strings.Split(line, ">")[0]+" --help")
				default: // It gets as far as looking for a terminal.
					shell(t, dir, line+" 2>&1 | grep 'needs a terminal'")
				}
			}
		})
	}
}

func TestTheKeyReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/keys.md"
	const marker = "<!-- Generated below: go test ./internal/cli -run KeyReference -update -->\n"
	text, err := os.ReadFile(path)
	must(t, err)
	prose, _, _ := strings.Cut(string(text), marker)
	if want := prose + marker + model.KeyReference(); *update {
		must(t, os.WriteFile(path, []byte(want), 0o644))
	} else if string(text) != want {
		t.Error("docs/keys.md is out of date; run this test with -update")
	}
}
