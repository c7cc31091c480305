package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

// stopSignals leaves out any that the program was told to ignore, as nohup does. To listen for one would undo that.
var stopSignals = slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)

// untilSignal returns a context that ends when the user or the system asks the program to stop.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, stopSignals...)
}

// surviveBrokenPipes makes a write to a closed pipe, as after | head, an error. It would otherwise end the program
// at once, and lose any file that is still to be written.
func surviveBrokenPipes() { signal.Ignore(syscall.SIGPIPE) }

func isBrokenPipe(err error) bool {
	const windowsBrokenPipe, windowsClosingPipe = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsClosingPipe)
	}
	return errors.Is(err, syscall.EPIPE)
}
