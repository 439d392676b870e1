package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/agon/agon/internal/text"
	"github.com/agon/agon/limits"
)

// A Server says how to reach a NATS server.
type Server struct {
	// URL starts with nats:// or tls://, and may hold the server's own token, or a
	// user and a password.
	URL string
	// CAFile, unless empty, has the certificates to trust in place of the system's.
	CAFile string
	// CredentialsFile, unless empty, is a NATS .creds file.
	CredentialsFile string
}

// Check refuses an address or a file that could never work.
func (s Server) Check() error {
	_, _, err := s.options(Token{})
	return err
}

func (s Server) options(token Token) (*url.URL, []nats.Option, error) {
	written := s.URL
	if !strings.Contains(written, "://") {
		written = "nats://" + written
	}
	address, err := url.Parse(written)
	if err != nil || address.Hostname() == "" || address.Scheme != "nats" && address.Scheme != "tls" {
		return nil, nil, errors.New("that is not a NATS address; write nats://HOST:PORT or tls://HOST:PORT")
	}
	options := []nats.Option{nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.ReconnectJitter(retryPause, retryPause), nats.PingInterval(10 * time.Second)}
	if s.CredentialsFile != "" {
		if _, err := (limits.Input{}).ReadFile(s.CredentialsFile); err != nil {
			return nil, nil, err
		}
		options = append(options, nats.UserCredentials(s.CredentialsFile))
	} else if address.User == nil {
		options = append(options, nats.Token(token.password()))
	}
	if address.Scheme == "tls" || s.CAFile != "" {
		config, err := clientTLS(address.Hostname(), s.CAFile, token.coordinator)
		if err != nil {
			return nil, nil, err
		}
		options = append(options, nats.Secure(config))
	}
	return address, options, nil
}

func (s Server) connect(token Token) (*nats.Conn, error) {
	address, options, err := s.options(token)
	if err != nil {
		return nil, err
	}
	conn, err := nats.Connect(address.String(), append(options, quiet())...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", text.Line(address.Host), err)
	}
	return conn, nil
}

// quiet keeps the library from printing over the screen. What matters of such
// errors comes back from the calls that they make fail.
func quiet() nats.Option { return nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}) }

var errUntrusted = text.Settingf("authority", "its certificate is neither the coordinator's nor signed by a trusted authority; check the token")

// clientTLS trusts the coordinator's own key, which the token carries, and
// otherwise an authority as usual.
func clientTLS(host, caFile string, coordinator ed25519.PublicKey) (*tls.Config, error) {
	var roots *x509.CertPool
	if caFile != "" {
		certificates, err := limits.Input{}.ReadFile(caFile)
		if err != nil {
			return nil, err
		}
		if roots = x509.NewCertPool(); !roots.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no PEM certificate", text.Line(caFile))
		}
	}
	verify := func(state tls.ConnectionState) error {
		leaf, others := state.PeerCertificates[0], x509.NewCertPool()
		if coordinator.Equal(leaf.PublicKey) {
			return nil
		}
		for _, certificate := range state.PeerCertificates[1:] {
			others.AddCert(certificate)
		}
		if _, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots, Intermediates: others}); err != nil {
			return fmt.Errorf("%w (%w)", errUntrusted, err)
		}
		return nil
	}
	// verify takes the place of the usual check.
	return &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: true, VerifyConnection: verify}, nil //nolint:gosec
}

// serverTLS makes a certificate of the coordinator's key.
func serverTLS(key ed25519.PrivateKey) (*tls.Config, error) {
	template := &x509.Certificate{NotAfter: time.Now().AddDate(10, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}}, err
}
