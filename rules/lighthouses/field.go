package lighthouses

// A field holds the energy of every cell. A cell grows at a fixed rate, so its
// energy follows from when it was last emptied, and a round touches only the
// cells that players stand on.
type field struct {
	stride  int     // of a row, with Sight cells of water on each side
	growth  []uint8 // shared by clones
	emptied []int   // the round
}

func newField(setup *Setup) field {
	width, height := setup.Size()
	f := field{stride: width + 2*Sight}
	cells := f.stride * (height + 2*Sight)
	f.growth, f.emptied = make([]uint8, cells), make([]int, cells)
	for y, row := range setup.Growth() {
		for x, growth := range row {
			f.growth[f.index(Point{x, y})] = uint8(min(growth, MaxCellEnergy))
		}
	}
	return f
}

func (f *field) index(p Point) int { return (p.Y+Sight)*f.stride + p.X + Sight }

// energy takes any cell within Sight of the map.
func (f *field) energy(p Point, round int) int {
	i := f.index(p)
	return min(MaxCellEnergy, int(f.growth[i])*(round-f.emptied[i]))
}

func (f *field) empty(p Point, round int) { f.emptied[f.index(p)] = round }

func (f *field) look(from Point, round int, view *[2*Sight + 1][2*Sight + 1]int) {
	for dy := -Sight; dy <= Sight; dy++ {
		for dx := -Sight; dx <= Sight; dx++ {
			energy := Unknown
			if dx*dx+dy*dy <= Sight*Sight {
				energy = f.energy(from.Add(Point{dx, dy}), round)
			}
			view[dy+Sight][dx+Sight] = energy
		}
	}
}
