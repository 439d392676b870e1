// Package referee runs matches: one loop for every game, which asks the seats,
// keeps the clocks and applies the fault table.
package referee

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

// Config describes a match.
type Config struct {
	Game    *rules.Game
	Options rules.Options // resolved; missing ones take their defaults
	Seed    uint64
	Seats   []Seat
	// Time replaces the game's own time limits unless it is nil.
	Time *rules.Limits
	// PersonTime is the time limit of a seat that a person fills.
	PersonTime rules.Limits
	// Threads is how many cores the rules and each strategy may use; 0 means one.
	Threads int
	Limits  limits.Input
	// Opening holds whole turns that are played before anyone is asked. Undo,
	// paired openings and playing on from a record are all built on it.
	Opening []Decision
	// ForfeitAbsent puts out a seat that cannot start, where otherwise Run
	// would return a *StartError.
	ForfeitAbsent bool
	Observers     []Observer
	// Pace, unless nil, is called before each turn that follows the opening and
	// may block, to slow or pause the match. acting is read-only. An error
	// abandons the match.
	Pace func(ctx context.Context, turn int, acting []int) error
}

// A Seat is a player and what to call it.
type Seat struct {
	Player players.Player
	Name   string
	// Named says that the user chose the name, so a bot's hello cannot change it.
	Named bool
	Kind  string
	// Transcript is passed on in players.Start.
	Transcript func(toBot bool, message []byte)
}

// A Match is one game being refereed. Its methods are safe for concurrent use.
type Match struct {
	config Config
	epoch  time.Time // readings count from here, which is cheaper than time.Now
	seats  []*seat

	mu     sync.Mutex // guards what follows, and each seat's view
	state  rules.State
	turn   int
	phase  Phase
	result *Result
}

// NewSeed draws a match seed that every JSON reader keeps exactly, also after
// a run has counted up from it.
func NewSeed() uint64 { return rand.Uint64N(1 << 52) }

// New checks the seats and options and sets the game up. No player starts
// before Run, and none needs closing if New fails.
func New(config Config) (*Match, error) {
	config.Threads = max(config.Threads, 1)
	m := &Match{config: config, epoch: time.Now(), seats: make([]*seat, len(config.Seats))}
	for i, given := range config.Seats {
		m.seats[i] = &seat{Seat: given, index: i, log: seatLog{room: config.Limits.Log()}}
		m.seats[i].view = SeatView{Identity: Identity{Kind: given.Kind}, Status: players.OK, Clock: rules.NoClock}
	}
	return m, m.setUp(m.names())
}

func (m *Match) setUp(names []string) error {
	c := &m.config
	state, err := c.Game.Start(rules.Config{Names: names, Options: c.Options, Seed: c.Seed, Threads: c.Threads})
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.state = state
	for i, s := range m.seats {
		s.view.Name = names[i]
	}
	return nil
}

// Play is New and then Run.
func Play(ctx context.Context, config Config) (Result, error) {
	m, err := New(config)
	if err != nil {
		return Result{}, err
	}
	return m.Run(ctx)
}

// Run plays the match, once. When it returns every player is closed. It fails
// only if the lineup cannot start or the match is abandoned.
func (m *Match) Run(ctx context.Context) (result Result, err error) {
	defer m.closePlayers()
	defer func() {
		// Other matches share this process, so a bug in one game must end only this one.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the rules of %s failed, which is a bug in agon: %v", m.config.Game.Name, cause)
		}
		if err != nil {
			m.setPhase(Abandoned)
		}
	}()
	if err := m.start(ctx); err != nil {
		return Result{}, err
	}
	if err := m.playOpening(); err != nil {
		return Result{}, err
	}
	for !m.over() {
		if err := m.playTurn(ctx); err != nil {
			return Result{}, err
		}
	}
	return m.finish(), nil
}

func (m *Match) over() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.state.Over()
}

func (m *Match) acting() []int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.state.Acting()
}

func (m *Match) setPhase(phase Phase) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.phase = phase
}

