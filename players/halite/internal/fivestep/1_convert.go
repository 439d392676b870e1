package fivestep

import "github.com/agon/agon/players/halite/internal/sea"

const (
	lastYardStep = 300
	// A new yard keeps yardSpacing from all others, and has two of ours within
	// supportDistance.
	yardSpacing     = 6
	supportDistance = 10
	// A rival yard this close makes one of ours useless.
	hemmedDistance = 2
)

// fleetForYard is the number of ships at which each further yard is due.
var fleetForYard = [...]int{0, 11, 18, 35}

// convert is step 1. It comes first so that the others can count on a new yard.
func (b *bot) convert() {
	b.findWorkingYards()
	if builder, ok := b.chooseBuilder(); ok && b.CanConvert(b.Ships[builder]) {
		b.Convert(builder)
		b.findWorkingYards()
	}
}

func (b *bot) findWorkingYards() {
	b.working = b.working[:0]
	for _, yard := range b.Yards {
		if _, distance := b.Nearest(yard, b.FoeYards); distance > hemmedDistance || b.Step <= openingSteps {
			b.working = append(b.working, yard)
		}
	}
}

func (b *bot) chooseBuilder() (builder int, ok bool) {
	if len(b.Yards) == 0 && len(b.Ships) > 0 {
		return b.Heaviest(), true
	}
	built := len(b.working)
	if b.Step >= lastYardStep || built >= len(fleetForYard) || len(b.Ships) < fleetForYard[built] {
		return 0, false
	}
	most := -1
	for i, ship := range b.Ships {
		if !b.suitsYard(ship.Cell) {
			continue
		}
		if cells := b.haliteCellsNear(ship.Cell); cells > most {
			builder, most = i, cells
		}
	}
	return builder, most >= 0
}

func (b *bot) suitsYard(cell int) bool {
	supports := 0
	for _, yard := range b.working {
		if b.Distance(cell, yard) <= supportDistance {
			supports++
		}
	}
	_, toOurs := b.Nearest(cell, b.working)
	_, toTheirs := b.Nearest(cell, b.FoeYards)
	return supports >= min(len(b.working), 2) && min(toOurs, toTheirs) >= yardSpacing && b.FoeDistance(cell) > 1
}

func (b *bot) haliteCellsNear(cell int) (count int) {
	for _, near := range b.Within(cell, sea.MaxRadius) {
		if b.Halite[near] > 0 {
			count++
		}
	}
	return count
}
