package model

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/report"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// say shows a message until the next key.
func (m *Model) say(text string) { m.message = view.Span{Text: text} }

func (m *Model) fail(err error) { m.message = view.Span{Text: err.Error(), Tone: view.Bad} }

func (m *Model) announce(notices []string) {
	m.message = view.Span{Text: strings.Join(notices, ". "), Tone: view.Warn}
}

// facts are the header's words, the most telling first.
func (m *Model) facts() []string {
	s, name, rule := m.ws.Settings, fmt.Sprintf("%.24s", m.ws.Name), m.rule()
	if m.hasUnsaved() {
		name += "*"
	}
	facts := []string{name, string(rule)}
	if s.Rule == hopfield.Auto && rule != s.Rule {
		facts[1] += " (auto)"
	}
	add := func(setting string, applies bool, fact string) {
		if applies && m.ws.Obstacle(workspace.Lookup(setting), rule) == "" {
			facts = append(facts, fact)
		}
	}
	add("degrade", s.Degrade > 0, workspace.Percent(s.Degrade)+" cut")
	add("self-weights", s.SelfWeights, "self-weights")
	add("coding", s.Coding == hopfield.Binary, "binary")
	add("temperature", s.Temperature > 0, fmt.Sprintf("T %g", s.Temperature))
	add("threshold", s.HasThreshold, fmt.Sprintf("threshold %g", s.Threshold))
	add("update", true, string(s.Update))
	add("noise", m.ws.Cue.Noisy || len(m.ws.Cues) == 0, "noise "+workspace.Percent(s.Noise))
	return append(facts, fmt.Sprintf("seed %d", s.Seed))
}

func (m *Model) badge() view.Span {
	switch p := m.play; {
	case m.jobs[trainingJob] != nil && m.jobs[trainingJob].slow:
		return view.Span{Text: "TRAINING", Tone: view.Warn}
	case m.editor != nil && m.editor.penDown:
		return view.Span{Text: "PEN DOWN", Tone: view.Warn}
	case m.editor != nil:
		return view.Span{Text: "DRAWING", Tone: view.Warn}
	case p.playing && m.pace().steps > 1:
		return view.Span{Text: fmt.Sprintf("PLAYING x%d", m.pace().steps), Tone: view.Accent}
	case p.playing || p.seeking:
		return view.Span{Text: "PLAYING", Tone: view.Accent}
	case p.verdict != nil:
		return view.Span{Text: strings.ToUpper(string(p.run.Status())), Tone: report.Verdict(*p.verdict)[0].Tone}
	}
	return view.Span{Text: "PAUSED", Tone: view.Dim}
}

// status returns the two lines under the body. Under a caption only one shows: the first, unless it is nil.
func (m *Model) status() [2]view.Line {
	var lines [2]view.Line
	switch {
	case m.question != nil:
		return m.spill(view.Span{Text: m.question.text, Tone: view.Strong})
	case m.prompt != nil:
		lines[1] = view.Say(view.Dim, m.prompt.hint)
	case m.page != nil && m.page.status != nil:
		lines = m.page.status()
	case m.page == nil:
		lines = [2]view.Line{m.headline(), m.detail()}
	}
	if j := m.jobs.slowest(); j != nil {
		lines[0] = j.progress()
	}
	if m.message.Text != "" {
		message := m.spill(m.message)
		if lines[0] = message[0]; message[1] != nil {
			lines[1] = message[1]
		}
	}
	return lines
}

// spill spreads text over the two lines. If it is longer its start goes, which is most often a path.
func (m *Model) spill(text view.Span) (lines [2]view.Line) {
	width := max(m.width-2, view.MinWidth-2)
	wrapped := view.Wrap(text.Tone, text.Text, width)
	for runes := []rune(text.Text); len(wrapped) > len(lines); wrapped = view.Wrap(text.Tone, "…"+string(runes), width) {
		runes = runes[max(len(runes)-2*width, 4):]
	}
	copy(lines[:], wrapped)
	return lines
}

func (j *job) progress() view.Line {
	const width = 20
	done := int(j.thousandths.Load())
	if done == waiting {
		return view.Say(view.Warn, "waiting for a turn: other visitors' jobs are running").And(view.Dim, "  esc cancels")
	}
	filled := min(done*width/1000, width)
	return view.Say(view.Strong, j.label+" ").And(view.Accent, strings.Repeat("━", filled)).And(view.Dim, strings.Repeat("─", width-filled)).
		And(view.Plain, fmt.Sprintf(" %d%%", done/10)).And(view.Dim, "  esc cancels")
}

