package patterns

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// Writer returns the function that writes a set in the format of a file's
// extension: .txt, .csv, .npy or .png. Each reads back equal, but .npy keeps no names.
func Writer(path string) (write func(io.Writer, Set) error, ok bool) {
	write, ok = map[string]func(io.Writer, Set) error{
		".txt": WriteText, ".csv": writeCSV, ".npy": writeNpy, ".png": writePNG,
	}[extension(path)]
	return write, ok
}

// plainName matches what cannot be taken for a row, a size, a comment or a list.
var plainName = regexp.MustCompile(`^\pL[\pL\d_-]*( [\pL\d]+)?$`)

// WriteText writes hopnet's own format: a name, rows of # and ., and an empty line.
func WriteText(w io.Writer, set Set) error {
	out := bufio.NewWriter(w)
	for k, p := range set.Patterns {
		if k > 0 {
			fmt.Fprintln(out)
		}
		_, isNumber := parseNumber(p.Name)
		switch {
		case p.Name == strconv.Itoa(k+1) && (len(set.Patterns) > 1 || set.Shape.Height < 3*set.Shape.Width):
		case plainName.MatchString(p.Name) && !isNumber && !pnmHeader.MatchString(p.Name+" 1 1 ") &&
			(!onlyMarks(p.Name) || len(p.Name) == 1 && set.Shape.Nodes() >= 25 && set.Shape.Width > 2):
			fmt.Fprintln(out, p.Name)
		default:
			fmt.Fprintln(out, `"`+p.Name+`"`)
		}
		fmt.Fprintln(out, strings.Join(set.Shape.Rows(p.State), "\n"))
	}
	return out.Flush()
}

func writeCSV(w io.Writer, set Set) error {
	out := bufio.NewWriter(w)
	line := []byte("name")
	for i := range set.Shape.Nodes() {
		line = fmt.Appendf(line, ",r%dc%d", i/set.Shape.Width+1, i%set.Shape.Width+1)
	}
	fmt.Fprintf(out, "%s\n", line)
	toCells := strings.NewReplacer("#", ",1", ".", ",-1")
	for _, p := range set.Patterns {
		name := guardCell(p.Name)
		if strings.ContainsAny(name, ` ;,"[]`) { // whatever some reader would split at
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		fmt.Fprintln(out, name+toCells.Replace(p.State.String()))
	}
	return out.Flush()
}

// guarded lists the first characters of a formula or a comment, and the guard itself.
const guarded = "=+-@#%/'"

// guardCell puts an apostrophe before a name that a spreadsheet would run as a formula.
func guardCell(name string) string {
	if name != "" && strings.Contains(guarded, name[:1]) {
		return "'" + name
	}
	return name
}

func unguardCell(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && guardCell(rest) == cell {
		return rest
	}
	return cell
}

// writeNpy writes int8 values of ±1, as (count, height, width).
func writeNpy(w io.Writer, set Set) error {
	grids := make([][][]int8, len(set.Patterns))
	for k, p := range set.Patterns {
		values := make([]int8, p.State.Len())
		for i := range values {
			if values[i] = -1; p.State.On(i) {
				values[i] = 1
			}
		}
		for y := range set.Shape.Height {
			grids[k] = append(grids[k], values[y*set.Shape.Width:][:set.Shape.Width])
		}
	}
	return npy.Write(w, grids)
}
