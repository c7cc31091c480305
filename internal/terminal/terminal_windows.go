package terminal

const keyboardPath = "CONIN$"

func canSuspend() bool { return false }
