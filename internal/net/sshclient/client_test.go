package sshclient

import (
	"crypto/ed25519"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

func newKey(t *testing.T) (ed25519.PrivateKey, ssh.PublicKey) {
	public, private, _ := ed25519.GenerateKey(nil)
	key, err := ssh.NewPublicKey(public)
	if err != nil {
		t.Fatal(err)
	}
	return private, key
}

func answering(answer string) func(string, bool) (string, error) {
	return func(string, bool) (string, error) { return answer, nil }
}

func TestHostKeysAreCheckedAsSSHDoes(t *testing.T) {
	_, key := newKey(t)
	_, other := newKey(t)
	config := Config{Folder: filepath.Join(t.TempDir(), ".ssh")}
	for i, step := range []struct {
		ask  func(string, bool) (string, error)
		key  ssh.PublicKey
		want string
	}{
		{nil, key, "ssh -p 2222 club.example games"},
		{answering("y\n"), key, "did not accept"},
		{answering("yes\n"), key, ""},
		{nil, key, ""},
		{answering("yes\n"), other, "its key has changed"},
	} {
		config.Ask = step.ask
		err := config.checkHost("club.example:2222", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 2222}, step.key)
		if (err == nil) != (step.want == "") || err != nil && !strings.Contains(err.Error(), step.want) {
			t.Errorf("step %d: %v, want %q", i, err, step.want)
		}
	}
}

func TestKeysComeFromTheAgentOrALockedFile(t *testing.T) {
	inFile, fileKey := newKey(t)
	inAgent, agentKey := newKey(t)
	folder, keys := t.TempDir(), agent.NewKeyring()
	block, _ := ssh.MarshalPrivateKeyWithPassphrase(inFile, "", []byte("sesame"))
	if err := os.WriteFile(filepath.Join(folder, "id_ed25519"), pem.EncodeToMemory(block), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder) // a socket's path must be short
	listener, err := net.Listen("unix", "agent")
	if err != nil || keys.Add(agent.AddedKey{PrivateKey: inAgent}) != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_ = agent.ServeAgent(keys, conn)
		}
	}()
	for socket, want := range map[string]ssh.PublicKey{"agent": agentKey, "": fileKey} {
		ring := keyring{Config: Config{Folder: folder, Agent: socket, Ask: answering("sesame")}}
		signers, _ := ring.signers()
		if ring.close(); len(signers) != 1 || ssh.FingerprintSHA256(signers[0].PublicKey()) != ssh.FingerprintSHA256(want) {
			t.Errorf("with agent %q: %v", socket, signers)
		}
	}
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"ssh://ada@club:2222/7", "ssh://[::1]/BCDFG-HJKMN/", "ssh://club", "ssh://club/7;reboot", "ssh:///7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if to, err := parse(written); err == nil && (to.table == "" || strings.ContainsAny(to.table, " ;$'\"\n")) {
			t.Errorf("%q gives the table %q", written, to.table)
		}
	})
}
