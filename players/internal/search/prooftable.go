package search

import (
	"math/bits"
	"sync/atomic"
)

// A proofTable remembers who wins positions. Threads share it without locks, as
// an entry is one word: the key's low 56 bits, the effort that the proof took,
// and the winner. The key's high bits choose the bucket.
type proofTable [][4]atomic.Uint64

const (
	bucketBytes = 32
	minBuckets  = 256
	// An entry's low byte is never zero, as every effort is at least 1.
	verdictBits = 8
	verdictMask = 1<<verdictBits - 1
)

func newProofTable(memory int64) proofTable {
	return make(proofTable, max(minBuckets, memory/bucketBytes))
}

func (t proofTable) bucket(key uint64) *[4]atomic.Uint64 {
	at, _ := bits.Mul64(key, uint64(len(t)))
	return &t[at]
}

// load gives the outcome for the seat to move, and the effort: the bit length
// of the number of nodes.
func (t proofTable) load(key uint64) (outcome proof, effort int) {
	bucket := t.bucket(key)
	for i := range bucket {
		if entry := bucket[i].Load(); entry&^verdictMask == key<<verdictBits && entry != 0 {
			return proof(entry&1)*2 - 1, int(entry & verdictMask >> 1)
		}
	}
	return unproven, 0
}

// store replaces the proof that would be cheapest to find again.
func (t proofTable) store(key uint64, outcome proof, nodes int64) {
	bucket := t.bucket(key)
	victim, least := 0, uint64(verdictMask+1)
	for i := range bucket {
		entry := bucket[i].Load()
		if entry&^verdictMask == key<<verdictBits {
			return
		}
		if entry&verdictMask < least {
			victim, least = i, entry&verdictMask
		}
	}
	bucket[victim].Store(key<<verdictBits | uint64(bits.Len64(uint64(nodes)|1))<<1 | uint64(outcome+1)/2)
}
