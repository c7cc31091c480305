//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"example.com/hopnet/internal/terminal/screentest"
)

// buildExtended builds hopnet with the rules and the setting of testdata/extension, and
// the option of package hopfield that joins them. It returns the folder that holds it.
func buildExtended(t *testing.T) string {
	root, err := filepath.Abs("../..")
	must(t, err)
	dir := t.TempDir()
	store, err := os.ReadFile(root + "/hopfield/store.go")
	must(t, err)
	withOption := strings.Replace(string(store), "type Options struct {", "type Options struct {\nLag int", 1)
	must(t, os.WriteFile(dir+"/store.go", []byte(withOption), 0o600))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{
		root + "/hopfield/store.go":         dir + "/store.go",
		root + "/hopfield/lagged.go":        root + "/internal/cli/testdata/extension/rule.go",
		root + "/internal/settings/zlag.go": root + "/internal/cli/testdata/extension/setting.go",
	}})
	must(t, err)
	must(t, os.WriteFile(dir+"/overlay.json", overlay, 0o600))
	build := exec.Command("go", "build", "-buildvcs=false",
		"-overlay", dir+"/overlay.json", "-o", dir+"/extended", root)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

func TestARuleIsOneRecordAndASettingOneRow(t *testing.T) {
	t.Parallel()
	dir := buildExtended(t)
	const lagged = "./extended %s --rule lagged "
	for _, c := range []struct{ command, rest, want string }{
		{"recall", "--help", "how many places on"},
		{"inspect", "", "all 5 are stable"},
		{"inspect", "--lag 1", "0 of 5 are stable"},
		{"sweep", "--vary lag=0,1 --measure stable --csv | cut -d, -f1-3", "lagged,0,1\nlagged,1,0"},
		{"convert", "--lag 1 --out saved.hopnet; ./extended inspect saved.hopnet", "0 of 5 are stable"},
	} {
		line := fmt.Sprintf(lagged, c.command) + c.rest
		if got := shell(t, dir, line); !strings.Contains(got, c.want) {
			t.Errorf("%s printed no %q:\n%s", line, c.want, got)
		}
	}

	for line, want := range map[string]string{
		"./extended recall photos --from 1 --rule blunt":        "stored by blunt",
		"./extended recall photos --from 2 --rule blunt":        "reached a blend",
		"./extended recall photos --rule hebb --beta 2 || true": "only the softmax or blunt rule has it",
	} {
		if got := shell(t, dir, "("+line+") 2>&1"); !strings.Contains(got, want) {
			t.Errorf("%s printed no %q:\n%s", line, want, got)
		}
	}

	screen, workbench := screentest.New(t, 80, 24), exec.Command(dir+"/extended", "--rule", "lagged")
	workbench.Env = []string{"TERM=xterm", "HOME=" + dir}
	terminal, err := pty.StartWithSize(workbench, &pty.Winsize{Cols: 80, Rows: 24})
	must(t, err)
	defer terminal.Close()
	defer workbench.Wait()         //nolint:errcheck // It was killed.
	defer workbench.Process.Kill() //nolint:errcheck // It may have ended.
	go io.Copy(screen, terminal)   //nolint:errcheck // It ends with the terminal.
	screen.Await("all 5 are stable")
	const lastSetting, right = "\t\t\tjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjk", "l"
	_, err = terminal.WriteString(lastSetting + right)
	must(t, err)
	screen.AwaitMatch(`▶lag +1`)
	_, err = terminal.WriteString("\t")
	must(t, err)
	screen.Await("0 of 5 are stable")
}
