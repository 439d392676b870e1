package poker

import "github.com/agon/agon/rules"

// Disguise changes all that a seat must not know.
func Disguise(match rules.State, viewer int) {
	s := match.(*state)
	for i := range s.seats {
		if seat := &s.seats[i]; i != viewer {
			seat.tech, seat.lastBid, seat.aboard = seat.tech+3, seat.lastBid+1, !seat.aboard
		}
	}
	for i := len(s.public.Revealed); i < len(s.hidden); i++ {
		s.hidden[i] += 5
	}
	s.breakdown = Breakdown{}
	s.source.Seed(1, 2)
}
