//go:build !purego

package distance

import "testing"

// The other tests use the best kernels that the processor has. This runs them on the rest.
func TestLesserKernels(t *testing.T) {
	defer func(avx2, vnni bool) { hasAVX2, hasVNNI = avx2, vnni }(hasAVX2, hasVNNI)
	hasVNNI = false
	t.Run("kernels without VNNI", TestKernelsAgreeWithPlainGo)
	t.Run("searches without VNNI", TestSearchesFindWhatIsWithinTheLimit)
	hasAVX2 = false
	t.Run("searches in plain Go", TestSearchesFindWhatIsWithinTheLimit)
}