func (m *Match) playTurn(ctx context.Context) error {
	acting := m.acting()
	if m.config.Pace != nil {
		if err := m.config.Pace(ctx, m.turn, acting); err != nil {
			return err
		}
	}
	m.askAll(ctx, acting)
	if err := ctx.Err(); err != nil {
		return err
	}
	m.conclude(acting)
	return nil
}

// askAll asks the seats at the same time. A strategy that answers in
// microseconds is asked in place, since a goroutine would cost more than it does.
func (m *Match) askAll(ctx context.Context, acting []int) {
	var (
		pending *sync.WaitGroup
		room    [16]*seat
	)
	inPlace := room[:0]
	for i, index := range acting {
		s := m.seats[index]
		if s.quick || i == len(acting)-1 && len(inPlace) == 0 {
			inPlace = append(inPlace, s)
			continue
		}
		if pending == nil {
			pending = new(sync.WaitGroup)
		}
		pending.Go(func() { m.ask(ctx, s) })
	}
	for _, s := range inPlace {
		m.ask(ctx, s)
	}
	if pending != nil {
		pending.Wait()
	}
}

// conclude reports the turn's decisions and resolves it.
func (m *Match) conclude(acting []int) {
	if len(m.config.Observers) > 0 {
		for _, index := range acting {
			s := m.seats[index]
			s.decision.Log = s.log.unreported(s.decision.Log[:0])
			for _, observer := range m.config.Observers {
				observer.Decided(&s.decision)
			}
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.state.Advance()
	m.turn++
}

func (m *Match) playOpening() error {
	for rest := m.config.Opening; len(rest) > 0; {
		acting := m.acting()
		if m.over() || len(acting) > len(rest) {
			return fmt.Errorf("the opening does not fit the game at turn %d", m.turn)
		}
		for i, index := range acting {
			if err := m.stageOpening(m.seats[index], rest[i]); err != nil {
				return fmt.Errorf("the opening does not fit the game at turn %d: %w", m.turn, err)
			}
		}
		rest = rest[len(acting):]
		m.conclude(acting)
	}
	return nil
}

func (m *Match) stageOpening(s *seat, given Decision) error {
	if given.Seat != s.index {
		return fmt.Errorf("seat %d acts, not seat %d", s.index, given.Seat)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.openDecision(s)
	d := &s.decision
	d.Action, d.Took, d.Fault, d.Reason, d.Out = given.Action, given.Took, given.Fault, given.Reason, given.Out
	s.charge(d.Took)
	s.book()
	return d.Stage(m.state)
}

func (m *Match) finish() Result {
	result, ends := m.settle()
	for _, observer := range m.config.Observers {
		observer.Ended(result)
	}
	for i, s := range m.seats {
		if s.started {
			s.Player.End(ends[i])
		}
	}
	return result
}

func (m *Match) settle() (Result, []players.End) {
	m.mu.Lock()
	defer m.mu.Unlock()
	scores, ranks := m.state.Scores(), m.state.Ranks()
	result := Result{Game: m.config.Game.Name, Seed: m.config.Seed, Turns: m.turn, Seats: make([]SeatResult, len(m.seats))}
	ends := make([]players.End, len(m.seats))
	for i, s := range m.seats {
		result.Seats[i] = SeatResult{s.view.Name, Score(scores[i]), ranks[i], s.view.Status, s.view.Faults, s.view.Reason}
		ends[i] = players.End{Scores: scores, Ranks: ranks, Observation: m.state.Observe(i, s.view.Clock)}
	}
	kept := result
	kept.Seats = slices.Clone(result.Seats)
	m.phase, m.result = Finished, &kept
	return result, ends
}

// closePlayers closes all at once, since each process may take a second to exit.
func (m *Match) closePlayers() {
	var closing sync.WaitGroup
	for _, s := range m.seats {
		// The result stands whatever becomes of a player afterwards.
		leave := func() { _ = s.Player.Close() }
		if s.hello.InProcess {
			leave()
		} else {
			closing.Go(leave)
		}
	}
	closing.Wait()
}
