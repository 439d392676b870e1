package wire_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/agon/agon/internal/games"
	"github.com/agon/agon/internal/games/catalog"
	"github.com/agon/agon/internal/testing/agontest"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

var update = flag.Bool("update", false, "rewrite the examples in docs/messages.md")

const examplesBegin = "<!-- The rest is written by: go test ./net/wire -update -->\n"

// An example is a short match in which Ada, in seat 0, answers with these
// actions in turn. The last is refused.
type example struct {
	options rules.Options
	hello   string
	actions []string
	rival   string
}

func examples() map[string]example {
	const named = `{"name":"Ada","color":"#ff8800"}`
	bay := rules.File{Name: "bay.txt", Data: []byte("#####\n#0!1#\n# ! #\n#####\n")}
	return map[string]example{
		"poker":  {rules.Options{"rounds": 1}, named, []string{`{"bid":3,"launch":false}`, `{"join":"maybe"}`}, "EVBot"},
		"gopher": {rules.Options{"size": 2}, named, []string{`{"cell":[1,0]}`, `{"cell":[1,0]}`}, "random"},
		"dodo":   {rules.Options{"size": 3}, named, []string{`{"from":[0,-1],"to":[0,0]}`, `{"from":[-2,-2],"to":[0,0]}`}, "random"},
		"life": {rules.Options{"iterations": 9}, `{"name":"Ada","wants":["patch"]}`, []string{
			`{"cells":[[1,1],[2,1],[1,2],[2,2]],"wait":8}`, `{"cells":[[1,1]]}`,
		}, "random"},
		"lighthouses": {rules.Options{"rounds": 3, "map": bay}, named, []string{
			`{"command":"move","x":1,"y":0}`, `{"command":"attack","energy":10}`, `{"command":"connect","destination":[2,1]}`,
		}, "random"},
		"halite": {rules.Options{"size": 3, "episodeSteps": 4, "startingHalite": 900}, named, []string{
			`{"0-1":"CONVERT"}`, `{"1-1":"SPAWN"}`, `{"2-1":"north"}`,
		}, "random"},
	}
}

// documented lists the games that the manual has messages and a schema for.
func documented() catalog.Catalog {
	return games.Catalog().With(func(game catalog.Game) bool { return examples()[game.Name].actions != nil })
}

type exchanged struct {
	toBot bool
	line  string
}

// kind names the definition in the schemas that a message must fit.
func (e exchanged) kind() string {
	var message struct {
		Type   string
		ID     *int
		Action json.RawMessage
	}
	_ = json.Unmarshal([]byte(e.line), &message)
	switch {
	case e.toBot:
		return message.Type
	case message.ID == nil:
		return "hello"
	case message.Action == nil:
		return "pong"
	}
	return "reply"
}

// converse plays a match between a network seat and a built-in rival, and gives
// what passed over the wire.
func converse(t *testing.T, game catalog.Game, options rules.Options, rival string, bot func(net.Conn)) (transcript []exchanged) {
	ours, theirs := net.Pipe()
	go bot(theirs)
	defer theirs.Close()
	lines := make(chan exchanged, 10000)
	strategy, _ := game.Strategy(rival)
	connect := func(context.Context, players.Start) (wire.Stream, error) { return pipe{ours}, nil }
	_, err := referee.Play(t.Context(), referee.Config{Game: game.Game, Options: options, Seed: 1, Seats: []referee.Seat{
		{
			Name: "Ada", Player: wire.NewPlayer(wire.Config{Connect: connect}),
			Transcript: func(toBot bool, line []byte) { lines <- exchanged{toBot, string(line)} },
		},
		{Name: rival, Player: strategy.Player(nil)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	for len(lines) > 0 {
		transcript = append(transcript, <-lines)
	}
	return transcript
}

func (e example) play(conn net.Conn) {
	for decoder, turn := json.NewDecoder(conn), 0; ; {
		var message struct {
			Type string
			ID   int
		}
		if decoder.Decode(&message) != nil {
			return
		}
		switch message.Type {
		case "start":
			fmt.Fprintln(conn, e.hello)
		case "turn":
			fmt.Fprintf(conn, `{"id":%d,"action":%s}`+"\n", message.ID, e.actions[min(turn, len(e.actions)-1)])
			turn++
		}
	}
}

func TestTheDocumentedMessagesAreReal(t *testing.T) {
	var written strings.Builder
	for _, game := range documented() {
		// On a clock that the test owns, time_ms is the same at every run.
		synctest.Test(t, func(t *testing.T) {
			example := examples()[game.Name]
			fmt.Fprintf(&written, "\n## %s\n\nSchema: [%s.json](schema/%[2]s.json). Rules: [%[1]s](games/%[2]s.md).\n\n```\n", game.Title, game.Name)
			kinds := map[string]bool{}
			for _, message := range converse(t, game, example.options, example.rival, example.play) {
				fmt.Fprintf(&written, "%s %s\n", map[bool]string{true: ">", false: "<"}[message.toBot], message.line)
				kinds[message.kind()] = true
			}
			if written.WriteString("```\n"); len(kinds) != 6 {
				t.Errorf("%s shows only %v", game.Name, kinds)
			}
		})
	}
	path := filepath.Join(agontest.Root(t), "docs", "messages.md")
	page, err := os.ReadFile(path)
	introduction, shown, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), examplesBegin)
	if err != nil || !found {
		t.Fatalf("%s lacks its marker: %v", path, err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(introduction+examplesBegin+written.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if shown != written.String() {
		t.Errorf("docs/messages.md is out of date; run go test ./net/wire -update. The referee now says:\n%s", &written)
	}
}

func TestEveryMessageFitsItsSchema(t *testing.T) {
	longer := map[string]rules.Options{
		"poker": {"rounds": 20, "reveals": 2, "loan_limit": 50}, "life": {"iterations": 30},
		"lighthouses": {"rounds": 40}, "halite": {"episodeSteps": 30, "size": 7},
	}
	compiler := jsonschema.NewCompiler()
	fits := func(game string, message exchanged) error {
		schema, err := compiler.Compile(filepath.Join(agontest.Root(t), "docs", "schema", game+".json#/$defs/"+message.kind()))
		if err != nil {
			t.Fatal(err)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader([]byte(message.line)))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	for _, game := range documented() {
		synctest.Test(t, func(t *testing.T) {
			bot := wire.Bot{Games: games.Catalog().Rules(), Seat: func(asked *rules.Game) (players.Player, string, error) {
				game, _ := games.Catalog().Find(asked.Name)
				return slow(game, 0), "Ada", nil
			}}
			transcript := converse(t, game, longer[game.Name], "random", func(conn net.Conn) { _, _ = bot.Play(t.Context(), conn) })
			time.Sleep(time.Minute) // lets the bot's timers end
			for _, message := range append(transcript, exchanged{true, `{"type":"ping","id":2}`}, exchanged{false, `{"id":2}`}) {
				if err := fits(game.Name, message); err != nil {
					t.Fatalf("%s: %v", message.line, err)
				}
			}
			if fits(game.Name, exchanged{true, `{"type":"turn","id":1,"time_ms":5,"observation":{}}`}) == nil {
				t.Errorf("the schema of %s takes an empty observation", game.Name)
			}
		})
	}
}
