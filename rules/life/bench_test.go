package life_test

import (
	"testing"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/pattern"
)

// crowded is a match of sixteen seats whose puffers have filled the board with
// boiling debris, which is as busy as real play gets.
func crowded(b *testing.B) rules.State {
	state := start(b, 4000, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
	for seat := range 16 {
		var cells pattern.Pattern
		for turns := range 4 {
			cells = append(cells, pattern.Named("puffer").Oriented(turns).Moved(50*turns+seat, 60*turns+2*seat)...)
		}
		if err := state.Play(seat, life.Action{Cells: cells}); err != nil {
			b.Fatal(err)
		}
	}
	for range 1000 {
		state.Advance()
	}
	return state
}

// BenchmarkScene is what a screen costs the match for each frame.
func BenchmarkScene(b *testing.B) {
	state := crowded(b)
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		if state.Advance(); state.Over() {
			state = crowded(b)
		}
		b.StartTimer()
		state.Clone().Scene(rules.Public())
	}
}

// BenchmarkSeek is a replay's longest seek in 4000 iterations: from a keyframe
// to just before the next.
func BenchmarkSeek(b *testing.B) {
	keyframe := crowded(b).Clone()
	for b.Loop() {
		state := keyframe.Clone()
		for range 63 {
			state.Advance()
		}
		state.Scene(rules.Public())
	}
}
