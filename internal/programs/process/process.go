package process

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/players"
)

const (
	// settleTime is how long a pipe may stay open after the bot's exit, or the
	// bot may live on after closing it.
	settleTime   = 500 * time.Millisecond
	memoryPeriod = 100 * time.Millisecond
	logLineSize  = 16 << 10
)

// A Process is a running bot. Reading takes its stdout and writing feeds its stdin.
type Process struct {
	stdin, stdout, stderr *os.File

	command    *exec.Cmd
	family     family
	killOnce   sync.Once
	overMemory atomic.Pointer[players.Fault]
	exited     chan struct{}
	drained    chan struct{} // stderr has ended
}

// Start runs a command, and passes each line of its stderr to log.
func Start(c Command, log func(line string)) (*Process, error) {
	p := &Process{command: exec.Command(c.Args[0], c.Args[1:]...), exited: make(chan struct{}), drained: make(chan struct{})}
	p.command.Dir = c.Dir
	p.command.Env = append(slices.DeleteFunc(p.command.Environ(), isSecret), c.Env...)
	childEnds, err := p.connect()
	defer closeAll(childEnds...)
	if err == nil {
		started := make(chan error)
		go p.run(c, started)
		err = <-started
	}
	if err != nil {
		closeAll(p.stdin, p.stdout, p.stderr)
		return nil, c.unstartable(err)
	}
	go p.drain(log)
	if c.Memory > 0 {
		go p.watchMemory(c.Memory)
	}
	return p, nil
}

// isSecret picks out the referee's variables that a bot must not inherit.
func isSecret(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return name == "AGON_SEED" || name == "AGON_TOKEN"
}

// connect makes its own pipes, since those of os/exec close when the process
// exits and would lose its last reply.
func (p *Process) connect() (childEnds []*os.File, err error) {
	var in, out, log *os.File
	var errs [3]error
	in, p.stdin, errs[0] = os.Pipe()
	p.stdout, out, errs[1] = os.Pipe()
	p.stderr, log, errs[2] = os.Pipe()
	p.command.Stdin, p.command.Stdout, p.command.Stderr = in, out, log
	return []*os.File{in, out, log}, errors.Join(errs[:]...)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush
	}
}

func (p *Process) run(c Command, started chan<- error) {
	// Linux sends the parent's death signal when the thread that forked ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var err error
	p.family, err = startFamily(p.command, c.Memory)
	if started <- err; err != nil {
		return
	}
	_ = p.command.Wait() // ProcessState says how it ended
	p.kill()
	close(p.exited)
	p.limitWait(p.stdout)
	p.limitWait(p.stderr)
}

func (p *Process) kill() { p.killOnce.Do(p.family.kill) }

// limitWait keeps a stray that holds a pipe open from stalling a read once the
// bot has exited.
func (p *Process) limitWait(pipe *os.File) {
	select {
	case <-p.exited:
		_ = pipe.SetReadDeadline(time.Now().Add(settleTime)) // Windows has none, and no strays
	default:
	}
}

func (p *Process) drain(log func(string)) {
	defer close(p.drained)
	reader := bufio.NewReaderSize(p.stderr, logLineSize)
	for {
		line, err := reader.ReadSlice('\n')
		if len(line) > 0 {
			log(string(bytes.TrimRight(line, "\r\n")))
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

func (p *Process) watchMemory(limit int) {
	tick := time.NewTicker(memoryPeriod)
	defer tick.Stop()
	for {
		select {
		case <-p.exited:
			return
		case <-tick.C:
		}
		if used := p.family.resident(); used > limit {
			p.overMemory.Store(players.Faultf(players.Crashed,
				"it used %s of memory, over its limit of %s, and was killed", text.Size(used), text.Size(limit)))
			p.kill()
			return
		}
	}
}

// Read reads the bot's stdout. At its end the error is a *players.Fault that
// says what became of the bot, whose stderr is in the log by then.
func (p *Process) Read(into []byte) (int, error) {
	p.limitWait(p.stdout)
	n, err := p.stdout.Read(into)
	if err == nil {
		return n, nil
	}
	if !within(p.exited, 2*settleTime) {
		return n, players.Faultf(players.Crashed, "it closed its stdout")
	}
	within(p.drained, settleTime)
	if fault := p.overMemory.Load(); fault != nil {
		return n, fault
	}
	if state := p.command.ProcessState; state != nil && state.Exited() {
		return n, players.Faultf(players.Crashed, "it exited with status %d", state.ExitCode())
	}
	return n, players.Faultf(players.Crashed, "it was ended by %v", p.command.ProcessState)
}

func within(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// Write feeds the bot's stdin, and blocks while the bot does not read.
func (p *Process) Write(data []byte) (int, error) { return p.stdin.Write(data) }

// StdinConn gives the pipe that feeds the bot, to ask how much of it is unread.
func (p *Process) StdinConn() (syscall.RawConn, error) { return p.stdin.SyscallConn() }

// CloseWrite gives the bot the end of its input.
func (p *Process) CloseWrite() error { return p.stdin.Close() }

// Close kills the bot and all that it started, and waits for that.
func (p *Process) Close() error {
	p.kill()
	within(p.exited, 4*settleTime)
	within(p.drained, settleTime)
	closeAll(p.stdin, p.stdout, p.stderr)
	<-p.drained
	return nil
}
