//go:build generate

package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An evolver emits the code for one tile.
type evolver struct {
	next, left, middle, right, changed Register
	bit, offset                        Register
	outer, inner                       []Mem // by plane
}

func evolve() {
	TEXT("evolveAVX2", 0, "func(next, left, middle, right []byte, tiles uint64, changed *byte)")
	column := func(name string) Register { return Load(Param(name).Base(), GP64()) }
	e := evolver{
		next: column("next"), left: column("left"), middle: column("middle"), right: column("right"),
		changed: Load(Param("changed"), GP64()),
	}
	slots := scratch(2 * maxPlanes)
	e.outer, e.inner = slots[:maxPlanes], slots[maxPlanes:]
	tiles := Load(Param("tiles"), GP64())
	forEachPlaneCount(Load(Param("next").Len(), GP64()), func(planes int) {
		forEachTile(fmt.Sprintf("tile_of_%d", planes), tiles, func(bit, offset Register) {
			e.bit, e.offset = bit, offset
			e.report(e.tile(planes))
		})
	})
}

// neighbours visits a plane's eight shifted copies in the order of the rules.
func (e *evolver) neighbours(plane int, visit func(k int, cells Register)) {
	k := 0
	next := func(cells Register) { visit(k, cells); k++ }
	for dy := -1; dy <= 1; dy++ {
		rows := load(tileAt(e.middle, e.offset, plane, dy))
		next(or(add(rows, rows), shiftDown(load(tileAt(e.left, e.offset, plane, dy)), 15)))
		if dy != 0 {
			next(rows)
		}
		next(or(shiftDown(rows, 1), shiftUp(load(tileAt(e.right, e.offset, plane, dy)), 15)))
	}
}

// tile returns the cells that differ from what it overwrote.
func (e *evolver) tile(planes int) Register {
	Comment("Which cells live")
	alive, second := e.survivors()
	var disagree Register
	for plane := 1; plane < planes; plane++ {
		Commentf("The parents, in plane %d", plane)
		disagree = fold(or, disagree, e.parents(plane, second))
	}
	Comment("Store")
	differs := e.replace(0, alive)
	if planes == 1 {
		return differs
	}
	born := andNot(alive, load(tileAt(e.middle, e.offset, 0, 0)))
	ofInner, ofOuter := and(born, disagree), andNot(born, disagree)
	for plane := 1; plane < planes; plane++ {
		kept := and(tileAt(e.middle, e.offset, plane, 0), alive)
		inherited := or(and(e.inner[plane], ofInner), and(e.outer[plane], ofOuter))
		differs = or(differs, e.replace(plane, or(kept, inherited)))
	}
	return differs
}

// fold combines a value with those so far, which are nil at first.
func fold(combine func(a, b Op) Register, soFar, value Register) Register {
	if soFar == nil {
		return value
	}
	return combine(soFar, value)
}

// survivors gives the next live cells, and for each neighbour where it would be
// the second of three parents.
func (e *evolver) survivors() (alive Register, second [8]Register) {
	var ones, twos, more Register
	e.neighbours(0, func(k int, cells Register) {
		if k < 7 {
			second[k] = ones
		}
		if ones != nil {
			carry := and(ones, cells)
			if k > 2 {
				more = fold(or, more, and(twos, carry))
			}
			twos = fold(xor, twos, carry)
		}
		ones = fold(xor, ones, cells)
	})
	return and(andNot(twos, more), or(tileAt(e.middle, e.offset, 0, 0), ones)), second
}

// parents saves one bit of the second parent's seat and of the other two's, and
// returns where those two differ in it.
func (e *evolver) parents(plane int, second [8]Register) (unequal Register) {
	var all, outer Register
	e.neighbours(plane, func(k int, cells Register) {
		all = fold(xor, all, cells)
		if second[k] != nil {
			cells = andNot(cells, second[k])
		}
		outer, unequal = fold(or, outer, cells), fold(xor, unequal, cells)
	})
	VMOVDQA(outer, e.outer[plane])
	VMOVDQA(xor(all, unequal), e.inner[plane])
	return unequal
}

func (e *evolver) replace(plane int, cells Register) (differs Register) {
	at := tileAt(e.next, e.offset, plane, 0)
	differs = xor(at, cells)
	VMOVDQU(cells, at)
	return differs
}

// report fills in the fields of changes, in their order.
func (e *evolver) report(differs Register) {
	Comment("Which edges changed")
	const highBytes = 0xAAAAAAAA
	signs := func(vector Register) Register {
		mask := GP32()
		VPMOVMSKB(vector, mask)
		return mask
	}
	field := 0
	mark := func(mask Register, bits uint32) {
		marked := GP64()
		XORL(marked.As32(), marked.As32())
		TESTL(U32(bits), mask)
		CMOVQNE(e.bit, marked)
		ORQ(marked, Mem{Base: e.changed, Disp: 8 * field})
		field++
	}
	same := YMM()
	VPCMPEQW(zero(), differs, same)
	rows := signs(same)
	NOTL(rows)
	mark(rows, 0xFFFFFFFF)
	mark(rows, 1)
	mark(rows, 1<<31)
	mark(signs(shiftUp(differs, 15)), highBytes)
	mark(signs(differs), highBytes)
}
