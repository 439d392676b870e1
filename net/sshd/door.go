package sshd

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"golang.org/x/time/rate"

	"github.com/agon/agon/net/sshd/internal/terminal"
)

// partingTime is how long a client has to take its last bytes.
const partingTime = time.Second

// A connection is a counted socket whose input is slowed to the input rate.
type connection struct {
	net.Conn
	door    *door
	address string // what PerAddress counts; "" for loopback
	input   *rate.Limiter
	ctx     context.Context // ends when the socket closes
	cancel  context.CancelFunc
	// handshake closes the socket unless a session starts first.
	handshake    *time.Timer
	hasSession   atomic.Bool
	sessionEnded chan struct{}
	sizes        chan terminal.Size // the latest size of its window
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into[:min(len(into), c.input.Burst())])
	_ = c.input.WaitN(c.ctx, n) // fails only once closed, which the next Read reports
	return n, err
}

func (c *connection) Close() error {
	c.cancel()
	c.door.leave(c)
	return c.Conn.Close()
}

func (c *connection) hangUp() { _ = c.Close() }

// A door counts connections.
type door struct {
	limits Limits
	gone   sync.WaitGroup

	mu     sync.Mutex
	open   map[*connection]bool
	from   map[string]int
	isShut bool
}

func (s *Server) admit(ctx ssh.Context, socket net.Conn) net.Conn {
	limits := s.config.Limits
	c := &connection{
		Conn: socket, door: &s.door, address: countedAs(socket.RemoteAddr()),
		input:        rate.NewLimiter(rate.Limit(limits.InputRate), limits.InputRate),
		sessionEnded: make(chan struct{}), sizes: make(chan terminal.Size, 1),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	if refusal := s.door.enter(c); refusal != "" {
		c.cancel()
		s.config.Log.Warn("refused a connection", "from", socket.RemoteAddr(), "why", refusal)
		// A line may come before the version, and ssh -v shows it.
		_, _ = io.WriteString(socket, "agon: "+refusal+"\r\n")
		return nil
	}
	c.handshake = time.AfterFunc(limits.Handshake, c.hangUp)
	context.AfterFunc(c.ctx, func() { c.handshake.Stop() })
	ctx.SetValue(connectionKey{}, c)
	return c
}

// countedAs takes an IPv6 network for one address, since a home has a whole one.
func countedAs(remote net.Addr) string {
	const network = 64
	parsed, err := netip.ParseAddrPort(remote.String())
	switch address := parsed.Addr().Unmap(); {
	case err != nil || address.IsLoopback():
		return ""
	case address.Is6():
		return netip.PrefixFrom(address, network).Masked().String()
	default:
		return address.String()
	}
}

func (d *door) enter(c *connection) (refusal string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.isShut:
		return "the server has shut down"
	case len(d.open) >= d.limits.Connections:
		return fmt.Sprintf("the server is at its limit of %d connections", d.limits.Connections)
	case c.address != "" && d.from[c.address] >= d.limits.PerAddress:
		return fmt.Sprintf("your address is at its limit of %d connections", d.limits.PerAddress)
	}
	d.open[c] = true
	d.from[c.address]++
	d.gone.Add(1)
	return ""
}

func (d *door) leave(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.open[c] {
		return
	}
	delete(d.open, c)
	if d.from[c.address]--; d.from[c.address] == 0 {
		delete(d.from, c.address)
	}
	d.gone.Done()
}

// shut waits for everyone to leave, and hangs up on whoever is late.
func (d *door) shut(patience time.Duration) {
	d.mu.Lock()
	d.isShut = true
	for c := range d.open {
		defer time.AfterFunc(patience, c.hangUp).Stop()
	}
	d.mu.Unlock()
	d.gone.Wait()
}
