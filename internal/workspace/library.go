package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"sync"
)

// A Library holds the workspaces whose contents, which are the patterns, the weights and the cues, a server's
// visitors share. A copy of those is swapped for the library's own, and so needs no network of its own.
// Once it is filled, goroutines may share it. The zero value is empty.
type Library struct{ entries []libraryEntry }

type libraryEntry struct {
	Workspace
	digest func() string
}

// Add puts a workspace in the library, and returns it as [Library.Share] would.
func (l *Library) Add(w Workspace) Workspace {
	w = l.Share(w)
	l.entries = append(l.entries, libraryEntry{w, sync.OnceValue(w.Digest)})
	return w
}

// Share returns a workspace with the library's contents, if it has the same.
func (l *Library) Share(w Workspace) Workspace {
	if l.find(func(e libraryEntry) bool { return e.sharesContents(w) }) != nil {
		return w
	}
	if e := l.find(func(e libraryEntry) bool { return e.Set.Equal(w.Set) && e.digest() == w.Digest() }); e != nil {
		return w.withContentsOf(e.Workspace)
	}
	return w
}

func (l *Library) find(matches func(libraryEntry) bool) *libraryEntry {
	if at := slices.IndexFunc(l.entries, matches); at >= 0 {
		return &l.entries[at]
	}
	return nil
}

func (w Workspace) sharesContents(other Workspace) bool {
	samePatterns := Identity(w.Set.Patterns) == Identity(other.Set.Patterns) && w.Set.Shape == other.Set.Shape
	sameWeights := Identity(w.Weights) == Identity(other.Weights) && w.Puzzle == other.Puzzle
	return samePatterns && sameWeights && Identity(w.Cues) == Identity(other.Cues)
}

func (w Workspace) withContentsOf(lender Workspace) Workspace {
	w.Set, w.Loaded, w.album = lender.Set, lender.Set, lender.album
	w.Weights, w.Puzzle, w.Cues = lender.Weights, lender.Puzzle, lender.Cues
	if w.Edited() {
		w.Origin = lender.Origin
	}
	return w
}

// Digest identifies the contents by what they are.
func (w Workspace) Digest() string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	add := func(part any) { _ = encoder.Encode(part) } // All of it can be saved, and a hash takes every write.
	add([]any{w.Set.Shape, w.Set.Range, w.Weights, w.problem()})
	for _, p := range w.Set.Patterns {
		add(savePattern(w.Set.Shape, p))
	}
	for _, c := range w.Cues {
		add(saveCue(w.Set.Shape, c))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Bytes is about the least that the contents take in a file. It is much quicker to find than the true size.
func (w Workspace) Bytes() int {
	const bytesPerWeight = 6
	total := bytesPerWeight * len(w.Weights) * len(w.Weights)
	for _, p := range w.Set.Patterns {
		total += p.State.Len() + len(p.Levels) + len(p.Colours)
	}
	for _, c := range w.Cues {
		total += c.Base.Len() + len(c.Base.Levels) + len(c.Base.Colours)
		if c.Scan != nil {
			total += c.Scan.Len() + len(c.Scan.Levels) + len(c.Scan.Colours)
		}
	}
	return total
}
