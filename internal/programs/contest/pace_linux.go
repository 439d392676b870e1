package contest

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/agon/agon/internal/programs/process"
)

// unread gives the bytes that wait in the bot's stdin, or 0 once it is closed.
func unread(bot *process.Process) (count int) {
	if pipe, err := bot.StdinConn(); err == nil {
		_ = pipe.Control(func(fd uintptr) { count, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	}
	return count
}

// sleep asks the kernel, since an idle Go runtime rounds a pause up to a millisecond.
func sleep(pause time.Duration) {
	_ = unix.Nanosleep(new(unix.NsecToTimespec(pause.Nanoseconds())), nil) // waking early does no harm
}
