package tournament

import "time"

// A pace measures how fast matches end, by a moving average of the gaps between them.
type pace struct {
	last time.Time
	gaps int
	mean float64 // in seconds
}

// memory is about how many gaps count. Entrants differ in speed, so it is long.
const memory = 2000

// restart forgets the gaps so far: after a break, other machines may be playing.
func (p *pace) restart(now time.Time) { *p = pace{last: now} }

func (p *pace) add(ended time.Time) {
	gap := max(ended.Sub(p.last).Seconds(), 0)
	// A viewer of the store cannot see a restart, only a gap out of all proportion.
	isBreak := p.last.IsZero() || p.gaps > 0 && gap > 60+100*p.mean
	if !isBreak {
		p.gaps = min(p.gaps+1, memory)
		p.mean += (gap - p.mean) / float64(p.gaps)
	}
	if ended.After(p.last) {
		p.last = ended
	}
}

// left estimates how long so many matches will take; 0 if it cannot tell.
func (p *pace) left(matches int) time.Duration {
	return time.Duration(min(p.mean*float64(matches), 1e9) * float64(time.Second))
}
