package tournament

import (
	"sync"

	"github.com/agon/agon/referee"
	"github.com/agon/agon/referee/record"
)

// A tape keeps a match's record in memory, where others can read it as it grows.
type tape struct {
	*record.Writer
	live   Live
	header referee.Header

	mu   sync.Mutex
	data []byte
}

func newTape(live Live) *tape {
	t := &tape{live: live, data: make([]byte, 0, 8<<10)}
	t.Writer = record.NewWriter(t)
	return t
}

func (t *tape) Began(header referee.Header) {
	t.header = header
	t.Writer.Began(header)
}

func (t *tape) Write(line []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, line...)
	return len(line), nil
}

// from needs no copy, since what has been written never changes.
func (t *tape) from(offset int) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.data[min(max(offset, 0), len(t.data)):len(t.data):len(t.data)]
}
