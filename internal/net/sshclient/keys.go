package sshclient

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// A keyring finds the user's keys for one handshake.
type keyring struct {
	Config
	agent net.Conn
}

// signers gives the keys in ssh's order, since an open server takes the first
// and a bot should belong to the same person as the user's own ssh.
func (k *keyring) signers() ([]ssh.Signer, error) {
	signers := k.fromAgent()
	for _, name := range []string{"id_rsa", "id_ecdsa", "id_ed25519"} {
		path := filepath.Join(k.Folder, name)
		signer, err := k.fromFile(path, len(signers) == 0)
		if err == nil {
			signers = append(signers, signer)
		} else if len(signers) == 0 && !errors.Is(err, fs.ErrNotExist) {
			k.Notify(fmt.Sprintf("Passing over %s: %v. ssh-add puts a key in the agent.", path, err))
		}
	}
	return signers, nil
}

// fromAgent gives nothing if the agent fails, as ssh carries on without one too.
func (k *keyring) fromAgent() []ssh.Signer {
	if k.Agent == "" {
		return nil
	}
	var err error
	if k.agent, err = net.Dial("unix", k.Agent); err != nil {
		return nil
	}
	signers, _ := agent.NewClient(k.agent).Signers()
	return signers
}

func (k *keyring) fromFile(path string, needed bool) (ssh.Signer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKey(data)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); !locked || !needed || k.Ask == nil {
		return signer, err
	}
	passphrase, err := k.Ask("Passphrase for "+path+": ", true)
	if err != nil {
		return nil, err
	}
	return ssh.ParsePrivateKeyWithPassphrase(data, []byte(passphrase))
}

func (k *keyring) close() {
	if k.agent != nil {
		_ = k.agent.Close()
	}
}
