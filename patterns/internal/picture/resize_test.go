package picture

import (
	"image"
	"slices"
	"testing"

	"example.com/hopnet/patterns/internal/sheet"
)

func TestResizingAveragesInWholeNumbers(t *testing.T) {
	line := &image.Gray{Pix: []uint8{0, 255, 10, 20, 30, 41}, Stride: 6, Rect: image.Rect(0, 0, 6, 1)}
	for width, want := range map[int][]uint8{
		2: {88, 30},
		3: {128, 15, 36},
		9: {0, 128, 255, 10, 15, 20, 30, 36, 41},
	} {
		if got := greysOf(resize(line, []sheet.Shape{{Width: width, Height: 1}})[0], false); !slices.Equal(got, want) {
			t.Errorf("at a width of %d: got %v, want %v", width, got, want)
		}
	}
}
