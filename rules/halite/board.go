package halite

// generateBoard makes Kaggle's map of a seed: one random quarter, mirrored.
func generateBoard(size, startingHalite int, seed uint32) []float64 {
	half := (size + 1) / 2
	quarter := generateQuarter(half, seed)
	total := 0
	for _, weight := range quarter {
		total += weight
	}
	board := make([]float64, size*size)
	if total == 0 { // possible on the smallest boards, where Kaggle crashes
		return board
	}
	for cell := range board {
		row, column := cell/size, cell%size
		weight := quarter[min(row, size-1-row)*half+min(column, size-1-column)]
		board[cell] = float64(int(float64(weight*startingHalite) / float64(total) / 4))
	}
	return board
}

func generateQuarter(half int, seed uint32) []int {
	python, numpy := pythonTwister(seed), numpyTwister(seed)
	quarter := make([]int, half*half)
	for i := range half {
		for _, low := range []int{0, half / 2} {
			row := python.pick(low, half-1)
			quarter[row*half+python.pick(low, half-1)] = i * i
		}
	}
	sprouts := make([]int, len(quarter))
	for cell, weight := range quarter {
		if 4*weight > half {
			quarter[cell] *= 2
		}
		sprouts[cell] = numpy.gumbel(300)
	}
	for cell, sprout := range sprouts {
		if numpy.coin() {
			quarter[cell] += sprout
		}
	}
	for row := half - half/4; row < half; row++ {
		for column := half - half/4; column < half; column++ {
			quarter[row*half+column] += numpy.gumbel(500)
		}
	}
	return quarter
}

// startingCells gives the cell of each seat's first ship.
func startingCells(size, seats int) []int {
	low, middle, high := size/4, size/2, 3*size/4
	switch seats {
	case 1:
		return []int{middle*size + middle}
	case 2:
		return []int{middle*size + low, middle*size + (3*size+3)/4 - 1}
	default:
		return []int{low*size + low, low*size + high, high*size + low, high*size + high}
	}
}

// A layout is what never changes in a match, so clones share it.
type layout struct {
	Settings
	// neighbors holds each cell's neighbours, from North to West.
	neighbors [][4]int32
	// fertile lists the cells that start with halite. No other ever has any.
	fertile []int32
}

func newLayout(settings Settings, board []float64) *layout {
	l := &layout{Settings: settings, neighbors: make([][4]int32, len(board))}
	for cell, amount := range board {
		for order := North; order <= West; order++ {
			l.neighbors[cell][order-North] = int32(order.From(cell, settings.Size))
		}
		if amount > 0 {
			l.fertile = append(l.fertile, int32(cell))
		}
	}
	return l
}
