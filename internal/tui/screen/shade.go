package screen

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/tui/board"
)

// Evidence is how it is known that the background is light or dark. A terminal's
// answer and the environment come in either order, and some terminals never answer.
type evidence int

const (
	hinted   evidence = iota + 1 // by COLORFGBG, which may be out of date
	reported                     // by the terminal
	ordered                      // by AGON_THEME
)

func (a *App) shade(from evidence, dark bool) {
	if from >= a.shadeFrom {
		a.shadeFrom, a.theme = from, board.NewTheme(dark, a.theme.Profile)
	}
}

func (a *App) readShade(env tea.EnvMsg) {
	const silver, grey = 7, 8
	colors := env.Getenv("COLORFGBG")
	if background, err := strconv.Atoi(colors[strings.LastIndexByte(colors, ';')+1:]); err == nil {
		a.shade(hinted, background < silver || background == grey)
	}
	if chosen := strings.ToLower(env.Getenv("AGON_THEME")); chosen == "light" || chosen == "dark" {
		a.shade(ordered, chosen == "dark")
	}
}
