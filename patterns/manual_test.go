package patterns

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func manual(t *testing.T) string {
	page, err := os.ReadFile("../docs/formats.md")
	must(t, err)
	return string(page)
}

func TestTheManualListsEveryFormat(t *testing.T) {
	page := manual(t)
	for _, f := range formats() {
		row := fmt.Sprintf("| %s | `%s` |", f.name, strings.Join(f.extensions, "` `"))
		switch {
		case strings.ContainsAny(f.advice, "(-"):
			row = fmt.Sprintf("| %s | `%s` |", f.name, f.advice)
		case f.advice != "":
			row = fmt.Sprintf("| %s | %s |", f.name, f.advice)
		}
		if !strings.Contains(page, row) {
			t.Errorf("docs/formats.md lacks the row\n%s", row)
		}
	}
}

func TestTheManualsExamplesRead(t *testing.T) {
	fenced := regexp.MustCompile("(?s)```(?:text|python|matlab|c|json)\n(.*?)```")
	examples := fenced.FindAllStringSubmatch(manual(t), -1)
	if len(examples) == 0 {
		t.Fatal("found no examples")
	}
	for _, example := range examples {
		var options Options
		if strings.HasPrefix(example[1], "tee;ell") {
			options.Layout = Columns
		}
		set, _, err := readString(t, example[1], options)
		if got := describe(set); err != nil || got != "tee=###/.#./.#. ell=#../#../###" {
			t.Errorf("%s\ngives %s, %v", example[1], got, err)
		}
	}
}
