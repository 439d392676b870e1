package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode reads a text file as editors save it: UTF-8 or UTF-16, with or without
// a byte order mark, with any line ends. Lines come out ending in "\n" alone.
func Decode(data []byte) (string, error) {
	if order := utf16Order(data); order != nil {
		if len(data)%2 != 0 {
			return "", errors.New("the file is UTF-16 but ends in half a character; save it again as UTF-8")
		}
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	content := strings.TrimLeft(string(data), "\uFEFF")
	content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	for at, r := range content {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(content[at:], "\uFFFD") {
			return "", fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", 1+strings.Count(content[:at], "\n"))
		}
	}
	return content, nil
}

// utf16Order goes by the mark, or by the zero half of a first ASCII character.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}
