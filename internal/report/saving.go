package report

import (
	"fmt"

	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
)

// PartsLost tells what saving a workspace's patterns to a path has left out, and what would keep it, or returns "".
func PartsLost(ws workspace.Workspace, path string) string {
	lost := ws.PartsLost(path)
	if len(lost) == 0 {
		return ""
	}
	keepers := "a .png or a " + workspace.Extension
	if ws.Set.HasGreys() && !ws.KeepsGreys() {
		keepers = "a " + workspace.Extension
	}
	parts := listSome(lost, len(lost), func(part patterns.Part) string { return string(part) })
	return fmt.Sprintf("saved %s without the %s; %s file would keep them", path, parts, keepers)
}
