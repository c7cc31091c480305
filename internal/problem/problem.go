// Package problem reads a sudoku, or a salesman's cities, as people keep them.
package problem

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/files"
	"example.com/hopnet/patterns"
)

// maxBytes is many times what the largest puzzle takes.
const maxBytes = 1 << 20

// Read reads the problem of a sudoku or a salesman, and checks it. The name labels errors.
func Read(ctx context.Context, kind puzzle.Kind, r io.Reader, name string) (puzzle.Problem, error) {
	problem, err := read(ctx, kind, r, name)
	if err == nil {
		_, err = puzzle.New(problem)
	}
	if err != nil {
		return problem, files.Error(name, err)
	}
	return problem, nil
}

func read(ctx context.Context, kind puzzle.Kind, r io.Reader, name string) (puzzle.Problem, error) {
	content, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return puzzle.Problem{}, err
	}
	// The decoder replaces bad bytes, and so never fails.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	lines := strings.FieldsFunc(string(decoded), func(r rune) bool { return r == '\n' || r == '\r' })
	switch {
	case len(content) > maxBytes:
		return puzzle.Problem{}, fmt.Errorf(
			"it is over 1 MB, and a puzzle is one sudoku or up to %d cities", puzzle.MaxSide)
	case kind == puzzle.Sudoku:
		return readSudoku(lines)
	case tsplibSection.Match(decoded):
		return readTSPLIB(lines)
	}
	table, err := patterns.ReadTable(ctx, bytes.NewReader(content), name, across, upward)
	if err != nil {
		return puzzle.Problem{}, err
	}
	return fromTable(table)
}

var (
	// sudokuRule matches a line that is drawn between the boxes, and may have dots at its corners.
	sudokuRule = regexp.MustCompile(`^[^0-9]*[-=─━]{3}[^0-9]*$|^[-+| ]*$`)
	// sudokuWords matches a title or a comment, but for any list or string that ends it. An x may be a blank.
	sudokuWords   = regexp.MustCompile(`^.*[^\PLxX][^\[]*?(\[\PL*|"[0-9.]{81}"\PL*)$|^.*[^\PLxX].*$|^\s*x\s*=`)
	cellSeparator = regexp.MustCompile(`[,;\t]`)
	// digitAsFloat matches a digit as pandas or NumPy writes it.
	digitAsFloat = regexp.MustCompile(`\b(\d)\.0+(e\+00)?\b`)
)

// readSudoku passes over titles, comments and rules, and whatever stands between the cells.
func readSudoku(lines []string) (puzzle.Problem, error) {
	var rows []string
	for _, line := range lines {
		if cells := sudokuCells(line); cells != "" {
			rows = append(rows, cells)
		}
	}
	givens := strings.Join(rows, "")
	uneven := slices.IndexFunc(rows, func(row string) bool { return len(row) != 9 })
	switch {
	case len(givens) == 81:
		return puzzle.Problem{Kind: puzzle.Sudoku, Givens: givens}, nil
	case len(rows) == 9 && uneven >= 0 && len(givens) < 2*81:
		return puzzle.Problem{}, fmt.Errorf("row %d has %d cells, not 9; write 0 or . for a blank",
			uneven+1, len(rows[uneven]))
	case len(givens) > 81 && len(givens)%81 == 0:
		return puzzle.Problem{}, fmt.Errorf("it holds %d grids; give one", len(givens)/81)
	}
	return puzzle.Problem{}, fmt.Errorf("it has %d cells; a sudoku is 81 digits, with 0 or . for a blank", len(givens))
}

// sudokuCells returns those of a line, with 0 for a blank.
func sudokuCells(line string) string {
	line = sudokuWords.ReplaceAllString(digitAsFloat.ReplaceAllString(line, "$1"), "$1")
	if sudokuRule.MatchString(line) {
		return ""
	}
	if cells := cellSeparator.Split(line, -1); len(cells) == 9 { // A spreadsheet leaves a blank empty.
		for i, cell := range cells {
			cells[i] = cmp.Or(strings.Trim(cell, ` "`), "0")
		}
		line = strings.Join(cells, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return r
		case strings.ContainsRune("._·-*?xX", r):
			return '0'
		}
		return -1
	}, line)
}
