package terminal

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Renderer returns the colours of one of this process's own outputs. It asks the terminal nothing.
func Renderer(file *os.File) *lipgloss.Renderer {
	return rendererOf(colorprofile.Detect(file, os.Environ()), os.Environ())
}

// RemoteRenderer returns the colours of a remote terminal. It reads only the variables, and none of our files.
func RemoteRenderer(environ []string) *lipgloss.Renderer {
	return rendererOf(colorprofile.Env(environ), environ)
}

func rendererOf(detected colorprofile.Profile, environ []string) *lipgloss.Renderer {
	profile := termenv.Ascii
	switch {
	case slices.ContainsFunc(environ, forbidsColour):
	case detected == colorprofile.TrueColor:
		profile = termenv.TrueColor
	case detected == colorprofile.ANSI256:
		profile = termenv.ANSI256
	case detected == colorprofile.ANSI:
		profile = termenv.ANSI
	}
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	return renderer
}

// forbidsColour takes any value of NO_COLOR, as its standard asks. Package colorprofile takes only 1 and true.
func forbidsColour(variable string) bool {
	value, isNoColor := strings.CutPrefix(variable, "NO_COLOR=")
	return isNoColor && value != "" || variable == "CLICOLOR=0"
}

// EnableEscapeCodes makes a Windows console obey the codes that are written to standard output and standard error,
// and returns what undoes that. On other systems it does nothing.
func EnableEscapeCodes() (restore func()) {
	// A console too old for them is one that Renderer gives no colour.
	restoreOut, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(os.Stdout))
	restoreErr, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(os.Stderr))
	return func() {
		_ = restoreErr()
		_ = restoreOut()
	}
}
