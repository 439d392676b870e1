package replay

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui/draw/canvas"
	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/internal/tui/pane"
	"github.com/agon/agon/internal/tui/screen"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
	"github.com/agon/agon/tui/board"
)

const (
	chartHeight = 6
	// A lower body than deckFrom is all board, and has the timeline in its title.
	deckFrom, chartFrom = 28, 36
	margin              = 6 // left of the timeline, for the chart's scale
)

func (m *model) View(theme *board.Theme, width, height int) string {
	page := screen.Page{Title: m.Game.Title, Detail: m.detail(theme), Status: m.status(theme), Prompt: &m.prompt}
	if m.board.Capturing() {
		page.Keys = m.board.Keys()
	} else {
		page.Keys, page.Pinned = slices.Concat(m.shortcuts().Keys(), m.board.Keys()), m.pinned().Keys()
	}
	rows := screen.BodyHeight(height)
	deck := m.deckHeight(rows)
	body := m.logs.View(theme, width, rows-deck, m.board, &m.frame, func(seat, lines int) pane.Sheet { return m.sheet(theme, seat, lines) })
	if deck > 0 {
		body = screen.Stack(body, canvas.Render(theme, width, deck, m.drawDeck))
		m.timeline.Y += 1 + rows - deck
	} else {
		page.Between = func(a canvas.Area) {
			m.timeline = a.Inset(1, 0)
			m.drawTimeline(m.timeline)
		}
		body = m.withNews(theme, body, width, rows)
	}
	return page.Around(theme, width, height, body)
}

func (m *model) deckHeight(rows int) int {
	const timelineAndWords = 2
	switch {
	case m.flipChart != (rows >= chartFrom):
		return min(chartHeight+timelineAndWords, rows)
	case rows >= deckFrom:
		return timelineAndWords
	}
	return 0
}

// withNews lays the last turn over the board's last line, if it was a marked one.
func (m *model) withNews(theme *board.Theme, body string, width, rows int) string {
	if _, marked := slices.BinarySearch(m.marks(), m.shown.turn-1); !marked || rows == 0 {
		return body
	}
	news := canvas.Render(theme, width, 1, func(a canvas.Area) { a.Inset(1, 0).Print(0, 0, m.lastTurn(theme, a.W)...) })
	return screen.Overlay(body, news, 0, rows-1)
}

func (m *model) detail(theme *board.Theme) []canvas.Span {
	detail := "replay"
	if m.Game.Hidden && m.frame.Scene != nil {
		detail = pane.Eyes(&m.frame)
	}
	if m.study.left > 0 {
		detail = fmt.Sprintf("analysing %2d%%", 99-99*m.study.left/(m.Replay.Turns+1))
	}
	return []canvas.Span{widget.Plain(detail, theme.Muted)}
}

func (m *model) status(theme *board.Theme) []canvas.Span {
	var spans []canvas.Span
	switch atEnd := m.shown.turn == m.Replay.Turns; {
	case atEnd && m.Replay.Result != nil:
		spans = append(spans, widget.Strong(pane.Verdict(m.Replay.Result)+"  ", theme.Good))
	case atEnd:
		spans = append(spans, widget.Strong("cut off here  ", theme.Warn))
	case m.run != nil || m.Speed != 1:
		spans = append(spans, widget.Plain(m.Speed.String()+"  ", theme.Muted))
	}
	last := fmt.Sprint(m.Replay.Turns)
	return append(spans, widget.Strong(fmt.Sprintf("turn %*d", len(last), m.shown.turn), theme.Text), widget.Plain("/"+last, theme.Muted))
}

// drawDeck draws what lies below the board: the chart, the timeline, the last turn.
func (m *model) drawDeck(a canvas.Area) {
	a = a.Inset(1, 0)
	scrubber, words := a.SplitY(a.H - 1)
	chart, line := scrubber.SplitY(scrubber.H - 1)
	_, m.timeline = scrubber.SplitX(margin)
	_, track := line.SplitX(margin)
	m.drawTimeline(track)
	if !chart.Empty() {
		m.drawChart(chart)
	}
	words.Print(0, 0, m.lastTurn(a.Theme(), a.W)...)
}

func (m *model) column(turn int) int { return turn * (m.timeline.W - 1) / max(m.Replay.Turns, 1) }

func (m *model) drawTimeline(track canvas.Area) {
	theme := track.Theme()
	now := m.column(m.wanted.turn)
	for x := range track.W {
		if x < now {
			track.Put(x, 0, '━', canvas.Fg(theme.Accent))
		} else {
			track.Put(x, 0, '─', canvas.Fg(theme.Border))
		}
	}
	for _, turn := range m.index.faults {
		track.Put(m.column(turn+1), 0, '✗', canvas.Fg(theme.Bad))
	}
	for _, turn := range m.study.blunders {
		track.Put(m.column(turn+1), 0, '?', canvas.Strong(theme.Warn))
	}
	track.Put(now, 0, '●', canvas.Strong(theme.Cursor))
}

