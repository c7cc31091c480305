package terminal

import (
	"bytes"
	"io"
	"regexp"
)

// A keypadReader translates what a terminal in application mode sends for Home, End and the keypad: Esc, O and a
// letter. Bubble Tea would take those for three keys. A shell or a multiplexer often leaves a terminal in that mode.
type keypadReader struct {
	in io.Reader
	// unfinished is the start of a sequence that a full buffer, or the link, cut in two.
	unfinished []byte
}

// keypadKeys gives, by its last letter, what a key sends in normal mode. None is longer than what it replaces.
var keypadKeys = map[byte]string{
	'H': "\x1b[H", 'F': "\x1b[F", 'M': "\r", 'I': "\t", 'X': "=",
	'E': "", // the middle key, without Num Lock
	'j': "*", 'k': "+", 'l': ",", 'm': "-", 'n': ".", 'o': "/",
	'p': "0", 'q': "1", 'r': "2", 's': "3", 't': "4", 'u': "5", 'v': "6", 'w': "7", 'x': "8", 'y': "9",
	'A': "\x1b[A", 'B': "\x1b[B", 'C': "\x1b[C", 'D': "\x1b[D",
	'a': "\x1b[A", 'b': "\x1b[B", 'c': "\x1b[C", 'd': "\x1b[D", // rxvt, with Ctrl
	'P': "\x1bOP", 'Q': "\x1bOQ", 'R': "\x1bOR", 'S': "\x1bOS", // F1 to F4
}

var (
	keypadSequence     = regexp.MustCompile(`\x1bO[\d;]{0,4}[A-Za-z]`) // The digits are modifiers, which are dropped.
	unfinishedSequence = regexp.MustCompile(`\x1b([O\[][\d;]{0,8})?$`)
)

// Read implements [io.Reader]. It reads once, so that it never blocks when the terminal has input.
func (r *keypadReader) Read(p []byte) (int, error) {
	held := copy(p, r.unfinished)
	r.unfinished = r.unfinished[held:]
	count, err := r.in.Read(p[held:])
	keys := p[:held+count]
	last := unfinishedSequence.Find(keys)
	mayBeginPaste := bytes.HasPrefix(last, []byte("\x1b[2"))
	if (len(keys) == len(p) || mayBeginPaste) && err == nil {
		r.unfinished = append(r.unfinished, last...)
		keys = keys[:len(keys)-len(r.unfinished)]
	}
	return copy(p, keypadSequence.ReplaceAllFunc(keys, inNormalMode)), err
}

func inNormalMode(sequence []byte) []byte {
	if key, known := keypadKeys[sequence[len(sequence)-1]]; known {
		return []byte(key)
	}
	return sequence
}
