//go:build !windows

package workspace

import "github.com/google/renameio/v2"

// writeAtomically keeps a replaced file's mode, and gives a new one the user's umask.
func writeAtomically(path string, data []byte) error { return renameio.WriteFile(path, data, 0o666) }
