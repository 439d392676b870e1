package lobby

import (
	"crypto/rand"
	"crypto/subtle"
	"strings"
)

// codeLetters leaves out digits, so that a code is never a table's number, and
// vowels, so that it is never a word. Ten of them give 43 bits.
const (
	codeLetters = "BCDFGHJKMNPQRSTVWXYZ"
	codeLength  = 10
)

func newCode() string {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
		var drawn [1]byte
		rand.Read(drawn[:])
		if at := int(drawn[0] % 32); at < len(codeLetters) {
			code = append(code, codeLetters[at])
		}
	}
	return string(code)
}

// showCode breaks a code in two, for reading aloud.
func showCode(code string) string {
	if code == "" {
		return ""
	}
	return code[:codeLength/2] + "-" + code[codeLength/2:]
}

// plainCode undoes showCode, and however a person has typed it.
func plainCode(typed string) string {
	return strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(typed))
}

func sameCode(secret, typed string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(secret), []byte(typed)) == 1
}
