package halite

import (
	"math"
	"strconv"
)

// round3 rounds an amount's exact binary value to three decimals, ties to even,
// as Python's round(x, 3) does.
//
// The product x·1000 is itself rounded, but rounding is monotonic and halves
// are representable, so it stays on the true side of a half or lands on it.
// Only then does the sign of its error decide. Dividing the whole number by
// 1000 gives the float nearest to the decimal, as parsing it would.
func round3(x float64) float64 {
	const wholeOnly = 1 << 52 // floats from here on have no fraction
	scaled := float64(x * 1000)
	if scaled >= wholeOnly/2 {
		return round3Decimal(x)
	}
	whole := float64(scaled+wholeOnly) - wholeOnly
	if math.Abs(scaled-whole) == 0.5 {
		if lost := math.FMA(x, 1000, -scaled); lost != 0 {
			whole = scaled + math.Copysign(0.5, lost)
		}
	}
	return whole / 1000
}

// round3Decimal is round3 by its definition, which is slow.
func round3Decimal(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 3, 64), 64)
	return rounded
}