// headline says what the run came to or, until then, what it started from.
func (m *Model) headline() view.Line {
	n, p, cue := m.network(), m.play, m.ws.Cue
	switch {
	case n == nil && m.jobs[trainingJob] == nil:
		return view.Say(view.Warn, "not trained: space tries again, m takes another rule")
	case p.verdict != nil && m.editor == nil && p.run.Steps() == 0:
		return report.Verdict(*p.verdict).And(view.Plain, " at once: no node would change")
	case p.verdict != nil && m.editor == nil:
		return report.Verdict(*p.verdict).And(view.Plain, " after "+workspace.Count(p.run.Steps(), "step"))
	case m.tour != nil || m.demo != nil:
		return nil
	}
	var line view.Line
	if m.editor == nil {
		line = view.Say(view.Dim, "cue: ").And(view.Plain, cue.Label)
		if cue.Noisy {
			line = line.And(view.Plain, ", "+workspace.Count(m.ws.Start().Distance(cue.Base), "node")+" flipped")
		}
		line = line.And(view.Plain, "   ")
	}
	if p.playing && p.speed <= normalSpeed && m.sweepLength() > 256 {
		line = line.And(view.Warn, "+ is faster, and end skips ahead")
	} else if n != nil {
		line = line.And(view.Dim, n.Notice())
	}
	return line
}

// detail explains whatever the user is looking at.
func (m *Model) detail() view.Line {
	switch p := m.play; {
	case m.editor != nil:
		return view.Say(view.Plain, m.nodeName(m.cursor.node)).And(view.Dim, "   marked nodes are unstable")
	case m.focus == view.SettingsPanel && !p.playing:
		return m.settingHelp()
	case m.focus == view.PatternsPanel && m.network() != nil && m.position() == 0:
		k := m.ws.Cue.Pattern
		r := m.network().Reports[k]
		return append(view.Say(view.Plain, fmt.Sprintf("%s has energy %s, rank %d: ", m.ws.Selected().Name, view.Number(r.Energy), m.trained.ranks[k])),
			report.Stability(r)...)
	case m.cursor.shown && m.focus == view.NodesPanel:
		return view.Say(view.Plain, m.nodeName(m.cursor.node)+" is "+onOrOff(m.state().On(m.cursor.node))).And(view.Dim, "   enter flips it")
	case p.verdict != nil && p.verdict.Advice != "":
		return view.Say(view.Warn, p.verdict.Advice)
	case p.run != nil && p.run.Steps() > 0:
		return m.explainStep(p.run)
	case p.verdict != nil:
		return view.Say(view.Dim, "n adds noise, g erases half, and the arrows and enter flip nodes")
	}
	if m.tour != nil || m.demo != nil {
		return nil
	}
	return view.Say(view.Dim, "space plays the recall, one node at a time")
}

func (m *Model) settingHelp() view.Line {
	setting, ok := m.selectedSetting()
	if !ok {
		return view.Say(view.Plain, "the stored patterns").And(view.Dim, "   ← and → change a setting")
	}
	if reason := m.ws.Obstacle(setting, m.rule()); reason != "" {
		return view.Say(view.Warn, "unavailable: "+reason)
	}
	return view.Say(view.Plain, setting.Help)
}

func (m *Model) nodeName(node int) string {
	width := m.ws.Set.Shape.Width
	return fmt.Sprintf("node %d (row %d, col %d)", node+1, node/width+1, node%width+1)
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// explainStep gives the input, the decision and the change in energy.
func (m *Model) explainStep(run *hopfield.Run) view.Line {
	step, effect := run.Last(), view.Span{Text: "same energy", Tone: view.Dim}
	if change := run.EnergyAt(run.Steps()) - run.EnergyAt(run.Steps()-1); change < 0 {
		effect = view.Span{Text: "energy falls " + view.Number(-change), Tone: view.Accent}
	} else if change > 0 {
		effect = view.Span{Text: "energy rises " + view.Number(change), Tone: view.Warn}
	}
	if m.ws.Settings.Update == hopfield.Sync {
		return append(view.Say(view.Plain, fmt.Sprintf("all nodes at once: %d flipped; ", step.Flips)), effect)
	}
	reason := " ≥ 0, so it "
	if m.ws.Settings.Temperature > 0 {
		reason = fmt.Sprintf(", %.0f%% for on: ", 100*step.Chance)
	} else if step.Input < 0 {
		reason = " < 0, so it "
	}
	verb := [2]string{"stays ", "turns "}[step.Flips]
	rest := ": input " + view.Signed(step.Input) + reason + verb + onOrOff(run.State().On(step.Node)) + "; "
	name := m.nodeName(step.Node)
	if utf8.RuneCountInString(name+rest+effect.Text) >= m.width-1 {
		name = fmt.Sprintf("node %d", step.Node+1)
	}
	return append(view.Say(view.Plain, name+rest), effect)
}
