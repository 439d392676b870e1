package lineup

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/agon/agon/internal/text"
)

// pythonToken matches, in this order: what is skipped, a string, a dotted name,
// or any one character.
var pythonToken = regexp.MustCompile(`^(?:(\s+|#.*|\\\n|(?:from|import)[ \t].*)` +
	`|[uUrR]?("""(?s:.*?)"""|'''(?s:.*?)'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')` +
	`|([\pL_][\pL\pN_.]*)|(?s:.))`)

// A pythonReader reads the plain subset of Python that a players_rc.py needs.
// It executes nothing.
type pythonReader struct {
	rest             string
	line             int
	token            string // "" at the end
	isString, isName bool
	players          []any
}

// decodePython reads `player_dict = {name: Strategy() or "host:port", ...}`, and
// any `player_dict[name] = ...` after it.
func decodePython(content string) (map[string]any, error) {
	r := &pythonReader{rest: content, line: 1}
	for r.next(); r.token != ""; {
		if err := r.statement(); err != nil {
			return nil, fmt.Errorf("line %d: %w; this file is read and never run, so it may hold only imports and a plain player_dict", r.line, err)
		}
	}
	if r.players == nil {
		return nil, errors.New("it lists no players; write player_dict = {'Name': EVBot(), 'Other': 'localhost:49000'}")
	}
	return pokerTable(r.players, nil), nil
}

func (r *pythonReader) next() {
	for r.line += strings.Count(r.token, "\n"); r.rest != ""; {
		match := pythonToken.FindStringSubmatch(r.rest)
		r.rest = r.rest[len(match[0]):]
		if match[1] == "" {
			r.token, r.isString, r.isName = match[0], match[2] != "", match[3] != ""
			return
		}
		r.line += strings.Count(match[0], "\n")
	}
	r.token, r.isString, r.isName = "", false, false
}

func (r *pythonReader) accept(token string) bool {
	found := r.token == token
	if found {
		r.next()
	}
	return found
}

func (r *pythonReader) expect(tokens ...string) error {
	for _, token := range tokens {
		if !r.accept(token) {
			return r.unexpected(token)
		}
	}
	return nil
}

func (r *pythonReader) unexpected(want string) error {
	if r.token == "" {
		return fmt.Errorf("the file ends where %s belongs", want)
	}
	return fmt.Errorf("found %s where %s belongs", text.Quote(r.token), want)
}

func (r *pythonReader) statement() error {
	if r.isString { // a docstring
		r.next()
		return nil
	}
	if err := r.expect("player_dict"); err != nil {
		return err
	}
	if r.accept("[") {
		return r.player("]", "=")
	}
	if err := r.expect("=", "{"); err != nil {
		return err
	}
	for r.players = nil; !r.accept("}"); {
		if err := r.player(":"); err != nil {
			return err
		}
		if !r.accept(",") {
			return r.expect("}")
		}
	}
	return nil
}

// player reads a name, the tokens that follow it, and what plays.
func (r *pythonReader) player(between ...string) error {
	if !r.isString {
		return r.unexpected("a name in quotes")
	}
	name := r.text()
	if err := r.expect(between...); err != nil {
		return err
	}
	if r.isString {
		r.players = append(r.players, pokerPlayer(name, "network", r.text()))
		return nil
	}
	if !r.isName {
		return r.unexpected("a strategy or an address")
	}
	r.players = append(r.players, pokerPlayer(name, r.token[strings.LastIndex(r.token, ".")+1:], ""))
	r.next()
	return r.expect("(", ")")
}

// text takes a string token and gives its value.
func (r *pythonReader) text() string {
	quoted := strings.TrimLeft(r.token, "uUrR")
	r.next()
	body := quoted[1 : len(quoted)-1]
	if len(quoted) >= 6 && quoted[0] == quoted[1] {
		body = quoted[3 : len(quoted)-3]
	}
	var value strings.Builder
	for body != "" {
		char, _, rest, err := strconv.UnquoteChar(body, quoted[0])
		if err != nil { // Python keeps an escape that it does not know
			char, rest = rune(body[0]), body[1:]
		}
		value.WriteRune(char)
		body = rest
	}
	return value.String()
}
