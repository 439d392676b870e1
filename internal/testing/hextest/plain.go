// Package hextest helps to test Gopher and Dodo. It has a second statement of
// their rules, written to be plainly right and sharing no code with the fast ones.
package hextest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/agon/agon/rules/hex"
)

type point struct{ q, r int }

// A Plain is a position as the rulebook has it.
type Plain struct {
	dodo   bool
	size   int
	toMove int
	stones map[point]int
}

// PlainOf copies a position of the named game.
func PlainOf(game string, position *hex.Position) Plain {
	p := Plain{dodo: game == "dodo", size: position.Size, toMove: position.ToMove, stones: map[point]int{}}
	for seat, cells := range position.Stones {
		for _, cell := range cells {
			p.stones[point{int(cell.Q), int(cell.R)}] = seat
		}
	}
	return p
}

func (p Plain) isEmpty(at point) bool {
	_, taken := p.stones[at]
	return !taken && max(at.q, -at.q, at.r, -at.r, at.q-at.r, at.r-at.q) < p.size
}

func (p Plain) holds(at point, seat int) bool {
	owner, taken := p.stones[at]
	return taken && owner == seat
}

func (at point) cell() hex.Cell { return hex.Cell{Q: int8(at.q), R: int8(at.r)} }

// Legal gives the sorted moves.
func (p Plain) Legal() (moves []hex.Move) {
	for q := -p.size; q < p.size; q++ {
		for r := -p.size; r < p.size; r++ {
			if at := (point{q, r}); p.dodo {
				moves = append(moves, p.steps(at)...)
			} else if p.mayPlace(at) {
				moves = append(moves, hex.Place(at.cell()))
			}
		}
	}
	return moves
}

func (p Plain) steps(from point) (moves []hex.Move) {
	if !p.holds(from, p.toMove) {
		return nil
	}
	steps := [][]point{{{0, 1}, {1, 0}, {1, 1}}, {{-1, -1}, {-1, 0}, {0, -1}}}[p.toMove]
	for _, step := range steps {
		if to := (point{from.q + step.q, from.r + step.r}); p.isEmpty(to) {
			moves = append(moves, hex.Move{From: from.cell(), To: to.cell()})
		}
	}
	return moves
}

func (p Plain) mayPlace(at point) bool {
	if !p.isEmpty(at) {
		return false
	}
	var touching [2]int
	for _, step := range []point{{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {-1, -1}} {
		if owner, taken := p.stones[point{at.q + step.q, at.r + step.r}]; taken {
			touching[owner]++
		}
	}
	return len(p.stones) == 0 || touching[p.toMove] == 0 && touching[1-p.toMove] == 1
}

// After gives the position after a legal move.
func (p Plain) After(move hex.Move) Plain {
	p.stones = maps.Clone(p.stones)
	delete(p.stones, point{int(move.From.Q), int(move.From.R)})
	p.stones[point{int(move.To.Q), int(move.To.R)}] = p.toMove
	p.toMove = 1 - p.toMove
	return p
}

// Perft counts the lines of exactly depth moves, which is at least 1.
func (p Plain) Perft(depth int) (lines int64) {
	if depth == 1 {
		return int64(len(p.Legal()))
	}
	for _, move := range p.Legal() {
		lines += p.After(move).Perft(depth - 1)
	}
	return lines
}

// MoverWins tries every line.
func (p Plain) MoverWins() bool { return p.wins(map[string]bool{}) }

func (p Plain) wins(known map[string]bool) bool {
	moves, key := p.Legal(), p.key()
	if won, found := known[key]; found {
		return won
	}
	won := p.dodo && len(moves) == 0
	for i := 0; i < len(moves) && !won; i++ {
		won = !p.After(moves[i]).wins(known)
	}
	known[key] = won
	return won
}

func (p Plain) key() string {
	width := 2 * p.size
	key := make([]byte, 1+width*width)
	key[0] = byte(p.toMove)
	for at, seat := range p.stones {
		key[1+(at.q+p.size)*width+at.r+p.size] = byte(1 + seat)
	}
	return string(key)
}

// SameMoves says how a position's legal moves differ from the plain rules', if they do.
func SameMoves(game string, position *hex.Position) error {
	if want := PlainOf(game, position).Legal(); !slices.Equal(position.Legal, want) {
		return fmt.Errorf("the legal moves are %v, want %v", position.Legal, want)
	}
	return nil
}
