package torus

// A tally counts cells by owner in the form that is cheapest to gather: entry s
// is the number of live cells whose seat has every bit of s.
type tally [MaxSeats]int32

func (t *tally) addCell(seat int) {
	for s := range t {
		if seat&s == s {
			t[s]++
		}
	}
}

func (t *tally) add(other *tally) {
	for s := range t {
		t[s] += other[s]
	}
}

func (t *tally) subtract(other *tally) {
	for s := range t {
		t[s] -= other[s]
	}
}

// bySeat turns the tally into exact counts, by inclusion and exclusion.
func (t *tally) bySeat(planes int) (cells [MaxSeats]int) {
	seats := 1 << (planes - 1)
	for s := range seats {
		cells[s] = int(t[s])
	}
	for bit := 1; bit < seats; bit <<= 1 {
		for s := range seats {
			if s&bit == 0 {
				cells[s] -= cells[s|bit]
			}
		}
	}
	return cells
}
