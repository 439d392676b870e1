package poker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/agon/agon/internal/tui/draw/paint"
	"github.com/agon/agon/rules"

	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/rules/poker"
)

const (
	tableWidth = 1080
	cardWidth  = 260
	cardGap    = 14
	stageLeft  = cardWidth + 2*cardGap
	stageWidth = tableWidth - 2*stageLeft
)

// Picture paints a position for exports.
func Picture(p *paint.Painter, shown rules.Scene) {
	scene := shown.(*poker.Scene)
	const middle = tableWidth / 2
	p.Begin(tableWidth, p.Ink.Background)
	p.Card(stageLeft, cardGap, stageWidth, paint.Height-2*cardGap, 28, figure.Pair(0x18192b, 0xeceefb))
	sky := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		p.Disc(stageLeft+20+sky.Float64()*(stageWidth-40), 80+sky.Float64()*330, 0.7+sky.Float64(), p.Ink.Faint)
	}
	paintAsteroid(p, middle, 245, scene.Round)
	p.Text(middle, 50, 20, figure.Centred|figure.Bold, p.Ink.Text, fmt.Sprintf("Round %d/%d · auction %d", scene.Round, scene.Options.Rounds, scene.Auction))
	p.Text(middle, 435, 20, figure.Centred|figure.Bold, p.Ink.Cursor, worth(scene))
	for seat := range scene.Players {
		paintMiner(p, scene, seat)
	}
	const lines = 8
	for i, event := range scene.Events[max(len(scene.Events)-lines, 0):] {
		paintEvent(p, event, stageLeft+28, 490+26*float64(i))
	}
}

func worth(scene *poker.Scene) string {
	known, hidden := knownWorth(&scene.Public), sum(scene.Unrevealed)
	if hidden == 0 {
		return fmt.Sprint("Worth ", known)
	}
	return fmt.Sprintf("Worth %d + %d hidden", known, hidden)
}

// paintAsteroid draws a rock that is the same all through a round.
func paintAsteroid(p *paint.Painter, x, y float64, round int) {
	const corners, craters = 15, 5
	shadow, lit := figure.Pair(0x4c4550, 0x77707a), figure.Pair(0xb9aa9a, 0xcbbdac)
	chance := rand.New(rand.NewPCG(uint64(round), 2))
	outer, inner := make([]float64, corners), make([]float64, corners)
	for i := range outer {
		outer[i] = 118 + 24*chance.Float64()
		inner[i] = outer[i] * 0.86
	}
	p.Polygon(shadow, figure.Around(x, y, 0, corners, outer...)...)
	p.Polygon(lit, figure.Around(x-11, y-11, 0, corners, inner...)...)
	spots := figure.Around(x-11, y-11, chance.Float64(), craters, 62, 40, 70, 55, 48)
	for spot := range slices.Chunk(spots, 2) {
		radius := 7 + 12*chance.Float64()
		p.Disc(spot[0], spot[1], radius, lit.Mix(shadow, 0.6))
		p.Disc(spot[0]+radius/6, spot[1]+radius/6, radius*0.75, lit.Mix(shadow, 0.3))
	}
}

// paintMiner draws a seat's card, to the left or the right of the asteroid.
func paintMiner(p *paint.Painter, scene *poker.Scene, seat int) {
	rows := float64((len(scene.Players) + 1) / 2)
	height := min((paint.Height-cardGap)/rows-cardGap, 140)
	x := float64(cardGap + seat%2*(tableWidth-cardWidth-2*cardGap))
	y := (paint.Height+cardGap-rows*(height+cardGap))/2 + float64(seat/2)*(height+cardGap)
	player, secret, ink := scene.Players[seat], scene.Secrets[seat], p.Seats[seat].Ink
	const inset, inside = 16, cardWidth - 32
	status, tone := cardStatus(p, player, secret)
	p.Card(x, y, cardWidth, height, 12, p.Ink.Background.Mix(p.Ink.Surface, 0.7))
	p.Name(seat, x+inset, y+height*0.22, 17, inside-62)
	p.Text(x+cardWidth-inset, y+height*0.22, 19, figure.Right|figure.Bold, p.Ink.Text, paint.Brief(float64(player.Bankroll)))
	p.Card(x+inset, y+height*0.5-3, inside, 6, 3, p.Ink.Surface.Mix(p.Ink.Border, 0.5))
	p.Card(x+inset, y+height*0.5-3, inside*paint.Shade(shareOfRichest(scene.Players, seat), inside), 6, 3, ink)
	p.Text(x+inset, y+height*0.77, 15, figure.Plain, p.Ink.Accent, "tech "+strconv.Itoa(secret.Tech))
	p.Text(x+cardWidth-inset, y+height*0.77, 15, figure.Right, tone, status)
}

func cardStatus(p *paint.Painter, player poker.Player, secret *poker.Secret) (string, figure.Ink) {
	switch {
	case player.Out():
		return fmt.Sprint("out in round ", player.OutRound), p.Ink.Bad
	case secret.Aboard:
		return "launched", p.Ink.Warn
	case player.Debt > 0:
		return fmt.Sprint("owes ", player.Debt), p.Ink.Warn
	case secret.LastBid >= 0:
		return fmt.Sprint("bid ", secret.LastBid), p.Ink.Muted
	}
	return "no bid", p.Ink.Faint
}

// paintEvent writes a line of the table's log.
func paintEvent(p *paint.Painter, event poker.Event, x, y float64) {
	const size, longestName = 15, 190
	p.Text(x+24, y, size, figure.Right, p.Ink.Faint, strconv.Itoa(event.Round))
	x += 38
	if len(event.Seats) == 1 {
		seat := event.Seats[0]
		p.Name(seat, x, y, size, longestName)
		x += size*1.1 + size*figure.Advance*float64(len([]rune(paint.Fit(p.Seats[seat].Name, size, longestName-size*1.1)))+1)
	} else {
		for _, seat := range event.Seats {
			p.Sign(seat, x+5, y, 5)
			x += 16
		}
	}
	words, dark := wording(p.Dark, event)
	_, light := wording(p.Light, event)
	p.Text(x, y, size, figure.Plain, figure.Ink{Dark: dark, Light: light}, words)
}
