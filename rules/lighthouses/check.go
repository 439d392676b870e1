package lighthouses

import (
	"errors"
	"fmt"
	"slices"
)

// Check says why the referee would refuse an action, or gives nil. All that it
// takes is in the seat's observation, which must fit the setup.
func (s *Setup) Check(o *Observation, action Action) error {
	switch action.Command {
	case Pass:
		return nil
	case Move:
		return s.checkMove(o.Position, action.Step)
	case Attack:
		return s.checkAttack(o.Position, action.Energy)
	case Connect:
		return s.linkBar(o, action.Destination).explain(action.Destination)
	default:
		return unknownCommand(action.Command)
	}
}

// CanConnect is Check for a connection, without the cost of a reason.
func (s *Setup) CanConnect(o *Observation, destination Point) bool {
	return s.linkBar(o, destination) == unbarred
}

func (s *Setup) checkMove(from, step Point) error {
	if min(step.X, step.Y) < -1 || max(step.X, step.Y) > 1 {
		return errors.New("a move's x and y are each -1, 0 or 1")
	}
	if to := from.Add(step); !s.Land(to) {
		return fmt.Errorf("%v is water", to)
	}
	return nil
}

func (s *Setup) checkAttack(from Point, energy int) error {
	if energy < 0 {
		return errors.New("an attack's energy cannot be negative")
	}
	if _, found := s.LighthouseAt(from); !found {
		return errors.New("you must stand on a lighthouse to attack it")
	}
	return nil
}

// A bar is what stands in the way of a link, as a format for its destination.
type bar string

const (
	unbarred      bar = ""
	noOrigin      bar = "you must stand on a lighthouse to connect it to %v"
	noDestination bar = "there is no lighthouse at %v"
	notOwned      bar = "you must own both this lighthouse and the one at %v"
	noKey         bar = "you do not hold the key of %v; stand on it to get one"
	sameEnds      bar = "you stand on %v, and a lighthouse cannot link to itself"
	linked        bar = "this lighthouse is already linked to %v"
	eclipsed      bar = "another lighthouse stands on the line to %v"
	crossing      bar = "a link to %v would cross another link"
)

func (b bar) explain(destination Point) error {
	if b == unbarred {
		return nil
	}
	return fmt.Errorf(string(b), destination)
}

func (s *Setup) linkBar(o *Observation, to Point) bar {
	from := o.Position
	origin, onLighthouse := s.LighthouseAt(from)
	if !onLighthouse {
		return noOrigin
	}
	switch target, found := s.LighthouseAt(to); {
	case !found:
		return noDestination
	case o.Lighthouses[origin].Owner != s.Seat || o.Lighthouses[target].Owner != s.Seat:
		return notOwned
	case !o.Lighthouses[target].HaveKey:
		return noKey
	case origin == target:
		return sameEnds
	case slices.Contains(o.Lighthouses[origin].Connections, to):
		return linked
	case slices.ContainsFunc(s.Lighthouses, func(p Point) bool { return Between(from, to, p) }):
		return eclipsed
	case crossesLink(o.Lighthouses, from, to):
		return crossing
	}
	return unbarred
}

func crossesLink(lighthouses []Lighthouse, from, to Point) bool {
	for i := range lighthouses {
		for _, end := range lighthouses[i].Connections {
			if Crosses(from, to, lighthouses[i].Position, end) {
				return true
			}
		}
	}
	return false
}
