package array

import (
	"encoding/binary"
	"io"
)

// idxTypes maps the third byte of an IDX file to its type.
var idxTypes = map[byte]Header{
	0x08: {kind: 'u', width: 1},
	0x09: {kind: 'i', width: 1},
	0x0b: {kind: 'i', width: 2},
	0x0c: {kind: 'i', width: 4},
	0x0d: {kind: 'f', width: 4},
	0x0e: {kind: 'f', width: 8},
}

// IsIDX knows the first bytes of an IDX file: two zeros, a type and a number of dimensions.
func IsIDX(head string) bool {
	if len(head) < 4 || head[:2] != "\x00\x00" {
		return false
	}
	_, isType := idxTypes[head[2]]
	return isType && head[3] >= 1 && head[3] <= 4
}

// ReadIDXHeader reads the header of a file for which [IsIDX] holds.
func ReadIDXHeader(r io.Reader) (Header, error) {
	var magic [4]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil {
		return Header{}, errShort
	}
	h := idxTypes[magic[2]]
	lengths := make([]uint32, magic[3])
	if err := binary.Read(r, binary.BigEndian, lengths); err != nil {
		return Header{}, errShort
	}
	for _, length := range lengths {
		h.Dims = append(h.Dims, int(min(length, 1<<31-1)))
	}
	h.order, h.Bytes = binary.BigEndian, len(magic)+4*len(lengths)
	return h, nil
}
