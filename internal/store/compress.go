package store

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Setting up a compressor costs more than a short record does.
var quick, thorough sync.Pool

// A record up to shortRecord bytes packs nearly as well at quickLevel, in much less time.
const shortRecord, quickLevel = 16 << 10, 3

// Compress gzips a record, unless it is already. Saving does it too, but a
// caller with many to save can spread the work over its goroutines.
func Compress(record []byte) []byte {
	if bytes.HasPrefix(record, []byte{0x1f, 0x8b}) {
		return record
	}
	packed := bytes.NewBuffer(make([]byte, 0, len(record)/4))
	compressors, level := &thorough, gzip.DefaultCompression
	if len(record) <= shortRecord {
		compressors, level = &quick, quickLevel
	}
	zip, reused := compressors.Get().(*gzip.Writer)
	if !reused {
		zip, _ = gzip.NewWriterLevel(nil, level) // both levels exist
	}
	defer compressors.Put(zip)
	zip.Reset(packed)
	_, _ = zip.Write(record) // a buffer cannot fail
	_ = zip.Close()
	return packed.Bytes()
}
