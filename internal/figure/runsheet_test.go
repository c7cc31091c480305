package figure

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image/gif"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/engine"
	"example.com/hopnet/hopfield/experiment"
	"example.com/hopnet/patterns"
)

// sheetOf stores a built-in set, and returns a sheet for it and a finished run from its first pattern.
func sheetOf(t *testing.T, name string, rule hopfield.Rule) (*RunSheet, engine.Run) {
	t.Helper()
	set, _ := patterns.Builtin(name)
	memory, err := engine.Store(t.Context(), set.Samples(), hopfield.Options{Rule: rule})
	must(t, err)
	run, err := memory.Recall(set.Patterns[0].Sample().Noisy(0.2, 1), hopfield.Dynamics{})
	must(t, err)
	must(t, run.Finish(t.Context()))
	return &RunSheet{Title: "title", Set: set, Memory: memory}, run
}

func wordsOfSVG(t *testing.T, file io.Reader) []string {
	t.Helper()
	var words []string
	for decoder := xml.NewDecoder(file); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words
		}
		must(t, err)
		if text, ok := token.(xml.CharData); ok {
			words = append(words, strings.TrimSpace(string(text)))
		}
	}
}

func TestASheetCaptionsItsFramesAndKeepsNamesAsText(t *testing.T) {
	sheet, run := sheetOf(t, "classic", hopfield.Hebb)
	sheet.Every = 40
	steps := run.Steps()
	must(t, sheet.Add(t.Context(), run, RunCaption{Cue: "é<b>&", Ending: "recalled p1"}))
	if run.Steps() != steps {
		t.Errorf("the run was left at step %d of %d", run.Steps(), steps)
	}
	var file bytes.Buffer
	must(t, sheet.Write(&file, ".svg"))
	if pictures := strings.Count(file.String(), "data:image/png;"); pictures != sheet.frames {
		t.Errorf("%d of %d pictures are labelled as PNG, without which some viewers show none", pictures, sheet.frames)
	}
	words := wordsOfSVG(t, &file)
	for _, want := range []string{"cue é<b>&: recalled p1", "cue", "step 40", "step 80", "energy", "overlap", "p5"} {
		if !slices.Contains(words, want) {
			t.Errorf("%q is not among %q", want, words)
		}
	}
}

func TestASheetOfSeveralRunsIsWrittenInEveryFormat(t *testing.T) {
	sheet, run := sheetOf(t, "shapes", hopfield.Softmax)
	must(t, sheet.Add(t.Context(), run, RunCaption{Cue: "noisy"}))
	must(t, run.Restart(sheet.Set.Patterns[1].Sample(), 0))
	must(t, sheet.Add(t.Context(), run, RunCaption{Cue: "already there", Target: 1}))
	for extension, magic := range map[string]string{".png": "\x89PNG", ".svg": "<?xml", ".pdf": "%PDF"} {
		var file strings.Builder
		must(t, sheet.Write(&file, extension))
		if !strings.HasPrefix(file.String(), magic) {
			t.Errorf("%s begins %.8q", extension, file.String())
		}
	}
}

func TestFramesShowChangeAndAreBounded(t *testing.T) {
	sheet, _ := sheetOf(t, "classic", hopfield.Hebb)
	// Nothing changes for 500 steps, and then every step flips a node.
	trace := make(experiment.Trace, 571)
	for step := range trace {
		trace[step] = experiment.Snapshot{Step: step, Flips: max(step-500, 0)}
	}
	for length, want := range map[int][]int{
		0: {0}, 3: {0, 1, 2, 3}, 400: {0, 400}, 570: {0, 510, 520, 530, 540, 550, 560, 570},
	} {
		if got, err := sheet.frameSteps(trace[:length+1], framesPerRow); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d steps: got %v, %v; want %v", length, got, err, want)
		}
	}
	sheet.Every, sheet.frames = 1, MaxFrames/2
	if _, err := sheet.frameSteps(trace, framesPerRow); err == nil {
		t.Error("more frames than the limit were taken")
	}
}

