package play

import (
	"slices"
	"time"

	"github.com/agon/agon/rules"
)

const nobody = -1

// A chair says which of the people at one screen has it now. Where they keep
// secrets from each other, it is empty between decisions, and the next person
// must take it before anything of theirs is shown.
type chair struct {
	seats   []int
	guarded bool
	holder  int
	last    int // the latest holder
	next    int // who is waited for

	pressed string    // the latest key
	leftAt  time.Time // when the latest holder answered
}

func newChair(seats []int, secrets bool) chair {
	c := chair{seats: seats, guarded: secrets && len(seats) > 1, holder: nobody, last: nobody, next: nobody}
	if len(seats) > 0 && !c.guarded {
		c.holder = seats[0]
	}
	return c
}

// follow moves the chair to a person whose decision is awaited.
func (c *chair) follow(source Source) {
	c.next = nobody
	if c.holder != nobody && source.Asked(c.holder) {
		return
	}
	if c.guarded {
		c.holder = nobody
	}
	first := slices.IndexFunc(c.seats, source.Asked)
	switch {
	case first < 0:
	case !c.guarded:
		c.holder = c.seats[first]
	case c.last != nobody && refused(source, c.last):
		c.holder = c.last
	default:
		c.next = c.seats[first]
	}
}

func refused(source Source, seat int) bool {
	ask := source.View(rules.Seated(seat)).Ask
	return ask != nil && ask.Refusal != ""
}

// take seats the person who is waited for.
func (c *chair) take() { c.holder, c.last, c.next = c.next, c.next, nobody }

func (c *chair) answered() {
	if c.guarded {
		c.holder, c.leftAt = nobody, time.Now()
	}
}

// bounces reports whether a key is the last holder's, pressed twice or held down,
// which must not show them the next person's secrets.
func (c *chair) bounces(key string) bool {
	const quickestHandOver = 700 * time.Millisecond
	return key == c.pressed && time.Since(c.leftAt) < quickestHandOver
}
