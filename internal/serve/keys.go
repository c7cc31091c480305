package serve

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/patterns"
)

// hostKey reads the server's private key, and first makes one if there is none.
func hostKey(path string) ([]byte, error) {
	key, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	key = pem.EncodeToMemory(block)
	return key, os.WriteFile(path, key, 0o600)
}

// authorizedKeys reads a file in OpenSSH's format into a set of keys in wire form.
func authorizedKeys(path string) (map[string]bool, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, patterns.FileError(path, err)
	}
	keys := map[string]bool{}
	for i, line := range strings.Split(string(data), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("%s: line %d is not a public key; paste one line of a .pub file", path, i+1)
		}
		for _, option := range options { // Those that narrow who may log in must not be passed over.
			if name, _, _ := strings.Cut(option, "="); name == "from" || name == "expiry-time" || name == "cert-authority" {
				return nil, fmt.Errorf("%s: line %d: hopnet cannot enforce %s; remove the option or the key", path, i+1, name)
			}
		}
		keys[string(key.Marshal())] = true
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s: there is no key in it; add a line for each visitor", path)
	}
	return keys, nil
}
