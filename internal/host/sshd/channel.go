package sshd

import (
	"context"
	"slices"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/agon/agon/internal/host/terminal"
)

const (
	// requestLimit bounds the size of a request, and so of a command.
	requestLimit = 4 << 10
	// settingLimit bounds how many variables a session may set.
	settingLimit = 8
)

// openSession serves a connection's one session. The connection ends with it.
func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	if c.hasSession.Swap(true) {
		_ = offer.Reject(gossh.Prohibited, "agon takes one session a connection")
		return
	}
	go s.keepAlive(c, conn)
	var endSession context.CancelFunc
	c.sessionOpen, endSession = context.WithCancel(s.closed)
	ssh.DefaultSessionHandler(server, conn, screenedChannel{offer, c}, ctx)
	endSession()
	time.AfterFunc(partingTime, c.hangUp)
}

// keepAlive finds a client that has gone without a word, so that its seat's
// grace period can start.
func (s *Server) keepAlive(c *connection, conn gossh.Conn) {
	silence := s.config.Throttle.Silence
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-time.After(silence / 2):
		}
		late := time.AfterFunc(silence, c.hangUp)
		// Any answer will do, and a failure shows as the end of the context.
		_, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil)
		late.Stop()
	}
}

// A screenedChannel refuses every request but those that a terminal needs.
type screenedChannel struct {
	gossh.NewChannel
	connection *connection
}

func (s screenedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := s.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	allowed := make(chan *gossh.Request)
	go s.screen(requests, allowed)
	return channel, allowed, nil
}

func (s screenedChannel) screen(requests <-chan *gossh.Request, allowed chan<- *gossh.Request) {
	defer close(allowed)
	settings := 0
	for request := range requests {
		switch kind := request.Type; {
		case len(request.Payload) > requestLimit:
			_ = request.Reply(false, nil)
		case kind == "pty-req" || kind == "shell" || kind == "exec":
			allowed <- request
		case kind == "env" && settings < settingLimit && isAboutColor(request.Payload):
			settings++
			allowed <- request
		case kind == "window-change":
			_ = request.Reply(s.connection.resize(request.Payload), nil)
		default:
			_ = request.Reply(false, nil)
		}
	}
}

func isAboutColor(payload []byte) bool {
	var variable struct{ Name, Value string }
	names := []string{"COLORTERM", "NO_COLOR", "COLORFGBG", "AGON_THEME"}
	return gossh.Unmarshal(payload, &variable) == nil && slices.Contains(names, variable.Name)
}

// resize keeps the latest size and never waits for its reader.
func (c *connection) resize(payload []byte) bool {
	var window struct{ Columns, Rows, Width, Height uint32 }
	if gossh.Unmarshal(payload, &window) != nil {
		return false
	}
	select {
	case <-c.sizes:
	default:
	}
	c.sizes <- terminal.Size{Width: int(window.Columns), Height: int(window.Rows)}
	return true
}
