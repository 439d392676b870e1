package torus

import (
	"encoding/binary"
	"math/bits"
)

// The portable kernel works on a word at a time: four rows of a tile.
const (
	wordBytes    = 8
	wordsPerTile = tileBytes / wordBytes
	firstColumn  = 0x0001_0001_0001_0001
	lastColumn   = firstColumn << (TileSize - 1)
)

func portableKernel() kernel { return kernel{evolvePortable, countPortable} }

// A window is a word with the row before it and the row after.
type window [rowBytes + wordBytes + rowBytes]byte

func (s *strip) window(offset int) *window { return (*window)(s[offset-rowBytes:]) }

func (w *window) shifted(dy int) uint64 { return binary.LittleEndian.Uint64(w[(dy+1)*rowBytes:]) }

// sides gives each cell's neighbours at x-1 and at x+1.
func sides(left, middle, right uint64) (west, east uint64) {
	return middle<<1&^firstColumn | left>>(TileSize-1)&firstColumn,
		middle>>1&^lastColumn | right<<(TileSize-1)&lastColumn
}

// neighbours fills n in the order in which the rules scan for parents.
func neighbours(n *[8]uint64, left, middle, right *window) (self uint64) {
	n[1], self, n[6] = middle.shifted(-1), middle.shifted(0), middle.shifted(1)
	n[0], n[2] = sides(left.shifted(-1), n[1], right.shifted(-1))
	n[3], n[4] = sides(left.shifted(0), self, right.shifted(0))
	n[5], n[7] = sides(left.shifted(1), n[6], right.shifted(1))
	return self
}

func evolvePortable(next, left, middle, right []strip, tiles uint64, changed *changes) {
	for ; tiles != 0; tiles &= tiles - 1 {
		ty := bits.TrailingZeros64(tiles)
		var differs [wordsPerTile]uint64
		for w := range differs {
			differs[w] = evolveWord(next, left, middle, right, rowOffset(ty*TileSize)+w*wordBytes)
		}
		anywhere := differs[0] | differs[1] | differs[2] | differs[3]
		changed.anywhere |= min(anywhere, 1) << ty
		changed.lowY |= min(differs[0]<<(3*TileSize), 1) << ty
		changed.highY |= min(differs[3]>>(3*TileSize), 1) << ty
		changed.lowX |= min(anywhere&firstColumn, 1) << ty
		changed.highX |= min(anywhere&lastColumn, 1) << ty
	}
}

// evolveWord returns the cells that differ from what it overwrote.
func evolveWord(next, left, middle, right []strip, offset int) (differs uint64) {
	var n, second [8]uint64
	self := neighbours(&n, left[0].window(offset), middle[0].window(offset), right[0].window(offset))
	var ones, twos, more uint64
	for k := range n {
		// Of three parents, only the second comes after an odd number of others.
		second[k] = ones
		carry := ones & n[k]
		ones, twos, more = ones^n[k], twos^carry, more|twos&carry
	}
	alive := twos &^ more & (ones | self)
	born := alive &^ self
	differs = next[0].replace(offset, alive)
	if born == 0 {
		for p := 1; p < len(middle); p++ {
			differs |= next[p].replace(offset, alive&middle[p].window(offset).shifted(0))
		}
		return differs
	}

	// The second parent wins unless the other two agree.
	var (
		kept, outer, inner [1 + maxOwnerPlanes]uint64
		disagree           uint64
	)
	for p := 1; p < len(middle); p++ {
		kept[p] = alive & neighbours(&n, left[p].window(offset), middle[p].window(offset), right[p].window(offset))
		a, b, c, d, e, f := n[1]&^second[1], n[2]&^second[2], n[3]&^second[3], n[4]&^second[4], n[5]&^second[5], n[6]&^second[6]
		unequal := n[0] ^ a ^ b ^ c ^ d ^ e ^ f ^ n[7]
		outer[p] = n[0] | a | b | c | d | e | f | n[7]
		inner[p] = n[0] ^ n[1] ^ n[2] ^ n[3] ^ n[4] ^ n[5] ^ n[6] ^ n[7] ^ unequal
		disagree |= unequal
	}
	for p := 1; p < len(middle); p++ {
		differs |= next[p].replace(offset, kept[p]|born&(inner[p]&disagree|outer[p]&^disagree))
	}
	return differs
}

func (s *strip) replace(offset int, word uint64) (differs uint64) {
	at := s[offset : offset+wordBytes]
	differs = binary.LittleEndian.Uint64(at) ^ word
	binary.LittleEndian.PutUint64(at, word)
	return differs
}

func countPortable(column []strip, tiles uint64, into *tally) {
	*into = tally{}
	var cells [MaxSeats][wordsPerTile]uint64
	for ; tiles != 0; tiles &= tiles - 1 {
		ty := bits.TrailingZeros64(tiles)
		cells[0] = column[0].tile(ty).words()
		for p, subsets := 1, 1; p < len(column); p, subsets = p+1, 2*subsets {
			plane := column[p].tile(ty).words()
			for s := range subsets {
				from, to := &cells[s], &cells[s+subsets]
				to[0], to[1], to[2], to[3] = from[0]&plane[0], from[1]&plane[1], from[2]&plane[2], from[3]&plane[3]
			}
		}
		for s := range 1 << (len(column) - 1) {
			words := &cells[s]
			into[s] += int32(bits.OnesCount64(words[0]) + bits.OnesCount64(words[1]) + bits.OnesCount64(words[2]) + bits.OnesCount64(words[3]))
		}
	}
}
