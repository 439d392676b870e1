package life

import "github.com/agon/agon/rules"

// A Scene is all that a screen shows of a match. Nothing in Life is hidden.
type Scene struct {
	// Iteration is the one about to be played, from 0, out of Iterations.
	Iteration, Iterations int
	Over                  bool
	Seats                 []Standing
	// History is each seat's number of cells, sampled evenly up to now.
	History [][]float64
	Cells   *Snapshot
}

// A Standing is one seat in a Scene.
type Standing struct {
	Patch, Alive, Peak, Tokens int
}

func (s *state) Scene(rules.Audience) rules.Scene {
	scene := Scene{Iteration: s.iteration, Iterations: s.iterations, Over: s.Over(), History: s.history.Series(), Cells: s.snapshot()}
	for i, seat := range s.seats {
		scene.Seats = append(scene.Seats, Standing{seat.patch, s.alive[i], seat.peak, seat.tokens})
	}
	return scene
}
