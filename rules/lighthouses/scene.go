package lighthouses

import (
	"slices"
	"strconv"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/rules"
)

// A Scene is the island as one audience sees it. Grids are [y][x], and y grows
// upwards, so a screen draws the last row first.
type Scene struct {
	Round, Rounds int // 0 where a remote seat does not know them
	Over          bool
	Turn          int // the seat to move, or Nobody
	Viewer        int // the seat through whose eyes it is seen, or Nobody

	Width, Height int
	Land          [][]bool
	Growth        [][]int // what each cell gains in a round
	Energy        [][]int // Unknown on land that the audience cannot see

	Lighthouses []Lighthouse // HaveKey is the viewer's
	Links       []Link
	Triangles   []Triangle
	Players     []Player

	// What the viewer may do from where it stands: the steps that end on land,
	// the lighthouses that it can connect to, and whether there is one to attack.
	Moves     []Point
	Targets   []Point
	CanAttack bool

	setup       *Setup
	observation *Observation
}

// A Link joins two lighthouses.
type Link struct {
	Owner    int
	From, To Point
}

// A Triangle is three lighthouses linked to each other, with the cells it lights.
type Triangle struct {
	Owner   int
	Corners [3]Point
	Lit     []Point
}

// A Player is a seat in a Scene.
type Player struct {
	Name string
	// Everyone can count these. Income is the points that they score each round.
	Lighthouses, Links, Triangles, LitCells, Income int
	// Score is Unknown, and History nil, for a rival until the match is over.
	// History is the score at the start and after each round, thinned out in a
	// long game.
	Score   int
	History []float64
	// Secret is nil where the audience may not look.
	Secret *Secret
}

// A Secret is what a seat hides from its rivals.
type Secret struct {
	Position Point
	Energy   int
	Keys     []Point
}

// Check says why the referee would refuse this action of the viewer, or gives
// nil. The scene must have a viewer.
func (s *Scene) Check(action Action) error { return s.setup.Check(s.observation, action) }

// SceneOf gives the island as a remote seat sees it on its turn. Names may be
// nil. The caller fills in Round, Rounds and History if it keeps count of them.
func SceneOf(setup *Setup, o *Observation, names []string) *Scene {
	names = slices.Clone(names)
	for seat := range setup.Seats {
		if seat == len(names) {
			names = append(names, "seat"+strconv.Itoa(seat))
		}
		names[seat] = text.Name(names[seat])
	}
	if !setup.Fits(o) {
		o = setup.blankObservation()
	}
	scene := newScene(setup, o.Lighthouses, names[:setup.Seats])
	scene.Turn = setup.Seat
	scene.lookThrough(setup, *o)
	return scene
}

func (s *Setup) blankObservation() *Observation {
	o := &Observation{Position: s.Position}
	for _, p := range s.Lighthouses {
		o.Lighthouses = append(o.Lighthouses, Lighthouse{Position: p, Owner: Nobody})
	}
	return o
}

func (s *state) Scene(audience rules.Audience) rules.Scene {
	scene := newScene(s.island, s.lighthouses, s.names)
	scene.Round, scene.Rounds, scene.Over = s.round, s.rounds, s.over
	for _, seat := range s.acting {
		scene.Turn = seat
	}
	for seat, history := range s.history.Series() {
		var o Observation
		s.observe(seat, &o)
		if s.over || audience.Sees(seat) {
			scene.Players[seat].Score, scene.Players[seat].History = o.Score, history
		}
		if audience.SeesAll() {
			scene.Players[seat].Secret = secretOf(&o)
		} else if audience.Sees(seat) {
			scene.lookThrough(s.players[seat].setup, o)
		}
	}
	if audience.SeesAll() {
		for y, row := range scene.Energy {
			for x := range row {
				row[x] = s.field.energy(Point{x, y}, s.round)
			}
		}
	}
	return scene
}

// newScene holds what every seat knows.
func newScene(island *Setup, lighthouses []Lighthouse, names []string) *Scene {
	width, height := island.Size()
	s := &Scene{
		Turn: Nobody, Viewer: Nobody, Width: width, Height: height,
		Land: newGrid[bool](width, height), Growth: island.Growth(), Energy: newGrid[int](width, height),
		Lighthouses: cloneLighthouses(lighthouses),
	}
	for y, row := range s.Land {
		for x := range row {
			if row[x] = island.Land(Point{x, y}); row[x] {
				s.Energy[y][x] = Unknown
			}
		}
	}
	for _, name := range names {
		s.Players = append(s.Players, Player{Name: name, Score: Unknown})
	}
	for _, l := range s.Lighthouses {
		if l.Owner != Nobody {
			s.addHolding(island, l)
		}
	}
	return s
}

// addHolding adds a lighthouse, and the links and triangles whose first corner it is.
func (s *Scene) addHolding(island *Setup, l Lighthouse) {
	owner := &s.Players[l.Owner]
	owner.Lighthouses++
	for i, second := range l.Connections {
		if byColumn(l.Position, second) > 0 {
			continue
		}
		s.Links = append(s.Links, Link{l.Owner, l.Position, second})
		owner.Links++
		other, _ := island.LighthouseAt(second)
		for _, third := range l.Connections[i+1:] {
			if slices.Contains(s.Lighthouses[other].Connections, third) {
				lit := slices.Collect(island.Lit(l.Position, second, third))
				s.Triangles = append(s.Triangles, Triangle{l.Owner, [3]Point{l.Position, second, third}, lit})
				owner.Triangles++
				owner.LitCells += len(lit)
			}
		}
	}
	owner.Income = owner.Lighthouses*LighthousePoints + owner.Links*LinkPoints + owner.LitCells
}

// lookThrough adds what one seat knows.
func (s *Scene) lookThrough(setup *Setup, o Observation) {
	s.Viewer, s.setup, s.observation = setup.Seat, setup, &o
	s.Players[setup.Seat].Score, s.Players[setup.Seat].Secret = o.Score, secretOf(&o)
	for i, l := range o.Lighthouses {
		s.Lighthouses[i].HaveKey = l.HaveKey
		if setup.CanConnect(&o, l.Position) {
			s.Targets = append(s.Targets, l.Position)
		}
	}
	o.Lighthouses = s.Lighthouses // the observation's own are borrowed
	for row := range o.View {
		for column, energy := range o.View[row] {
			if p := o.Position.Add(Point{column - Sight, row - Sight}); setup.Land(p) {
				s.Energy[p.Y][p.X] = energy
			}
		}
	}
	for _, step := range Steps() {
		if setup.Land(o.Position.Add(step)) {
			s.Moves = append(s.Moves, step)
		}
	}
	_, s.CanAttack = setup.LighthouseAt(o.Position)
}

func secretOf(o *Observation) *Secret {
	secret := &Secret{Position: o.Position, Energy: o.Energy}
	for _, l := range o.Lighthouses {
		if l.HaveKey {
			secret.Keys = append(secret.Keys, l.Position)
		}
	}
	return secret
}
