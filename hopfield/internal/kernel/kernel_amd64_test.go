//go:build !purego

package kernel

import "testing"

func TestNarrowerInstructionSetsAgreeToo(t *testing.T) {
	widest := inUse
	defer func() { inUse = widest }()
	for set, name := range []string{"plain Go", "AVX2"}[:widest] {
		inUse = instructionSet(set)
		t.Run(name, TestKernelsAgreeWithPlainLoops)
	}
}
