package sshd_test

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"
)

// A stallingSocket can stop reading, like a laptop whose lid is shut.
type stallingSocket struct {
	net.Conn
	stalled atomic.Bool
	closed  chan struct{}
	once    sync.Once
}

func (s *stallingSocket) stall() { s.stalled.Store(true) }

func (s *stallingSocket) Read(into []byte) (int, error) {
	if s.stalled.Load() {
		<-s.closed
	}
	return s.Conn.Read(into)
}

func (s *stallingSocket) Close() error {
	s.once.Do(func() { close(s.closed) })
	return s.Conn.Close()
}

// openStalled runs a command in a large window, for somebody who can stall.
func openStalled(t testing.TB, address, person, command string) *stallingSocket {
	t.Helper()
	socket := &stallingSocket{Conn: must(net.Dial("tcp", address))(t), closed: make(chan struct{})}
	// Or the system would take in megabytes before the server noticed.
	must(0, socket.Conn.(*net.TCPConn).SetReadBuffer(4096))(t)
	t.Cleanup(func() { _ = socket.Close() })
	conn, channels, requests, err := ssh.NewClientConn(socket, address, clientConfig(person, person))
	must(0, err)(t)
	session := must(ssh.NewClient(conn, channels, requests).NewSession())(t)
	must(session.StdinPipe())(t)
	must(0, session.RequestPty("xterm-256color", 48, 160, nil))(t)
	must(0, session.Start(command))(t)
	return socket
}
