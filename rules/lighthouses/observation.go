package lighthouses

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/internal/codec"
)

const (
	// Nobody is the owner of a free lighthouse.
	Nobody = -1
	// Unknown stands for an energy or a score that cannot be seen.
	Unknown = -1
)

// An Observation is what a seat is shown on its turn.
type Observation struct {
	Position Point
	Score    int
	Energy   int
	// View is the energy around the player, as [dy+Sight][dx+Sight]. It is
	// Unknown in the corners, and 0 on water.
	View [2*Sight + 1][2*Sight + 1]int
	// Lighthouses are in the order of the setup.
	Lighthouses []Lighthouse

	numericOwner bool // Nobody is written as -1, not null
}

// A Lighthouse is shown alike to every seat, but for HaveKey.
type Lighthouse struct {
	Position    Point
	Owner       int // a seat, or Nobody
	Energy      int
	Connections []Point // by x, then y
	HaveKey     bool
}

// AppendJSON appends the observation as the contest's engine writes it.
func (o *Observation) AppendJSON(dst []byte) []byte {
	dst = o.Position.AppendJSON(append(dst, `{"position":`...))
	dst = codec.AppendInt(append(dst, `,"score":`...), o.Score)
	dst = codec.AppendInt(append(dst, `,"energy":`...), o.Energy)
	dst = append(dst, `,"view":[`...)
	for y := range o.View {
		dst = append(dst, '[')
		for _, energy := range o.View[y] {
			dst = append(codec.AppendInt(dst, energy), ',')
		}
		dst = append(codec.Close(dst, ']'), ',')
	}
	dst = append(codec.Close(dst, ']'), `,"lighthouses":[`...)
	for i := range o.Lighthouses {
		dst = append(o.appendLighthouse(dst, &o.Lighthouses[i]), ',')
	}
	return append(codec.Close(dst, ']'), '}')
}

// MarshalJSON is AppendJSON.
func (o *Observation) MarshalJSON() ([]byte, error) { return o.AppendJSON(nil), nil }

func (o *Observation) appendLighthouse(dst []byte, l *Lighthouse) []byte {
	dst = append(l.Position.AppendJSON(append(dst, `{"position":`...)), `,"owner":`...)
	if l.Owner == Nobody && !o.numericOwner {
		dst = append(dst, "null"...)
	} else {
		dst = codec.AppendInt(dst, l.Owner)
	}
	dst = append(codec.AppendInt(append(dst, `,"energy":`...), l.Energy), `,"connections":[`...)
	for _, p := range l.Connections {
		dst = append(p.AppendJSON(dst), ',')
	}
	return append(strconv.AppendBool(append(codec.Close(dst, ']'), `,"have_key":`...), l.HaveKey), '}')
}

// UnmarshalJSON reads an observation with either spelling of a free owner.
func (o *Observation) UnmarshalJSON(data []byte) error {
	var written struct {
		Position      Point
		Score, Energy int
		View          [2*Sight + 1][2*Sight + 1]int
		Lighthouses   []struct {
			Position    Point
			Owner       *int
			Energy      int
			Connections []Point
			HaveKey     bool `json:"have_key"`
		}
	}
	if err := json.Unmarshal(data, &written); err != nil {
		return err
	}
	*o = Observation{Position: written.Position, Score: written.Score, Energy: written.Energy, View: written.View}
	for _, l := range written.Lighthouses {
		owner := Nobody
		if l.Owner != nil {
			owner = *l.Owner
			o.numericOwner = o.numericOwner || owner == Nobody
		}
		o.Lighthouses = append(o.Lighthouses, Lighthouse{l.Position, owner, l.Energy, l.Connections, l.HaveKey})
	}
	return nil
}

func decodeObservation(data []byte) (rules.Observation, error) {
	o := new(Observation)
	if err := json.Unmarshal(data, o); err != nil {
		return nil, fmt.Errorf("not a Lighthouses observation: %w", err)
	}
	return o, nil
}

// Fits reports whether an observation can belong to this setup. One from a
// remote referee might not.
func (s *Setup) Fits(o *Observation) bool {
	isMissing := func(p Point) bool { _, found := s.LighthouseAt(p); return !found }
	return s.Land(o.Position) && slices.EqualFunc(s.Lighthouses, o.Lighthouses, func(p Point, l Lighthouse) bool {
		return l.Position == p && l.Owner >= Nobody && l.Owner < s.Seats && !slices.ContainsFunc(l.Connections, isMissing)
	})
}

func cloneLighthouses(lighthouses []Lighthouse) []Lighthouse {
	cloned := slices.Clone(lighthouses)
	for i := range cloned {
		cloned[i].Connections = slices.Clone(cloned[i].Connections)
	}
	return cloned
}
