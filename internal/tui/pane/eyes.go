package pane

import (
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// NextAudience goes round the points of view: all, each seat's, the public's.
func NextAudience(audience rules.Audience, seats int) rules.Audience {
	seat, seated := audience.Seat()
	switch {
	case audience.SeesAll():
		return rules.Seated(0)
	case !seated:
		return rules.Omniscient()
	case seat+1 < seats:
		return rules.Seated(seat + 1)
	}
	return rules.Public()
}

// Eyes says whose view a frame shows.
func Eyes(frame *board.Frame) string {
	if seat, seated := frame.Audience.Seat(); seated {
		return "seen by " + frame.Seat(seat).Name
	}
	if frame.Audience.SeesAll() {
		return "secrets shown"
	}
	return "public view"
}
