package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/hopfield/puzzle"
	"example.com/hopnet/internal/loose"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/settings"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// synonyms are other words for some settings, values and experiments, by the words that the finder shows.
var synonyms = map[string]string{
	"rule projection":   "pseudoinverse",
	"rule softmax":      "attention",
	"update sequential": "async asynchronous",
	"update sync":       "synchronous parallel",
	"count":             "patterns",
	"salesman":          "tsp travelling traveling cities",
	"queens":            "chess board",
	"anneal":            "cool simulated annealing",
	"mask":              "hide",
	censusTitle:         "spurious basins census",
}

// A catalogue lists what can be found from one screen.
type catalogue struct {
	*env
	// escapes are the keys that lead from that screen back to the workbench.
	escapes string
}

// newCatalogue is for the screen on top.
func newCatalogue(e *env) catalogue { return catalogue{e, strings.Repeat("esc ", len(e.stack)-1)} }

// findings has all that does not depend on what is typed. Of equal matches, the first here comes first.
func (c catalogue) findings() []finding {
	return slices.Concat(
		c.actionFindings(), c.settingFindings(), c.setFindings(), c.puzzleFindings(""),
		c.experimentFindings(), c.lessonFindings())
}

// actionFindings has the actions of the screen on top, and then those of the workbench, which close that screen.
func (c catalogue) actionFindings() (found []finding) {
	add := func(s screen, escapes string, before func()) {
		for _, a := range unshadowed(offered(c.env, s.actions())) {
			isListed := slices.ContainsFunc(found, func(f finding) bool { return f.Label == a.name })
			if isListed || a.label == finderKey {
				continue
			}
			item := view.Item{Label: a.name}
			if a.label != "" {
				item.Hint = escapes + a.label
			}
			found = append(found, finding{item, a.synonyms, func() {
				before()
				perform(c.env, a, 0)
			}})
		}
	}
	add(c.stack.top(), "", func() {})
	add(c.stack[0], c.escapes, c.stack.popToWorkbench)
	return found
}

// settingKeys are the keys that change a setting. Any other is changed in its panel.
var settingKeys = map[*settings.Setting]string{
	settings.Rule: "m", settings.Degrade: "d", settings.SelfWeights: "w", settings.Update: "y",
}

func (c catalogue) settingItem(setting *settings.Setting, value string) view.Item {
	label := strings.TrimSpace(setting.Name + " " + value)
	return view.Item{Label: label, About: setting.Help, Hint: c.escapes + cmp.Or(settingKeys[setting], "tab")}
}

// settingFindings has each setting, which asks for its value, and then each value of one that is picked.
func (c catalogue) settingFindings() (found []finding) {
	for _, setting := range settings.All() {
		found = append(found, finding{c.settingItem(setting, ""), "setting " + synonyms[setting.Name], func() {
			c.closePages()
			askSetting(c.env, setting)
		}})
		values := setting.Choices
		if setting.Kind == settings.Switch {
			values = []string{"on", "off"}
		}
		for _, value := range values {
			found = append(found, c.valueFinding(setting, value))
		}
	}
	return found
}

func (c catalogue) valueFinding(setting *settings.Setting, value string) finding {
	item := c.settingItem(setting, value)
	if setting == settings.Rule {
		item.About = hopfield.Rule(value).Summary()
	}
	return finding{item, synonyms[item.Label], func() {
		c.closePages()
		c.session.Fail(setSetting(c.session, setting, value))
	}}
}

// settingWithValue reads text such as "noise 35". It needs a number, or "off", after a setting's name.
func (c catalogue) settingWithValue(text string) (found []finding) {
	words := strings.Fields(strings.ReplaceAll(text, "=", " "))
	at := slices.IndexFunc(words, func(word string) bool {
		return word == settings.Off || strings.ContainsAny(word, "0123456789")
	})
	if at < 1 {
		return nil
	}
	name, value := strings.Join(words[:at], " "), strings.Join(words[at:], "")
	namesOf := func(s *settings.Setting) loose.Names { return loose.Names{Own: s.Name, Others: synonyms[s.Name]} }
	for _, setting := range loose.Rank(name, settings.All(), namesOf) {
		trial, value := c.session.Workspace().Settings, value
		if setting.Kind == settings.List {
			value = strings.Join(words[at:], " ")
		}
		if withSide := words[at-1] + ":" + value; setting.ParseTyped(&trial, withSide) == nil { // as in "mask top 40"
			value = withSide
		}
		f := c.valueFinding(setting, value)
		if err := setting.ParseTyped(&trial, value); err != nil {
			f.About = err.Error()
		} else {
			f.Item = c.settingItem(setting, setting.Format(trial))
		}
		found = append(found, f)
	}
	return found
}

