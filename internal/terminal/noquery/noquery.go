// Package noquery keeps Bubble Tea from asking the terminal for its background
// colour, which it does in its init, and which takes five seconds on a terminal
// that does not answer. hopnet's colours suit either background.
//
// Go initialises ready packages in the order of their paths. This one imports
// only Lip Gloss, and its path sorts before Bubble Tea's, so it runs first.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
