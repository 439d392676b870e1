package search

import (
	"math"
	"math/bits"
	"slices"
)

// A proof says who wins by force.
type proof int8

const (
	loses    proof = -1
	unproven proof = 0
	wins     proof = 1
)

func proofOf(score int) proof { return proof(score / Won) }

// A node's figures are those of the seat that made its move.
type node struct {
	wins, visits uint32
	first        uint32 // where its children start
	children     uint16
	move         Move
	proof        proof
}

const (
	nodeBytes = 20
	maxVisits = math.MaxUint32
	// expandAfter is how many playouts a leaf gets before it grows children.
	// Waiting keeps the tree small.
	expandAfter = 4
)

type tree struct {
	board       PlayoutBoard // at the root, between descents
	nodes       []node       // the root is first
	spare       []node
	limit       int
	exploration float64
	random      Rand
	moves       []Move
}

func newTree(memory int64, exploration float64, random Rand) *tree {
	// Half of the memory is the spare, into which a kept subtree is copied.
	return &tree{limit: int(min(memory/2/nodeBytes, math.MaxInt32)), exploration: exploration, random: random}
}

func (t *tree) childrenOf(at uint32) []node {
	n := &t.nodes[at]
	return t.nodes[n.first:][:n.children]
}

// plant moves the root to a new position, keeping what is known of it.
func (t *tree) plant(board PlayoutBoard) {
	at, found := uint32(0), false
	if t.board != nil {
		at, found = t.find(0, board.Key(), 2)
	}
	t.board = board
	if found && t.fits(at) {
		t.keep(at)
		return
	}
	t.nodes = append(t.nodes[:0], node{})
	t.expand(0)
}

// find looks for a position within some moves of a node.
func (t *tree) find(at uint32, key uint64, depth int) (uint32, bool) {
	if t.board.Key() == key {
		return at, true
	}
	if depth == 0 {
		return 0, false
	}
	for i, child := range t.childrenOf(at) {
		t.board.Play(child.move)
		match, found := t.find(t.nodes[at].first+uint32(i), key, depth-1)
		t.board.Undo()
		if found {
			return match, true
		}
	}
	return 0, false
}

// fits reports whether a node has the board's moves. Equal keys do not promise
// that: one position may be the mirror image of the other.
func (t *tree) fits(at uint32) bool {
	t.moves = t.board.Moves(t.moves[:0])
	children := t.childrenOf(at)
	return len(children) == len(t.moves) &&
		!slices.ContainsFunc(children, func(child node) bool { return !slices.Contains(t.moves, child.move) })
}

// keep drops all but one node's subtree.
func (t *tree) keep(at uint32) {
	kept := append(t.spare[:0], t.nodes[at])
	for i := 0; i < len(kept); i++ {
		children := t.nodes[kept[i].first:][:kept[i].children]
		kept[i].first = uint32(len(kept))
		kept = append(t.grown(kept, len(children)), children...)
	}
	t.nodes, t.spare = kept, t.nodes
}

// grown makes room in a few large steps, to leave little garbage.
func (t *tree) grown(nodes []node, extra int) []node {
	if len(nodes)+extra <= cap(nodes) {
		return nodes
	}
	room := max(min(8*cap(nodes), t.limit), len(nodes)+extra)
	return append(make([]node, 0, room), nodes...)
}

// expand gives a node its children, in random order, unless memory is full.
func (t *tree) expand(at uint32) {
	t.moves = t.board.Moves(t.moves[:0])
	if len(t.moves) == 0 {
		t.nodes[at].proof = -proofOf(t.board.Evaluate())
		return
	}
	if at != 0 && len(t.nodes)+len(t.moves) > t.limit {
		return
	}
	first := len(t.nodes)
	t.nodes = t.grown(t.nodes, len(t.moves))
	for i, move := range t.moves {
		t.nodes = append(t.nodes, node{move: move})
		other := first + t.random.Below(i+1)
		t.nodes[first+i], t.nodes[other] = t.nodes[other], t.nodes[first+i]
	}
	t.nodes[at].first, t.nodes[at].children = uint32(first), uint16(len(t.moves))
}

// descend plays one game through a node, and reports whether its seat won.
func (t *tree) descend(at uint32) (won bool) {
	if n := &t.nodes[at]; n.children == 0 {
		switch {
		case n.visits == 0:
			n.proof = -proofOf(t.board.Evaluate())
		case n.visits >= expandAfter:
			t.expand(at)
		}
	}
	switch n := t.nodes[at]; {
	case n.proof != unproven:
		won = n.proof == wins
	case n.children == 0:
		won = !t.board.Playout(&t.random)
	default:
		child := n.first + t.choose(at)
		t.board.Play(t.nodes[child].move)
		won = !t.descend(child)
		t.board.Undo()
		if t.nodes[child].proof != unproven {
			t.nodes[at].proof = t.deduce(at)
		}
	}
	t.nodes[at].visits++
	if won {
		t.nodes[at].wins++
	}
	return won
}

// choose picks the child with the highest upper confidence bound.
func (t *tree) choose(at uint32) (chosen uint32) {
	// The bit length stands in for the logarithm: it is cheaper, and the same
	// on every machine.
	spread := t.exploration * math.Sqrt(math.Ln2*float64(bits.Len32(t.nodes[at].visits)))
	highest := math.Inf(-1)
	children := t.childrenOf(at)
	for i := range children {
		child := &children[i]
		if child.proof == loses {
			continue
		}
		if child.visits == 0 {
			return uint32(i)
		}
		visits := float64(child.visits)
		// The conversion stops a fused multiply-add, which rounds differently.
		if bound := (float64(child.wins) + float64(spread*math.Sqrt(visits))) / visits; bound > highest {
			highest, chosen = bound, uint32(i)
		}
	}
	return chosen
}

// deduce gives a node's proof: its move loses if any reply wins, and wins if
// every reply loses.
func (t *tree) deduce(at uint32) proof {
	best := loses
	for _, child := range t.childrenOf(at) {
		best = max(best, child.proof)
	}
	return -best
}

// tallies gives the root's children in the order of the moves.
func (t *tree) tallies(moves []Move) []tally {
	counts := make([]tally, len(moves))
	for _, child := range t.childrenOf(0) {
		counts[slices.Index(moves, child.move)] = tally{child.move, int64(child.wins), int64(child.visits), child.proof}
	}
	return counts
}
