package poker

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/agon/agon/rules"
	"github.com/agon/agon/rules/internal/codec"
)

// Pass is the bid of a player who stays out of an auction. Any negative bid does.
const Pass = -1

// An Action answers either phase, each of which reads only its own fields.
type Action struct {
	Bid           int
	Launch        bool
	Borrow, Repay int

	Join bool

	noBid bool // it cannot answer an auction
}

// Join gives the answer to the join phase.
func Join(join bool) Action { return Action{Join: join, noBid: true} }

// AppendJSON appends the action as a bot would write it.
func (a Action) AppendJSON(dst []byte) []byte {
	if a.noBid {
		return append(strconv.AppendBool(append(dst, `{"join":`...), a.Join), '}')
	}
	dst = codec.AppendInt(append(dst, `{"bid":`...), a.Bid)
	dst = strconv.AppendBool(append(dst, `,"launch":`...), a.Launch)
	if a.Borrow != 0 {
		dst = codec.AppendInt(append(dst, `,"borrow":`...), a.Borrow)
	}
	if a.Repay != 0 {
		dst = codec.AppendInt(append(dst, `,"repay":`...), a.Repay)
	}
	if a.Join {
		dst = append(dst, `,"join":true`...)
	}
	return append(dst, '}')
}

// MarshalJSON is AppendJSON.
func (a Action) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

func (a *Action) check(phase Phase) error {
	switch {
	case phase == Bidding && a.noBid:
		return errors.New(`an auction needs a bid, as in {"bid":3,"launch":false}; a negative bid passes`)
	case a.Bid > MaxBid || a.Bid < -MaxBid:
		return errBidRange()
	case a.Borrow < 0 || a.Repay < 0:
		return errors.New("borrow and repay cannot be negative")
	}
	return nil
}

func errBidRange() error { return fmt.Errorf("a bid must lie between %d and %d", -MaxBid, MaxBid) }

// fields reads an action's keys and keeps the first mistake. Null is as good as missing.
type fields struct {
	raw map[string]json.RawMessage
	err error
}

func decodeAction(data []byte) (rules.Action, error) {
	var f fields
	if err := json.Unmarshal(data, &f.raw); err != nil || f.raw == nil {
		return nil, errors.New(`an action is an object, such as {"bid":3,"launch":false} or {"join":true}`)
	}
	bid, hasBid := f.number("bid")
	if math.Abs(bid) > MaxBid {
		return nil, errBidRange()
	}
	action := Action{
		Bid: int(bid), Launch: f.flag("launch"), Borrow: f.amount("borrow"), Repay: f.amount("repay"),
		Join: f.flag("join"), noBid: !hasBid,
	}
	if f.err != nil {
		return nil, f.err
	}
	return action, nil
}

func (f *fields) value(key string) (written string, given bool) {
	written = string(f.raw[key])
	return written, written != "" && written != "null"
}

func (f *fields) refuse(key, want string) {
	if f.err == nil {
		f.err = fmt.Errorf("%q must be %s, not %s", key, want, codec.Excerpt(f.raw[key]))
	}
}

func (f *fields) number(key string) (n float64, given bool) {
	written, given := f.value(key)
	if !given {
		return 0, false
	}
	n, err := strconv.ParseFloat(written, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		f.refuse(key, "a number")
	}
	return n, true
}

// amount may be any size, since the rules cut it down to what is possible.
func (f *fields) amount(key string) int {
	n, _ := f.number(key)
	if n < 0 || n != math.Trunc(n) {
		f.refuse(key, "a whole number, 0 or more")
		return 0
	}
	return int(min(n, maxMoney))
}

func (f *fields) flag(key string) bool {
	written, given := f.value(key)
	if given && written != "true" && written != "false" {
		f.refuse(key, "true or false")
	}
	return written == "true"
}
