// Package problem reads a sudoku, or a salesman's cities, as people keep them.
package problem

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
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
	table, err := patterns.ReadTable(ctx, bytes.NewReader(content), name)
	if err != nil {
		return puzzle.Problem{}, err
	}
	return fromTable(table)
}

var (
	// sudokuRule matches a line that is drawn between the boxes, and may have dots at its corners.
	sudokuRule = regexp.MustCompile(`^[^0-9]*[-=─━]{3}[^0-9]*$`)
	// sudokuWords matches a line with letters, which is a title or a comment, but for any list or string that ends it.
	sudokuWords   = regexp.MustCompile(`^.*\pL[^\[]*?(\[\PL*|"[0-9.]{81}"\PL*)$|^.*\pL.*$`)
	cellSeparator = regexp.MustCompile(`[,;\t]`)
	// digitAsFloat matches a digit as pandas or NumPy writes it.
	digitAsFloat = regexp.MustCompile(`\b(\d)\.0+(e\+00)?\b`)
)

// readSudoku passes over titles, comments and rules, and whatever stands between the cells.
func readSudoku(lines []string) (puzzle.Problem, error) {
	var givens []rune
	for _, line := range lines {
		line = sudokuWords.ReplaceAllString(digitAsFloat.ReplaceAllString(line, "$1"), "$1")
		if sudokuRule.MatchString(line) {
			continue
		}
		if cells := cellSeparator.Split(line, -1); len(cells) == 9 { // A spreadsheet leaves a blank empty.
			for i, cell := range cells {
				cells[i] = cmp.Or(strings.Trim(cell, ` "`), "0")
			}
			line = strings.Join(cells, "")
		}
		for _, r := range line {
			if r >= '0' && r <= '9' {
				givens = append(givens, r)
			} else if strings.ContainsRune("._·", r) {
				givens = append(givens, '0')
			}
		}
	}
	if len(givens) != 81 {
		return puzzle.Problem{}, fmt.Errorf(
			"it has %d cells outside any lines with words; a sudoku is 81 digits, with 0 or . for a blank", len(givens))
	}
	return puzzle.Problem{Kind: puzzle.Sudoku, Givens: string(givens)}, nil
}
