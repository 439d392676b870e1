package lobby

import (
	"fmt"
	"slices"
	"time"

	"github.com/agon/agon/internal/match/live"
)

// enforce applies every deadline of a table, so that none can hang.
func (t *hosted) enforce(now time.Time) {
	l, limits := t.lobby, t.lobby.config.Quotas
	t.dropAbsent(now)
	if len(t.visitors) > 0 || slices.ContainsFunc(t.seats, (*seat).held) {
		t.attended = now
	}
	switch age := now.Sub(t.since); {
	case t.phase == Over:
	case l.closing() && (t.phase == Waiting || !now.Before(l.closesAt)):
		t.cutOff = true
		t.stop("the server is shutting down")
	case age > limits.TableTime:
		t.stop(fmt.Sprintf("the table reached its time limit of %v", limits.TableTime))
	// A rated match is played out, or leaving would be a way not to lose.
	case now.Sub(t.attended) > limits.Grace && !t.rated:
		t.stop("everyone has left")
	case t.phase == Waiting && t.quick && !slices.ContainsFunc(t.seats, (*seat).held):
		t.stop("everyone has left")
	case t.phase == Waiting && t.quick && age > limits.QuickWait:
		t.fill()
	case t.match != nil:
		t.keepPace()
	}
}

func (t *hosted) dropAbsent(now time.Time) {
	grace := t.lobby.config.Quotas.Grace
	for i, s := range t.seats {
		if !s.held() || s.attached > 0 || now.Sub(s.awaySince) <= grace {
			continue
		}
		t.giveUp(i, fmt.Sprintf("did not come back within %v", grace))
		if t.phase == Waiting && t.owner == s.holder {
			t.passOn()
		}
	}
}

// keepPace hurries a match that no screen is there to follow.
func (t *hosted) keepPace() {
	var pace live.Pace
	for v := range t.visitors {
		if v.bot == nil {
			pace.Rate = t.rate
			break
		}
	}
	if t.match.Pace() != pace {
		t.match.SetPace(pace)
	}
}
