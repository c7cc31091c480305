package terminal

import (
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
)

// A keyLog notes the keys that it gets, until Ctrl+C.
type keyLog struct{ keys []string }

func (*keyLog) Init() tea.Cmd { return nil }
func (*keyLog) View() string  { return "" }

func (l *keyLog) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, isKey := msg.(tea.KeyMsg)
	switch {
	case !isKey:
	case key.Type == tea.KeyCtrlC:
		return l, tea.Quit
	default:
		l.keys = append(l.keys, key.String())
	}
	return l, nil
}

func TestKeysInApplicationMode(t *testing.T) {
	for sent, want := range map[string]string{
		"\x1bOH\x1bOF\x1bOM\x1bO2M\x1bOE":      "home end enter enter",
		"\x1bOp\x1bOq\x1bOy\x1bOn":             "019.",
		"\x1bOj\x1bOk\x1bOl\x1bOm\x1bOo\x1bOX": "*+,-/=",
		"\x1bOA\x1bOd\x1bOP\x1b[F":             "up left f1 end",
		"OH":                                   "OH",
		// Some of these straddle the end of Bubble Tea's buffer.
		strings.Repeat("\x1bOM\x1b[5~", 300): strings.TrimSpace(strings.Repeat("enter pgup ", 300)),
	} {
		log := &keyLog{}
		keyboard := strings.NewReader(sent + "\x03")
		if _, err := NewRemoteProgram(t.Context(), log, keyboard, io.Discard, nil).Run(); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(log.keys, " "); got != want {
			t.Errorf("%q gives %q, want %q", sent, got, want)
		}
	}
}

func TestColoursOfATerminal(t *testing.T) {
	for environ, want := range map[string]termenv.Profile{
		"TERM=xterm-256color": termenv.ANSI256,
		"TERM=screen":         termenv.ANSI256,
		"TERM=tmux":           termenv.ANSI256,
		"TERM=putty":          termenv.ANSI,
		"TERM=rxvt":           termenv.ANSI,
		"TERM=foot":           termenv.TrueColor,
		"TERM=xterm-256color COLORTERM=truecolor": termenv.TrueColor,
		"TERM=dumb":              termenv.Ascii,
		"TERM=foot NO_COLOR=yes": termenv.Ascii,
		"TERM=foot NO_COLOR=":    termenv.TrueColor,
		"TERM=foot CLICOLOR=0":   termenv.Ascii,
	} {
		if got := RemoteRenderer(strings.Fields(environ)).ColorProfile(); got != want {
			t.Errorf("%s: got %s, want %s", environ, got.Name(), want.Name())
		}
	}
}
