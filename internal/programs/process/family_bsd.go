//go:build unix && !linux

package process

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killStrays can do nothing here: without /proc, only the group is known.
func (family) killStrays() {}

func (f family) resident() int {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=,rss=").Output()
	total := 0
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == strconv.Itoa(f.group) {
			kibibytes, _ := strconv.Atoi(fields[1])
			total += kibibytes << 10
		}
	}
	return total
}
