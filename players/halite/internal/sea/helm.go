package sea

import (
	"slices"

	"github.com/agon/agon/players/halite/internal/assign"
	"github.com/agon/agon/rules/halite"
)

// Wishes are what each order from Hold to West is worth to one ship.
type Wishes [Steps]float64

// Best gives the order that is worth most.
func (w *Wishes) Best() (best halite.Order) {
	for order := range halite.Order(Steps) {
		if w[order] > w[best] {
			best = order
		}
	}
	return best
}

// A Helm moves a whole fleet at once. The zero value is ready to use.
type Helm struct {
	problem  assign.Problem
	columnOf []int // by cell, plus one
	orders   []halite.Order
}

// Steer gives the orders that are worth most in sum and take no two of the
// position's ships to one cell. They are valid until the next call.
func (h *Helm) Steer(p *Position, wishes []Wishes) []halite.Order {
	columns := h.numberCells(p)
	// Spare columns keep the problem well formed if ships were to share a cell.
	h.problem.Reset(len(p.Ships), max(columns, len(p.Ships)), assign.Barred)
	for i, ship := range p.Ships {
		row := h.problem.Row(i)
		for order, cell := range p.Next[ship.Cell] {
			row[h.columnOf[cell]-1] = wishes[i][order]
		}
	}
	h.orders = h.orders[:0]
	for i, column := range h.problem.Solve() {
		order := slices.IndexFunc(p.Next[p.Ships[i].Cell][:], func(cell int) bool { return h.columnOf[cell]-1 == column })
		h.orders = append(h.orders, halite.Order(max(order, 0)))
	}
	return h.orders
}

func (h *Helm) numberCells(p *Position) (columns int) {
	h.columnOf = Zeroed(h.columnOf, p.Cells)
	for _, ship := range p.Ships {
		for _, cell := range p.Next[ship.Cell] {
			if h.columnOf[cell] == 0 {
				columns++
				h.columnOf[cell] = columns
			}
		}
	}
	return columns
}

// Zeroed gives a slice of that many zeros, in the old one's memory if it fits.
func Zeroed[T any](old []T, length int) []T {
	old = slices.Grow(old[:0], length)[:length]
	clear(old)
	return old
}
