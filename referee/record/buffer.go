package record

import (
	"bytes"

	"github.com/agon/agon/referee"
)

// A Buffer is an observer that keeps a match's record in memory, for the store.
type Buffer struct {
	*Writer
	// Header is set once the match has begun.
	Header referee.Header

	written bytes.Buffer
}

// NewBuffer gives an empty Buffer.
func NewBuffer() *Buffer {
	b := new(Buffer)
	b.Writer = NewWriter(&b.written)
	return b
}

// Began writes the header and keeps it.
func (b *Buffer) Began(header referee.Header) {
	b.Header = header
	b.Writer.Began(header)
}

// Bytes gives the record so far.
func (b *Buffer) Bytes() []byte { return b.written.Bytes() }
