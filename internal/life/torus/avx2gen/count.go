//go:build generate

package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A counter emits population counts, by table look-up on half bytes.
type counter struct {
	table, lowHalves, zero Register
	sums                   []Mem // by entry of the tally
}

func count() {
	constants := GLOBL("countConstants", RODATA|NOPTR)
	for i := range 16 {
		DATA(i, U8(bits.OnesCount(uint(i))))
	}
	DATA(16, U8(0x0F))

	TEXT("countAVX2", 0, "func(column []byte, tiles uint64, into *byte)")
	column, tiles, into := Load(Param("column").Base(), GP64()), Load(Param("tiles"), GP64()), Load(Param("into"), GP64())
	c := counter{table: YMM(), lowHalves: YMM(), zero: zero(), sums: scratch(1 << (maxPlanes - 1))}
	VBROADCASTI128(constants, c.table)
	VPBROADCASTB(constants.Offset(16), c.lowHalves)
	forEachPlaneCount(Load(Param("column").Len(), GP64()), func(planes int) {
		sums := c.sums[:1<<(planes-1)]
		for _, sum := range sums {
			VMOVDQA(c.zero, sum)
		}
		forEachTile(fmt.Sprintf("tile_of_%d", planes), tiles, func(_, offset Register) {
			owners := make([]Register, planes-1)
			for i := range owners {
				owners[i] = load(tileAt(column, offset, i+1, 0))
			}
			alive := load(tileAt(column, offset, 0, 0))
			c.subsets(0, and(alive, c.lowHalves), and(shiftDown(alive, 4), c.lowHalves), owners)
		})
		for s, sum := range sums {
			storeTotal(sum, Mem{Base: into, Disp: 4 * s})
		}
	})
}

// subsets counts some cells, split into half bytes, under entry s, and then
// those of them that have each choice of the remaining owner bits.
func (c *counter) subsets(s int, low, high Register, owners []Register) {
	perByte, more := YMM(), YMM()
	VPSHUFB(low, c.table, perByte)
	VPSHUFB(high, c.table, more)
	VPADDB(more, perByte, perByte)
	VPSADBW(c.zero, perByte, perByte)
	VMOVDQA(add(c.sums[s], perByte), c.sums[s])
	for i, plane := range owners {
		c.subsets(s|1<<i, and(low, plane), and(high, shiftDown(plane, 4)), owners[:i])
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
