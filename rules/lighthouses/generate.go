package lighthouses

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/agon/agon/rules"
)

const (
	minGeneratedSize = 13
	// symmetries is how many ways a square maps onto itself.
	symmetries = 8
	// cellsPerLighthouse is about the density of the contest's maps.
	cellsPerLighthouse = 20
	maxLighthouses     = 64
	startMarks         = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"
)

// A sketch is a square map in the making. Whatever is drawn on it is drawn in
// all eight images of the square, so that the island looks the same from the
// first eight starts, from the next eight, and so on.
type sketch struct {
	marks  [][]byte
	random *rand.Rand
}

// generateMap draws an island in one piece, as the text of a map file.
func generateMap(size, seats int, seed uint64) []byte {
	s := sketch{newGrid[byte](size, size), rand.New(new(rules.NewSource(seed)))}
	for {
		s.raiseIsland()
		if s.keepMainland() && s.placeLighthouses() && s.placeStarts(seats) {
			return append(bytes.Join(s.marks, []byte("\n")), '\n')
		}
	}
}

// images begins with the half turn and the quarter turns, which spreads two
// seats, or four, as far apart as can be.
func (s sketch) images(p Point) [symmetries]Point {
	last := len(s.marks) - 1
	x, y, farX, farY := p.X, p.Y, last-p.X, last-p.Y
	return [symmetries]Point{{x, y}, {farX, farY}, {farY, x}, {y, farX}, {y, x}, {farY, farX}, {farX, y}, {x, farY}}
}

func (s sketch) at(p Point) byte { return s.marks[p.Y][p.X] }

func (s sketch) draw(p Point, mark byte) {
	for _, image := range s.images(p) {
		s.marks[image.Y][image.X] = mark
	}
}

func (s sketch) find(mark byte) []Point {
	var cells []Point
	for y, row := range s.marks {
		for x := range row {
			if row[x] == mark {
				cells = append(cells, Point{x, y})
			}
		}
	}
	return cells
}

func (s sketch) shuffledLand() []Point {
	land := s.find(landMark)
	s.random.Shuffle(len(land), func(i, j int) { land[i], land[j] = land[j], land[i] })
	return land
}

// raiseIsland floods a square of land with round bays and lakes.
func (s sketch) raiseIsland() {
	size := len(s.marks)
	for y, row := range s.marks {
		for x := range row {
			row[x] = landMark
			if min(x, y) == 0 || max(x, y) == size-1 {
				row[x] = waterMark
			}
		}
	}
	anywhere := func() int { return s.random.IntN(size) }
	s.flood(Point{0, 0}, 1+s.random.IntN(size/4))
	s.flood(Point{anywhere(), 0}, 1+s.random.IntN(size/6))
	for range 1 + size/24 {
		s.flood(Point{anywhere(), anywhere()}, s.random.IntN(size/8+1))
	}
}

func (s sketch) flood(centre Point, radius int) {
	for _, p := range s.find(landMark) {
		if squaredDistance(p, centre) <= radius*(radius+1) {
			s.draw(p, waterMark)
		}
	}
}

func squaredDistance(a, b Point) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// keepMainland sinks what cannot be reached from a random cell, and reports
// whether what is left is large and still symmetric.
func (s sketch) keepMainland() bool {
	land, size := s.shuffledLand(), len(s.marks)
	if len(land) == 0 {
		return false
	}
	reached := map[Point]bool{land[0]: true}
	for queue := []Point{land[0]}; len(queue) > 0; queue = queue[1:] {
		for _, step := range Steps() {
			// A way that exists only between diagonal waters is hard to see.
			if next := queue[0].Add(step); step.X*step.Y == 0 && s.at(next) == landMark && !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	for _, p := range land {
		if !reached[p] {
			s.draw(p, waterMark)
		}
	}
	return len(s.find(landMark)) > size*size/2
}

func (s sketch) placeLighthouses() bool {
	land := s.shuffledLand()
	wanted := min(max(len(land)/cellsPerLighthouse, symmetries), maxLighthouses)
	gap := max(3, len(s.marks)/16)
	var placed []Point
	for _, p := range land {
		crowds := func(other Point) bool { return other != p && squaredDistance(p, other) < gap*gap }
		images := s.images(p)
		if s.at(p) != landMark || slices.ContainsFunc(placed, crowds) || slices.ContainsFunc(images[:], crowds) {
			continue
		}
		s.draw(p, lighthouseMark)
		if placed = s.find(lighthouseMark); len(placed) >= wanted {
			return true
		}
	}
	return false
}

func (s sketch) placeStarts(seats int) bool {
	placed := 0
	for _, p := range s.shuffledLand() {
		images := s.images(p)
		if onMirror := slices.Contains(images[1:], p); onMirror || s.at(p) != landMark {
			continue
		}
		for _, image := range images {
			s.marks[image.Y][image.X] = startMarks[placed]
			placed++
		}
		if placed >= seats {
			return true
		}
	}
	return false
}
