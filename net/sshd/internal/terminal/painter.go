package terminal

import (
	"context"
	"io"
	"time"
)

const (
	// replyGap is the least time between two frames, and idleGap the least before
	// one that no key asked for.
	replyGap = 10 * time.Millisecond
	idleGap  = 50 * time.Millisecond
	// replyCredit is how far replies to keys may run ahead of the output rate.
	replyCredit = time.Second
)

// A Studio is shared by terminals, and bounds how many of them draw frames that
// no key asked for. Under load those frames thin out, and a key still finds a
// free core.
type Studio chan struct{}

// NewStudio lets so many terminals draw at once.
func NewStudio(places int) Studio { return make(Studio, places) }

type painter struct {
	config Config
	model  *sharedModel
	screen screen
	timer  *time.Timer
	last   time.Time // of the latest frame
	paid   time.Time // when all that was sent is within the output rate
}

func newPainter(config Config, model *sharedModel) *painter {
	return &painter{config: config, model: model, timer: time.NewTimer(0)}
}

// run ends with the context or the stream.
func (p *painter) run(ctx context.Context) error {
	defer p.timer.Stop()
	if _, err := io.WriteString(p.config.Stream, enterScreen); err != nil {
		return context.Canceled
	}
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-p.model.stale:
			if frame := p.nextFrame(ctx); len(frame) > 0 && p.send(frame) != nil {
				return context.Canceled
			}
		}
	}
	return nil
}

// nextFrame waits until a frame is due and draws it. A key cuts the wait short.
func (p *painter) nextFrame(ctx context.Context) []byte {
	for {
		urgent := p.model.isUrgent()
		wait := time.Until(p.due(urgent))
		var place Studio
		switch {
		case wait > 0:
			p.timer.Reset(wait)
		case urgent:
			return p.draw()
		default:
			place = p.config.Studio
		}
		select {
		case <-ctx.Done():
			return nil
		case <-p.timer.C:
		case <-p.model.keyed:
		case place <- struct{}{}:
			return p.drawIn(place)
		}
	}
}

func (p *painter) due(urgent bool) time.Time {
	earliest, paid := p.last.Add(idleGap), p.paid
	if urgent {
		earliest, paid = p.last.Add(replyGap), p.paid.Add(-replyCredit)
	}
	if paid.After(earliest) {
		return paid
	}
	return earliest
}

func (p *painter) drawIn(place Studio) []byte {
	defer func() { <-place }()
	return p.draw()
}

func (p *painter) draw() []byte {
	p.last = time.Now()
	return p.screen.update(p.model.draw())
}

func (p *painter) send(frame []byte) error {
	if p.paid.Before(p.last) {
		p.paid = p.last
	}
	p.paid = p.paid.Add(time.Duration(len(frame)) * time.Second / time.Duration(p.config.OutputRate))
	_, err := p.config.Stream.Write(frame)
	return err
}
