package patterns

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkRead reads as many grey pictures as MNIST has, and as sparse, in the forms in which such sets come.
func BenchmarkRead(b *testing.B) {
	const count, side = 60_000, 28
	random := rand.New(rand.NewPCG(1, 1))
	pixels := make([]byte, count*side*side)
	var table, list []byte
	for i := range pixels {
		if isInk := i%side >= 11 && i%side < 17; isInk {
			pixels[i] = byte(random.IntN(256))
		}
		if i%(side*side) == 0 {
			table, list = append(table, "\n7"...), append(list, "],\n["...)
		} else {
			list = append(list, ',')
		}
		table = strconv.AppendInt(append(table, ','), int64(pixels[i]), 10)
		list = strconv.AppendInt(list, int64(pixels[i]), 10)
	}
	json := "[" + string(list[len("],"):]) + "]]"
	idx := "\x00\x00\x08\x03\x00\x00\xea\x60\x00\x00\x00\x1c\x00\x00\x00\x1c" + string(pixels)
	for _, file := range [][2]string{
		{"idx.gz", gzipped(b, idx)}, {"csv", string(table)}, {"json", json}, {"py", "X = " + json},
	} {
		b.Run(file[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				set, _, err := Read(b.Context(), strings.NewReader(file[1]), "f", Options{})
				if err != nil || len(set.Patterns) != count {
					b.Fatal(len(set.Patterns), err)
				}
			}
		})
	}
}
