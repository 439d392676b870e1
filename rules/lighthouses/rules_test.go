package lighthouses

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agon/agon/rules"
)

// The lighthouses are at the corners 1,1 5,1 1,5 5,5, and at 3,1 and 7,1.
const yard = `
#########
#!   !  #
#       #
#  AB   #
#       #
#! ! ! !#
#########
`

func tryStart(seats int, seed uint64, given rules.Options) (*state, error) {
	started, err := Game().Start(rules.Config{Names: make([]string, seats), Options: given, Seed: seed})
	s, _ := started.(*state)
	return s, err
}

func drawn(picture string) rules.Options {
	return rules.Options{"map": rules.File{Name: "test.txt", Data: []byte(picture)}}
}

func start(t testing.TB, seats int, given rules.Options) *state {
	t.Helper()
	s, err := tryStart(seats, 1, given)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func encode(t testing.TB, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

// command plays JSON for the acting seat, and advances whether or not it is refused.
func command(s *state, written string) error {
	defer s.Advance()
	action, err := decodeAction([]byte(written))
	if err != nil {
		return err
	}
	return s.Play(s.Acting()[0], action)
}

// own gives a seat lighthouses, each linked to the one before if chained.
func own(s *state, seat, energy int, chained bool, places ...Point) {
	for i, p := range places {
		if s.lighthouseAt(p).Owner == Nobody {
			s.attack(seat, s.lighthouseAt(p), energy)
		}
		if chained && i > 0 {
			s.link(s.lighthouseAt(places[i-1]), s.lighthouseAt(p))
		}
	}
}

func look(s *state, seat int) *Observation { return s.Observe(seat, rules.NoClock).(*Observation) }

func TestEveryLighthouseAddsToGrowth(t *testing.T) {
	s := start(t, 1, drawn("#############\n#!#A    !   #\n#############"))
	if got, want := s.island.Growth()[1], []int{0, 5, 0, 3, 3, 3, 3, 4, 5, 4, 3, 2, 0}; !slices.Equal(got, want) {
		t.Errorf("growth is %v, want %v", got, want)
	}
	for range 40 {
		s.Advance()
	}
	if got, want := look(s, 0).View[Sight], [7]int{0, 100, 0, 0, 100, 100, 100}; got != want {
		t.Errorf("after 40 rounds the row in sight is %v, want %v", got, want)
	}
}

func TestPlayersOnOneCellShareItAndLoseTheRest(t *testing.T) {
	s := start(t, 2, drawn("#####\n#A!B#\n#####"))
	_, _ = command(s, `{"command":"move","x":1,"y":0}`), command(s, `{"command":"move","x":-1,"y":0}`)
	s.Advance()
	s.Advance()
	// Each took 4 from its start, then half of 10, then half of 5.
	if o := look(s, 1); o.Energy != 11 || !o.Lighthouses[0].HaveKey || o.View[Sight][Sight] != 0 {
		t.Errorf("seat 1 sees %s, want 11 energy, the key and an empty cell", encode(t, o))
	}
}

func TestAttack(t *testing.T) {
	for _, test := range []struct {
		rule                string
		owner               int
		spend               string
		then, energy, links int
		left                int
	}{
		{"a weak attack drains", 1, "30", 1, 20, 1, 70},
		{"an equal attack frees", 1, "50", Nobody, 0, 0, 50},
		{"a strong attack captures, without links", 1, "80", 0, 30, 0, 20},
		{"an owner recharges", 0, "30", 0, 80, 1, 70},
		{"zero does nothing", 1, "0", 1, 50, 1, 100},
		{"any amount is clamped", 1, "1" + strings.Repeat("0", 30), 0, 50, 0, 0},
	} {
		s := start(t, 2, drawn(yard))
		own(s, test.owner, 50, true, Point{1, 1}, Point{1, 5})
		s.players[0].position, s.players[0].energy = Point{1, 1}, 100
		err := command(s, `{"command":"attack","energy":`+test.spend+`}`)
		l := s.lighthouses[0]
		if err != nil || l.Owner != test.then || l.Energy != test.energy || len(l.Connections) != test.links || s.players[0].energy != test.left {
			t.Errorf("%s: got %+v with %d energy left, error %v", test.rule, l, s.players[0].energy, err)
		}
	}
}

func TestConnect(t *testing.T) {
	for _, test := range []struct {
		rule     string
		from, to Point
		noKey    bool
		refusal  string
	}{
		{"a link may share an end with another", Point{1, 1}, Point{1, 5}, false, ""},
		{"the player stands on a lighthouse", Point{2, 2}, Point{1, 5}, false, "must stand on a lighthouse"},
		{"the destination is one", Point{1, 1}, Point{2, 2}, false, "no lighthouse at [2,2]"},
		{"the player owns both", Point{1, 1}, Point{7, 1}, true, "own both"},
		{"the player holds the destination's key", Point{1, 1}, Point{1, 5}, true, "key of [1,5]"},
		{"the ends differ", Point{1, 1}, Point{1, 1}, false, "itself"},
		{"they are not yet linked", Point{5, 5}, Point{1, 1}, false, "already linked"},
		{"no lighthouse lies between", Point{1, 1}, Point{5, 1}, false, "on the line"},
		{"no link is crossed", Point{1, 5}, Point{5, 1}, false, "cross"},
	} {
		s := start(t, 2, drawn(yard))
		own(s, 0, 50, true, Point{1, 1}, Point{5, 5})
		own(s, 0, 50, false, Point{1, 5}, Point{5, 1})
		s.players[0].position, s.players[0].keys = test.from, slices.Repeat([]bool{!test.noKey}, len(s.lighthouses))
		offered := slices.Contains(s.Scene(rules.Seated(0)).(*Scene).Targets, test.to)
		err := command(s, fmt.Sprintf(`{"command":"connect","destination":%v}`, test.to))
		if (err == nil) != (test.refusal == "") || !strings.Contains(fmt.Sprint(err), test.refusal) || offered != (err == nil) {
			t.Errorf("%s: got %v, offered %v; want %q", test.rule, err, offered, test.refusal)
		}
		if key, _ := s.island.LighthouseAt(test.to); err == nil && s.players[0].keys[key] {
			t.Errorf("%s: the key was not spent", test.rule)
		}
	}
}

func TestFailedCommandsNameTheirCauseAndChangeNothing(t *testing.T) {
	for written, cause := range map[string]string{
		`[]`: "an object", `{"Command":"pass"}`: "an object", `{"command":"PASS"}`: `did you mean "pass"`,
		`{"command":"move","x":1}`: `needs "y"`, `{"command":"move","x":1.0,"y":0}`: "an integer",
		`{"command":"move","x":true,"y":0}`: "an integer", `{"command":"move","x":"1","y":0}`: "an integer",
		`{"command":"move","x":2,"y":0}`: "-1, 0 or 1", `{"command":"move","x":0,"y":1}`: "[1,2] is water",
		`{"command":"attack","energy":null}`: "an integer", `{"command":"attack","energy":-1}`: "negative",
		`{"command":"attack","energy":1}`:             "stand on a lighthouse",
		`{"command":"connect","destination":[1,2,3]}`: "two integers", `{"command":"connect","destination":[1,1e0]}`: "an integer",
	} {
		s := start(t, 2, drawn("#####\n#A!B#\n#####"))
		before := encode(t, look(s, 0))
		if err := command(s, written); err == nil || !strings.Contains(err.Error(), cause) || encode(t, look(s, 0)) != before {
			t.Errorf("%s gave %v, want an error with %q and no change", written, err, cause)
		}
	}
}

func TestTrianglesLightTheirLeftAndTopEdges(t *testing.T) {
	island := start(t, 1, drawn(yard)).island
	if low, high := island.Area(Point{1, 1}, Point{5, 1}, Point{1, 5}), island.Area(Point{5, 5}, Point{5, 1}, Point{1, 5}); low != 6 || high != 10 {
		t.Errorf("the halves of a square light %d and %d cells, want 6 and 10", low, high)
	}
	island.Map[4][4] = 0
	if lit := island.Area(Point{5, 5}, Point{5, 1}, Point{1, 5}); lit != 9 {
		t.Errorf("a triangle with a pond lights %d cells, want 9", lit)
	}
}

func TestATriangleScoresUntilACornerDecays(t *testing.T) {
	s := start(t, 1, drawn(yard))
	own(s, 0, 20, false, Point{5, 1})
	own(s, 0, 99, true, Point{5, 5}, Point{5, 1}, Point{1, 5}, Point{5, 5})
	var scores []float64
	for range 3 {
		s.Advance()
		scores = append(scores, s.Scores()[0])
	}
	if want := []float64{22, 44, 50}; !slices.Equal(scores, want) {
		t.Errorf("scores %v, want %v", scores, want)
	}
}

func TestASeatThatForfeitsStillCollectsAndScores(t *testing.T) {
	options := drawn("#####\n#A!B#\n#####")
	options["rounds"] = 3
	s := start(t, 1, options)
	own(s, 0, 99, false, Point{2, 1})
	for s.Forfeit(0); !s.Over(); s.Advance() {
	}
	if o := look(s, 0); o.Score != 6 || o.Energy != 12 {
		t.Errorf("it ends with %s, want score 6 and energy 12", encode(t, o))
	}
}

func TestAFreeOwnerIsNullOrMinusOne(t *testing.T) {
	for numeric, want := range map[bool]string{false: `"owner":null`, true: `"owner":-1`} {
		sent := encode(t, look(start(t, 2, rules.Options{"numeric_owner": numeric}), 0))
		read, err := decodeObservation([]byte(sent))
		if err != nil || !strings.Contains(sent, want) || encode(t, read) != sent {
			t.Errorf("%s should hold %s and read back alike; error %v", sent, want, err)
		}
	}
}

func TestSeatsAreNotToldTheMap(t *testing.T) {
	options := start(t, 2, nil).Options()
	if shown := Game().Shown(options); shown.Has("map") || options.File("map").Data == nil {
		t.Errorf("seats are told %v; the record keeps %q", slices.Collect(maps.Keys(shown)), options.File("map").Data)
	}
}

func TestScenesShowEachAudienceItsShare(t *testing.T) {
	s := start(t, 2, drawn(yard))
	own(s, 1, 99, true, Point{5, 5}, Point{5, 1}, Point{1, 5}, Point{5, 5})
	s.Advance()
	s.Advance()
	public, seated := s.Scene(rules.Public()).(*Scene), s.Scene(rules.Seated(0)).(*Scene)
	want := Player{Lighthouses: 3, Links: 3, Triangles: 1, LitCells: 10, Income: 22, Score: Unknown}
	if !reflect.DeepEqual(public.Players[1], want) || !reflect.DeepEqual(seated.Players[1], want) || public.Energy[3][2] != Unknown {
		t.Errorf("the public sees %+v and a rival %+v, want %+v", public.Players[1], seated.Players[1], want)
	}
	if seated.Energy[3][6] == Unknown || seated.Energy[3][7] != Unknown || len(seated.Moves) != 8 || seated.CanAttack {
		t.Errorf("seat 0 sees the row %v and the moves %v", seated.Energy[3], seated.Moves)
	}
	if all := s.Scene(rules.Omniscient()).(*Scene); all.Players[1].Score != 22 || all.Players[1].Secret.Position != (Point{4, 3}) || all.Energy[3][7] == Unknown {
		t.Errorf("a replay lacks something: %s", encode(t, all))
	}
	remote := SceneOf(s.Setup(0).(*Setup), look(s, 0), s.names)
	remote.Round, remote.Rounds, remote.Players[0].History = seated.Round, seated.Rounds, seated.Players[0].History
	if !reflect.DeepEqual(remote, seated) {
		t.Errorf("a remote seat sees\n%s\nbut a local one\n%s", encode(t, remote), encode(t, seated))
	}
}

func TestTurnsAllocateNothing(t *testing.T) {
	s := start(t, 4, rules.Options{"rounds": 10_000})
	action, line := &Action{Command: Move}, make([]byte, 0, 4096)
	oneTurn := func() {
		seat := s.Acting()[0]
		look(s, seat).AppendJSON(line)
		if err := s.Play(seat, action); err != nil {
			t.Fatal(err)
		}
		s.Advance()
	}
	if allocations := testing.AllocsPerRun(4000, oneTurn); allocations > 0 {
		t.Errorf("a turn allocates %v times", allocations)
	}
}

func FuzzDecodeAction(f *testing.F) {
	f.Add([]byte(`{"command":"move","x":-1,"y": 1 }`))
	f.Add([]byte(`{"command":"attack","energy":99999999999999999999}`))
	f.Add([]byte(`{"command":"connect","destination":[ 1 , 5 ]}`))
	s := start(f, 1, drawn(yard))
	s.players[0].position = Point{1, 1}
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = command(s.Clone().(*state), string(data))
		if action, err := decodeAction(data); err == nil {
			if again, err := decodeAction([]byte(encode(t, action))); again != action {
				t.Errorf("%v reads back as %v, %v", action, again, err)
			}
		}
	})
}

func FuzzDecodeMessages(f *testing.F) {
	s := start(f, 2, drawn(yard))
	own(s, 0, 99, true, Point{5, 5}, Point{5, 1}, Point{1, 5}, Point{5, 5})
	f.Add([]byte(encode(f, s.Setup(0))), []byte(encode(f, look(s, 0))))
	f.Add([]byte(encode(f, s.Setup(0))), []byte(`{"lighthouses":[{"owner":9}]}`))
	f.Fuzz(func(t *testing.T, writtenSetup, writtenObservation []byte) {
		setup, setupErr := decodeSetup(writtenSetup)
		o, err := decodeObservation(writtenObservation)
		if setupErr != nil || err != nil {
			return
		}
		if scene := SceneOf(setup.(*Setup), o.(*Observation), nil); scene.Players[scene.Viewer].Secret == nil {
			t.Error("the viewer cannot see its own secrets")
		}
	})
}
