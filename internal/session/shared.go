package session

import (
	"context"
	"slices"

	"example.com/hopnet/internal/network"
	"example.com/hopnet/internal/workspace"
)

// Shared is what the visitors of a server have in common. Goroutines may share it.
type Shared struct {
	// Turns has those of each queue but [NoQueue].
	Turns map[Queue]*Turns

	library     workspace.Library
	networks    []*network.Network
	experiments experiments
}

// A Trainer makes a workspace's network, and examines it.
type Trainer func(workspace.Workspace) (*network.Network, error)

// NewShared lets so many jobs run at once in each queue. The served workspaces are trained
// now, whatever their size, and each is replaced by an equal one that has the shared contents.
func NewShared(jobs int, served []workspace.Workspace, train Trainer) (*Shared, error) {
	training := newTurns(jobs)
	s := &Shared{Turns: map[Queue]*Turns{
		ExperimentQueue: newTurns(jobs), TrainingQueue: training, MemoryQueue: training, FileQueue: newTurns(jobs),
	}}
	for _, name := range workspace.Sets {
		ws, _, err := workspace.Open(context.Background(), workspace.Request{Sources: []string{name}})
		if err != nil {
			return nil, err
		}
		s.library.Add(ws)
	}
	for i, ws := range served {
		served[i] = s.library.Add(ws)
		if s.networkOf(served[i]) != nil {
			continue
		}
		n, err := train(served[i])
		if err != nil {
			return nil, err
		}
		s.networks = append(s.networks, n)
	}
	return s, nil
}

// networkOf returns nil if the workspace's is not among those served, or if nothing is shared.
func (s *Shared) networkOf(ws workspace.Workspace) *network.Network {
	if s == nil {
		return nil
	}
	if at := slices.IndexFunc(s.networks, func(n *network.Network) bool { return n.Matches(ws) }); at >= 0 {
		return s.networks[at]
	}
	return nil
}

// share swaps a copy of served patterns for the ones that the server has.
func (s *Shared) share(ws workspace.Workspace) workspace.Workspace {
	if s == nil {
		return ws
	}
	return s.library.Share(ws)
}
