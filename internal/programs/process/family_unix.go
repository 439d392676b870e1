//go:build unix

package process

import (
	"crypto/rand"
	"os/exec"
	"syscall"
)

// A family is a bot and all that it starts: a process group, and a mark in the
// environment that finds those which leave the group.
type family struct {
	group int
	mark  string
}

func startFamily(command *exec.Cmd, _ int) (family, error) {
	mark := "AGON_FAMILY_" + rand.Text() + "=1"
	command.Env = append(command.Env, mark)
	command.SysProcAttr = attributes()
	if err := command.Start(); err != nil {
		return family{}, err
	}
	return family{command.Process.Pid, mark}, nil
}

func (f family) kill() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // fails only if none is left
	f.killStrays()
}
