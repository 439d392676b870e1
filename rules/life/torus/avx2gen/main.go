//go:build generate

// Command avx2gen writes the AVX2 kernel of package torus. It does what
// portable.go does, on a whole tile at a time, with a loop of its own for each
// number of planes.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These repeat the layout in board.go.
const (
	maxPlanes  = 5
	rowBytes   = 2
	tileBytes  = 32
	stripBytes = 66 * tileBytes
)

func main() {
	ConstraintExpr("!purego")
	evolve()
	count()
	Generate()
}

// forEachPlaneCount emits a body for each number of planes, and the jump to it.
func forEachPlaneCount(planes Register, body func(planes int)) {
	for n := 1; n <= maxPlanes; n++ {
		other := fmt.Sprintf("over_%d_planes", n)
		CMPQ(planes, Imm(uint64(n)))
		JNE(LabelRef(other))
		body(n)
		VZEROUPPER()
		RET()
		Label(other)
	}
	RET()
}

// forEachTile emits a loop over the bits of tiles. The body is given the bit and
// the tile's offset from the first.
func forEachTile(name string, tiles Register, body func(bit, offset Register)) {
	TESTQ(tiles, tiles)
	JZ(LabelRef(name + "_done"))
	Label(name)
	bit, offset := GP64(), GP64()
	MOVQ(tiles, bit)
	NEGQ(bit)
	ANDQ(tiles, bit)
	TZCNTQ(tiles, offset)
	SHLQ(Imm(5), offset)
	body(bit, offset)
	XORQ(bit, tiles)
	JNZ(LabelRef(name))
	Label(name + "_done")
}

func tileAt(column, offset Register, plane, dy int) Mem {
	return Mem{Base: column, Index: offset, Scale: 1, Disp: plane*stripBytes + tileBytes + dy*rowBytes}
}

// scratch gives room for n vectors on the stack, aligned so that none of them
// straddles a cache line.
func scratch(n int) []Mem {
	base := GP64()
	LEAQ(AllocLocal((n+1)*tileBytes).Offset(tileBytes), base)
	ANDQ(I8(-tileBytes), base)
	slots := make([]Mem, n)
	for i := range slots {
		slots[i] = Mem{Base: base, Disp: i * tileBytes}
	}
	return slots
}

func apply(instruction func(a, b, result Op), a, b Op) Register {
	result := YMM()
	instruction(a, b, result)
	return result
}

func and(a, b Op) Register    { return apply(VPAND, a, b) }
func andNot(a, b Op) Register { return apply(VPANDN, a, b) }
func or(a, b Op) Register     { return apply(VPOR, a, b) }
func xor(a, b Op) Register    { return apply(VPXOR, a, b) }

func load(from Mem) Register {
	result := YMM()
	VMOVDQU(from, result)
	return result
}

func shiftUp(rows Op, by uint64) Register {
	result := YMM()
	VPSLLW(Imm(by), rows, result)
	return result
}

func shiftDown(rows Op, by uint64) Register {
	result := YMM()
	VPSRLW(Imm(by), rows, result)
	return result
}

func add(a, b Op) Register {
	result := YMM()
	VPADDW(a, b, result)
	return result
}

func zero() Register {
	result := YMM()
	VPXOR(result, result, result)
	return result
}
