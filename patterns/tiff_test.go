package patterns

import (
	"encoding/binary"
	"testing"
)

// faxTIFF is a 3x2 page of one strip. Every entry is a single 16-bit number.
func faxTIFF(compression, photometric uint16, strip string) string {
	const headerBytes, shortType = 8, 3
	entries := [][2]uint16{
		{256, 3}, // width
		{257, 2}, // height
		{258, 1}, // bits a sample
		{tiffCompressionTag, compression},
		{tiffPhotometricTag, photometric},
		{273, headerBytes},        // where the strip starts
		{279, uint16(len(strip))}, // its length
	}
	order := binary.LittleEndian
	file := order.AppendUint32([]byte("II*\x00"), uint32(headerBytes+len(strip)))
	file = order.AppendUint16(append(file, strip...), uint16(len(entries)))
	for _, entry := range entries {
		file, _ = binary.Append(file, order, []uint16{entry[0], shortType, 1, 0, entry[1], 0})
	}
	return string(order.AppendUint32(file, 0))
}

func TestFaxPagesKeepTheirColours(t *testing.T) {
	const whiteIsZero = 0
	for name, file := range map[string]string{
		"group 3, white is zero": faxTIFF(tiffFaxGroup3, whiteIsZero, "\x00\x17\x40\x02\x6a\x87\x40"),
		"group 3, black is zero": faxTIFF(tiffFaxGroup3, tiffBlackIsZero, "\x00\x13\x5c\x70\x01\x1d\x0e"),
		"group 4, white is zero": faxTIFF(tiffFaxGroup4, whiteIsZero, "\x50\x82\xc0\x04\x00\x40"),
		"group 4, black is zero": faxTIFF(tiffFaxGroup4, tiffBlackIsZero, "\x04\xaf\x00\x10\x01"),
	} {
		set, _, err := readString(t, file, threeByTwo)
		if got, want := describe(set), "f=##./.#."; err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}
