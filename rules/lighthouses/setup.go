package lighthouses

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Setup is what a seat is told before the match. It is read-only.
type Setup struct {
	Seat        int     `json:"player_num"`
	Seats       int     `json:"player_count"`
	Position    Point   `json:"position"`
	Map         [][]int `json:"map"`         // [y][x]: 1 for land, 0 for water
	Lighthouses []Point `json:"lighthouses"` // by y, then x
}

// Size gives the map's width and height.
func (s *Setup) Size() (width, height int) { return len(s.Map[0]), len(s.Map) }

// Land reports whether a cell is on the map and dry.
func (s *Setup) Land(p Point) bool {
	return p.Y >= 0 && p.Y < len(s.Map) && p.X >= 0 && p.X < len(s.Map[p.Y]) && s.Map[p.Y][p.X] == 1
}

// LighthouseAt gives the index of the lighthouse on a cell, here and in every
// observation.
func (s *Setup) LighthouseAt(p Point) (index int, found bool) {
	return slices.BinarySearchFunc(s.Lighthouses, p, byRow)
}

// glow is what a lighthouse adds to its own cell each round. It fades by one
// for each cell of distance.
const glow = 5

// Growth gives the energy that each cell gains in a round, as a new [y][x] grid.
func (s *Setup) Growth() [][]int {
	growth := newGrid[int](s.Size())
	for _, lighthouse := range s.Lighthouses {
		for dy := 1 - glow; dy < glow; dy++ {
			for dx := 1 - glow; dx < glow; dx++ {
				if p := lighthouse.Add(Point{dx, dy}); s.Land(p) {
					growth[p.Y][p.X] += max(0, int(glow-math.Sqrt(float64(dx*dx+dy*dy))))
				}
			}
		}
	}
	return growth
}

func newGrid[T any](width, height int) [][]T {
	cells, grid := make([]T, width*height), make([][]T, height)
	for y := range grid {
		grid[y] = cells[y*width : (y+1)*width : (y+1)*width]
	}
	return grid
}

func decodeSetup(data []byte) (any, error) {
	s := new(Setup)
	err := json.Unmarshal(data, s)
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("not a Lighthouses setup: %w", err)
	}
	return s, nil
}

// check spares strategies and screens from doubting a remote referee's indexes.
func (s *Setup) check() error {
	switch {
	case s.Seat < 0 || s.Seat >= s.Seats || s.Seats > MaxSeats:
		return errors.New("player_num and player_count do not fit")
	case !s.Land(s.Position):
		return errors.New("the position is not on land")
	case slices.ContainsFunc(s.Map, func(row []int) bool { return len(row) != len(s.Map[0]) }):
		return errors.New("the map's rows differ in length")
	}
	for i, p := range s.Lighthouses {
		if !s.Land(p) || i > 0 && byRow(s.Lighthouses[i-1], p) >= 0 {
			return errors.New("the lighthouses must be on land, and sorted by y and then x")
		}
	}
	return nil
}
