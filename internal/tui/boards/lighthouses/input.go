package lighthouses

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/agon/agon/internal/tui/draw/widget"
	"github.com/agon/agon/rules/lighthouses"
	"github.com/agon/agon/tui/board"
)

// An attack is an amount of energy that is being chosen.
type attack struct {
	energy int
	typing bool // the next digit adds to the amount, and does not replace it
}

// Capturing holds while an attack's energy is typed.
func (m *model) Capturing() bool { return m.attack != nil }

func (m *model) Keys() []key.Binding {
	arrows := widget.Key("←↑↓→", "point", "left", "up", "down", "right")
	next := widget.Key("tab", "lighthouse", "tab", "shift+tab")
	zoom := widget.Key("z", "zoom", "z")
	zoom.SetEnabled(m.viewport.scale == 1 || m.viewport.scrolls())
	if m.scene == nil {
		return nil
	}
	switch _, walking := m.goal(); {
	case walking:
		return []key.Binding{widget.Key("space", "stop", "space")}
	case m.attack != nil:
		return []key.Binding{
			widget.Key("enter", "attack", "enter"),
			widget.Key("0-9 ↑↓", "energy", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "up", "down"),
			widget.Key("esc", "cancel", "esc"),
		}
	case !m.deciding():
		return []key.Binding{arrows, next, zoom}
	}
	strike, connect := widget.Key("a", "attack", "a"), widget.Key("c", "connect", "c")
	strike.SetEnabled(m.scene.CanAttack)
	connect.SetEnabled(len(m.scene.Targets) > 0)
	return []key.Binding{
		arrows, widget.Key("enter", string(m.verb()), "enter"), strike, connect,
		widget.Key("1-9", "step", "1", "2", "3", "4", "6", "7", "8", "9"), widget.Key("space", "wait", "space", "5"), next, zoom,
	}
}

func (m *model) Update(msg tea.Msg) board.Reply {
	if m.scene == nil {
		return board.Reply{}
	}
	switch msg := msg.(type) {
	case *stride:
		return m.takeStride(msg)
	case tea.KeyPressMsg:
		return m.press(msg.String())
	case tea.MouseClickMsg:
		return m.click(msg)
	}
	return board.Reply{}
}

// click points at a cell. A click on a marked cell, or a second one, acts there.
func (m *model) click(msg tea.MouseClickMsg) board.Reply {
	cell, on := m.viewport.cellAt(msg.X, msg.Y)
	if !on {
		return m.buttons.Click(msg.X, msg.Y)
	}
	again := cell == m.cursor
	m.attack, m.notice = nil, ""
	delete(m.walks, m.scene.Viewer)
	m.pointAt(cell)
	if msg.Button != tea.MouseLeft || !m.deciding() {
		return board.Reply{}
	}
	if again || m.verb() == connecting || squaredDistance(cell, m.me().Position) <= 2 {
		return m.act()
	}
	return board.Reply{}
}

func (m *model) press(name string) board.Reply {
	m.notice = ""
	if _, walking := m.goal(); walking {
		delete(m.walks, m.scene.Viewer)
		return board.Reply{}
	}
	switch {
	case m.attack != nil:
		return m.pressAttacking(name)
	case m.pressLooking(name) || !m.deciding():
		return board.Reply{}
	}
	switch name {
	case "enter":
		return m.act()
	case "space", "5":
		return m.play(lighthouses.Action{Command: lighthouses.Pass})
	case "a":
		m.beginAttack(m.me().Energy)
	case "c":
		m.nextTarget()
	default:
		if step, is := stepOf(name); is {
			return m.play(lighthouses.Action{Command: lighthouses.Move, Step: step})
		}
	}
	return board.Reply{}
}

// stepOf reads a key of the number pad, or of a roguelike, as a direction.
func stepOf(name string) (step point, ok bool) {
	for _, pad := range [...]string{"123456789", "bjnh5lyku"} {
		if at := strings.Index(pad, name); at >= 0 && len(name) == 1 {
			return point{X: at%3 - 1, Y: at/3 - 1}, true
		}
	}
	return step, false
}

// pressLooking takes the keys that also work for a spectator.
func (m *model) pressLooking(name string) bool {
	arrows := map[string]point{"left": {X: -1}, "right": {X: 1}, "up": {Y: 1}, "down": {Y: -1}}
	switch step, isArrow := arrows[name]; {
	case isArrow:
		m.pointAt(m.cursor.Add(step))
	case name == "tab" || name == "shift+tab":
		var places []point
		for _, lighthouse := range m.scene.Lighthouses {
			places = append(places, lighthouse.Position)
		}
		if name == "shift+tab" {
			slices.Reverse(places)
		}
		m.pointAtNext(places)
	case name == "z":
		m.zoomed = !m.zoomed
	default:
		return false
	}
	return true
}

