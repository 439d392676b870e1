package cgt

import "math"

// hundredths is the worth of one spare move.
const hundredths = 100

// measure fills in the needs and worth of a new value and its negative.
func (v *Values) measure(g Value) {
	own, other := &v.forms[g], &v.forms[v.Neg(g)]
	if len(own.left) == 0 || len(other.left) == 0 {
		// In simplest form, only a whole number of spare moves leaves a side none.
		spare := v.spareMoves(g) - v.spareMoves(v.Neg(g))
		own.needs, other.needs = int16(1-spare), int16(1+spare)
		own.worth, other.worth = int16(hundredths*spare), int16(-hundredths*spare)
		return
	}
	v.measureMoves(own)
	v.measureMoves(other)
	if own.worth < -other.worth {
		// Each side would rather not move: the game is a number between the two.
		own.worth = (own.worth - other.worth) / 2
		other.worth = -own.worth
	}
}

// measureMoves takes the best of Left's moves. Unless a game is a whole number,
// it never pays to spend a spare move in place of one in the game.
func (v *Values) measureMoves(f *form) {
	f.needs, f.worth = math.MaxInt16, math.MinInt16
	for _, option := range f.left {
		reply := &v.forms[v.Neg(option)]
		f.needs, f.worth = min(f.needs, 1-reply.needs), max(f.worth, -reply.worth)
	}
}

// spareMoves counts Left's moves in a whole number.
func (v *Values) spareMoves(g Value) (count int) {
	for ; len(v.Left(g)) > 0; g = v.Left(g)[0] {
		count++
	}
	return count
}
