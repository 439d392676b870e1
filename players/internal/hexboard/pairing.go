package hexboard

import (
	"slices"

	"github.com/agon/agon/rules/hex"
)

// This file has Drew Edwards's win for Red in Gopher on odd sizes. Call a cell
// with two even coordinates a post. Posts never touch, and every other cell lies
// between exactly two. While Red keeps to posts, Blue can only place between a
// red post and an empty one, which then touches no other stone and is Red's reply.

func isPost(cell hex.Cell) bool { return (cell.Q|cell.R)&1 == 0 }

// PairingMoves gives the moves with which Red wins by that strategy, if any.
func PairingMoves(position *hex.Position) []hex.Move {
	unanswered, applies := emptyPosts(position)
	if !applies || position.ToMove != hex.Red || len(unanswered) > 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(position.Legal), func(move hex.Move) bool {
		return !isPost(move.To) || len(unanswered) == 1 && move.To != unanswered[0]
	})
}

// Paired reports whether Blue is to move, and loses to that strategy.
func Paired(position *hex.Position) bool {
	unanswered, applies := emptyPosts(position)
	return applies && position.ToMove == hex.Blue && len(unanswered) == 0
}

// emptyPosts lists the empty posts that blue stones touch, provided that Red
// has kept to posts and Blue has none.
func emptyPosts(position *hex.Position) (posts []hex.Cell, applies bool) {
	offPost := func(cell hex.Cell) bool { return !isPost(cell) }
	if position.Size%2 == 0 || slices.ContainsFunc(position.Stones[hex.Red], offPost) ||
		slices.ContainsFunc(position.Stones[hex.Blue], isPost) {
		return nil, false
	}
	for _, stone := range position.Stones[hex.Blue] {
		for _, step := range hex.Directions() {
			if cell := stone.Add(step); isPost(cell) && position.Owner(cell) == hex.Nobody {
				posts = append(posts, cell)
			}
		}
	}
	return posts, true
}
