package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/agon/agon/internal/match/live"
	"github.com/agon/agon/internal/store"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
	"github.com/agon/agon/rules"
)

// A match is the part of a table that runs outside the lobby's mutex.
type match struct {
	Config
	table  *hosted
	seats  []seat // as they were at the start
	rated  bool
	path   string // of the record
	result *referee.Result
}

func (t *hosted) newMatch() *match {
	m := &match{Config: t.lobby.config, table: t, rated: t.rated}
	for _, s := range t.seats {
		m.seats = append(m.seats, *s)
	}
	name := fmt.Sprintf("%s-%s-table-%d.jsonl", time.Now().UTC().Format("20060102-150405"), t.game.Name, t.id)
	m.path = filepath.Join(m.Records, name)
	return m
}

func (m *match) play() {
	t, l := m.table, m.table.lobby
	err := m.run()
	if m.result != nil {
		err = cmp.Or(err, m.save())
	}
	if err != nil {
		m.Log.Error("a match failed", "table", t.id, "why", err)
	}
	l.mu.Lock()
	switch {
	case m.result != nil:
		t.stopped = ""
	case err != nil:
		t.stopped = explain(err)
	}
	keep := m.result == nil && t.cutOff || m.result != nil && err != nil
	l.mu.Unlock()
	if keep {
		m.Log.Info("kept a record", "table", t.id, "file", m.path)
	} else {
		_ = os.Remove(m.path) // there may be none
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	t.end()
}

// explain tells visitors of a failure without the host's paths and commands.
func explain(err error) string {
	if start, ok := errors.AsType[*referee.StartError](err); ok {
		return start.Name + " could not start"
	}
	return "the match failed; the host's log says why"
}

func (m *match) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("setting up panicked: %v", cause)
		}
	}()
	running, err := live.Start(context.Background(), live.Config{Open: m.open, Rate: m.table.rate})
	if err != nil {
		return err
	}
	m.publish(running)
	weigh := time.NewTicker(time.Second)
	defer weigh.Stop()
	for {
		select {
		case <-running.Done():
			return running.Err()
		case <-weigh.C:
			m.limitRecord()
		}
	}
}

// publish also passes on what happened while the match was being set up.
func (m *match) publish(running *live.Table) {
	t := m.table
	t.lobby.mu.Lock()
	defer t.lobby.mu.Unlock()
	t.match = running
	for i, s := range t.seats {
		if s.gone != "" {
			running.Resign(i, s.gone)
		}
	}
	if t.stopped != "" {
		running.Close()
	}
	t.tell()
}

func (m *match) limitRecord() {
	if info, err := os.Stat(m.path); err == nil && info.Size() > recordLimit {
		m.table.lobby.mu.Lock()
		defer m.table.lobby.mu.Unlock()
		m.table.stop("the match's record is over the limit of " + text.Size(recordLimit))
	}
}

func (m *match) open(seating live.Seating) (live.Sitting, error) {
	config := referee.Config{
		Game: m.table.game.Game, Options: m.table.options, Seed: referee.NewSeed(),
		Time: &rules.Limits{Move: m.Quotas.BotTime}, PersonTime: rules.Limits{Move: m.Quotas.TurnTime},
	}
	if err := errors.Join(config.Limits.Set(botLineLimit), config.Limits.Set(botLogLimit)); err != nil {
		return live.Sitting{}, err
	}
	for i, s := range m.seats {
		seated := referee.Seat{Name: s.name, Named: true, Kind: s.kind()}
		switch {
		case s.player != nil:
			player, err := s.player.New(m.table.game)
			if err != nil {
				return live.Sitting{}, &referee.StartError{Seat: i, Name: s.name, Err: err}
			}
			seated.Player = m.pooled(player, s.player.BuiltIn)
		case s.bot != nil:
			connect := func(context.Context, players.Start) (wire.Stream, error) { return s.bot, nil }
			bot := wire.NewPlayer(wire.Config{Connect: connect, Limits: config.Limits, People: true})
			seated.Player = &impatient{Player: bot}
		default:
			seated.Player = &impatient{Player: seating.Person(i)}
		}
		config.Seats = append(config.Seats, seated)
	}
	file, err := record.Create(m.path)
	if err != nil {
		return live.Sitting{}, err
	}
	config.Observers = []referee.Observer{file}
	return live.Sitting{Config: config, Close: func(played *referee.Match) error {
		if played != nil {
			m.result = played.Progress().Result
		}
		return file.Close()
	}}, nil
}

func (m *match) pooled(player players.Player, builtIn bool) players.Player {
	if builtIn {
		return &pooled{Player: player, pool: m.table.lobby.pool, builtIn: true, allowed: m.Quotas.ThinkTime}
	}
	return discreet{&pooled{Player: player, pool: m.table.lobby.pool, allowed: m.Quotas.BotTime}, m.Log}
}

func (m *match) save() error {
	data, err := os.ReadFile(m.path)
	if err != nil {
		return err
	}
	played := store.NewPlayed(store.FromSSH, referee.Header{}, *m.result, data)
	played.Rated = m.rated
	for i, s := range m.seats {
		played.Seats[i].Kind, played.Seats[i].Identity = s.kind(), s.identity()
	}
	id, err := m.Store.Save(context.Background(), played)
	if err == nil {
		m.Log.Info("stored a match", "table", m.table.id, "game", played.Game, "id", id)
		m.table.lobby.stored.raise()
	}
	return err
}
