package sshd

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"golang.org/x/time/rate"

	"github.com/agon/agon/internal/host/terminal"
)

const (
	// partingTime is how long a client has to take its last bytes.
	partingTime = time.Second
	// maxRefusing is how many connections over a limit get as far as being told so.
	maxRefusing = 16
)

// A connection is a counted socket whose input is slowed to the input rate.
type connection struct {
	net.Conn
	door    *door
	address string // what PerAddress counts; "" for loopback
	refusal string // why it is turned away
	input   *rate.Limiter
	ctx     context.Context // ends when the socket closes
	cancel  context.CancelFunc
	// handshake closes the socket unless a session starts first.
	handshake   *time.Timer
	hasSession  atomic.Bool
	sessionOpen context.Context    // ends when the client leaves its session or the server closes
	sizes       chan terminal.Size // the latest size of its window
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
	limits Throttle
	gone   sync.WaitGroup

	mu       sync.Mutex
	open     map[*connection]bool
	from     map[string]int
	refusing int
	isShut   bool
}

func (s *Server) admit(ctx ssh.Context, socket net.Conn) net.Conn {
	limits := s.config.Throttle
	c := &connection{
		Conn: socket, door: &s.door, address: countedAs(socket.RemoteAddr()),
		input: rate.NewLimiter(rate.Limit(limits.InputRate), limits.InputRate),
		sizes: make(chan terminal.Size, 1),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	kept := s.door.enter(c)
	if c.refusal != "" {
		s.config.Log.Warn("refused a connection", "from", socket.RemoteAddr(), "why", c.refusal)
	}
	if !kept {
		c.cancel()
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

// enter sets the refusal of a connection that is over a limit, and reports
// whether there is room for it at all.
func (d *door) enter(c *connection) (kept bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case len(d.open)-d.refusing >= d.limits.Connections:
		c.refusal = fmt.Sprintf("the server is at its limit of %d connections; try again later", d.limits.Connections)
	case c.address != "" && d.from[c.address] >= d.limits.PerAddress:
		c.refusal = fmt.Sprintf("your address is at its limit of %d connections; close one first", d.limits.PerAddress)
	}
	if d.isShut || c.refusal != "" && d.refusing == maxRefusing {
		return false
	}
	d.open[c] = true
	d.count(c, 1)
	return true
}

func (d *door) leave(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.open[c] {
		delete(d.open, c)
		d.count(c, -1)
	}
}

func (d *door) count(c *connection, change int) {
	d.gone.Add(change)
	if c.refusal != "" {
		d.refusing += change
	} else if d.from[c.address] += change; d.from[c.address] == 0 {
		delete(d.from, c.address)
	}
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
