package lobby

import "net"

// An Address is the HOST:PORT at which visitors reach a host.
type Address string

// SSH gives the command that connects, with flags such as -t in front of the host.
func (a Address) SSH(flags string) string {
	host, port, _ := net.SplitHostPort(string(a))
	command := "ssh "
	if flags != "" {
		command += flags + " "
	}
	if port != "22" {
		command += "-p " + port + " "
	}
	return command + host
}
