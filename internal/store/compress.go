package store

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Setting up a compressor costs more than a short record does.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Compress gzips a record, unless it is already. Saving does it too, but a
// caller with many to save can spread the work over its goroutines.
func Compress(record []byte) []byte {
	if bytes.HasPrefix(record, []byte{0x1f, 0x8b}) {
		return record
	}
	packed := bytes.NewBuffer(make([]byte, 0, len(record)/4))
	zip := compressors.Get().(*gzip.Writer)
	defer compressors.Put(zip)
	zip.Reset(packed)
	_, _ = zip.Write(record) // a buffer cannot fail
	_ = zip.Close()
	return packed.Bytes()
}
