package lobby

import (
	"errors"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/host/lobby"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/play"
	"github.com/agon/agon/internal/tui/screen"
)

// Hundreds of screens share the host, so they move less often than one at home.
const frameTime, thinkingTick = time.Second / 20, time.Second / 4

// matchScreen does not own the match, so it can neither pause it nor look at
// secrets, and it gives no advice.
func (v *visit) matchScreen() screen.Screen {
	config := play.Config{
		Game: v.visitor.Lobby().WithinPool(v.table.Game), Source: v.table.Match,
		FrameTime: frameTime, Tick: thinkingTick, Note: v.note, Explain: v.explain, Left: v.visitor.Leave,
	}
	if v.table.Seat != lobby.NoSeat {
		config.Seats, config.Question = []int{v.table.Seat}, "Leaving gives up your seat, and counts as a loss."
		config.Offers = []play.Offer{{Key: widget.Key("enter", "rematch", "enter", "r"), Take: v.rematch}}
	}
	return play.New(v.ctx, config)
}

func (v *visit) rematch(screen.Screen) tea.Cmd { return try("No rematch", v.visitor.Rematch()) }

func (v *visit) explain() error {
	if v.table.Stopped == "" {
		return nil
	}
	return errors.New(sentence(v.table.Stopped))
}

// note puts first what a narrow title line should keep.
func (v *visit) note() string {
	t := v.table
	var notes []string
	for _, seat := range t.Seats {
		if seat.Away {
			notes = append(notes, seat.Name+" is away")
		}
	}
	notes = append(notes, fmt.Sprint("table ", t.ID))
	if !t.Rated && t.Seat != lobby.NoSeat {
		notes = append(notes, "unrated")
	}
	if t.Ticket != "" && t.Phase != lobby.Over {
		notes = append(notes, "rejoin "+t.Ticket)
	}
	if t.Watching > 0 {
		notes = append(notes, fmt.Sprint(t.Watching, " watching"))
	}
	return strings.Join(notes, " · ")
}

// sentence makes one of the lobby's phrases stand alone.
func sentence(phrase string) string {
	if rest, ok := strings.CutPrefix(phrase, "the "); ok {
		return "The " + rest + "."
	}
	return "It is over: " + phrase + "."
}
