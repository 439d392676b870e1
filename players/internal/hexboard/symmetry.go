package hexboard

import "github.com/agon/agon/rules/hex"

// A symmetry gives each bit's image under one turn or flip of the compact layout.
type symmetry [128]uint8

// symmetries lists all twelve.
func symmetries(l *layout) (all [12]symmetry) {
	for _, cell := range hex.Cells(l.size) {
		image := cell
		for turn := range 6 {
			all[2*turn][l.bit(cell)] = uint8(l.bit(image))
			all[2*turn+1][l.bit(cell)] = uint8(l.bit(hex.Cell{Q: image.R, R: image.Q}))
			image = hex.Cell{Q: image.Q - image.R, R: image.Q}
		}
	}
	return all
}

func (s *symmetry) of(cells bits128) (image bits128) {
	for ; !cells.empty(); cells = cells.rest() {
		image = image.or(single(int(s[cells.first()])))
	}
	return image
}
