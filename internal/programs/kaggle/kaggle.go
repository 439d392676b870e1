// Package kaggle seats an agent written for Kaggle's Halite competition,
// unchanged. An embedded Python shim loads it as Kaggle does and supplies
// kaggle_environments.envs.halite.helpers.
package kaggle

import (
	"cmp"
	"context"
	"embed"
	"os"
	"path/filepath"

	"github.com/agon/agon/internal/programs/archive"
	"github.com/agon/agon/internal/programs/process"
	"github.com/agon/agon/internal/programs/python"
	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
	"github.com/agon/agon/net/wire"
	"github.com/agon/agon/players"
)

// The patterns take __init__.py, which a folder's name would not, and leave out
// caches.
//
//go:embed shim/*.py shim/*/*.py shim/*/envs/*.py shim/*/envs/halite/*.py
var shim embed.FS

// Config says which agent to run, and how.
type Config struct {
	// Path is a Python file, a folder that holds main.py, or a submission .tar.gz.
	Path string
	// Python is the interpreter; "" for the one on the PATH.
	Python string
	// Process gives the agent's folder, environment and memory limit. Its Args
	// are not read.
	Process process.Command
	Limits  limits.Input
}

// NewPlayer seats an agent. Nothing is read or run before the match starts.
func NewPlayer(config Config) players.Player {
	p := &player{config: config}
	p.Player = wire.NewPlayer(wire.Config{Connect: p.launch, Limits: config.Limits})
	return p
}

type player struct {
	players.Player
	config   Config
	unpacked string // a temporary folder, or ""
}

func (p *player) Start(ctx context.Context, start players.Start) (players.Hello, error) {
	hello, err := p.Player.Start(ctx, start)
	hello.Name = nameOf(p.config.Path)
	return hello, err
}

func (p *player) launch(_ context.Context, start players.Start) (wire.Stream, error) {
	agent, home, err := p.locate()
	if err != nil {
		return nil, err
	}
	command := p.config.Process
	if command.Args, err = python.Command(p.config.Python, "kaggle", shim, "shim/agon_kaggle_host.py", agent); err != nil {
		return nil, err
	}
	command.Dir = cmp.Or(command.Dir, home)
	// A fixed order of sets lets a seed repeat a match.
	command.Env = append([]string{"PYTHONHASHSEED=0"}, command.Env...)
	return process.Start(command, start.Log)
}

// locate gives the agent's file and, unless it came alone, its folder.
func (p *player) locate() (agent, home string, err error) {
	path, err := filepath.Abs(p.config.Path)
	if err != nil {
		return "", "", err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", "", text.Unreadable(p.config.Path, err)
	case info.IsDir():
		agent, err = mainFile(path)
	case archiveSuffix(path) == "":
		return path, "", nil
	default:
		agent, err = p.unpack(path)
	}
	if err != nil {
		return "", "", text.Unreadable(p.config.Path, err)
	}
	return agent, filepath.Dir(agent), nil
}

func (p *player) unpack(path string) (agent string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if p.unpacked, err = os.MkdirTemp("", "agon-kaggle-"); err != nil {
		return "", err
	}
	if err := archive.Extract(file, p.unpacked, p.config.Limits); err != nil {
		return "", err
	}
	return mainFile(p.unpacked)
}

func (p *player) Close() error {
	return cmp.Or(p.Player.Close(), os.RemoveAll(p.unpacked))
}
