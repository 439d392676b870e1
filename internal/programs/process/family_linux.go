package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killStrays repeats until a pass finds nobody, since a stray may be forking.
func (f family) killStrays() {
	for pass := range 20 {
		members := f.members()
		if len(members) == 0 {
			return
		}
		for _, pid := range members {
			_ = syscall.Kill(pid, syscall.SIGKILL) // fails only if it is gone
		}
		time.Sleep(time.Duration(pass) * time.Millisecond)
	}
}

// members lists the living processes that bear the mark.
func (f family) members() []int {
	folder, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	var members []int
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil && f.includes(pid) {
			members = append(members, pid)
		}
	}
	return members
}

func (f family) includes(pid int) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	if bytes.Contains(environment, []byte(f.mark)) {
		return true
	}
	group, err := syscall.Getpgid(pid)
	return err == nil && group == f.group && residentPages(pid) > 0
}

func (f family) resident() int {
	pages := 0
	for _, pid := range f.members() {
		pages += residentPages(pid)
	}
	return pages * os.Getpagesize()
}

// residentPages is 0 for a process that has ended.
func residentPages(pid int) int {
	sizes, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/statm")
	fields := strings.Fields(string(sizes))
	if len(fields) < 2 {
		return 0
	}
	pages, _ := strconv.Atoi(fields[1])
	return pages
}
