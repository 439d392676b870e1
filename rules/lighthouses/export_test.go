package lighthouses

import (
	"fmt"

	"github.com/agon/agon/rules"
)

// Disguise changes all that a seat must not know.
func Disguise(match rules.State, viewer int) {
	s := match.(*state)
	for seat := range s.players {
		if p := &s.players[seat]; seat != viewer {
			p.position, p.energy, p.score, p.keys[0] = s.island.Lighthouses[0], p.energy+7, p.score+1, !p.keys[0]
		}
	}
	for y, row := range s.island.Map {
		for x := range row {
			if p := (Point{x, y}); squaredDistance(p, s.players[viewer].position) > Sight*Sight {
				s.field.empty(p, s.round)
			}
		}
	}
}

// CheckIncome holds each seat's running income to a count from scratch.
func CheckIncome(match rules.State) error {
	s := match.(*state)
	for seat, counted := range newScene(s.island, s.lighthouses, s.names).Players {
		if kept := s.players[seat].income; kept != counted.Income {
			return fmt.Errorf("seat %d has an income of %d, but holds %+v", seat, kept, counted)
		}
	}
	return nil
}
