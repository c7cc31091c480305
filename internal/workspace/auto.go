package workspace

import (
	"cmp"

	"example.com/hopnet/hopfield"
)

// needs is what a workspace asks of the rule that the automatic rule chooses. Heat counts only with greys.
type needs struct{ weights, heat, ownCues bool }

func (w Workspace) needs() needs {
	options := w.withPurpose(w.Settings.Options)
	return needs{options.NeedWeights(), options.WillHeat && w.Set.HasGreys(), options.HasOwnCues}
}

// withPurpose adds to some options what the memory will be used for.
func (w Workspace) withPurpose(options hopfield.Options) hopfield.Options {
	options.WillDegrade = w.Settings.Degrade > 0
	options.WillHeat = w.Settings.IsWarm()
	options.HasOwnCues = len(w.Cues) > 0 && w.Cues[0].FromFile
	return options
}

// Allows reports whether the settings and the cues leave the automatic rule free to take a rule.
func (w Workspace) Allows(rule hopfield.Rule) bool {
	return w.withPurpose(w.Settings.Options).Allow(rule)
}

// A pin is the automatic rule's choice. It is kept so that drawing does not change the rule, and so that a saved
// workspace reopens on the same one. It holds until a setting rules it out, or one that forced it is taken back.
type pin struct {
	rule hopfield.Rule
	// needs are those under which the rule was chosen.
	needs needs
	// isSaved is set for a choice that was read from a file. Not even new cues change that one.
	isSaved bool
}

func (w Workspace) isPinned() bool {
	if w.pin.rule == "" || w.Settings.Rule != hopfield.Auto {
		return false
	}
	if w.pin.isSaved {
		w.Cues = nil
	}
	then, now := w.pin.needs, w.needs()
	isFreer := then.weights && !now.weights || then.heat && !now.heat
	return now == then || !isFreer && w.Allows(w.pin.rule)
}

// Pinned returns the workspace with a rule noted as the automatic rule's choice, unless it has one already.
func (w Workspace) Pinned(rule hopfield.Rule) Workspace {
	if w.Settings.Rule == hopfield.Auto && !w.isPinned() {
		w.pin = pin{rule: rule, needs: w.needs()}
	}
	return w
}

// pinnedAsSaved is [Workspace.Pinned] for a workspace that is being read from a file.
func (w Workspace) pinnedAsSaved(rule hopfield.Rule) Workspace {
	w.pin = pin{rule: rule, needs: w.needs(), isSaved: true}
	w.pin.needs.ownCues = false
	return w
}

// HasSavedChoice reports whether the rule is one that the automatic rule chose before the workspace was saved.
func (w Workspace) HasSavedChoice() bool { return w.pin.isSaved && w.isPinned() }

// PinnedRule returns the rule that the automatic rule takes with no trial: the one that
// it chose before, or else the built-in set's own. It is "" if there is no such rule.
func (w Workspace) PinnedRule() hopfield.Rule {
	switch own := w.Origin.Rule; {
	case w.isPinned():
		return w.pin.rule
	case w.Settings.Rule == hopfield.Auto && own != "" && w.Allows(own):
		return own
	}
	return ""
}

// Rule returns the rule to store by: the pinned one, or else that of the settings.
func (w Workspace) Rule() hopfield.Rule { return cmp.Or(w.PinnedRule(), w.Settings.Rule) }
