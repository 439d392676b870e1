package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/semaphore"

	"github.com/agon/agon/internal/match/seats"
	"github.com/agon/agon/internal/net/tcp"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/internal/tui"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/rules"
)

// maxBotMatches bounds the matches that a listening bot plays at once.
const maxBotMatches = 64

// A networkSeat is the seat of one `agon bot`.
type networkSeat struct {
	*app
	written, listen, connect string
	opener                   seats.Opener
	isHuman                  bool
}

func (a *app) botCommand() *cobra.Command {
	s := &networkSeat{app: a}
	command := &cobra.Command{
		Use:   "bot SEAT",
		Short: "Put any seat, a person too, on the network",
		Long: `Put any seat on the network. The referee says which game is played. With neither
--listen nor --connect, the seat speaks agon/1 on stdin and stdout.`,
		GroupID: groupBots,
		Args:    takes(1, 1),
		Example: `  agon bot best --listen 49000
  agon bot Ada=human --connect 192.168.1.5:49100/TOKEN
  agon bot 'exec:python3 bot.py' --connect ssh://localhost:2222/TABLE`,
		RunE: func(command *cobra.Command, args []string) error {
			s.written, s.opener.Limits, s.opener.HowToJoin = args[0], a.limits, howToJoin
			defer s.opener.Close()
			return s.run(command.Context())
		},
	}
	flags := command.Flags()
	flags.StringVar(&s.listen, "listen", "", "wait for referees at `PORT` or HOST:PORT; under 1000 is an offset from 49000")
	flags.StringVar(&s.connect, "connect", "", "take a seat at `ADDR`: HOST:PORT/TOKEN or ssh://HOST/TABLE")
	addPythonFlag(flags, &s.opener.Python)
	addPlayersFlag(command)
	return command
}

func (s *networkSeat) run(ctx context.Context) error {
	if err := s.check(); err != nil {
		return badInput(err)
	}
	switch {
	case s.listen != "":
		return s.serve(ctx)
	case s.connect == "":
		_, err := s.bot().Play(ctx, struct {
			io.Reader
			io.Writer
		}{os.Stdin, s.stdout})
		return err
	}
	stream, err := s.join(ctx)
	if err != nil {
		return badInput(err)
	}
	defer stream.Close()
	return s.play(ctx, stream)
}

// check refuses now a seat that could play no game.
func (s *networkSeat) check() error {
	var failure error
	for _, game := range s.games {
		spec, err := s.roster.Parse(game, s.written)
		if err == nil {
			s.isHuman, failure = spec.Kind == seats.Human, nil
			break
		}
		// An error about the seat's own game says more than "unknown player".
		if failure == nil || errors.As(failure, new(text.UnknownError)) && !errors.As(err, new(text.UnknownError)) {
			failure = err
		}
	}
	switch {
	case s.listen != "" && s.connect != "":
		return errors.New("give --listen or --connect, not both")
	case s.isHuman && s.listen == "" && s.connect == "":
		return errors.New("a person needs this terminal for the screen; add --listen PORT or --connect ADDR")
	case s.isHuman && !isTerminal(s.stdout):
		return errors.New("a human seat needs a terminal")
	}
	return failure
}

func (s *networkSeat) join(ctx context.Context) (io.ReadWriteCloser, error) {
	if strings.HasPrefix(s.connect, "ssh://") {
		return s.joinSSH(ctx, s.connect)
	}
	return tcp.Join(ctx, s.connect)
}

func (s *networkSeat) bot() wire.Bot {
	return wire.Bot{
		Games: s.games.Rules(), Limits: s.limits, Threads: runtime.GOMAXPROCS(0),
		Log: func(line string) { fmt.Fprintln(s.stderr, text.Line(line)) },
		Seat: func(asked *rules.Game) (players.Player, string, error) {
			game, _ := s.games.Find(asked.Name) // it is one of these
			spec, err := s.roster.Parse(game, s.written)
			if err != nil {
				return nil, "", badInput(err)
			}
			name := ""
			if spec.Named || spec.Kind == seats.Builtin {
				name = spec.Name
			}
			if spec.Kind == seats.Human {
				return nil, name, nil // tui.Away supplies the player
			}
			player, err := s.opener.Player(game, spec, s.notify)
			return player, name, err
		},
	}
}

// play plays one match and says how it ended.
func (s *networkSeat) play(ctx context.Context, stream io.ReadWriter) error {
	if s.isHuman {
		return tui.Away(ctx, s.games, s.bot(), stream)
	}
	end, err := s.bot().Play(ctx, stream)
	if err != nil {
		return err
	}
	scores := make([]referee.Score, len(end.Scores))
	for i, score := range end.Scores {
		scores[i] = referee.Score(score)
	}
	fmt.Fprintf(s.stderr, "The match is over: scores %v, ranks %v.\n", scores, end.Ranks)
	return nil
}

// serve plays for each referee that dials, until it is stopped. A person plays one match.
func (s *networkSeat) serve(ctx context.Context) error {
	address, err := tcp.ListenAt(s.listen)
	if err != nil {
		return badInput(err)
	}
	listener, err := tcp.Listen(address)
	if err != nil {
		return badInput(err)
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	fmt.Fprintf(s.stderr, "Listening. A referee seats this player as tcp:%s\n", tcp.Reachable(listener))
	var matches sync.WaitGroup
	defer matches.Wait()
	for room := semaphore.NewWeighted(maxBotMatches); room.Acquire(ctx, 1) == nil; {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		} else if err != nil {
			return err
		}
		if s.isHuman {
			return cmp.Or(s.play(ctx, conn), conn.Close())
		}
		matches.Go(func() {
			defer room.Release(1)
			defer conn.Close()
			if err := s.play(ctx, conn); err != nil && ctx.Err() == nil {
				fmt.Fprintln(s.stderr, text.Line(err.Error()))
			}
		})
	}
	return nil
}
