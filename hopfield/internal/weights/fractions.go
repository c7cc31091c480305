package weights

import "math"

// Books write weights and thresholds as fractions, such as Hebb's 1/N. Thirds that were rounded
// to decimals would break their ties, so a number that is all but a fraction is taken for it.

// denominator returns the least multiple of step, up to most, over which a value is whole but for some slack.
func denominator(value, step, most, slack float64) (over float64, ok bool) {
	for over = step; over <= most; over += step {
		if math.Abs(value-math.Round(value*over)/over) <= slack {
			return over, true
		}
	}
	return 0, false
}

// commonDenominator is the denominator of every weight.
func commonDenominator(weights [][]float64, slack float64) (over float64, ok bool) {
	over = 1
	for _, row := range weights {
		for _, w := range row {
			if over, ok = denominator(w, over, MaxNodes, slack); !ok {
				return 0, false
			}
		}
	}
	return over, true
}

// AsFraction gives back its last digits to a fraction that was written with 15. It returns any other value as it is.
func AsFraction(value float64) float64 {
	if over, ok := denominator(value, 1, 1000, 1e-14*math.Abs(value)); ok {
		return math.Round(value*over) / over
	}
	return value
}
