package fit

import (
	"context"
	"image"
	"slices"
	"sync"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/distance"
	"example.com/hopnet/internal/parallel"
)

// A Picture is a sample of a size.
type Picture struct {
	Width, Height int
	hopfield.Sample
}

func (p Picture) aspect() float64 { return float64(p.Width) / float64(p.Height) }

// An Entry is a stored picture.
type Entry struct {
	Picture
	// Class is a number that it shares with the pictures that have the same name.
	Class int
	// OwnSize is the size that it had before it was scaled.
	OwnSize image.Point
}

// An Album is stored pictures of one shape, made ready to be found in scans. Goroutines may share it.
type Album struct {
	entries []Entry
	classes []int
	// inGreys is for a scan that has no colour. The two are one if the album has none.
	inColour, inGreys func() *templates
	// colours and greys index the pictures node by node. The first is nil if the album has no colour.
	colours, greys func() *distance.Index
}

// LeastSide is the fewest nodes across and down in which a picture can be placed.
const LeastSide = 8

// NewAlbum takes one or more pictures, of at least [LeastSide]. It does no work until a scan comes.
func NewAlbum(entries []Entry) *Album {
	a := &Album{entries: entries}
	for _, entry := range entries {
		a.classes = append(a.classes, entry.Class)
	}
	a.inGreys = sync.OnceValue(func() *templates { return a.newTemplates(false) })
	a.inColour, a.greys = a.inGreys, a.indexOf(hopfield.Sample.AllLevels)
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Colours != nil }) {
		a.inColour = sync.OnceValue(func() *templates { return a.newTemplates(true) })
		a.colours = a.indexOf(hopfield.Sample.AllColours)
	}
	return a
}

func (a *Album) indexOf(levels func(hopfield.Sample) hopfield.Levels) func() *distance.Index {
	return sync.OnceValue(func() *distance.Index {
		rows := make([][]uint8, len(a.entries))
		for k, entry := range a.entries {
			rows[k] = levels(entry.Sample)
		}
		return distance.NewIndex(rows)
	})
}

// templates are an album's pictures in the forms that a search needs, all in colour or all in greys.
type templates struct {
	classes   []int
	hasColour bool
	coarse    []template
	// fine are made when they are first wanted, as most of a large album never is.
	fine          []func() template
	thumbnails    [][quarterTurns][]uint8
	allThumbnails *thumbnailSet
	// strangerMisfit is how well a picture fits the best of those of the other classes, at the median.
	strangerMisfit func() float64
}

func (a *Album) newTemplates(hasColour bool) *templates {
	count := len(a.entries)
	t := &templates{
		classes: a.classes, hasColour: hasColour,
		coarse: make([]template, count), fine: make([]func() template, count),
		thumbnails: make([][quarterTurns][]uint8, count),
	}
	everyTurn := make([]Match, quarterTurns*count)
	each(count, func(k int) {
		at := func(side int) template { return newTemplate(shrink(a.entries[k].Picture, side, side, hasColour)) }
		t.coarse[k], t.fine[k] = at(coarseSide), sync.OnceValue(func() template { return at(fineSide) })
		t.thumbnails[k] = thumbnailsOf(t.coarse[k].grid)
		for turns := range quarterTurns {
			everyTurn[quarterTurns*k+turns] = Match{Picture: k, Placement: Placement{Turns: turns}}
		}
	})
	t.allThumbnails = t.newThumbnailSet(everyTurn)
	t.strangerMisfit = sync.OnceValue(func() float64 {
		const mostTried = 15
		misfits := make([]float64, min(count, mostTried))
		each(len(misfits), func(i int) {
			entry := a.entries[i*count/len(misfits)]
			misfits[i] = blankMisfit
			if found := t.newSearch(entry.Picture).run(entry.Class); len(found) > 0 {
				misfits[i] = min(found[0].Misfit, blankMisfit)
			}
		})
		slices.Sort(misfits)
		return misfits[len(misfits)/2]
	})
	return t
}

// each does some tasks, which cannot fail, on every core.
func each(tasks int, do func(task int)) {
	_ = parallel.Job{Tasks: tasks}.Each(context.Background(), func(task int) error {
		do(task)
		return nil
	})
}
