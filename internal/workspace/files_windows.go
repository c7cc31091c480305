package workspace

import "github.com/moby/sys/atomicwriter"

func writeAtomically(path string, data []byte) error {
	return atomicwriter.WriteFile(path, data, 0o666)
}
