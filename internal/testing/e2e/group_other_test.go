//go:build !linux

package e2e

import "os/exec"

// leaveGroup does nothing, since only on Linux is such a child found.
func leaveGroup(*exec.Cmd) {}
