package hexplay

import (
	"testing"
	"time"

	"github.com/agon/agon/players"
	"github.com/agon/agon/rules"
)

func TestAClockOutlastsTheGame(t *testing.T) {
	const overrun = 500 * time.Microsecond
	for _, test := range []struct {
		clock time.Duration
		moves int // of both seats
	}{{150 * time.Second, 90}, {150 * time.Second, 8000}, {15 * time.Second, 50}, {200 * time.Millisecond, 90}} {
		// A board's guess of the moves left may be only half of the truth.
		m, clock := &mover{think: usualThink, bank: rules.NoClock}, test.clock
		for left := test.moves; left > 0; left -= 2 {
			think, limited := m.allowance(players.Turn{Time: clock, Clock: clock}, left/2)
			if clock -= max(think, 0) + overrun; !limited || think > usualThink || clock <= 0 {
				t.Fatalf("%+v: with %d moves left it thinks for %v, which leaves %v", test, left, think, clock)
			}
		}
	}
}
