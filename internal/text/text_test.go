package text_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/agon/agon/internal/text"
)

func TestName(t *testing.T) {
	for written, want := range map[string]string{
		"  Ada \t Lovelace\n":          "Ada Lovelace",
		"\x1b[31mred\x1b[0m":           "red",
		"\x1b]52;c;c2VjcmV0\aclip":     "clip",
		"left\u202eright\u200b":        "leftright",
		"a\u009bb\xffc":                "ab\uFFFDc",
		strings.Repeat("漢", 40):        strings.Repeat("漢", 32),
		strings.Repeat("x", 31) + " y": strings.Repeat("x", 31),
	} {
		if got := text.Name(written); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, saved := range []string{"é\n\n", "\uFEFFé\r\n\r\n", "é\r\r", "\xFF\xFE\xE9\x00\r\x00\n\x00\n\x00", "\xFE\xFF\x00\xE9\x00\n\x00\n"} {
		if got, err := text.Decode([]byte(saved)); err != nil || got != "é\n\n" {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
	for saved, want := range map[string]string{"a\nb\xE9": "line 2", "a\x00\n\x00": "save the file as UTF-8", "ab\x00": "line 1"} {
		if _, err := text.Decode([]byte(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

func TestUnknown(t *testing.T) {
	known := []string{"poker", "gopher", "life"}
	for word, want := range map[string]string{
		"GOFER": `unknown game "GOFER"; did you mean "gopher"?`,
		"chess": `unknown game "chess"; choose from poker, gopher, life`,
	} {
		if got := text.Unknown("game", word, known).Error(); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\xFF\xFE\x1b\x00[\x00\r\x00"))
	f.Add([]byte("\x1b\x1b[m[2J\x9b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, safe := range []string{text.Line(string(data)), text.Quote(string(data))} {
			if !utf8.ValidString(safe) || strings.ContainsFunc(safe, unicode.IsControl) {
				t.Errorf("%q is not safe to show", safe)
			}
		}
		if decoded, err := text.Decode(data); err == nil && (!utf8.ValidString(decoded) || strings.Contains(decoded, "\r")) {
			t.Errorf("decoded as %q", decoded)
		}
	})
}
