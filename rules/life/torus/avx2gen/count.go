//go:build generate

package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A counter emits population counts, by table look-up on half bytes. The table
// for high halves is negated, so that VPSADBW, which sums differences, adds the
// two halves as well as the bytes.
type counter struct {
	lowTable, highTable, lowHalves Register
	sums                           []Mem // by entry of the tally
}

// halves holds the low and the high half of each byte, both in the low half.
type halves struct{ low, high Op }

func count() {
	constants := GLOBL("countConstants", RODATA|NOPTR)
	for i := range 16 {
		DATA(i, U8(4+bits.OnesCount(uint(i))))
	}
	for i := range 16 {
		DATA(16+i, U8(4-bits.OnesCount(uint(i))))
	}
	DATA(32, U8(0x0F))

	TEXT("countAVX2", 0, "func(column []byte, tiles uint64, into *byte)")
	column, tiles, into := Load(Param("column").Base(), GP64()), Load(Param("tiles"), GP64()), Load(Param("into"), GP64())
	c := counter{YMM(), YMM(), YMM(), scratch(1 << (maxPlanes - 1))}
	VBROADCASTI128(constants, c.lowTable)
	VBROADCASTI128(constants.Offset(16), c.highTable)
	VPBROADCASTB(constants.Offset(32), c.lowHalves)
	forEachPlaneCount(Load(Param("column").Len(), GP64()), func(planes int) {
		sums, nothing := c.sums[:1<<(planes-1)], zero()
		for _, sum := range sums {
			VMOVDQA(nothing, sum)
		}
		forEachTile(fmt.Sprintf("tile_of_%d", planes), tiles, func(_, offset Register) {
			split := make([]halves, planes)
			for plane := range split {
				cells := tileAt(column, offset, plane, 0)
				split[plane] = halves{cells, shiftDown(load(cells), 4)}
			}
			c.subsets(0, split[0].and(halves{c.lowHalves, c.lowHalves}), split[1:])
		})
		for s, sum := range sums {
			storeTotal(sum, Mem{Base: into, Disp: 4 * s})
		}
	})
}

func (h halves) and(other halves) halves {
	return halves{and(h.low, other.low), and(h.high, other.high)}
}

// subsets counts some cells under entry s, and then those of them that have each
// choice of the remaining owner bits.
func (c *counter) subsets(s int, cells halves, owners []halves) {
	low, high := YMM(), YMM()
	VPSHUFB(cells.low, c.lowTable, low)
	VPSHUFB(cells.high, c.highTable, high)
	VPSADBW(high, low, low)
	VMOVDQA(add(c.sums[s], low), c.sums[s])
	for i, plane := range owners {
		c.subsets(s|1<<i, plane.and(cells), owners[:i])
	}
}

// storeTotal adds up the four lanes of a sum.
func storeTotal(sum, to Mem) {
	total, other := XMM(), XMM()
	VMOVDQA(sum, total)
	VPADDQ(sum.Offset(16), total, total)
	VPSRLDQ(Imm(8), total, other)
	VPADDQ(other, total, total)
	VMOVD(total, to)
}
