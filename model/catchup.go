package model

import (
	"context"

	"example.com/hopnet/hopfield"
	"example.com/hopnet/internal/workspace"
	"example.com/hopnet/view"
)

// trained is the latest network, and the state of getting the next.
type trained struct {
	*workspace.Network
	ranks []int
	// settings are the last that the network served.
	settings workspace.Settings
	// asked is the recipe last given to a job. If that failed or was cancelled, it is not tried again.
	asked workspace.Recipe
	// then, if not nil, opens a page as soon as there is a network, unless another key comes first.
	then func(*workspace.Network)
}

// catchUp brings all that derives from the workspace into line with it.
func (m *Model) catchUp() {
	m.train()
	if then := m.trained.then; then != nil && m.network() != nil {
		m.trained.then = nil
		then(m.network())
	}
	m.startRun()
	m.seek()
	m.reduceWeights()
	m.followLesson()
	m.followScene()
}

// network returns the workspace's network, or nil while there is none.
func (m *Model) network() *workspace.Network {
	if !m.trained.Serves(m.ws) {
		return nil
	}
	return m.trained.Network
}

// rule returns the rule in use, or the one asked for while that is not known.
func (m *Model) rule() hopfield.Rule {
	if n := m.network(); n != nil {
		return n.Rule()
	}
	return m.ws.Settings.Rule
}

func (m *Model) train() {
	t, ws := &m.trained, m.ws
	if shared := m.config.Network; shared != t.Network && shared.Serves(ws) {
		t.Network, t.ranks = shared, shared.Ranks()
	}
	if t.Serves(ws) {
		m.cancel(trainingJob)
		t.settings, t.asked = ws.Settings, ws.Recipe()
	}
	if t.asked == ws.Recipe() {
		return
	}
	t.asked = ws.Recipe()
	earlier := t.Network
	m.start(trainingJob, "training "+string(ws.Settings.Rule), func(ctx context.Context, progress func(float64)) (event, error) {
		n, err := ws.TrainExamined(ctx, earlier, progress)
		if err != nil {
			return m.fallBack, err
		}
		ranks := n.Ranks()
		return func() { t.Network, t.ranks = n, ranks }, nil
	})
}

// fallBack returns to the settings of the last network, unless the patterns have changed too.
func (m *Model) fallBack() {
	back := m.ws
	if back.Settings = m.trained.settings; m.trained.Serves(back) {
		m.ws = back
	}
	m.pause()
}

// A heatMode is a way to show N² weights in a small panel.
type heatMode int

const (
	blockMeans heatMode = iota
	blockStrongest
	oneNode
	heatModes
)

// A heatPanel is the state of the Weights panel.
type heatPanel struct {
	mode  heatMode
	asked heatRequest
	// intact sets the scale of blocks, so that cutting weights makes the picture fade.
	blocks, intact hopfield.Blocks
}

type heatRequest struct {
	memory *hopfield.Memory
	side   int
}

func (m *Model) reduceWeights() {
	n, layout := m.network(), m.layout()
	if n == nil || !n.Rule().HasWeights() || m.width == 0 || layout[view.WeightsPanel].Width == 0 {
		return
	}
	request := heatRequest{n.Memory, layout.HeatSide(m.config.Theme)}
	if request == m.heat.asked {
		return
	}
	m.heat.asked = request
	m.start(heatJob, "", func(ctx context.Context, _ func(float64)) (event, error) {
		blocks, err := n.Memory.Reduce(ctx, request.side)
		intact := blocks
		if err == nil && n.Intact != n.Memory {
			intact, err = n.Intact.Reduce(ctx, request.side)
		}
		return func() { m.heat.blocks, m.heat.intact = blocks, intact }, err
	})
}
