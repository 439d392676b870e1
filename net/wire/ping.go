package wire

import (
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/agon/agon/internal/net/link"
	"github.com/agon/agon/players"
)

// DefaultSilence is how long a network seat may leave a ping unanswered.
const DefaultSilence = 30 * time.Second

// checksPerSilence is how often in that time a seat is looked at.
const checksPerSilence = 6

// A pinger finds a network seat that has gone without closing its connection.
type pinger struct {
	silence time.Duration
	lastID  *atomic.Int64

	awaited atomic.Int64 // the id of the ping that is out, or 0
	alive   atomic.Bool  // a line has come since the last check
	excused atomic.Bool

	stopOnce sync.Once
	stopped  chan struct{}
}

func newPinger(silence time.Duration, lastID *atomic.Int64) *pinger {
	return &pinger{silence: silence, lastID: lastID, stopped: make(chan struct{})}
}

func (p *pinger) run(bot *link.Link) {
	tick := time.NewTicker(p.silence / checksPerSilence)
	defer tick.Stop()
	for quiet := 0; ; {
		select {
		case <-p.stopped:
			return
		case <-bot.Broken():
			return
		case <-tick.C:
		}
		switch quiet++; {
		case p.alive.Swap(false) || p.excused.Load():
			quiet = 0
		case quiet == 1:
			p.awaited.Store(p.lastID.Add(1))
			send(bot, pingMessage{"ping", p.awaited.Load()})
		case quiet > checksPerSilence:
			bot.Break(players.Faultf(players.Disconnected, "it left a ping unanswered for %v", p.silence))
		}
	}
}

// heard notes a sign of life, and reports whether the line answers the ping.
func (p *pinger) heard(line []byte, isObject bool) bool {
	p.alive.Store(true)
	awaited := p.awaited.Load()
	if awaited == 0 || !isObject {
		return false
	}
	var reply replyMessage
	return json.Unmarshal(line, &reply) == nil && reply.ID != nil && *reply.ID == float64(awaited) &&
		p.awaited.CompareAndSwap(awaited, 0)
}

// stop may be called on a nil pinger, and more than once.
func (p *pinger) stop() {
	if p != nil {
		p.stopOnce.Do(func() { close(p.stopped) })
	}
}
