//go:build unix

package terminal

import "golang.org/x/sys/unix"

const keyboardPath = "/dev/tty"

// canSuspend reports whether a shell gave this process a group of its own, and so could resume it. A program that
// ssh -t or a terminal started directly is in the session leader's group, and would wait for ever to be resumed.
func canSuspend() bool {
	session, sessionErr := unix.Getsid(0)
	group, groupErr := unix.Getpgid(0)
	return sessionErr == nil && groupErr == nil && group != session
}
