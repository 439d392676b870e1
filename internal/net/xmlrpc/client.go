package xmlrpc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/players"
)

const maxHeaderBytes = 64 << 10

// A client calls one server, and nothing else: it takes no proxy and follows no redirect.
type client struct {
	address    string
	limits     limits.Input
	transport  *http.Transport
	transcript func(toBot bool, message []byte)
	reached    atomic.Bool // it has connected at least once
}

func newClient(address string, limits limits.Input) *client {
	c := &client{address: address, limits: limits}
	c.transport = &http.Transport{
		DialContext: c.dial, DisableCompression: true, DisableKeepAlives: true, MaxResponseHeaderBytes: maxHeaderBytes,
	}
	return c
}

func (c *client) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	conn, err := tcp.Dial(ctx, c.address)
	if err != nil {
		return nil, err
	}
	c.reached.Store(true)
	return conn, nil
}

// call fails with a *players.Fault, unless nobody ever listened or the context ended.
func (c *client) call(ctx context.Context, method string, params ...any) (any, error) {
	document, err := c.post(ctx, encodeCall(method, params...))
	if _, explained := errors.AsType[*players.Fault](err); err != nil {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case explained || !c.reached.Load():
			return nil, err
		}
		return nil, players.Faultf(players.Disconnected, "it gave no HTTP answer to %s: %s", method, brief(err))
	}
	value, err := decodeResponse(document, c.limits.Nesting())
	if _, raised := errors.AsType[remoteError](err); raised {
		return nil, players.Faultf(players.Crashed, "its %s failed: %s", method, brief(err))
	}
	if err != nil {
		return nil, players.Faultf(players.Protocol, "its answer to %s is not XML-RPC: %s", method, brief(err))
	}
	return value, nil
}

func brief(err error) string { return text.Line(text.Shorten(err.Error(), 300)) }

func (c *client) post(ctx context.Context, call []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+c.address+"/", bytes.NewReader(call))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "text/xml")
	c.record(true, call)
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, players.Faultf(players.Protocol, "it answered with HTTP status %d; is this the port of a strategy server?", response.StatusCode)
	}
	limit := c.limits.Line()
	document, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if len(document) > limit {
		return nil, players.Faultf(players.Protocol, "%w", text.Exceeded("an answer that it sent", "line", limit))
	}
	c.record(false, document)
	return document, err
}

// record keeps a message on one line of the transcript.
func (c *client) record(toBot bool, message []byte) {
	if c.transcript != nil {
		c.transcript(toBot, bytes.ReplaceAll(message, []byte("\n"), nil))
	}
}
