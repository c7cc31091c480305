package session

// This file lets a session show what another does.

// ToMirror returns what [Session.Mirror] needs, which never changes. It
// reports false until the network is examined, so that no mirror has to train.
func (s *Session) ToMirror() (Snapshot, bool) {
	n, ws := s.Network(), s.ws
	ws.Step = s.Playback.Position()
	return Snapshot{Workspace: ws, Network: n, Ending: s.Playback.ending}, n != nil && n.Stability != nil
}

// Mirror shows another session's workspace, on its network and at its step. Nothing of that is kept.
func (s *Session) Mirror(other Snapshot) {
	s.mirrored, s.training.borrowed, s.ws = &other, other.Network, other.Workspace
	s.ws.Loaded = s.ws.Set // The drawings are not this user's to save.
}

// StopMirroring makes what is on show the session's own.
func (s *Session) StopMirroring() {
	s.mirrored, s.ws = nil, s.Limits.admit(s.ws)
	s.ForgetHistory()
	s.keeping.watch()
}
