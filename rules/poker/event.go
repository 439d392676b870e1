package poker

import "math/bits"

// An EventKind says what an Event's Seats and Amount mean.
type EventKind uint8

// The kinds of event. All are public.
const (
	Discovered EventKind = iota // a round begins; Amount is the asteroid's known reward
	Repaid                      // the one seat repaid Amount
	Borrowed                    // the one seat borrowed Amount
	Sold                        // Seats won an auction at Amount; none if all passed
	Revealed                    // Amount is a part of the hidden reward
	Launched                    // someone launched
	Closed                      // the auctions ran out with no launch
	Flew                        // Seats went on the mission; there may be none
	Mined                       // the one seat won the mission and took Amount
	Failed                      // nobody won; Amount is what was left on the asteroid
	Bankrupted                  // Seats are out of money, and of the game
	Forfeited                   // Seats left the game
)

// An Event is one line of the table's log.
type Event struct {
	Kind           EventKind
	Round, Auction int
	Seats          []int
	Amount         int
}

// A seatSet has a bit for each seat.
type seatSet uint16

func only(seat int) seatSet { return 1 << seat }

func (s seatSet) has(seat int) bool { return s&only(seat) != 0 }

func (s seatSet) appendTo(seats []int) []int {
	for ; s != 0; s &= s - 1 {
		seats = append(seats, bits.TrailingZeros16(uint16(s)))
	}
	return seats
}

const keptEvents = 128

// An eventLog is a ring of the latest events, in a form that needs no allocation.
type eventLog struct {
	ring  [keptEvents]loggedEvent
	count int
}

type loggedEvent struct {
	kind                   EventKind
	seats                  seatSet
	round, auction, amount int
}

func (s *state) note(kind EventKind, seats seatSet, amount int) {
	s.log.ring[s.log.count%keptEvents] = loggedEvent{kind, seats, s.public.Round, s.public.Auction, amount}
	s.log.count++
}

func (l *eventLog) events() []Event {
	events := make([]Event, 0, min(l.count, keptEvents))
	for i := max(0, l.count-keptEvents); i < l.count; i++ {
		e := l.ring[i%keptEvents]
		events = append(events, Event{e.kind, e.round, e.auction, e.seats.appendTo(nil), e.amount})
	}
	return events
}
