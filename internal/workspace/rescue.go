package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// ConfigDir returns the folder in which hopnet keeps a user's files. It may not exist yet.
func ConfigDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "hopnet"), err
}

const rescuePrefix = "unsaved-"

// Rescue keeps an unsaved workspace in a file of its own, and returns the path.
func (w Workspace) Rescue() (string, error) {
	dir, err := ConfigDir()
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, fmt.Sprintf("%s%s-%d%s", rescuePrefix, time.Now().UTC().Format("20060102-150405"), os.Getpid(), Extension))
	return path, w.Save(path, false)
}

// Rescued returns the path of the latest rescued workspace, or "".
func Rescued() string {
	dir, err := ConfigDir()
	if err != nil {
		return ""
	}
	entries, _ := os.ReadDir(dir) // No folder means nothing was rescued.
	latest := ""
	for _, e := range entries {
		if ok, _ := filepath.Match(rescuePrefix+"*"+Extension, e.Name()); ok {
			latest = filepath.Join(dir, e.Name())
		}
	}
	return latest
}
