package hexboard

import "math/bits"

// CompactSize is the largest board that fits 128 bits. Smaller ones use its
// layout too, so that every shift is a constant.
const CompactSize = 6

const compactWidth = 2*CompactSize - 1

// A bits128 is a set that lives in two registers.
type bits128 struct{ lo, hi uint64 }

func single(bit int) bits128 { return bits128{1 << uint(bit), 1 << uint(bit-64)} }

func (a bits128) and(b bits128) bits128     { return bits128{a.lo & b.lo, a.hi & b.hi} }
func (a bits128) or(b bits128) bits128      { return bits128{a.lo | b.lo, a.hi | b.hi} }
func (a bits128) without(b bits128) bits128 { return bits128{a.lo &^ b.lo, a.hi &^ b.hi} }
func (a bits128) empty() bool               { return a.lo|a.hi == 0 }
func (a bits128) count() int                { return bits.OnesCount64(a.lo) + bits.OnesCount64(a.hi) }
func (a bits128) up(n uint) bits128         { return bits128{a.lo << n, a.hi<<n | a.lo>>(64-n)} }
func (a bits128) down(n uint) bits128       { return bits128{a.lo>>n | a.hi<<(64-n), a.hi >> n} }

// first gives the lowest bit of a set that has one.
func (a bits128) first() int {
	if a.lo != 0 {
		return bits.TrailingZeros64(a.lo)
	}
	return 64 + bits.TrailingZeros64(a.hi)
}

// rest drops the lowest bit.
func (a bits128) rest() bits128 {
	lo, borrow := bits.Sub64(a.lo, 1, 0)
	return bits128{a.lo & lo, a.hi & (a.hi - borrow)}
}

// neighbours gives the cells that touch the set.
func (a bits128) neighbours() bits128 {
	right := a.up(1)
	above, below := a.or(right).up(compactWidth), a.or(a.down(1)).down(compactWidth)
	return above.or(below).or(right).or(a.down(1))
}

// lowest keeps only the lowest bit.
func (a bits128) lowest() bits128 { return a.without(a.rest()) }

// farDown is down by any number of bits.
func (a bits128) farDown(n uint) bits128 {
	return bits128{a.lo>>n | a.hi<<(64-n) | a.hi>>(n-64), a.hi >> n}
}
