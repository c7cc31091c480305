package serve

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pkg/sftp"
	gossh "golang.org/x/crypto/ssh"

	"example.com/hopnet/internal/terminal/screentest"
	"example.com/hopnet/internal/workspace"
)

func (s site) dialAs(key gossh.Signer) *gossh.Client {
	client, err := s.dial(gossh.PublicKeys(key))
	must(s, err)
	return client
}

func (s site) visitAs(key gossh.Signer, command, text string) visitor {
	v := s.visitOn(s.dialAs(key), "xterm", command)
	v.Await(text)
	return v
}

func (s site) filesOf(key gossh.Signer) *sftp.Client {
	files, err := sftp.NewClient(s.dialAs(key))
	must(s, err)
	s.Cleanup(func() { _ = files.Close() })
	return files
}

func (v visitor) leave(t *testing.T) {
	v.try("q", "your work is kept")
	must(t, errors.Join(v.Wait(), v.client.Close()))
}

func paste(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func TestWorkIsResumedUnderItsKeyAfterARestart(t *testing.T) {
	config, ada := testConfig(t), newKey(t)
	s := open(t, config)
	s.visitAs(ada, "", "all 5").try("e \x1b", "letters*").try(":noise 35\r...", "step 3 ").
		try(":landscape\r", "Landscape").leave(t)
	s.stop()
	config.Workspace = opened(t, "icons")
	s = open(t, config)
	s.visitAs(newKey(t), "", "icons")
	v := s.visitAs(ada, "", "as you left it")
	for _, text := range []string{"letters*", "35%", "step 3 ", "Landscape"} {
		v.Await(text)
	}
	v.try(":afresh\r", "icons").leave(t)
	s.visitAs(ada, "", "icons").try("o"+down+"\r", "letters*").leave(t)
	s.visitAs(ada, "afresh", "icons").leave(t)
	s.visitAs(ada, "", "icons")
}

func TestATourLeadsBackToOnesOwnWork(t *testing.T) {
	s, ada := open(t, testConfig(t)), newKey(t)
	s.visitAs(ada, "", "all 5").try(":seed 7\r", "seed 7").try("G>", " 2/").leave(t)
	s.visitAs(ada, "", " 2/").try("G", "seed 7").leave(t)
	for range 12 {
		s.visitAs(ada, "tour 3", " 3/").try(".G", "seed 7").try("n", "cue: H").leave(t)
	}
	s.visitAs(ada, "", "seed 7").try("o", "10 of 100 files")
}

// An offeredKey is another's public key, for which its holder cannot sign.
type offeredKey struct{ gossh.Signer }

func (offeredKey) Sign(io.Reader, []byte) (*gossh.Signature, error) {
	return &gossh.Signature{Format: "none of the server's"}, nil
}

func TestAKeyThatIsOnlyOfferedGivesNothing(t *testing.T) {
	s, ada := open(t, testConfig(t)), newKey(t)
	s.visitAs(ada, "", "all 5").try("m", "storkey").leave(t)
	client, err := s.dial(gossh.PublicKeys(offeredKey{ada}), withoutKey)
	must(t, err)
	v := s.visitOn(client, "xterm", "")
	v.Await("nothing is kept")
	v.Await("hebb")
}

func TestTwoVisitsWithOneKeyAreBothKept(t *testing.T) {
	s, ada := open(t, testConfig(t)), newKey(t)
	s.visitAs(ada, "", "all 5").try(":seed 7\r", "seed 7").leave(t)
	first, second := s.visitAs(ada, "", "seed 7"), s.visitAs(ada, "", "seed 7")
	first.try(":seed 8\r", "seed 8").leave(t)
	second.try(":seed 9\r", "seed 9").leave(t)
	s.visitAs(ada, "", "seed 9").try("o", "2 of 100 files").try(down+"\r", "seed 8")
}

func TestLargeServedPatternsAreNotCopiedForEachVisitor(t *testing.T) {
	config, ada := testConfig(t), newKey(t)
	large, _, err := workspace.Open(t.Context(), workspace.Request{
		Sources: []string{workspace.RandomSet}, Given: map[string]string{"nodes": "4096", "count": "40"},
	})
	must(t, err)
	config.Workspace = large
	s := open(t, config)
	s.visitAs(ada, "", "all 40").try("3n", `cue: "3"`).leave(t)
	s.visitAs(ada, "", `cue: "3"`).try(end, "recalled 3").try("o", "1 of 100 files, 0.0 of")
	s.stop()
	config.Workspace = opened(t, "letters")
	open(t, config).visitAs(ada, "", "cannot go on: its patterns are not being served").try(end, "recalled H")
}

func TestSavedFilesComeHomeAndNothingElseDoes(t *testing.T) {
	config, ada, bob := testConfig(t), newKey(t), newKey(t)
	s := open(t, config)
	v := s.visitAs(ada, "", "all 5").try("s../up\r", "no folders")
	v.try("\x15my work\r", s.fetchCommand("my-work.hopnet"))
	v.try("srun.svg\r", s.fetchCommand("run.svg")).try("srun.svg\r", "Replace it?")
	v.try("\x1b", "q quit").try("m", "storkey").leave(t)
	shelves, err := filepath.Glob(filepath.Join(config.Keep, "*"))
	must(t, err)
	if runtime.GOOS != "windows" {
		must(t, filepath.Walk(config.Keep, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
			return err
		}))
		must(t, os.Symlink(config.HostKey, filepath.Join(shelves[0], "link")))
	}

	files := s.filesOf(ada)
	if listed, err := files.ReadDir("."); err != nil || len(listed) != 2 {
		t.Errorf("the shelf lists %d files, with error %v", len(listed), err)
	}
	file, err := files.Open("my-work.hopnet")
	must(t, err)
	content, err := io.ReadAll(file)
	must(t, err)
	if !bytes.Contains(content, []byte(`"name": "letters"`)) {
		t.Errorf("the file holds %s", content)
	}
	if _, err := file.ReadAt(content, -1); err == nil || strings.Contains(err.Error(), config.Keep) {
		t.Errorf("a bad read ends with %v", err)
	}
	if _, err := files.Create("new"); err == nil || files.Remove("run.svg") == nil || files.Symlink("/", "l") == nil {
		t.Error("the shelf can be changed")
	}
	others := s.filesOf(bob)
	for _, path := range []string{"link", config.HostKey, "../" + filepath.Base(shelves[0]) + "/run.svg"} {
		for _, client := range []*sftp.Client{files, others} {
			if _, err := client.Open(path); err == nil {
				t.Errorf("%s was opened", path)
			}
		}
	}
	if listed, err := others.ReadDir(".."); err != nil || len(listed) != 0 {
		t.Errorf("another's shelf lists %d files, with error %v", len(listed), err)
	}
}

