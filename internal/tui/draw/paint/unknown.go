package paint

import (
	"math"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/agon/agon/internal/tui/draw/figure"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

// unknown paints a game that has no painter: as its terminal board, or failing that
// as each seat's facts.
func (p *Painter) unknown(state rules.State, scene rules.Scene) {
	if p.kit.New == nil {
		p.facts(state)
		return
	}
	const columns, rows = 80, Height/figure.CellHeight - 2
	view := p.kit.New(board.Match{Game: p.game, Options: p.options, Preview: true})
	frame := p.frame
	frame.Scene, frame.Over = scene, state.Over()
	view.Show(frame)
	screen := uv.NewScreenBuffer(columns, rows)
	uv.NewStyledString(view.View(p.dark, columns, rows)).Draw(screen, screen.Bounds())
	p.Figure = figure.OfScreen(screen, p.dark, figure.CellHeight)
}

func (p *Painter) facts(state rules.State) {
	const gap = 12
	p.begin(Height, p.background)
	columns := int(math.Ceil(math.Sqrt(float64(len(p.Seats)))))
	rows := (len(p.Seats) + columns - 1) / columns
	width, height := (Height-gap)/float64(columns)-gap, (Height-gap)/float64(rows)-gap
	for seat, score := range state.Scores() {
		facts := state.Facts(seat, []rules.Fact{{Name: "score", Value: score}})
		x, y := gap+float64(seat%columns)*(width+gap), gap+float64(seat/columns)*(height+gap)
		size := min(width/16, height/float64(len(facts)+2)/1.5)
		p.Card(x, y, width, height, gap, p.surface)
		p.name(seat, x+size, y+1.5*size, size, width-2*size)
		for i, fact := range facts {
			line := y + 1.5*size*float64(i+2)
			p.Text(x+size, line, size, figure.Plain, p.muted, fit(fact.Name, size, width*0.6))
			p.Text(x+width-size, line, size, figure.Right, p.text, referee.Score(fact.Value).String())
		}
	}
}
