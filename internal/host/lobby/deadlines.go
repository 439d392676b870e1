package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/players"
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
	case age > limits.TableTime+t.extraTime:
		t.runOutOfTime()
	case t.match != nil && sum(t.match.Match().RecordSizes()) > recordLimit+t.extraBytes:
		t.runOutOfRoom()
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

// runOutOfTime costs a rated match's slowest seat its place, or stalling would be a way not
// to lose. The others get back the time that it took.
func (t *hosted) runOutOfTime() {
	limit := t.lobby.config.Quotas.TableTime
	reason := fmt.Sprintf("the table reached its time limit of %v", limit)
	var used []time.Duration
	if t.match != nil {
		for _, seat := range t.match.Match().Progress().Seats {
			used = append(used, seat.Total+seat.Elapsed)
		}
	}
	t.extraTime += min(max(putOutGreediest(t, used, players.Timeout, reason), t.lobby.config.Quotas.Grace), limit)
}

func (t *hosted) runOutOfRoom() {
	putOutGreediest(t, t.match.Match().RecordSizes(), players.Protocol, "the match's record is over the limit of "+text.Size(recordLimit))
	t.extraBytes += recordLimit / 8
}

// putOutGreediest gives what that seat has used. The host's own players go last, as it is
// the host that makes them wait. A table that is not rated just stops.
func putOutGreediest[Amount cmp.Ordered](t *hosted, used []Amount, status players.Status, reason string) (most Amount) {
	anyVisitor, greediest := slices.ContainsFunc(t.seats, (*seat).held), NoSeat
	for i, amount := range used {
		if s := t.seats[i]; s.gone == "" && s.held() == anyVisitor && (greediest == NoSeat || amount > most) {
			greediest, most = i, amount
		}
	}
	if !t.rated || greediest == NoSeat {
		t.stop(reason)
		return most
	}
	t.seats[greediest].gone, t.stale = reason+", and this seat had used the most", true
	t.match.Dismiss(greediest, status, t.seats[greediest].gone)
	return most
}

func sum(amounts []int) (total int) {
	for _, amount := range amounts {
		total += amount
	}
	return total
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
