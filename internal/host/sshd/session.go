package sshd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"
	gossh "golang.org/x/crypto/ssh"

	"github.com/agon/agon/internal/host/lobby"
	"github.com/agon/agon/internal/host/terminal"
	"github.com/agon/agon/internal/text"
)

// Exit statuses, as on the command line.
const exitFailed, exitRefused = 1, 2

// A refusal is an error in what the visitor asked for.
type refusal struct{ error }

var errBug = errors.New("agon has a bug, which ended this connection; connect again to return to your seat")

// A session is one visitor's command.
type session struct {
	ssh.Session
	server     *Server
	connection *connection
	// ctx ends when the client leaves or the server closes.
	ctx context.Context
	// ending keeps CloseWrite apart from notes, which the SSH library does not.
	ending *sync.Mutex
}

// note writes beside the session's output, which a referee may be ending.
func (s session) note(format string, args ...any) {
	s.ending.Lock()
	defer s.ending.Unlock()
	fmt.Fprintf(s.Stderr(), format, args...)
}

// CloseWrite ends the session's output.
func (s session) CloseWrite() error {
	s.ending.Lock()
	defer s.ending.Unlock()
	return s.Session.CloseWrite()
}

func (s *Server) handle(raw ssh.Session) {
	c := connectionOf(raw.Context())
	c.handshake.Stop()
	ctx, cancel := context.WithCancel(c.sessionOpen)
	defer cancel()
	// Whatever the session is stuck in, closing the socket ends it.
	context.AfterFunc(ctx, func() { time.AfterFunc(partingTime, c.hangUp) })

	visit := session{raw, s, c, ctx, new(sync.Mutex)}
	err := terminal.Guarded(visit.run)
	// A panic is kept to its connection, and its details to the log.
	if errors.Is(err, tea.ErrProgramPanic) {
		s.config.Log.Error("a connection panicked", "from", raw.RemoteAddr(), "why", err)
		err = errBug
	}
	if err == nil {
		return
	}
	status := exitFailed
	if _, ok := errors.AsType[refusal](err); ok {
		status = exitRefused
	}
	time.AfterFunc(partingTime, c.hangUp)
	// On a terminal, the message must come after the last frame, so in its stream.
	if _, _, hasPty := raw.Pty(); hasPty {
		fmt.Fprintf(raw, "agon: %s\n", text.Line(err.Error()))
	} else {
		visit.note("agon: %s\n", text.Line(err.Error()))
	}
	_ = raw.Exit(status)
}

// enter brings the visitor into the lobby. The caller makes them Exit.
func (s session) enter() (*lobby.Visitor, error) {
	key := ""
	if s.PublicKey() != nil {
		key = gossh.FingerprintSHA256(s.PublicKey())
	}
	visitor, err := s.server.config.Lobby.Enter(s.ctx, key, s.User())
	if err == nil {
		s.server.config.Log.Info("connected", "name", visitor.Name(), "key", key, "from", s.RemoteAddr())
	}
	return visitor, err
}

// showApp runs the app, from wherever arrive has put the visitor.
func (s session) showApp(arrive func(*lobby.Visitor) error) error {
	pty, _, hasPty := s.Pty()
	if !hasPty {
		return refusal{errors.New("this needs a terminal: put -t after ssh, or see the command help")}
	}
	visitor, err := s.enter()
	if err != nil {
		return err
	}
	defer visitor.Exit()
	if err := arrive(visitor); err != nil {
		return refusal{err}
	}
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	config := s.server.config
	err = terminal.Run(ctx, terminal.Config{
		Stream: s, Term: pty.Term, Environment: s.Environ(), Profile: profile(pty.Term, s.Environ()),
		Size: terminal.Size{Width: pty.Window.Width, Height: pty.Window.Height}, Sizes: s.connection.sizes,
		KeyRate: config.Throttle.KeyRate, OutputRate: config.Throttle.OutputRate, FrameBudget: s.server.frameBudget,
	}, config.App(ctx, visitor))
	if err == nil && s.server.closed.Err() != nil {
		fmt.Fprintln(s, "The server has shut down. The records of all matches are kept.")
	}
	return err
}

// profile reads only what it is given. Detecting one would look the visitor's
// TERM up on the host's disk.
func profile(term string, environment []string) colorprofile.Profile {
	for _, variable := range environment {
		if value, is := strings.CutPrefix(variable, "NO_COLOR="); is && value != "" {
			return colorprofile.ASCII
		}
	}
	return max(colorprofile.Env(append(environment, "TERM="+term)), colorprofile.ASCII)
}
