package lineup

import (
	"fmt"
	"strings"

	"github.com/agon/agon/internal/text"
)

// pokerTable makes a document of Space Mining Poker's own description of a game.
func pokerTable(players []any, options map[string]any) map[string]any {
	var seats []any
	for _, player := range players {
		seats = append(seats, player.(map[string]any)["name"])
	}
	table := map[string]any{"name": "table", "game": "poker", "seats": seats, "options": options}
	return map[string]any{"players": players, "lineups": []any{table}}
}

// pokerPlayer translates a player of the original game.
func pokerPlayer(name, kind, location string) map[string]any {
	player := map[string]any{"name": name, "type": kind}
	switch strings.ToLower(kind) {
	case "terminal":
		player["type"] = "human"
	case "network":
		player["type"], player["address"] = "xmlrpc", location[strings.LastIndex(location, "@")+1:]
	}
	return player
}

// decodeINI reads [constants], and a [[section]] for each player.
func decodeINI(content string) (map[string]any, error) {
	constants := map[string]any{}
	var (
		sections []map[string]any
		current  map[string]any
		inPlayer bool
	)
	for i, line := range strings.Split(content, "\n") {
		line = strings.TrimSpace(withoutComment(line))
		section := strings.ToLower(strings.Trim(line, "[] \t"))
		switch {
		case line == "":
		case strings.HasPrefix(line, "[[") && strings.HasSuffix(line, "]]"):
			current, inPlayer = map[string]any{}, true
			sections = append(sections, current)
		case strings.HasPrefix(line, "[") && section == "constants":
			current, inPlayer = constants, false
		case strings.HasPrefix(line, "[") && section == "players":
			current = nil
		case strings.HasPrefix(line, "["):
			return nil, fmt.Errorf("line %d: %w", i+1, text.Unknown("section", section, []string{"constants", "players"}))
		default:
			if err := assignINI(current, line, inPlayer); err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	var players []any
	for _, section := range sections {
		field := func(key string) string {
			value, _ := section[key].(string)
			return value
		}
		players = append(players, pokerPlayer(field("name"), field("type"), field("location")))
	}
	return pokerTable(players, constants), nil
}

func assignINI(section map[string]any, line string, inPlayer bool) error {
	key, value, found := strings.Cut(line, "=")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	playerKeys := []string{"name", "type", "location"}
	_, known := text.Find(playerKeys, key)
	switch {
	case !found:
		return fmt.Errorf("%s is neither a [section] nor key = value", text.Quote(line))
	case section == nil:
		return fmt.Errorf("%s belongs under [constants] or a player's [[section]]", text.Quote(key))
	case inPlayer && !known:
		return text.Unknown("key", key, playerKeys)
	case section[key] != nil:
		return fmt.Errorf("%s is given twice; keep one", text.Quote(key))
	}
	if len(value) >= 2 && strings.ContainsAny(value[:1], `"'`) && value[len(value)-1] == value[0] {
		value = value[1 : len(value)-1]
	}
	section[key] = value
	return nil
}

// withoutComment cuts at a # or ; that starts a word outside quotes.
func withoutComment(line string) string {
	var quote byte
	for i := range len(line) {
		startsWord := i == 0 || strings.ContainsAny(line[i-1:i], " \t=")
		switch c := line[i]; {
		case c == quote:
			quote = 0
		case quote != 0 || !startsWord:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' || c == ';':
			return line[:i]
		}
	}
	return line
}
