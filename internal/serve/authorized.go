package serve

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/internal/files"
)

// A keySet holds public keys in their wire form.
type keySet map[string]bool

func (s keySet) contains(key gossh.PublicKey) bool { return s[string(key.Marshal())] }

// harmlessOptions are those of sshd that can be passed over: each allows or forbids something that hopnet never
// does. Any other may narrow who gets in or what they run, and hopnet cannot enforce it.
var harmlessOptions = []string{
	"restrict", "pty", "no-touch-required", "environment", "tunnel", "permitopen", "permitlisten",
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
		key, err := parseAuthorizedKey(line)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, i+1, err)
		}
		keys[string(key.Marshal())] = true
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s: there is no key in it; add a line for each visitor", path)
	}
	return keys, nil
}

func parseAuthorizedKey(line string) (gossh.PublicKey, error) {
	encodedKeys := 0
	for word := range strings.FieldsSeq(line) {
		if encodedKey.MatchString(word) {
			encodedKeys++
		}
	}
	if encodedKeys > 1 { // The second would be taken for the first one's comment.
		return nil, errors.New("two keys have run together; give each a line of its own")
	}
	key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return nil, errors.New("this is not a public key; paste one line of a .pub file")
	}
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if !slices.Contains(harmlessOptions, name) {
			return nil, fmt.Errorf("hopnet cannot enforce %s; remove the option or the key", name)
		}
	}
	return key, nil
}
