package report

import (
	"fmt"
	"math"
	"path"

	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/patterns/fit"
)

// This file tells of scans: how they were fitted, and why an answer was declined.

var turnWords = [...]string{1: "turned right", 2: "upside down", 3: "turned left"}

// Placement says how a picture lay in its scan, such as "tilted 4.5 degrees, upside down, at 70% contrast".
func Placement(f *fit.Fit) string {
	lie := "level"
	if tilt := math.Abs(f.Tilt()); tilt > 0 {
		lie = fmt.Sprintf("tilted %.1f degrees", tilt)
	}
	return joinClauses(", ", lie, turnWords[f.Turns], fmt.Sprintf("at %.0f%% contrast", 100/f.Gain))
}

// Doubt says why the answer to a fitted cue is in doubt, and what came nearest, or returns "".
func Doubt(n *network.Network, v network.Ending) string {
	f := v.Prepared.Fit
	switch v.Doubt() {
	case experiment.Unlike:
		return "like no stored picture; " + Name(n, v.Nearest) + " came nearest"
	case experiment.Tied:
		return fmt.Sprintf("%s and %s fit about equally", Name(n, f.Picture), Name(n, f.RunnerUp.Picture))
	case experiment.Disputed:
		return fmt.Sprintf("%s fits best, but the run reached %s", Name(n, f.Picture), Name(n, v.Nearest))
	}
	return ""
}

// doubts have a few words for a cue with each doubt, a clause for several, and what to try.
var doubts = map[experiment.Doubt]struct{ word, clause, remedy string }{
	experiment.Unlike: {
		"unlike any", "looked like no stored picture",
		"store its picture, or crop and straighten the scan; --reject 0 takes the answer",
	},
	experiment.Tied: {
		"too close", "fitted two classes about equally",
		"try a cleaner scan, or one name for both; --reject 0 takes the answer",
	},
	experiment.Disputed: {
		"disputed", "reached another picture than the one that fitted",
		"try a cleaner scan, or the softmax rule; --reject 0 takes the answer",
	},
}

// CueName is the path of a cue that came from a subfolder, where many may have one name, and else its label.
func CueName(cue workspace.Cue) string {
	if cue.File != nil && path.Dir(cue.File.InFolder) != "." {
		return patterns.CleanName(path.Dir(cue.File.InFolder)) + "/" + cue.Label
	}
	return cue.Label
}

// Unreadable has a notice for each file that gave no cue, and then one that counts them.
func Unreadable(unreadable []patterns.Unreadable) (notices []string) {
	for _, file := range unreadable {
		notices = append(notices, files.Error(file.Path, file.Err).Error())
	}
	if len(unreadable) > 0 {
		notices = append(notices, "went on without "+Count(len(unreadable), "file")+" that could not be read")
	}
	return notices
}
