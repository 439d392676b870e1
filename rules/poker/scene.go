package poker

import (
	"slices"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
)

// A Scene is the table as one audience sees it.
type Scene struct {
	Phase Phase
	Public
	// Viewer is the seat through whose eyes the table is seen, or None.
	Viewer Optional
	// Secrets is by seat, and nil where the audience may not look.
	Secrets []*Secret
	// History is each seat's bankroll minus debt: at the start, then after each
	// round, thinned out in a long game.
	History [][]float64
	// Events are the latest public events, oldest first.
	Events []Event

	// Unrevealed holds the parts of the hidden reward that are still face down,
	// and Breakdown explains LastMission. Both are nil but for an audience that
	// sees all.
	Unrevealed []int
	Breakdown  *Breakdown
}

// A Secret is what a seat hides from its rivals.
type Secret struct {
	Tech, LastBid int
	Aboard        bool // it launched, and waits for the others to join
}

// A Breakdown says what a mission's payoff was made of.
type Breakdown struct {
	Base, Hidden, Bonus int
	Tech                int // of the whole crew
}

func (s *state) Scene(audience rules.Audience) rules.Scene {
	scene := &Scene{
		Phase: s.phase, Public: s.public.clone(), Viewer: None, Secrets: make([]*Secret, len(s.seats)),
		History: s.history.Series(), Events: s.log.events(),
	}
	if seat, seated := audience.Seat(); seated {
		scene.Viewer = Optional(seat)
	}
	for i := range s.seats {
		if seat := &s.seats[i]; audience.Sees(i) {
			scene.Secrets[i] = &Secret{Tech: seat.tech, LastBid: seat.lastBid, Aboard: seat.aboard}
		}
	}
	if audience.SeesAll() {
		scene.Unrevealed = slices.Clone(s.hidden[len(s.public.Revealed):])
		if s.public.LastMission != nil {
			scene.Breakdown = new(s.breakdown)
		}
	}
	return scene
}

// SceneOf gives the table as a remote seat sees it. Its history and events go
// back no further than the observation does.
func SceneOf(o *Observation) *Scene {
	seats := len(o.Public.Players)
	scene := &Scene{
		Phase: o.Phase, Public: o.Public.clone(), Viewer: Optional(o.Private.Seat),
		Secrets: make([]*Secret, seats), History: make([][]float64, seats),
	}
	scene.Secrets[o.Private.Seat] = &Secret{Tech: o.Private.Tech, LastBid: o.Private.LastBid}
	for i, player := range scene.Players {
		scene.Players[i].Name = text.Name(player.Name)
		scene.History[i] = []float64{float64(player.Bankroll - player.Debt)}
	}
	scene.Events = scene.recentEvents()
	return scene
}

func (p *Public) recentEvents() []Event {
	var events []Event
	if m := p.LastMission; m != nil {
		outcome := Event{Kind: Failed, Round: m.Round, Amount: m.Payoff}
		if m.Winner != None {
			outcome.Kind, outcome.Seats = Mined, []int{int(m.Winner)}
		}
		events = append(events, Event{Kind: Flew, Round: m.Round, Seats: m.Participants}, outcome)
	}
	if p.LastMission == nil || p.LastMission.Round < p.Round {
		events = append(events, Event{Kind: Discovered, Round: p.Round, Auction: 1, Amount: p.BaseReward})
	}
	if a := p.LastAuction; a != nil {
		sold := Event{Kind: Sold, Round: a.Round, Auction: a.Auction, Seats: a.Winners, Amount: a.Price}
		at := len(events)
		if p.LastMission != nil && a.Round <= p.LastMission.Round {
			at = 0
		}
		events = slices.Insert(events, at, sold)
	}
	if p.Launched {
		events = append(events, Event{Kind: Launched, Round: p.Round, Auction: p.Auction})
	}
	return events
}