func TestAStepTableHasARowForEachChange(t *testing.T) {
	pattern, _ := hopfield.ParseState("0011")
	cue, _ := hopfield.ParseState("0111")
	set := patterns.Set{Patterns: []patterns.Pattern{{Name: "=a,b", State: pattern}}}
	memory, err := engine.Store(t.Context(), set.Samples(), hopfield.Options{Rule: hopfield.Hebb})
	must(t, err)
	var file strings.Builder
	table := NewStepTable(&file, set, memory)
	for _, update := range []hopfield.Update{hopfield.Sequential, hopfield.Sync} {
		run, err := memory.Recall(hopfield.Sample{State: cue}, hopfield.Dynamics{Update: update})
		must(t, err)
		must(t, table.Add(t.Context(), run, string(update)))
	}
	const want = `cue,step,node,energy,"'=a,b"
sequential,0,,0,0.5
sequential,2,2,-6,1
sync,0,,0,0.5
sync,1,,-6,1
`
	if file.String() != want {
		t.Errorf("got\n%swant\n%s", file.String(), want)
	}
}

func TestAStepTableFollowsTheOverlapsOfGreys(t *testing.T) {
	set := patterns.Set{}
	for _, levels := range []hopfield.Levels{{10, 90, 200, 255}, {60, 120, 140, 180}} {
		state, _ := hopfield.ParseState("0011")
		set.Patterns = append(set.Patterns, patterns.Pattern{State: state, Levels: levels})
	}
	memory, err := engine.Store(t.Context(), set.Samples(), hopfield.Options{Rule: hopfield.Softmax, Beta: 5000})
	must(t, err)
	hidden, _ := hopfield.ParseState("0101")
	run, err := memory.Recall(set.Patterns[0].Sample().Masked(hidden), hopfield.Dynamics{})
	must(t, err)
	var file strings.Builder
	must(t, NewStepTable(&file, set, memory).Add(t.Context(), run, "cue"))
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		step, _ := strconv.Atoi(row[1])
		must(t, run.Seek(t.Context(), step))
		want := []string{exactly(memory.Overlap(run.Sample(), 0)), exactly(memory.Overlap(run.Sample(), 1))}
		if !slices.Equal(row[4:], want) {
			t.Errorf("step %d has the overlaps %v, want %v", step, row[4:], want)
		}
	}
	// The two differ by 50, 30, 60 and 75 levels, though on and off they are the same.
	if last := rows[len(rows)-1]; last[4] != "1" || last[5] != exactly(590.0/1020) {
		t.Errorf("the last row is %v", last)
	}
}

func TestAnAnimationShowsGreysAndUnknownNodes(t *testing.T) {
	state, _ := hopfield.ParseState("01")
	pattern := hopfield.Sample{State: state, Levels: hopfield.Levels{90, 200}}
	memory, err := engine.Store(t.Context(), []hopfield.Sample{pattern}, hopfield.Options{Rule: hopfield.Softmax})
	must(t, err)
	run, err := memory.Recall(pattern.Masked(state), hopfield.Dynamics{})
	must(t, err)
	must(t, run.Finish(t.Context()))
	animation := Animation{Set: patterns.Set{Shape: patterns.Shape{Width: 2, Height: 1}}}
	var file bytes.Buffer
	must(t, animation.AddRun(t.Context(), run, "naïve"))
	must(t, animation.Encode(&file))
	decoded, err := gif.DecodeAll(&file)
	must(t, err)
	first, last := decoded.Image[0], decoded.Image[len(decoded.Image)-1]
	known, _, _, _ := first.At(80, 80).RGBA()
	red, _, blue, _ := first.At(240, 80).RGBA()
	filled, _, _, _ := last.At(240, 80).RGBA()
	if known>>8 != 90 || red == blue || filled>>8 != 200 {
		t.Errorf("known %d, unknown %d/%d, filled %d", known>>8, red>>8, blue>>8, filled>>8)
	}
}
