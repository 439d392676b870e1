package terminal

import (
	"strconv"
	"strings"
)

// An ink is a colour as an SGR sequence gave it. The zero value is the
// terminal's own.
type ink struct {
	kind    uint8
	r, g, b uint8 // an index is in r
}

const (
	basic = 1 + iota // 0 to 15
	indexed
	direct
)

// The SGR codes that others are counted from.
const (
	foreground, background = 30, 40
	extended, standard     = 8, 9
	bright                 = 60
)

type style struct {
	fg, bg ink
	attrs  uint16 // bit n stands for SGR code n
}

const (
	bold, dim, underline, reverse, strike = 1, 2, 4, 7, 9
	// attributeOff is added to an attribute's code to end it.
	attributeOff = 20
	// showsOnBlank are the attributes that make a space show its foreground.
	showsOnBlank = 1<<underline | 1<<reverse | 1<<strike
)

// codes reads the parameters of one SGR sequence.
type codes string

func (c *codes) next() (code uint8) {
	at := 0
	for ; at < len(*c) && (*c)[at]-'0' <= 9; at++ {
		code = code*10 + (*c)[at] - '0'
	}
	// Sub-parameters only refine a code, such as the shape of an underline.
	_, rest, _ := strings.Cut(string((*c)[at:]), ";")
	*c = codes(rest)
	return code
}

func (c *codes) color() ink {
	const byIndex = 5
	if c.next() == byIndex {
		return ink{kind: indexed, r: c.next()}
	}
	return ink{direct, c.next(), c.next(), c.next()}
}

func (s *style) apply(sequence codes) {
	for more := true; more; more = sequence != "" {
		switch code := sequence.next(); {
		case code == 0:
			*s = style{}
		case code <= strike:
			s.attrs |= 1 << code
		case code == attributeOff+dim:
			s.attrs &^= 1<<bold | 1<<dim
		case code > attributeOff+dim && code < foreground:
			s.attrs &^= 1 << (code - attributeOff)
		case code/10*10%bright == foreground:
			s.fg = readInk(code-foreground, &sequence)
		case code/10*10%bright == background:
			s.bg = readInk(code-background, &sequence)
		case code == 50+extended:
			sequence.color() // of the underline
		}
	}
}

func readInk(offset uint8, rest *codes) ink {
	switch {
	case offset == extended:
		return rest.color()
	case offset%10 < extended:
		return ink{kind: basic, r: offset/bright*8 + offset%10}
	}
	return ink{}
}

// appendChange writes the SGR sequence that leads from one style to another.
func appendChange(out []byte, from, to style) []byte {
	if from == to {
		return out
	}
	out = append(out, "\x1b["...)
	if to == (style{}) || from.attrs&^to.attrs != 0 {
		out, from = append(out, "0;"...), style{}
	}
	for code, added := uint8(0), to.attrs&^from.attrs; added != 0; code, added = code+1, added>>1 {
		if added&1 != 0 {
			out = appendCodes(out, code)
		}
	}
	if to.fg != from.fg {
		out = to.fg.append(out, foreground)
	}
	if to.bg != from.bg {
		out = to.bg.append(out, background)
	}
	out[len(out)-1] = 'm'
	return out
}

func (i ink) append(out []byte, base uint8) []byte {
	switch i.kind {
	case basic:
		return appendCodes(out, base+i.r/8*bright+i.r%8)
	case indexed:
		return appendCodes(out, base+extended, 5, i.r)
	case direct:
		return appendCodes(out, base+extended, 2, i.r, i.g, i.b)
	}
	return appendCodes(out, base+standard)
}

func appendCodes(out []byte, codes ...uint8) []byte {
	for _, code := range codes {
		out = append(strconv.AppendUint(out, uint64(code), 10), ';')
	}
	return out
}
