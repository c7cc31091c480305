package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/lesson"
	"example.com/hopnet/internal/loose"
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
	"mask":              "hide",
	censusTitle:         "spurious basins census",
}

// allFindings lists what can be found from the screen on top. Of equal matches, the first here comes first.
func allFindings(e *env) []finding {
	return slices.Concat(
		actionFindings(e), settingFindings(e), setFindings(e), experimentFindings(e), lessonFindings(e))
}

// fromHere gives a key of the workbench, after those that lead back there from the screen beneath the finder.
func fromHere(e *env, key string) string {
	pages := len(e.stack) - 1
	if _, isOpen := e.stack.top().(*finder); isOpen {
		pages--
	}
	if key == "" {
		return ""
	}
	return strings.Repeat("esc ", pages) + key
}

// actionFindings has the actions of the screen on top, and then those of the workbench, which close that screen.
func actionFindings(e *env) (found []finding) {
	add := func(s screen, hint func(key string) string, before func()) {
		for _, a := range unshadowed(offered(e, s.actions())) {
			isListed := slices.ContainsFunc(found, func(f finding) bool { return f.Label == a.name })
			if isListed || a.label == finderKey {
				continue
			}
			found = append(found, finding{view.Item{Label: a.name, Hint: hint(a.label)}, a.synonyms, func() {
				before()
				perform(e, a, 0)
			}})
		}
	}
	add(e.stack.top(), func(key string) string { return key }, func() {})
	add(e.stack[0], func(key string) string { return fromHere(e, key) }, e.stack.popToWorkbench)
	return found
}

// settingKeys are the keys that change a setting. Any other is changed in its panel.
var settingKeys = map[*settings.Setting]string{
	settings.Rule: "m", settings.Degrade: "d", settings.SelfWeights: "w", settings.Update: "y",
}

func settingItem(e *env, setting *settings.Setting, value string) view.Item {
	label := strings.TrimSpace(setting.Name + " " + value)
	return view.Item{Label: label, About: setting.Help, Hint: fromHere(e, cmp.Or(settingKeys[setting], "tab"))}
}

// settingFindings has each setting, which asks for its value, and then each value of one that is picked.
func settingFindings(e *env) (found []finding) {
	for _, setting := range settings.All() {
		found = append(found, finding{settingItem(e, setting, ""), "setting " + synonyms[setting.Name], func() {
			e.closePages()
			askSetting(e, setting)
		}})
		values := setting.Choices
		if setting.Kind == settings.Switch {
			values = []string{"on", "off"}
		}
		for _, value := range values {
			found = append(found, valueFinding(e, setting, value))
		}
	}
	return found
}

func valueFinding(e *env, setting *settings.Setting, value string) finding {
	item := settingItem(e, setting, value)
	if setting == settings.Rule {
		item.About = hopfield.Rule(value).Summary()
	}
	return finding{item, synonyms[item.Label], func() {
		e.closePages()
		e.session.Fail(setSetting(e.session, setting, value))
	}}
}

// settingWithValue reads text such as "noise 35". It finds nothing unless a number follows the name of a setting.
func settingWithValue(e *env, text string) (found []finding) {
	words := strings.Fields(strings.ReplaceAll(text, "=", " "))
	at := slices.IndexFunc(words, func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	if at < 1 {
		return nil
	}
	name, value := strings.Join(words[:at], " "), strings.Join(words[at:], "")
	namesOf := func(s *settings.Setting) loose.Names { return loose.Names{Own: s.Name, Others: synonyms[s.Name]} }
	for _, setting := range loose.Rank(name, settings.All(), namesOf) {
		trial, value := e.session.Workspace().Settings, value
		if withSide := words[at-1] + ":" + value; setting.ParseTyped(&trial, withSide) == nil { // as in "mask top 40"
			value = withSide
		}
		f := valueFinding(e, setting, value)
		if err := setting.ParseTyped(&trial, value); err != nil {
			f.About = err.Error()
		} else {
			f.Item = settingItem(e, setting, setting.Format(trial))
		}
		found = append(found, f)
	}
	return found
}

func setFindings(e *env) (found []finding) {
	for _, name := range workspace.Sets {
		item := view.Item{Label: name, About: "a built-in set of patterns", Hint: fromHere(e, "p")}
		open := func() (workspace.Workspace, error) { return e.session.BuiltinSet(name) }
		found = append(found, finding{item, "", func() { e.moveToSet(open) }})
	}
	return found
}

func experimentFindings(e *env) (found []finding) {
	for place, title := range experimentTitles() {
		item := view.Item{Label: title, About: "an experiment in the laboratory", Hint: fromHere(e, "x")}
		found = append(found, finding{item, synonyms[title], func() {
			e.stack.popToWorkbench()
			e.openScreen(&laboratory{env: e, cursor: place, runsAtOnce: true})
		}})
	}
	return found
}

func lessonFindings(e *env) (found []finding) {
	key := "G"
	if e.tour().isOn() {
		key = "< >"
	}
	for number, l := range lesson.Lessons {
		item := view.Item{Label: fmt.Sprintf("lesson %d", number+1), About: l.Title, Hint: fromHere(e, key)}
		found = append(found, finding{item, "tour", func() { e.tour().start(number) }})
	}
	return found
}

// patternNamed finds a stored pattern by its whole name.
func patternNamed(e *env, text string) []finding {
	set := e.session.Workspace().Set
	k := slices.IndexFunc(set.Patterns, func(p patterns.Pattern) bool { return strings.EqualFold(p.Name, text) })
	if k < 0 {
		return nil
	}
	item := view.Item{Label: set.Patterns[k].Name, About: "a stored pattern"}
	if k < 9 {
		item.Hint = fromHere(e, strconv.Itoa(k+1))
	}
	return []finding{{item, "", func() {
		e.closePages()
		e.session.ShowPattern(k)
	}}}
}
