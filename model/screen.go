package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/hopnet/view"
)

// A screen is one layer of the interface. It may also implement any of the interfaces below.
type screen interface {
	// actions lists what its keys do. It must work before the screen is opened, and with no session.
	actions() []action
	// body fills the area between the header and the status lines. Nil lets the screen beneath show.
	body(width, height int) view.Drawer
	status() statusPair
}

// A statusPair is the two lines under the body. Under a caption only one shows: the first, unless it is nil.
type statusPair = [2]view.Line

type (
	// An opener starts its work when it is opened. If that fails, it is not shown.
	opener interface{ open() error }
	// A closer stops its work when it leaves the stack.
	closer interface{ close() }
	// A reconciler catches up with the session after each message, wherever it is in the stack.
	reconciler interface{ reconcile() }
	// A waiter cannot be opened until it is ready, which it is once training has got far enough.
	waiter interface{ ready() bool }
	// A keyTaker gets every key itself, in place of its actions.
	keyTaker interface{ takeKey(key tea.KeyMsg) }
	// A textTaker draws a line of text being typed in place of the footer.
	textTaker interface{ inputLine(width int) string }
	// A badgeOwner names its state at the right of the header.
	badgeOwner interface{ badge() view.Span }
	// A captioner puts words under the body, unless it returns nil.
	captioner interface{ caption() *view.Caption }
)

// A stack holds the open screens, the workbench first.
type stack struct{ screens []screen }

func (s *stack) top() screen { return s.screens[len(s.screens)-1] }

// all returns the screens from the bottom up, in a list that later changes leave alone.
func (s *stack) all() []screen { return slices.Clone(s.screens) }

func (s *stack) contains(wanted screen) bool { return slices.Contains(s.screens, wanted) }

func (s *stack) push(top screen) { s.screens = append(s.screens, top) }

// remove closes a screen, if it is open.
func (s *stack) remove(gone screen) {
	at := slices.Index(s.screens, gone)
	if at < 0 {
		return
	}
	s.screens = slices.Delete(s.screens, at, at+1)
	if c, ok := gone.(closer); ok {
		c.close()
	}
}

// popToWorkbench closes every screen but the first.
func (s *stack) popToWorkbench() {
	for len(s.screens) > 1 {
		s.remove(s.top())
	}
}
