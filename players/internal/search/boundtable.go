package search

import (
	"math/bits"
	"sync/atomic"
)

// A bound is what a search to some depth learnt of a position's score.
type bound struct {
	move            Move
	score           int16
	depth           uint8
	atLeast, atMost bool // both for an exact score
}

// settles reports whether the bound answers a search of this depth and window.
func (b bound) settles(depth, alpha, beta int) bool {
	score := int(b.score)
	if proofOf(score) != unproven {
		return true
	}
	return int(b.depth) >= depth && (b.atLeast || score <= alpha) && (b.atMost || score >= beta)
}

// A boundTable is a transposition table that threads share without locks. A
// slot holds its data and its key xor its data, so a torn one matches no key.
type boundTable []struct{ check, data atomic.Uint64 }

const (
	boundBytes = 16
	atLeastBit = 1 << 40
	atMostBit  = 1 << 41
)

func newBoundTable(memory int64) boundTable { return make(boundTable, max(1, memory/boundBytes)) }

func (t boundTable) load(key uint64) (bound, bool) {
	at, _ := bits.Mul64(key, uint64(len(t)))
	data := t[at].data.Load()
	if data == 0 || t[at].check.Load()^data != key {
		return bound{}, false
	}
	return bound{Move(data), int16(data >> 16), uint8(data >> 32), data&atLeastBit != 0, data&atMostBit != 0}, true
}

func (t boundTable) store(key uint64, b bound) {
	data := uint64(b.move) | uint64(uint16(b.score))<<16 | uint64(b.depth)<<32
	if b.atLeast {
		data |= atLeastBit
	}
	if b.atMost {
		data |= atMostBit
	}
	at, _ := bits.Mul64(key, uint64(len(t)))
	t[at].data.Store(data)
	t[at].check.Store(key ^ data)
}
