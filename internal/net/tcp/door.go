package tcp

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	knockTime   = 10 * time.Second
	knockLength = 256
	maxKnocking = 256
)

// A Door listens for remote players. Each first sends {"token":"…"} on a line,
// which takes the seat that the token was made for, once.
type Door struct {
	listener net.Listener
	close    context.CancelFunc

	mu sync.Mutex
	// seats is keyed by a token's hash, so that a lookup's timing tells nothing.
	seats map[[sha256.Size]byte]chan *net.TCPConn
}

type knock struct {
	Token string `json:"token"`
}

// OpenDoor listens on a completed address.
func OpenDoor(address string) (*Door, error) {
	listener, err := Listen(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	door := &Door{listener: listener, close: cancel, seats: map[[sha256.Size]byte]chan *net.TCPConn{}}
	go door.accept(ctx)
	return door, nil
}

// Close stops listening. Players who are seated stay connected.
func (d *Door) Close() error {
	d.close()
	return d.listener.Close()
}

// Await makes a token, passes invite the ADDRESS/TOKEN that Join takes, and
// waits for whoever brings it.
func (d *Door) Await(ctx context.Context, invite func(ticket string)) (*net.TCPConn, error) {
	token := strings.ToLower(rand.Text()[:16])
	seat := make(chan *net.TCPConn, 1)
	d.mu.Lock()
	d.seats[sha256.Sum256([]byte(token))] = seat
	d.mu.Unlock()
	invite(Reachable(d.listener) + "/" + token)
	select {
	case conn := <-seat:
		return conn, nil
	case <-ctx.Done():
		if d.take(token) == nil {
			_ = (<-seat).Close() // it came at the last moment
		}
		return nil, ctx.Err()
	}
}

func (d *Door) take(token string) chan *net.TCPConn {
	key := sha256.Sum256([]byte(token))
	d.mu.Lock()
	defer d.mu.Unlock()
	seat := d.seats[key]
	delete(d.seats, key)
	return seat
}

func (d *Door) accept(ctx context.Context) {
	knocking := semaphore.NewWeighted(maxKnocking)
	for knocking.Acquire(ctx, 1) == nil {
		conn, err := d.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		go func() {
			defer knocking.Release(1)
			if err != nil {
				time.Sleep(time.Second) // out of descriptors, most likely
				return
			}
			d.admit(conn.(*net.TCPConn))
		}()
	}
}

func (d *Door) admit(conn *net.TCPConn) {
	_ = conn.SetDeadline(time.Now().Add(knockTime))
	if seat := d.take(readToken(conn)); seat != nil {
		_ = conn.SetDeadline(time.Time{})
		seat <- conn
		return
	}
	fmt.Fprintln(conn, `{"type":"error","reason":"that token takes no seat; use the command that the referee printed, which works once"}`)
	_ = conn.Close()
}

// readToken reads a byte at a time, to take nothing that follows the line.
func readToken(conn net.Conn) string {
	var line []byte
	for next := make([]byte, 1); len(line) < knockLength && next[0] != '\n'; line = append(line, next[0]) {
		if _, err := conn.Read(next); err != nil {
			return ""
		}
	}
	var sent knock
	_ = json.Unmarshal(line, &sent) // anything else is a wrong token
	return sent.Token
}

// Join takes a seat with an ADDRESS/TOKEN that a referee printed.
func Join(ctx context.Context, ticket string) (*net.TCPConn, error) {
	written, token, found := strings.Cut(strings.TrimPrefix(ticket, "tcp://"), "/")
	address, err := Address(written)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, errors.New("the address has no token; use HOST:PORT/TOKEN, as the referee printed it")
	}
	conn, err := Dial(ctx, address)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(conn).Encode(knock{token}); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}
