package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/hopnet/internal/files"
)

// OpenScenes opens saved workspaces in the order given. A folder stands for those in it, by their names.
func OpenScenes(ctx context.Context, paths []string) (scenes []Workspace, err error) {
	for _, path := range paths {
		found, err := scenePaths(path)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			scene, _, err := Open(ctx, Request{Sources: []string{file}})
			if err != nil {
				return nil, err
			}
			scenes = append(scenes, scene)
		}
	}
	return scenes, nil
}

func scenePaths(path string) (paths []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, files.Error(path, err)
	}
	if !info.IsDir() && IsSaved(path) {
		return []string{path}, nil
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s: a scene is a saved workspace; open this, and save it as a %s file", path, Extension)
	}
	entries, err := files.List(path)
	for _, entry := range entries {
		if IsSaved(entry.Name()) {
			paths = append(paths, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = fmt.Errorf("%s: there is no %s file in it; save a workspace there for each scene", path, Extension)
	}
	return paths, err
}
