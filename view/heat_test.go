package view

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"
)

// plainText draws without colour, and leaves out blank lines and the indent that all lines share.
func plainText(width, height int, d Drawer) string {
	var lines []string
	indent := width
	for line := range strings.SplitSeq(Render(themeOf(termenv.Ascii), width, height, d), "\n") {
		if line != "" {
			lines = append(lines, line)
			indent = min(indent, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	for i := range lines {
		lines[i] = lines[i][indent:]
	}
	return strings.Join(lines, "\n")
}

func wantParts(t *testing.T, drawing string, parts ...string) {
	t.Helper()
	squeezed := strings.Join(strings.Fields(drawing), " ")
	for _, part := range parts {
		if !strings.Contains(squeezed, part) {
			t.Errorf("%q is not in\n%s", part, drawing)
		}
	}
}

// Draw lets a heat be drawn without a frame. The key takes the last row.
func (h Heat) Draw(c Canvas) {
	h.draw(c.sub(0, 0, c.width(), c.height()-1), c.below(c.height()-1))
}

func namedCounts(names ...string) Heat {
	return Heat{
		Width: len(names), Height: len(names), RowNames: names, ColumnNames: names, Exact: true, OneSided: true,
		Value: func(i int) float64 { return float64(10 * i) },
	}
}

func TestAHeatNamesItsRowsAndColumns(t *testing.T) {
	wantParts(t, plainText(30, 4, namedCounts("cat", "dog")), "cat dog cat 0 10 dog 20 30")
}

func TestColumnsTooNarrowForTheirNamesAreNumbered(t *testing.T) {
	wantParts(t, plainText(20, 4, namedCounts("elephant", "antelope")), "1 2 1 elephant 0 10 2 antelope 20 30")
}

func TestOnlyZeroIsBlankOnAOneSidedScale(t *testing.T) {
	h := Heat{OneSided: true, Limit: 10000}
	if h.shade(1) == h.shade(0) || h.cell(Theme{}, 1).glyph == h.cell(Theme{}, 0).glyph {
		t.Error("one mistake in 10,000 looks like none")
	}
}

func TestATableKeepsLongNamesApart(t *testing.T) {
	names := []string{"handwritten_samples_of_a", "handwritten_samples_of_b"}
	heat := Heat{
		Width: 3, Height: 2, Exact: true, OneSided: true, Value: func(i int) float64 { return float64(i) },
		RowNames: names, ColumnNames: append(names, "none"),
	}
	drawing := plainText(36, 5, drawFunc(func(c Canvas) { heat.drawIn(c, frame{}, "") }))
	wantParts(t, drawing, "1 2 none", "1 …a 0 1 2", "2 …b 3 4 5")
}
