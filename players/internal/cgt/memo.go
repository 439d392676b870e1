package cgt

import "math/bits"

// A memo remembers results in bounded memory, by forgetting older ones.
type memo []struct {
	key    uint64
	result Value
	used   bool
}

func newMemo(entries int) memo { return make(memo, max(entries, 1)) }

func pair(a, b Value) uint64 { return uint64(a)<<32 | uint64(b) }

func (m memo) slot(key uint64) uint64 {
	at, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(len(m)))
	return at
}

func (m memo) load(key uint64) (Value, bool) {
	entry := &m[m.slot(key)]
	return entry.result, entry.used && entry.key == key
}

func (m memo) store(key uint64, result Value) {
	entry := &m[m.slot(key)]
	entry.key, entry.result, entry.used = key, result, true
}
