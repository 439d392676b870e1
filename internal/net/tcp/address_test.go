package tcp_test

import (
	"net"
	"testing"

	"github.com/agon/agon/internal/net/tcp"
)

func TestAddresses(t *testing.T) {
	for written, want := range map[string][2]string{ // to dial, and to listen at
		"7":             {"127.0.0.1:49007", "127.0.0.1:49007"},
		"0":             {"127.0.0.1:49000", "127.0.0.1:49000"},
		":1000":         {"127.0.0.1:1000", "127.0.0.1:1000"},
		"localhost:999": {"localhost:49999", "localhost:49999"},
		"[::1]:0":       {"[::1]:49000", "[::1]:0"},
	} {
		dial, _ := tcp.Address(written)
		if listen, _ := tcp.ListenAt(written); [2]string{dial, listen} != want {
			t.Errorf("%s: got %s and %s", written, dial, listen)
		}
	}
	for _, written := range []string{"", "localhost", "a:b", "a:65536", "a:-1", "::1"} {
		if got, err := tcp.Address(written); err == nil {
			t.Errorf("%q was read as %s", written, got)
		}
	}
}

func FuzzAddress(f *testing.F) {
	f.Add("[::1]:5")
	f.Fuzz(func(t *testing.T, written string) {
		if address, err := tcp.Address(written); err == nil {
			if host, _, err := net.SplitHostPort(address); err != nil || host == "" {
				t.Errorf("%q became %q", written, address)
			}
		}
	})
}
