package patterns

import (
	"errors"
	"fmt"
)

// Limits on input. Each is checked before the memory it guards is allocated.
const (
	MaxFileBytes = 512 << 20
	MaxPixels    = 64 << 20
	MaxNodes     = 512 * 512
	MaxPatterns  = 100_000
	MaxBrackets  = 8
	// MaxCells bounds nodes times patterns.
	MaxCells = 1 << 29
)

var (
	errFileSize = fmt.Errorf("it holds more than %d MB, which is the limit; split it", MaxFileBytes>>20)
	errTooMany  = fmt.Errorf("there are more than %d patterns, which is the limit; split them", MaxPatterns)
	errCells    = fmt.Errorf("the patterns have more than %d nodes in all, which is the limit; use fewer", MaxCells)
	errEmpty    = errors.New("there is no pattern in it; write rows of # and . or of numbers")
)

// CheckSize reports whether so many patterns of a shape are within the limits.
func CheckSize(shape Shape, count int) error {
	switch {
	case shape.Width > MaxNodes || shape.Height > MaxNodes || shape.Nodes() > MaxNodes:
		return fmt.Errorf("%v is more than the limit of %d nodes (512x512)", shape, MaxNodes)
	case shape.Width < 1 || shape.Height < 1:
		return fmt.Errorf("%v has no nodes; both sides must be 1 or more", shape)
	case count > MaxPatterns:
		return errTooMany
	case count*shape.Nodes() > MaxCells:
		return errCells
	}
	return nil
}
