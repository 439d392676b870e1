package hexboard

import (
	"math/bits"

	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules/hex"
)

// Playout implements search.PlayoutBoard.
func (d *Dodo) Playout(random *search.Rand) bool {
	if d.size == oneWordSize {
		return oneWordPlayout(d.cells[0], d.checkers[d.mover][0], d.checkers[1-d.mover][0], d.mover, d.Straight, random)
	}
	words := len(d.cells)
	if d.scratch == nil {
		d.scratch = make([]uint64, (2+directions)*words)
	}
	checkers, targets := [2]set{d.scratch[:words], d.scratch[words : 2*words]}, d.scratch[2*words:]
	copy(checkers[hex.Red], d.checkers[hex.Red])
	copy(checkers[hex.Blue], d.checkers[hex.Blue])
	for seat := d.mover; ; seat = 1 - seat {
		var sideways, ahead int
		for word := range words {
			left, right := d.targets(&checkers, seat, 0, word), d.targets(&checkers, seat, 1, word)
			front := d.targets(&checkers, seat, straight, word)
			targets[word], targets[words+word], targets[straight*words+word] = left, right, front
			sideways += bits.OnesCount64(left) + bits.OnesCount64(right)
			ahead += bits.OnesCount64(front)
		}
		if sideways+ahead == 0 {
			return seat == d.mover
		}
		pick := random.Below(sideways + d.Straight*ahead)
		if pick >= sideways {
			pick = sideways + (pick-sideways)/d.Straight
		}
		at := nthOf(targets, pick)
		direction, to := at/(64*words), at%(64*words)
		checkers[seat].flip(to)
		checkers[seat].flip(to - d.steps[seat][direction])
	}
}

// The usual board fits one word.
const (
	oneWordSize  = 4
	oneWordWidth = 2*oneWordSize - 1
)

// oneWordPlayout is Playout in registers, with no branch that depends on chance.
func oneWordPlayout(cells, own, other uint64, mover, straightOdds int, random *search.Rand) bool {
	red, blue := own, other
	if mover == hex.Blue {
		// Turned half round, the board has Blue move as Red does.
		const spare = 64 - oneWordWidth*oneWordWidth
		red, blue = bits.Reverse64(own)>>spare, bits.Reverse64(other)>>spare
	}
	empty := cells &^ (red | blue)
	for {
		dice := random.Next()
		to, by := pickStep(red<<1&empty, red<<oneWordWidth&empty, red<<(oneWordWidth+1)&empty, straightOdds, uint32(dice))
		if to == 0 {
			return true
		}
		step := to | to>>(by&63)
		red, empty = red^step, empty^step

		to, by = pickStep(blue>>1&empty, blue>>oneWordWidth&empty, blue>>(oneWordWidth+1)&empty, straightOdds, uint32(dice>>32))
		if to == 0 {
			return false
		}
		step = to | to<<(by&63)
		blue, empty = blue^step, empty^step
	}
}

// pickStep draws one target, or 0 if there is none, and the shift that leads to it.
func pickStep(left, right, front uint64, straightOdds int, dice uint32) (to uint64, by uint) {
	lefts, aheads := bits.OnesCount64(left), bits.OnesCount64(front)
	sideways := lefts + bits.OnesCount64(right)
	draw := uint64(dice) * uint64(sideways+straightOdds*aheads)
	pick := int(draw >> 32)
	// The draw's low half is a second random number.
	nthAhead := int(uint64(uint32(draw)) * uint64(aheads) >> 32)
	// These masks are all ones when the pick lies past the left steps, and past
	// both kinds of side step.
	pastLeft, pastSides := (lefts-1-pick)>>63, (sideways-1-pick)>>63
	targets := left ^ (left^right)&uint64(pastLeft) ^ (right^front)&uint64(pastSides)
	nth := (pick-lefts&pastLeft)&^pastSides | nthAhead&pastSides
	return nthBit(targets, nth), uint(1 + (oneWordWidth-1)&pastLeft - pastSides)
}