// drawChart lines the scores up with the timeline. A game whose scores come only
// at the end has each side's prospects in their place.
func (m *model) drawChart(a canvas.Area) {
	theme, title, history := a.Theme(), "Score", m.study.scores
	if m.Game.Analyst != nil {
		title, history = "Prospects, %", make([][]float64, 2)
		for _, lead := range m.study.leads {
			history[0], history[1] = append(history[0], 50+50*lead), append(history[1], 50-50*lead)
		}
	}
	scale, plot := widget.Heading(a, title).SplitX(margin)
	for y := range plot.H {
		plot.Put(m.column(m.wanted.turn), y, '┊', canvas.Fg(theme.Faint))
	}
	// The chart has no fixed width for its scale, so it is shifted to fit the margin.
	chart := widget.Chart{Series: widget.SeatSeries(theme, &m.frame, history)}
	chart.Draw(a.Sub(max(margin-1-chart.ScaleWidth(), 0), 1, a.W, scale.H))
}

// lastTurn tells the decisions that led to the position, a fault before all.
func (m *model) lastTurn(theme *board.Theme, width int) []canvas.Span {
	turn := m.shown.turn - 1
	if turn < 0 {
		return []canvas.Span{widget.Plain(m.caption(), theme.Muted)}
	}
	decisions := m.Replay.In(turn)
	if at := slices.IndexFunc(decisions, func(d referee.Decision) bool { return d.Fault != "" }); at >= 0 {
		d := decisions[at]
		return []canvas.Span{widget.SeatName(theme, &m.frame, d.Seat), widget.Plain(fmt.Sprintf(" %s: %s", d.Fault, d.Reason), theme.Bad)}
	}
	var spans []canvas.Span
	for _, d := range decisions {
		if !m.sees(d.Seat) {
			continue
		}
		who := widget.SeatName(theme, &m.frame, d.Seat)
		if len(decisions) > 2 {
			who.Text = theme.Glyph(d.Seat)
		}
		action := text.Shorten(describe(d.Action), max(width/len(decisions)-8, 12))
		spans = append(spans, who, widget.Plain(" "+action, theme.Text), widget.Plain(" "+pane.Took(d.Took)+"  ", theme.Faint))
	}
	if slices.Contains(m.study.blunders, turn) {
		spans = append(spans, widget.Strong("threw away a win; "+describe(m.study.analyses[turn].Best)+" kept it", theme.Warn))
	}
	return spans
}

func (m *model) caption() string {
	header := m.Replay.Header
	caption := fmt.Sprintf("%s · seed %d", strings.Join(header.Names(), ", "), header.Seed)
	if !header.Started.IsZero() {
		caption += header.Started.Local().Format(" · Jan 2, 2006 15:04")
	}
	return caption
}

func (m *model) sees(seat int) bool { return !m.Game.Hidden || m.shown.audience.Sees(seat) }

// describe writes an action in its own words, or else as its JSON without the
// punctuation.
func describe(action rules.Action) string {
	if spoken, ok := action.(fmt.Stringer); ok {
		return text.Line(spoken.String())
	}
	encoded, _ := json.Marshal(action) // it came from JSON
	plain := strings.NewReplacer(`":`, " ", `,"`, ", ", `"`, "", "{", "", "}", "")
	if words := plain.Replace(text.Shorten(string(encoded), 2000)); words != "" && action != nil {
		return text.Line(words)
	}
	return "pass"
}

// sheet gives a seat's latest decision, and its log up to there.
func (m *model) sheet(theme *board.Theme, seat, lines int) pane.Sheet {
	if !m.sees(seat) {
		return pane.Sheet{Empty: "Secret from this point of view."}
	}
	sheet := pane.Sheet{Empty: "It has printed nothing so far."}
	if d := m.index.latest(seat, m.shown.turn); d != nil {
		timing := []canvas.Span{widget.Plain(fmt.Sprintf("turn %d, in %s", d.Turn+1, pane.Took(d.Took)), theme.Muted)}
		for _, fact := range d.Private {
			timing = append(timing, widget.Plain(fmt.Sprintf(" · %s %s", fact.Name, referee.Score(fact.Value)), theme.Muted))
		}
		sheet.Head, sheet.Action = timing, describe(d.Action)
	}
	logged := before(m.index.logged[seat], m.shown.turn)
	for _, d := range logged[max(len(logged)-lines, 0):] {
		for _, printed := range d.Log {
			sheet.Lines = append(sheet.Lines, referee.LogLine{Turn: d.Turn, Text: printed})
		}
		if d.Fault != "" {
			sheet.Lines = append(sheet.Lines, referee.LogLine{Turn: d.Turn, Text: d.Reason, Fault: true})
		}
	}
	return sheet
}
