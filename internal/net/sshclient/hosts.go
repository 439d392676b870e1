package sshclient

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/agon/agon/internal/text"
)

func (c Config) knownHosts() string { return filepath.Join(c.Folder, "known_hosts") }

// checkHost does as ssh does by default: it takes a known key, refuses a changed
// or revoked one, and asks about a new one.
func (c Config) checkHost(address string, remote net.Addr, key ssh.PublicKey) error {
	files := slices.DeleteFunc(append([]string{c.knownHosts(), c.knownHosts() + "2"}, c.KnownHosts...), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
	check, err := knownhosts.New(files...)
	if err != nil {
		return fmt.Errorf("cannot check its key: %w; mend or remove that line", err)
	}
	err = check(address, remote, key)
	mismatch, isMismatch := errors.AsType[*knownhosts.KeyError](err)
	switch {
	case !isMismatch:
		return err
	case len(mismatch.Want) == 0:
		return c.meet(address, key)
	}
	known := mismatch.Want[0]
	return fmt.Errorf("its key has changed to %s, from that at %s:%d, so somebody may be posing as it; if its host confirms the change, run ssh-keygen -R '%s'",
		ssh.FingerprintSHA256(key), known.Filename, known.Line, text.Line(knownhosts.Normalize(address)))
}

func (c Config) meet(address string, key ssh.PublicKey) error {
	fingerprint := ssh.FingerprintSHA256(key)
	if c.Ask == nil {
		host, port, _ := net.SplitHostPort(text.Line(address))
		return fmt.Errorf("its key, %s, is not in %s; check it once with: ssh -p %s %s games", fingerprint, c.knownHosts(), port, host)
	}
	answer, err := c.Ask(fmt.Sprintf("%s is new, and its key is %s.\nIs that what its host gave you (yes/no/fingerprint)? ", text.Line(address), fingerprint), false)
	if answer = strings.TrimSpace(answer); err != nil || !strings.EqualFold(answer, "yes") && answer != fingerprint {
		return errors.New("you did not accept its key")
	}
	if err := c.remember(address, key); err != nil {
		c.Notify(fmt.Sprintf("The key is accepted for now, but was not saved: %v", err))
	}
	return nil
}

func (c Config) remember(address string, key ssh.PublicKey) error {
	if err := os.MkdirAll(c.Folder, 0o700); err != nil {
		return err
	}
	line := knownhosts.Line([]string{address}, key) + "\n"
	if old, _ := os.ReadFile(c.knownHosts()); len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		line = "\n" + line
	}
	file, err := os.OpenFile(c.knownHosts(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}
