package cluster

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
)

const sharedSize = 16

// NewSecret draws the secret of a tournament, from which its Token and its
// coordinator's key follow. It lasts, so that workers outlive a restart.
func NewSecret() []byte {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // it never fails
	return secret
}

// A Token admits a worker to one tournament. Its shared part proves the worker to
// the coordinator. Its public key proves the coordinator to the worker, so that one
// worker cannot make another run a program.
type Token struct {
	shared      []byte
	coordinator ed25519.PublicKey
}

func derive(key []byte, purpose string) []byte { return sum(key, purpose, nil) }

func sum(key []byte, purpose string, message []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(purpose + "\x00"))
	mac.Write(message)
	return mac.Sum(nil)
}

func keysOf(secret []byte) (Token, ed25519.PrivateKey) {
	private := ed25519.NewKeyFromSeed(derive(secret, "coordinator"))
	return Token{derive(secret, "workers")[:sharedSize], private.Public().(ed25519.PublicKey)}, private
}

func tokenEncoding() *base32.Encoding { return base32.StdEncoding.WithPadding(base32.NoPadding) }

func (t Token) String() string {
	return strings.ToLower(tokenEncoding().EncodeToString(slices.Concat(t.shared, []byte(t.coordinator))))
}

// ParseToken reads a token as String writes it.
func ParseToken(written string) (Token, error) {
	raw, err := tokenEncoding().DecodeString(strings.ToUpper(strings.TrimSpace(written)))
	if err != nil || len(raw) != sharedSize+ed25519.PublicKeySize {
		return Token{}, errors.New("that is not a worker's token; paste the whole command that agon tournament printed")
	}
	return Token{raw[:sharedSize], raw[sharedSize:]}, nil
}

// password opens the embedded server. Overhearing it gives no way to seal a message.
func (t Token) password() string { return hex.EncodeToString(derive(t.shared, "password")) }

func (t Token) names() names { return names(hex.EncodeToString(derive(t.shared, "names")[:8])) }

// seal marks a message as coming from a holder of the token, for one purpose.
func (t Token) seal(purpose string, message []byte) []byte {
	return append(sum(t.shared, "seal "+purpose, message), message...)
}

func (t Token) unseal(purpose string, sealed []byte) (message []byte, ok bool) {
	if len(sealed) < sha256.Size {
		return nil, false
	}
	message = sealed[sha256.Size:]
	return message, hmac.Equal(sealed[:sha256.Size], sum(t.shared, "seal "+purpose, message))
}
