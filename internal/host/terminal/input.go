package terminal

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/time/rate"
)

// pasteLimit bounds the bytes of one paste or one unfinished escape sequence,
// both of which the decoder holds until they end.
const pasteLimit = 32 << 10

// ErrPaste ends a terminal that sent more than the decoder may hold.
var ErrPaste = errors.New("a paste is over the limit of 32 KiB")

// readInput decodes keys until the stream ends. Bubble Tea's own reader would
// be left blocked for good by a key that comes as the program quits.
func readInput(ctx context.Context, config Config, send func(tea.Msg)) error {
	input := &meteredInput{from: config.Stream}
	events := make(chan uv.Event)
	var err error
	go func() {
		defer close(events)
		err = Guarded(func() error { return uv.NewTerminalReader(input, config.Term).StreamEvents(ctx, events) })
	}()
	pace := rate.NewLimiter(rate.Limit(config.KeyRate), config.KeyRate)
	for event := range events {
		input.undecoded.Store(0)
		if pace.Wait(ctx) == nil {
			send(event)
		}
	}
	return err
}

type meteredInput struct {
	from      io.Reader
	undecoded atomic.Int64 // bytes read since the last event
}

func (m *meteredInput) Read(into []byte) (int, error) {
	n, err := m.from.Read(into)
	if m.undecoded.Add(int64(n)) > pasteLimit {
		return 0, ErrPaste
	}
	return n, err
}
