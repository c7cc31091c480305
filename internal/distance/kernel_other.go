//go:build !amd64 || purego

package distance

const hasAVX2, hasVNNI = false, false
