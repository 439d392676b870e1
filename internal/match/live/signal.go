package live

import "sync"

// A signal tells any number of waiters that something has changed, at a cost
// that does not depend on how many there are or how slow.
type signal struct {
	mu      sync.Mutex
	version uint64
	next    chan struct{} // nil while nobody waits
}

func (s *signal) notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version++
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// Version rises with each change.
func (s *signal) Version() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.version
}

// Changed gives a channel that is closed once there is a later view than that
// of this version. Clocks run, and bots print, without a change.
func (s *signal) Changed(version uint64) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.version != version {
		already := make(chan struct{})
		close(already)
		return already
	}
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}
