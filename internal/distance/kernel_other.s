//go:build !amd64 || purego

// A package must have an assembly file, even an empty one, to declare functions without bodies.
