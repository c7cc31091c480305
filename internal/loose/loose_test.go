package loose

import (
	"strings"
	"testing"
)

func TestRank(t *testing.T) {
	things := []string{
		"next rule|change", "rule storkey|", "phase diagram|", "landscape|valleys", "save the landscape|",
	}
	namesOf := func(thing string) Names {
		own, others, _ := strings.Cut(thing, "|")
		return Names{own, others}
	}
	for query, want := range map[string]string{
		"storkey":                  "rule storkey",
		"STOKREY":                  "rule storkey",
		"diag pha":                 "phase diagram",
		"scape":                    "landscape, save the landscape",
		"valley":                   "landscape",
		"how do I change the rule": "next rule",
		"rule":                     "rule storkey, next rule",
		"xylophone":                "",
		"":                         "next rule, rule storkey, phase diagram, landscape, save the landscape",
	} {
		var found []string
		for _, thing := range Rank(query, things, namesOf) {
			found = append(found, namesOf(thing).Own)
		}
		if got := strings.Join(found, ", "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}
