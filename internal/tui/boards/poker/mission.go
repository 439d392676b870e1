package poker

import (
	"math"
	"slices"

	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/rules/poker"
)

// drawMission flies each ship from beside its seat's card to the asteroid. Then
// the losers fade, and sparks fly in the winner's colour.
func (m *model) drawMission(rock asteroid, cards []canvas.Area) {
	r := m.reveal
	if !r.flying() && len(r.mission.Participants) > 0 {
		m.drawSparks(rock, float64(r.ticks-flightTicks+1)/resultTicks)
	}
	for seat, card := range cards {
		if slices.Contains(r.mission.Participants, seat) {
			m.drawShip(rock, seat, card)
		}
	}
}

func (m *model) drawShip(rock asteroid, seat int, card canvas.Area) {
	const trail = 7
	sky, theme := rock.sky, rock.sky.Theme()
	startX := float64(seat % 2 * (sky.W - 1))
	startY := min(max(float64(2*(card.Y-sky.Y)+card.H), 0), float64(2*sky.H-1))
	distance := math.Hypot(rock.x-startX, rock.y-startY)
	progress := min(float64(m.reveal.ticks+1)/flightTicks, 1)
	flown := max(distance-rock.radius-1, 0) * progress * (2 - progress)
	at := func(along float64) (x, y int) {
		share := along / max(distance, 1)
		return int(startX + (rock.x-startX)*share), int(startY + (rock.y-startY)*share)
	}
	color := theme.SeatIn(&m.frame, seat)
	sign, style := theme.Glyph(seat), canvas.Style{Fg: color, Attr: canvas.Bold | canvas.Reverse}
	if m.reveal.flying() {
		for behind := 1.0; behind < min(trail, flown); behind++ {
			x, y := at(flown - behind)
			sky.Blend(x, y, color, 0.8*(1-behind/trail))
		}
		style = canvas.Strong(color)
	} else if m.reveal.winner() != seat {
		sign, style = "✗", canvas.Fg(color)
	}
	x, y := at(flown)
	sky.Text(x, y/2, sign, style)
}

func (m *model) drawSparks(rock asteroid, age float64) {
	const sparks = 36
	theme := rock.sky.Theme()
	color := theme.Faint
	if winner := m.reveal.mission.Winner; winner != poker.None {
		color = theme.SeatIn(&m.frame, int(winner))
	}
	for i := range sparks {
		speed := 0.5 + 0.4*float64(i%3)
		reach := rock.radius * (0.9 + speed*math.Sqrt(age))
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sparks)
		rock.sky.Blend(int(rock.x+reach*cos), int(rock.y+reach*sin), color, 1-age*age)
	}
}
