package serve

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/plaintext"
)

// A keySet holds what each public key is permitted, by the key's wire form.
type keySet map[string]permissions

type permissions struct {
	terminal bool
	// comment is the end of the key's line, which mostly says whose it is.
	comment string
}

func (s keySet) contains(key gossh.PublicKey) bool {
	_, isListed := s[string(key.Marshal())]
	return isListed
}

// provenKey returns the key that a visitor signed in with, or nil. One that was only offered does not count.
func provenKey(ctx ssh.Context) ssh.PublicKey {
	key, _ := ctx.Value(ssh.ContextKeyPublicKey).(ssh.PublicKey)
	return key
}

// deniesTerminal reports whether a visitor's key may have no terminal. Where no keys are listed, nothing is denied.
func (s keySet) deniesTerminal(ctx ssh.Context) bool {
	return s != nil && !s[string(provenKey(ctx).Marshal())].terminal
}

// nameOf is what the log calls a visitor: their key's comment in the file, or else its fingerprint.
func (s keySet) nameOf(ctx ssh.Context) string {
	key := provenKey(ctx)
	if key == nil {
		return "no key"
	}
	return cmp.Or(s[string(key.Marshal())].comment, gossh.FingerprintSHA256(key))
}

// harmlessOptions are those of sshd that can be passed over: each allows or forbids something that hopnet never
// does. One that hopnet does not know may narrow who gets in or what they run.
var harmlessOptions = []string{
	"no-touch-required", "environment", "tunnel", "permitopen", "permitlisten",
	"agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc",
	"no-agent-forwarding", "no-port-forwarding", "no-x11-forwarding", "no-user-rc",
}

// encodedKey matches the start of any public key in base64: the length of its type's name, and then that name.
var encodedKey = regexp.MustCompile(`AAAA[A-Za-z0-9+/]{40}`)

// readAuthorizedKeys reads a file in OpenSSH's format.
func readAuthorizedKeys(path string) (keySet, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, files.Error(path, err)
	}
	keys := keySet{}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, permitted, err := parseAuthorizedKey(line)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, i+1, err)
		}
		if !keys.contains(key) { // As in sshd, a key's first line decides.
			keys[string(key.Marshal())] = permitted
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s: there is no key in it; add a line for each visitor", path)
	}
	return keys, nil
}

func parseAuthorizedKey(line string) (gossh.PublicKey, permissions, error) {
	encodedKeys := 0
	for word := range strings.FieldsSeq(line) {
		if encodedKey.MatchString(word) {
			encodedKeys++
		}
	}
	if encodedKeys > 1 { // The second would be taken for the first one's comment.
		return nil, permissions{}, errors.New("two keys have run together; give each a line of its own")
	}
	key, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return nil, permissions{}, errors.New("this is not a public key; paste one line of a .pub file")
	}
	permitted, err := parseOptions(options)
	permitted.comment = plaintext.Printable(comment)
	return key, permitted, err
}

// parseOptions applies a key's options in order, as sshd does, so the last one about a terminal decides.
func parseOptions(options []string) (permissions, error) {
	permitted := permissions{terminal: true}
	for _, option := range options {
		option = strings.ToLower(option)
		name, _, _ := strings.Cut(option, "=")
		switch {
		case option == "restrict", option == "no-pty":
			permitted.terminal = false
		case option == "pty":
			permitted.terminal = true
		case !slices.Contains(harmlessOptions, name):
			return permissions{}, fmt.Errorf("hopnet cannot enforce %s; remove the option or the key", name)
		}
	}
	return permitted, nil
}
