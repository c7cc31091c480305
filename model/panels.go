package model

import (
	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/patterns"
	"example.com/hopnet/view"
)

// A gridCursor points at a node. It stays hidden until it is used.
type gridCursor struct {
	node  int
	shown bool
}

func (c *gridCursor) move(shape patterns.Shape, by [2]int) {
	x := within(c.node%shape.Width, by[0], shape.Width)
	y := within(c.node/shape.Width, by[1], shape.Height)
	c.node, c.shown = y*shape.Width+x, true
}

// within moves a cursor along a list, and stops at its ends.
func within(cursor, by, count int) int { return max(min(cursor+by, count-1), 0) }

func (m *Model) stepFocus(direction int) {
	m.focus = (m.focus + view.Panel(direction) + view.PanelCount) % view.PanelCount
}

// move hands an arrow to whatever has the focus.
func (m *Model) move(by [2]int) {
	switch {
	case m.page != nil:
		width, height := m.bodySize()
		m.page.move(by, width, height)
	case m.focus == view.NodesPanel || m.focus == view.WeightsPanel:
		m.cursor.move(m.ws.Set.Shape, by)
		m.paint()
	case m.focus == view.PatternsPanel:
		m.showPattern(m.ws.Cue.Pattern + by[0] + by[1])
	case m.focus == view.EnergyPanel:
		m.stepBy(by[0] + by[1]*m.sweepLength())
	case by[1] != 0:
		m.setting = within(m.setting, by[1], 1+len(workspace.Table))
	default:
		m.stepSetting(by[0])
	}
}

// act hands Enter to whatever has the focus.
func (m *Model) act() {
	switch {
	case m.page != nil:
		if m.page.choose != nil {
			m.page.choose()
		}
	case m.tour != nil && m.tour.isReflecting():
		m.advanceLesson()
	case m.editor != nil:
		m.flipInPattern()
	case m.tour != nil && m.focus == view.NodesPanel && !m.cursor.shown: // One Enter too many must not spoil a lesson's cue.
	case m.focus == view.NodesPanel:
		m.cursor.shown = true
		m.setCue(m.ws.FlippedCue(m.state(), m.cursor.node))
	case m.focus == view.WeightsPanel:
		m.nextHeatMode()
	case m.focus == view.PatternsPanel:
		m.cueNoise()
	case m.focus == view.EnergyPanel:
		m.playOrPause()
	default:
		m.typeSetting()
	}
}

// back undoes one level of whatever is going on, and never quits.
func (m *Model) back() {
	switch {
	case m.page != nil && m.page.stopsFirst && m.cancel(pageJob):
		m.say("cancelled; the finished points stay")
	case m.page != nil:
		m.closePage()
	case m.cancel(openingJob):
		m.say("cancelled")
	case m.jobs[trainingJob] != nil && m.jobs[trainingJob].slow:
		m.cancel(trainingJob)
		m.fallBack()
		m.say("training cancelled")
	case m.zoomed:
		m.zoomed = false
	case m.editor != nil:
		m.closeEditor()
	default:
		m.goTo(m.position())
		m.focus = view.NodesPanel
	}
}

func (m *Model) nextHeatMode() {
	m.heat.mode = (m.heat.mode + 1) % heatModes
	m.say([heatModes]string{
		"weights: the mean of each block of the matrix",
		"weights: the strongest in each block of the matrix",
		"weights: those of one node, laid out as the grid; the arrows pick the node",
	}[m.heat.mode])
}

// selectedSetting returns the setting under the cursor. The first row is not one: it switches the set.
func (m *Model) selectedSetting() (workspace.Setting, bool) {
	return workspace.Table[max(m.setting-1, 0)], m.setting > 0
}

func (m *Model) stepSetting(direction int) {
	switch setting, ok := m.selectedSetting(); {
	case !ok:
		m.stepSet(direction)
	case setting.Name == "rule":
		m.stepRule(m.ws.Settings.Rule, append([]hopfield.Rule{hopfield.Auto}, m.ws.Rules()...), direction)
	default:
		m.set(setting.Name, func(s *workspace.Settings) { setting.Step(s, direction) })
	}
}

func (m *Model) typeSetting() {
	setting, ok := m.selectedSetting()
	if !ok || setting.IsSwitch || setting.Choices != nil || m.ws.Obstacle(setting, m.rule()) != "" {
		m.stepSetting(1)
		return
	}
	m.askSetting(setting)
}

func (m *Model) askSetting(setting workspace.Setting) {
	m.ask(setting.Name, setting.Help+"; now "+setting.Format(m.ws.Settings), func(text string) error {
		return m.adjust(setting.Name, func(s *workspace.Settings) error { return setting.Parse(s, text) })
	})
}
