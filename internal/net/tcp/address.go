// Package tcp carries agon/1 over sockets: it dials listening bots, and listens
// for remote players who bring a token.
package tcp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/agon/agon/internal/text"
)

const (
	// portBase follows Space Mining Poker, whose players give small offsets.
	portBase    = 49000
	offsetLimit = 1000
	dialTime    = 10 * time.Second
)

// Address completes PORT, :PORT or HOST:PORT. No host means loopback, and a port
// under 1000 is an offset from 49000.
func Address(written string) (string, error) {
	host, port, err := split(written)
	if port < offsetLimit {
		port += portBase
	}
	return net.JoinHostPort(host, strconv.Itoa(port)), err
}

// ListenAddress completes PORT, :PORT or HOST:PORT with no offset, so that port
// 0 picks a free one. No host means loopback.
func ListenAddress(written string) (string, error) {
	host, port, err := split(written)
	return net.JoinHostPort(host, strconv.Itoa(port)), err
}

// ListenAt is Address for a listener, where HOST:0 picks a free port. A bare 0
// is still the offset.
func ListenAt(written string) (string, error) {
	if strings.HasSuffix(written, ":0") {
		return ListenAddress(written)
	}
	return Address(written)
}

func split(written string) (host string, port int, err error) {
	full := strings.TrimSpace(written)
	if !strings.Contains(full, ":") {
		full = ":" + full
	}
	host, digits, err := net.SplitHostPort(full)
	number, badPort := strconv.ParseUint(digits, 10, 16)
	if err != nil || badPort != nil {
		return "", 0, fmt.Errorf("%s is not an address; write HOST:PORT with a port up to 65535, such as localhost:49000", text.Quote(written))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return host, int(number), nil
}

// Listen binds a completed address.
func Listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address", text.Line(address), cause(err))
	}
	return listener, nil
}

// Reachable gives an address at which others can dial a listener: this machine's
// name, where it listens on every interface.
func Reachable(listener net.Listener) string {
	address, ok := listener.Addr().(*net.TCPAddr)
	if name, err := os.Hostname(); ok && err == nil && address.IP.IsUnspecified() {
		return net.JoinHostPort(name, strconv.Itoa(address.Port))
	}
	return listener.Addr().String()
}

// Dial connects to a completed address.
func Dial(ctx context.Context, address string) (*net.TCPConn, error) {
	dialer := net.Dialer{Timeout: dialTime}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("nobody is listening at %s (%w); start that side first, or check the address", text.Line(address), cause(err))
	}
	return conn.(*net.TCPConn), nil
}

// cause drops the address and system call that net wraps an error in.
func cause(err error) error {
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return call.Err
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Err
	}
	return err
}
