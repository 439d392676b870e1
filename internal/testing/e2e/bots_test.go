package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"
)

type message struct {
	Type        string
	ID          int
	Observation struct{ Legal []json.RawMessage }
}

// reply answers with the first legal move, or else with Lighthouses' pass.
func reply(turn message) string {
	action := json.RawMessage(`{"command":"pass"}`)
	if len(turn.Observation.Legal) > 0 {
		action = turn.Observation.Legal[0]
	}
	return fmt.Sprintf(`{"id":%d,"action":%s}`, turn.ID, action)
}

func hang() { time.Sleep(time.Hour) }

func forever(out *os.File, text string) {
	for block := []byte(strings.Repeat(text, 1000)); ; {
		_, _ = out.Write(block)
	}
}

// misbehave is a bot that plays properly but for one vice.
func misbehave(vice string, args []string) {
	switch vice {
	case "sleep":
		signal.Ignore()
		_ = os.WriteFile(args[0], fmt.Append(nil, os.Getpid()), 0o666)
		hang()
	case "exit-at-once":
		fmt.Fprintln(os.Stderr, "ImportError: no module named torch")
		os.Exit(1)
	case "never-read":
		fmt.Println("{}")
		hang()
	case "answer-blind":
		fmt.Println(`{"wants":["board"]}`)
		for id := 1; ; id++ {
			fmt.Printf(`{"id":%d,"action":{"command":"pass"}}`+"\n", id)
		}
	case "fork", "fork-and-hang", "fork-and-exit":
		forkSleepers(args[0])
	}
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 1<<24)
	for input.Scan() {
		var received message
		_ = json.Unmarshal(input.Bytes(), &received)
		switch received.Type {
		case "start":
			fmt.Printf(`{"name":%q}`+"\n", vice+os.Getenv("SUFFIX")+os.Getenv("AGON_SEED"))
		case "turn":
			misplay(vice, received)
		}
	}
	if vice == "linger" {
		signal.Ignore()
		hang()
	}
}

func misplay(vice string, turn message) {
	switch vice {
	case "hang", "fork-and-hang":
		hang()
	case "exit", "fork-and-exit":
		fmt.Fprintln(os.Stderr, "\x1b[31mKeyError: 'legal'")
		os.Exit(3)
	case "close-stdout":
		_ = os.Stdout.Close()
		hang()
	case "half-line":
		fmt.Print(`{"id":1,"act`)
		hang()
	case "flood-stdout":
		forever(os.Stdout, "noise\n")
	case "flood-objects":
		forever(os.Stdout, `{"id":0}`+"\n")
	case "flood-stderr":
		forever(os.Stderr, "noise")
	case "endless-line":
		forever(os.Stdout, "xxxxxxxx")
	case "deep":
		fmt.Printf(`{"id":%d,"action":%s%s}`+"\n", turn.ID, strings.Repeat("[", 20000), strings.Repeat("]", 20000))
	case "illegal":
		fmt.Printf(`{"id":%d,"action":{"cell":[99,99]}}`+"\n", turn.ID)
	case "chatty":
		fmt.Printf("thinking\n\n{'python': 'dict'}\n[1]\n{\"debug\":true}\n{\"id\":%d,\"action\":null}\n%s\r\n", turn.ID-1, reply(turn))
		fmt.Fprintln(os.Stderr, strings.Repeat("x", 100_000))
	case "lead-then-crash": // a block in Life, or the first legal moves, until its third turn
		if turn.ID == 3 {
			os.Exit(3)
		}
		if len(turn.Observation.Legal) == 0 {
			fmt.Printf(`{"id":%d,"action":{"cells":%s}}`+"\n", turn.ID, map[bool]string{true: "[[1,1],[1,2],[2,1],[2,2]]", false: "[]"}[turn.ID == 1])
		} else {
			fmt.Println(reply(turn))
		}
	case "idle":
		fmt.Printf(`{"id":%d,"action":{}}`+"\n", turn.ID)
	case "move-and-exit":
		fmt.Println(reply(turn))
		os.Exit(0)
	case "peek":
		time.Sleep(300 * time.Millisecond) // longer than a record waits to be written
		seen, _ := filepath.Glob("secret*")
		logs, _ := filepath.Glob("logs/*")
		fmt.Fprintln(os.Stderr, "it saw", seen, logs)
		os.Exit(1)
	case "skip-first":
		if turn.ID == 2 {
			fmt.Println(`{"id":1,"action":{"command":"no such"}}`)
		}
		if turn.ID > 1 {
			fmt.Println(reply(turn))
		}
	case "hog":
		var held [][]byte
		for range 40 {
			held = append(held, []byte(strings.Repeat("x", 8<<20)))
		}
		hang()
		fmt.Println(len(held))
	default:
		fmt.Println(reply(turn))
	}
}

// forkSleepers starts two children that hold the bot's pipes and write their
// ids to files: one in its process group, and one that leaves it.
func forkSleepers(prefix string) {
	for _, name := range []string{"child", "stray"} {
		child := exec.Command(os.Args[0], "bot", "sleep", prefix+name)
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if name == "stray" {
			leaveGroup(child)
		}
		_ = child.Start()
		for id := []byte(nil); len(id) == 0; time.Sleep(time.Millisecond) {
			id, _ = os.ReadFile(prefix + name)
		}
	}
}
