//go:build !linux

package contest

import (
	"time"

	"github.com/agon/agon/internal/programs/process"
)

// unread is 0, since only Linux tells a pipe's writer what waits in it.
func unread(*process.Process) int { return 0 }

func sleep(pause time.Duration) { time.Sleep(pause) }
