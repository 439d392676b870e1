package life

import "github.com/agon/agon/rules/life/pattern"

const dishSize = 16

// A dish is a tiny board without owners, for trying things on one object.
type dish [dishSize]uint16

func (d dish) with(cells pattern.Pattern) dish {
	for _, cell := range cells {
		d[cell[1]] |= 1 << cell[0]
	}
	return d
}

// surroundings lists the empty cells within two of a live one.
func (d dish) surroundings() (cells pattern.Pattern) {
	for y := 1; y < dishSize-1; y++ {
		var rows uint16
		for _, row := range d[max(y-2, 0):min(y+3, dishSize)] {
			rows |= row
		}
		near := (rows | rows<<1 | rows<<2 | rows>>1 | rows>>2) &^ d[y]
		for x := 1; x < dishSize-1; x++ {
			if near>>x&1 != 0 {
				cells = append(cells, [2]int{x, y})
			}
		}
	}
	return cells
}

// vanishes reports whether all cells die soon, without touching the rim.
func (d dish) vanishes() bool {
	const generations, rim = 14, 1 | 1<<(dishSize-1)
	for range generations {
		var columns uint16
		for _, row := range d {
			columns |= row
		}
		if columns == 0 {
			return true
		}
		if columns&rim|d[0]|d[dishSize-1] != 0 {
			return false
		}
		d = d.next()
	}
	return false
}

func (d dish) next() (next dish) {
	for y, row := range d {
		// The rim is empty, so wrapping round changes nothing.
		below, above := d[(y-1)&(dishSize-1)], d[(y+1)&(dishSize-1)]
		if below|row|above == 0 {
			continue
		}
		var ones, twos, more uint16
		for _, n := range [...]uint16{below << 1, below, below >> 1, row << 1, row >> 1, above << 1, above, above >> 1} {
			carry := ones & n
			ones, twos, more = ones^n, twos^carry, more|twos&carry
		}
		next[y] = twos &^ more & (ones | row)
	}
	return next
}
