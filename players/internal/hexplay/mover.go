package hexplay

import (
	"cmp"
	"context"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/players/internal/hexboard"
	"github.com/agon/agon/players/internal/pace"
	"github.com/agon/agon/players/internal/search"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/hex"
)

const (
	// usualThink keeps a person from waiting long.
	usualThink = time.Second
	// usualThreads are as many as the usual memory has room for.
	usualThreads = 8
	// slack is kept back from a limit, for a busy machine or a slow network.
	slack = 10 * time.Millisecond
)

// A mover gives an Engine its budget for each move.
type mover struct {
	engine Engine
	board  func(*hex.Position) hexboard.Board
	work   int64
	think  time.Duration // 0 for no limit of its own
	bank   time.Duration // what is left of the "clock" parameter, or rules.NoClock
	free   time.Duration
}

func (g Game) newMover(design Design, start players.Start, params rules.Options) *mover {
	m := &mover{
		board: g.Plain, work: int64(params.Int(design.Work.Name)),
		think: params.Duration("time"), bank: rules.NoClock, free: start.Limits.Free,
	}
	source := rules.NewSource(start.Seed)
	setup := Setup{Params: params, Threads: max(params.Int("threads"), 1), Memory: int64(params.Int("memory")) << 20, Rand: search.Rand(source.Uint64())}
	if m.work > 0 {
		setup.Memory = min(setup.Memory, m.work*bytesPerWork)
	}
	if depth := params.Int("depth"); depth > 0 && depth < 10 {
		setup.Memory = min(setup.Memory, bytesPerWork<<(2*depth))
	}
	if params.Has("clock") {
		m.bank = params.Duration("clock")
	}
	if repeatable := m.work > 0 || params.Has("depth"); !repeatable {
		if !params.Has("threads") {
			setup.Threads = min(max(start.Threads, 1), usualThreads)
		}
		if !params.Has("time") && !params.Has("clock") {
			m.think = usualThink
		}
	}
	m.engine = design.Build(setup)
	return m
}

func (m *mover) Move(ctx context.Context, turn players.Turn) rules.Action {
	position := turn.Observation.(*hex.Position)
	switch len(position.Legal) {
	case 0:
		return nil
	case 1:
		return position.Legal[0]
	}
	began := time.Now()
	budget := search.Budget{Work: m.work, Done: ctx.Done()}
	if think, limited := m.allowance(turn, m.board(position).Extent()/2); limited {
		budget.Deadline = began.Add(think)
	}
	best := m.engine(position, budget).Best
	if m.bank != rules.NoClock {
		m.bank = max(m.bank-time.Since(began), 0)
	}
	return best
}

// allowance gives the time for one move: the least that any limit permits.
func (m *mover) allowance(turn players.Turn, movesLeft int) (think time.Duration, limited bool) {
	think = cmp.Or(m.think, pace.Unlimited)
	if turn.Time > 0 {
		think = min(think, (turn.Time-slack)/2)
	}
	// Half of the moves left are this seat's. The last ones are proven at once,
	// so the early ones may take more than an even share.
	shares := time.Duration(movesLeft/3 + 4)
	reserve := 10*slack + time.Duration(movesLeft)*time.Millisecond
	if turn.Clock != rules.NoClock {
		think = min(think, (turn.Clock-reserve)/shares+m.free/2)
	}
	if m.bank != rules.NoClock {
		think = min(think, (m.bank-reserve)/shares)
	}
	return think, think != pace.Unlimited
}
