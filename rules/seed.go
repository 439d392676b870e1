package rules

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// DeriveSeed gives a 32-bit seed for one purpose, from which the match seed
// cannot be worked out. Any language's generator takes 32 bits.
func DeriveSeed(seed uint64, purpose string, index int) uint64 {
	input := make([]byte, 0, 64)
	input = binary.BigEndian.AppendUint64(input, seed)
	input = binary.BigEndian.AppendUint64(input, uint64(index))
	sum := sha256.Sum256(append(input, purpose...))
	return uint64(binary.BigEndian.Uint32(sum[:]))
}

// NewSource gives the random source of a seed. It is a plain value, so a State
// that holds one is cloned with it. Near seeds give unrelated streams.
func NewSource(seed uint64) rand.PCG {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(make([]byte, 0, 8), seed))
	return *rand.NewPCG(binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:]))
}
