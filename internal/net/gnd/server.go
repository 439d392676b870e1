// Package gnd speaks the HTTP protocol of the UTC IA02 course, so that programs
// written for its gndclient.py play Gopher and Dodo unchanged.
package gnd

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

const (
	maxClients = 4096
	// forgetAfter is how long a token lasts that is neither waiting nor playing.
	forgetAfter = 10 * time.Minute
	// sendTime is how long a request or an answer may be under way.
	sendTime       = 30 * time.Second
	maxHeaderBytes = 16 << 10
	closeTime      = time.Second
)

// ErrPassword is how Config.Admit refuses a group.
var ErrPassword = errors.New("wrong password for this group; use the one that it first registered with")

// A Group is a team of students.
type Group struct {
	ID      int64
	Members string // cleaned for display
}

// Config describes a Server.
type Config struct {
	// Address is the HOST:PORT to listen at.
	Address string
	// Games are the names of the games on offer; nil for both.
	Games []string
	// Admit, unless nil, checks a group's password when it registers.
	Admit func(ctx context.Context, group Group, password string) error
	// MaxBody is the longest request, in bytes; 0 for the default.
	MaxBody int
}

// A Server registers clients and keeps them waiting until a match takes them.
// It is safe for concurrent use.
type Server struct {
	config Config
	http   *http.Server
	closed chan struct{}

	mu        sync.Mutex
	url       string
	clients   map[string]*Client // by token
	waiting   []*Client          // in order of arrival
	takers    []*taker           // in order of ticket
	tickets   int
	seatGames []string // the games of the seats that have started
}

// NewServer makes a server that does not listen yet.
func NewServer(config Config) *Server {
	if config.Games == nil {
		config.Games = Games()
	}
	if config.MaxBody == 0 {
		config.MaxBody = limits.Input{}.Line()
	}
	s := &Server{config: config, closed: make(chan struct{}), clients: map[string]*Client{}}
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.handle), ReadHeaderTimeout: sendTime, IdleTimeout: forgetAfter,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: log.New(io.Discard, "", 0),
	}
	return s
}

// Listen starts serving, unless it has already, and gives the URL for clients.
func (s *Server) Listen() (url string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.url == "" {
		listener, err := tcp.Listen(s.config.Address)
		if err != nil {
			return "", err
		}
		s.url = "http://" + tcp.Reachable(listener)
		go func() { _ = s.http.Serve(listener) }() // it ends with Close
	}
	return s.url, nil
}

// Close tells the clients that still wait, and stops listening. Call it once.
func (s *Server) Close() error {
	close(s.closed)
	ctx, cancel := context.WithTimeout(context.Background(), closeTime)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		return s.http.Close()
	}
	return nil
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	// A writer that has no deadlines needs none.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(sendTime))
	_ = control.SetWriteDeadline(time.Time{})
	answer, err := s.answer(r, func() { _ = control.SetReadDeadline(time.Time{}) })
	_ = control.SetWriteDeadline(time.Now().Add(sendTime))
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer) // a client that misses it asks again
		return
	}
	status := http.StatusInternalServerError
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	}
	if status == http.StatusMethodNotAllowed {
		w.Header().Set("Allow", http.MethodPost)
	}
	http.Error(w, text.Line(err.Error()), status)
}

// answer calls received once the body is in: from then on it may wait long.
func (s *Server) answer(r *http.Request, received func()) (any, error) {
	route := path.Clean(r.URL.Path)
	if !slices.Contains([]string{"/register", "/start", "/play"}, route) {
		return nil, refuse(http.StatusNotFound, "there is no %s here; POST to /register, /start or /play", text.Quote(route))
	}
	if r.Method != http.MethodPost {
		return nil, refuse(http.StatusMethodNotAllowed, "%s takes a POST with a JSON body", route)
	}
	body, err := readRequest(r.Body, s.config.MaxBody)
	if err != nil {
		return nil, err
	}
	received()
	if route == "/register" {
		return s.register(r.Context(), body)
	}
	client, err := s.client(body.Token)
	if err != nil {
		return nil, err
	}
	if route == "/play" {
		return client.play(r.Context(), body)
	}
	defer s.enqueue(client)()
	return client.start(r.Context())
}

func (s *Server) register(ctx context.Context, body request) (any, error) {
	games, err := body.games()
	if err != nil {
		return nil, err
	}
	offered := s.offered()
	games = slices.DeleteFunc(games, func(game string) bool { return !slices.Contains(offered, game) })
	if len(games) == 0 {
		return nil, refuse(http.StatusConflict, "this server plays only %s, which PossibleGames lacks", strings.Join(offered, " and "))
	}
	const membersLength = 200
	group := Group{ID: body.ID, Members: text.NameUpTo(body.Members, membersLength)}
	if s.config.Admit != nil {
		if err := s.config.Admit(ctx, group, body.Password); errors.Is(err, ErrPassword) {
			return nil, refuse(http.StatusForbidden, "%v", err)
		} else if err != nil {
			return nil, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.clients, func(_ string, client *Client) bool { return client.idleFor(forgetAfter) })
	if len(s.clients) >= maxClients {
		// Those whose games are over make room for new ones.
		maps.DeleteFunc(s.clients, func(_ string, client *Client) bool { return client.idleFor(sendTime) })
	}
	if len(s.clients) >= maxClients {
		return nil, refuse(http.StatusServiceUnavailable, "the server has its limit of %d clients; try again in a minute", maxClients)
	}
	token := rand.Text()
	s.clients[token] = newClient(group, games, s.closed)
	return struct{ Token string }{token}, nil
}

func (s *Server) client(token string) (*Client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if client := s.clients[token]; client != nil {
		return client, nil
	}
	return nil, refuse(http.StatusUnauthorized, "the token is unknown or has expired; call /register for a new one")
}

// offered gives the games that a client can get.
func (s *Server) offered() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seatGames != nil {
		return s.seatGames
	}
	return s.config.Games
}

func (s *Server) offer(game string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.seatGames, game) {
		s.seatGames = append(s.seatGames, game)
	}
}