func TestAFullShelfSaysSoAndCanBeCleared(t *testing.T) {
	config := testConfig(t)
	config.Shelves.Files = 1
	v := open(t, config).visitAs(newKey(t), "", "all 5").try("sone.txt\r", "scp -P")
	v.try("stwo.txt\r", "limit of 1 files").try("\x1b", "q quit").try("m", "NOT KEPT")
	v.try("ox", "Delete one.txt").try("y", "It is empty").try("\x1b", "letters  storkey")
}

func TestAPasteIsHeldToTheLimits(t *testing.T) {
	config := testConfig(t)
	config.Visitor.Nodes = 100
	v := open(t, config).arrive().try(paste("up\r.#.\r###\r\rdown\r###\r.#."), "pasted 2 patterns of 3x2")
	v.try(paste(strings.Repeat("#.#.#.#.#.#\r", 11)), "at most 100 nodes")
	v.try(paste(strings.Repeat("#", 2000)+strings.Repeat("\r#", 1000)), "the limit here")
	v.try(paste(strings.Repeat("q", 3<<20)), "up to 1 MB").try("r", "recalled up")
}

func TestScenesAreTheTourAndAreResumed(t *testing.T) {
	config, ada := testConfig(t), newKey(t)
	for _, name := range []string{"icons", "classic"} {
		scene := opened(t, name)
		scene.File, scene.Caption = "/lectures/about "+name+".hopnet", "Look at "+name+"."
		config.Scenes = append(config.Scenes, scene)
	}
	config.Visitor.Nodes = 10
	s := open(t, config)
	s.visitAs(ada, "", "1/2 about icons").try(">", "Look at classic.").try("s", "takes classic.hopnet").
		try("\x1b", "q quit").leave(t)
	s.visitAs(ada, "", "2/2 about classic").try(":seed 7\r:afresh\r", "Look at icons.").leave(t)
	s.visitAs(ada, "", "1/2 about icons").try("o"+down+"\r", "seed 7")
	s.visit("xterm", "tour 2").Await("2/2 about classic")
	s.visit("xterm", "tour 3").Await("choose from 1 to 2")
	s.visit("xterm", "follow").Await("nobody is presenting")
}

func TestTheLogNamesAVisitorByTheirKeysComment(t *testing.T) {
	config, ada, log := testConfig(t), newKey(t), screentest.New(t, 300, 50)
	config.Log = slog.New(slog.NewTextHandler(log, nil))
	config.AuthorizedKeys = filepath.Join(t.TempDir(), "class.pub")
	line := strings.TrimSpace(string(gossh.MarshalAuthorizedKey(ada.PublicKey()))) + " Ada \x1b[2JLovelace\n"
	must(t, os.WriteFile(config.AuthorizedKeys, []byte(line), 0o600))
	open(t, config).visitAs(ada, "", "all 5")
	if !strings.Contains(log.Log(), `visitor="Ada [2JLovelace"`) {
		t.Errorf("the log is %q", log.Log())
	}
}