func (m *model) pointAt(p point) {
	m.cursor = point{X: min(max(p.X, 0), m.scene.Width-1), Y: min(max(p.Y, 0), m.scene.Height-1)}
	m.pointing = true
}

// pointAtNext goes on from one of the places to the next, or else to the nearest.
func (m *model) pointAtNext(places []point) {
	if at := slices.Index(places, m.cursor); at >= 0 {
		m.pointAt(places[(at+1)%len(places)])
	} else if len(places) > 0 {
		m.pointAt(slices.MinFunc(places, func(a, b point) int { return squaredDistance(a, m.cursor) - squaredDistance(b, m.cursor) }))
	}
}

// nextTarget points at a lighthouse to connect to, or says why there is none.
func (m *model) nextTarget() {
	_, onLighthouse := m.lighthouseAt(m.cursor)
	switch link := (lighthouses.Action{Command: lighthouses.Connect, Destination: m.cursor}); {
	case onLighthouse && m.cursor != m.me().Position && !m.allows(link):
	case len(m.scene.Targets) == 0:
		m.notice = "A link needs two lighthouses of yours, and the far one's key."
	default:
		m.pointAtNext(m.scene.Targets)
	}
}

// A verb is what enter does at the cursor.
type verb string

const (
	going      verb = "go"
	waiting    verb = "wait"
	attacking  verb = "attack"
	connecting verb = "connect"
)

func (m *model) verb() verb {
	switch {
	case slices.Contains(m.scene.Targets, m.cursor):
		return connecting
	case m.cursor != m.me().Position:
		return going
	case m.scene.CanAttack:
		return attacking
	}
	return waiting
}

func (m *model) act() board.Reply {
	switch m.verb() {
	case connecting:
		m.pointing = false
		return m.play(lighthouses.Action{Command: lighthouses.Connect, Destination: m.cursor})
	case attacking:
		m.beginAttack(m.me().Energy)
		return board.Reply{}
	case waiting:
		return m.play(lighthouses.Action{Command: lighthouses.Pass})
	default:
		return m.stepTowards(m.cursor)
	}
}

func (m *model) beginAttack(energy int) {
	if m.allows(lighthouses.Action{Command: lighthouses.Attack}) {
		m.pointAt(m.me().Position)
		m.attack = &attack{energy: min(max(energy, 0), m.me().Energy)}
	}
}

func (m *model) pressAttacking(name string) board.Reply {
	a := m.attack
	steps := map[string]int{"up": lighthouses.Decay, "down": -lighthouses.Decay, "right": 100, "left": -100}
	switch step, isStep := steps[name]; {
	case name == "enter" || name == "a":
		m.attack = nil
		return m.play(lighthouses.Action{Command: lighthouses.Attack, Energy: a.energy})
	case name == "esc":
		m.attack = nil
	case name == "backspace":
		a.energy, a.typing = a.energy/10, true
	case isStep:
		a.energy, a.typing = a.energy+step, false
	case len(name) == 1 && name >= "0" && name <= "9":
		if !a.typing {
			a.energy, a.typing = 0, true
		}
		a.energy = 10*a.energy + int(name[0]-'0')
	}
	a.energy = min(max(a.energy, 0), m.me().Energy)
	return board.Reply{}
}

// aim leaves an action one press of enter away, where the cursor can say it.
func (m *model) aim(action lighthouses.Action) {
	here := m.me().Position
	delete(m.walks, m.scene.Viewer)
	switch action.Command {
	case lighthouses.Move:
		m.pointAt(here.Add(action.Step))
	case lighthouses.Connect:
		m.pointAt(action.Destination)
	case lighthouses.Attack:
		m.beginAttack(action.Energy)
	default:
		m.pointAt(here)
	}
}

// allows explains an action that would fail, so that it costs no turn.
func (m *model) allows(action lighthouses.Action) bool {
	err := m.scene.Check(action)
	if err != nil {
		reason := err.Error()
		m.notice = strings.ToUpper(reason[:1]) + reason[1:] + "."
	}
	return err == nil
}

func (m *model) play(action lighthouses.Action) board.Reply {
	if !m.allows(action) {
		return board.Reply{}
	}
	return m.decision.Answer(action)
}
