package patterns

import (
	"fmt"

	"example.com/hopnet/patterns/internal/sheet"
)

// Limits on input. Each is checked before the memory it guards is allocated.
const (
	// MaxFileBytes holds for a file, and again for what it unpacks to.
	MaxFileBytes = 512 << 20
	MaxPixels    = 64 << 20
	MaxNodes     = sheet.MaxNodes
	MaxPatterns  = sheet.MaxPatterns
	// MaxCells bounds nodes times patterns.
	MaxCells = sheet.MaxCells
)

var errFileSize = fmt.Errorf("it holds more than %d MB, which is the limit; split it", MaxFileBytes>>20)

// CheckSize reports whether so many patterns of a shape are within the limits.
func CheckSize(shape Shape, count int) error {
	switch {
	case shape.Width > MaxNodes || shape.Height > MaxNodes || shape.Nodes() > MaxNodes:
		return fmt.Errorf("%v is more than the limit of %d nodes (512x512)", shape, MaxNodes)
	case shape.Width < 1 || shape.Height < 1:
		return fmt.Errorf("%v has no nodes; both sides must be 1 or more", shape)
	case count > MaxPatterns:
		return sheet.ErrTooMany
	case count*shape.Nodes() > MaxCells:
		return sheet.ErrCells
	}
	return nil
}

func checkPixels(width, height int) error {
	if width < 1 || height < 1 || width > MaxPixels/height {
		return fmt.Errorf("it is %dx%d pixels, and the limit is from 1 pixel to %d megapixels; scale it",
			width, height, MaxPixels>>20)
	}
	return nil
}