// captionWithWords reads text such as "caption Watch it roll".
func (c catalogue) captionWithWords(text string) []finding {
	words, isCaption := strings.CutPrefix(text, "caption ")
	if !isCaption {
		return nil
	}
	set := func() { c.session.Fail(setCaption(c.session, words)) }
	return []finding{{view.Item{Label: "caption", About: words}, "", set}}
}

func (c catalogue) setFindings() (found []finding) {
	for _, name := range workspace.Sets {
		item := view.Item{Label: name, About: "a built-in set of patterns", Hint: c.escapes + "p"}
		open := func() (workspace.Workspace, error) { return c.session.BuiltinSet(name) }
		found = append(found, finding{item, "", func() { c.moveToSet(open) }})
	}
	return found
}

// puzzleFindings has each puzzle, with an argument as for a [problem.Request].
func (c catalogue) puzzleFindings(argument string) (found []finding) {
	for _, kind := range puzzle.Kinds() {
		item := view.Item{Label: string(kind), About: "a puzzle: " + report.PuzzleAbout[kind]}
		if argument != "" {
			item.Label += " " + argument
		}
		open := func() (workspace.Workspace, error) { return c.session.Files.ReadPuzzle(kind, expandHome(argument)) }
		found = append(found, finding{item, "solve " + synonyms[string(kind)], func() { c.moveToSet(open) }})
	}
	return found
}

// puzzleArgument matches a name and a size, or else a name in full and a sudoku's digits or a path.
var puzzleArgument = regexp.MustCompile(`^(.+) (-?\d{1,9})$|^(?:solve )?(sudoku|salesman) (.*[\d./].*)$`)

// puzzleWithArgument reads text such as "queens 20" or "salesman cities.csv".
func (c catalogue) puzzleWithArgument(text string) []finding {
	match := puzzleArgument.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return nil
	}
	return loose.Rank(match[1]+match[3], c.puzzleFindings(match[2]+match[4]), finding.names)
}

func (c catalogue) experimentFindings() (found []finding) {
	if c.session.Workspace().Puzzle != nil {
		return nil
	}
	for place, title := range experimentTitles() {
		item := view.Item{Label: title, About: "an experiment in the laboratory", Hint: c.escapes + "x"}
		found = append(found, finding{item, synonyms[title], func() {
			c.stack.popToWorkbench()
			c.openScreen(&laboratory{env: c.env, cursor: place, runsAtOnce: true})
		}})
	}
	return found
}

func (c catalogue) lessonFindings() (found []finding) {
	key := "G"
	if c.tour().isOn() {
		key = "< >"
	}
	for number, l := range c.tour().lessons {
		item := view.Item{Label: fmt.Sprintf("lesson %d", number+1), About: l.Title, Hint: c.escapes + key}
		found = append(found, finding{item, "tour", func() { c.tour().start(number) }})
	}
	return found
}

// patternNamed finds a stored pattern by its whole name.
func (c catalogue) patternNamed(text string) []finding {
	set := c.session.Workspace().Set
	k := slices.IndexFunc(set.Patterns, func(p patterns.Pattern) bool { return strings.EqualFold(p.Name, text) })
	if k < 0 {
		return nil
	}
	item := view.Item{Label: set.Patterns[k].Name, About: "a stored pattern"}
	if k < 9 {
		item.Hint = c.escapes + strconv.Itoa(k+1)
	}
	return []finding{{item, "", func() {
		c.closePages()
		c.session.ShowPattern(k)
	}}}
}
