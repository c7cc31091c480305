package model

import (
	"fmt"
	"time"

	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// A scene is one recall that plays by itself.
type scene struct {
	title string
	stage
	// keys are pressed before it plays.
	keys []string
	// before is the caption until the run stops, and after from then on.
	before, after string
}

var scenes = []scene{
	{
		title: "A memory that repairs", stage: stage{set: "letters"},
		before: "Five letters are stored in the weights between 100 nodes. This H is damaged. One at a time, each node follows the vote of the others.",
		after:  "Every flip lowered the energy, and the net came to rest on a stored pattern: it {recalled H}.",
	},
	{
		title: "Half is enough", stage: stage{set: "icons", speed: 2}, keys: []string{"2", "g"},
		before: "The same idea with 1,024 nodes. Only the left half of this picture is given.",
		after:  "It {recalled star}. The content is the address: a part brings back the whole.",
	},
	{
		title: "Through heavy noise", stage: stage{set: "icons", settings: workspace.Values{"noise": "35%", "update": "shuffled"}, speed: 2},
		before: "A third of the nodes are wrong, and they are visited in random order.",
		after:  "Order does not matter much: it {recalled heart}.",
	},
	{
		title: "Damage", stage: stage{set: "letters", take: "1-3", settings: workspace.Values{"rule": "hebb", "degrade": "75%"}},
		before: "This net holds three letters, and is itself damaged: three quarters of its weights are cut.",
		after:  "It still {recalled H}. Each weight holds a little of each pattern, so none is essential.",
	},
	{
		title: "Too much to hold", stage: stage{set: "alphabet", settings: workspace.Values{"rule": "hebb"}, speed: 1},
		before: "Hebb's rule is asked to hold 26 similar letters.",
		after:  "They run together: {0 of 26 are stable}.",
	},
	{
		title: "A better rule", stage: stage{set: "alphabet", settings: workspace.Values{"rule": "projection"}, speed: 1},
		before: "The same letters and the same cue, stored by the projection rule.",
		after:  "Now {all 26 are stable}, and it {recalled A}.",
	},
}

// A demo is the place in the loop of scenes.
type demo struct {
	scene   int
	stopped bool
}

const readingTime = 3 * time.Second

func (m *Model) startScene(number int) {
	d := &demo{scene: number % len(scenes)}
	m.demo, m.history = d, history{}
	m.setStage(scenes[d.scene].stage)
	for _, pressed := range scenes[d.scene].keys {
		m.dispatch(pressed)
	}
	m.after(readingTime, func() {
		if m.demo == d {
			m.playOrPause()
		}
	})
}

// followScene moves on some time after the run has stopped.
func (m *Model) followScene() {
	d := m.demo
	if d == nil || d.stopped || m.play.verdict == nil {
		return
	}
	d.stopped = true
	m.after(readingTime+time.Second, func() {
		if m.demo == d {
			m.startScene(d.scene + 1)
		}
	})
}

func (m *Model) leaveDemo() {
	m.demo = nil
	m.pause()
	m.say("The workbench is yours: space plays, n adds noise, ? lists the keys.")
}

func (d *demo) words() string {
	if d.stopped {
		return scenes[d.scene].after
	}
	return scenes[d.scene].before
}

func (d *demo) caption() *view.Caption {
	title := fmt.Sprintf("%d/%d %s", d.scene+1, len(scenes), scenes[d.scene].title)
	return &view.Caption{Title: title, Note: "any key takes over", Text: markUp(d.words()), Brief: true}
}
