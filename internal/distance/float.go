package distance

// Squared returns the squared distance between exact levels and a row of as many whole ones.
func Squared(levels []float64, row []uint8) float64 {
	var partial [floatLanes]float64
	whole := vectorNodes(len(levels))
	if hasAVX2 && whole > 0 {
		partialSquaresAVX2(&partial, levels[:whole], row[:whole])
	}
	partialSquaresGo(&partial, levels[whole:], row[whole:len(levels)])
	sum := 0.0
	for _, part := range partial {
		sum += part
	}
	return sum
}

// AddScaled adds scale times a row to as many levels.
func AddScaled(levels []float64, row []uint8, scale float64) {
	whole := vectorNodes(len(levels))
	if hasAVX2 && whole > 0 {
		addScaledAVX2(levels[:whole], row[:whole], scale)
	}
	addScaledGo(levels[whole:], row[whole:len(levels)], scale)
}

// floatLanes is how many sums run side by side. Plain Go adds in the same order as
// the vector kernels, and its conversions forbid fused multiplies, so they round alike.
const floatLanes = 16

func partialSquaresGo(partial *[floatLanes]float64, levels []float64, row []uint8) {
	for i, level := range row {
		difference := float64(level) - levels[i]
		partial[i%floatLanes] += float64(difference * difference)
	}
}

func addScaledGo(levels []float64, row []uint8, scale float64) {
	for i, level := range row {
		levels[i] += float64(scale * float64(level))
	}
}
