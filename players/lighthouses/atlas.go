package lighthouses

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/agon/agon/rules/lighthouses"
)

// maxSites is how many lighthouses a plan considers. One player can keep far
// fewer alight.
const maxSites = 32

// A siteSet has a bit for each site.
type siteSet uint32

func only(site int) siteSet { return 1 << site }

func (s siteSet) has(site int) bool { return s&only(site) != 0 }

func (s siteSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(bits.TrailingZeros32(uint32(rest))); rest &= rest - 1 {
		}
	}
}

// A way is a shortest walk to a site.
type way struct {
	steps   int32 // negative if there is none
	fertile int32 // how many of them can end on a cell that grows energy
}

// A site is a lighthouse that the player can walk to.
type site struct {
	position lighthouses.Point
	index    int     // in the observation
	ways     []way   // from each cell
	eclipsed siteSet // sites to which a third lighthouse blocks the line
}

// An atlas holds what never changes in a match, in the form that planning reads.
type atlas struct {
	setup  *lighthouses.Setup
	width  int
	growth []int // by cell
	around [][]int32
	sites  []site
	siteOf map[lighthouses.Point]int
	// between[a][b] is the way from site a to site b.
	between [maxSites][maxSites]way
	// crossers[a][b][c] holds each d for which the link cd crosses ab.
	crossers [maxSites][maxSites][maxSites]siteSet
	// areas holds a triangle's lit cells plus one, once it has been counted.
	areas    [maxSites][maxSites][maxSites]int32
	diameter int // the longest way between two sites
}

func newAtlas(setup *lighthouses.Setup) *atlas {
	a := &atlas{setup: setup, growth: slices.Concat(setup.Growth()...), siteOf: map[lighthouses.Point]int{}}
	a.width, _ = setup.Size()
	a.findNeighbours()
	a.chooseSites()
	for i := range a.sites {
		for j := range a.sites {
			a.relate(i, j)
		}
	}
	return a
}

func (a *atlas) cell(p lighthouses.Point) int { return p.Y*a.width + p.X }

func (a *atlas) point(cell int) lighthouses.Point {
	return lighthouses.Point{X: cell % a.width, Y: cell / a.width}
}

func (a *atlas) findNeighbours() {
	a.around = make([][]int32, len(a.growth))
	steps := lighthouses.Steps()
	all := make([]int32, 0, len(steps)*len(a.growth))
	for cell := range a.around {
		first := len(all)
		for _, step := range steps {
			if next := a.point(cell).Add(step); a.setup.Land(next) {
				all = append(all, int32(a.cell(next)))
			}
		}
		a.around[cell] = all[first:]
	}
}

// chooseSites takes the lighthouses nearest to the start.
func (a *atlas) chooseSites() {
	fromStart := a.waysTo(a.setup.Position)
	steps := func(s site) int32 { return fromStart[a.cell(s.position)].steps }
	for index, position := range a.setup.Lighthouses {
		if candidate := (site{position: position, index: index}); steps(candidate) >= 0 {
			a.sites = append(a.sites, candidate)
		}
	}
	slices.SortStableFunc(a.sites, func(s, t site) int { return cmp.Compare(steps(s), steps(t)) })
	a.sites = a.sites[:min(len(a.sites), maxSites)]
	for i := range a.sites {
		a.sites[i].ways = a.waysTo(a.sites[i].position)
		a.siteOf[a.sites[i].position] = i
	}
}

// waysTo searches breadth first, and among equally short ways keeps the most fertile.
func (a *atlas) waysTo(goal lighthouses.Point) []way {
	ways := slices.Repeat([]way{{steps: -1}}, len(a.growth))
	ways[a.cell(goal)] = way{}
	for queue := []int32{int32(a.cell(goal))}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		through := way{ways[cell].steps + 1, ways[cell].fertile + int32(min(a.growth[cell], 1))}
		for _, before := range a.around[cell] {
			switch known := &ways[before]; {
			case known.steps < 0:
				*known, queue = through, append(queue, before)
			case known.steps == through.steps:
				known.fertile = max(known.fertile, through.fertile)
			}
		}
	}
	return ways
}

func (a *atlas) relate(i, j int) {
	from, to := a.sites[i].position, a.sites[j].position
	a.between[i][j] = a.sites[j].ways[a.cell(from)]
	a.diameter = max(a.diameter, int(a.between[i][j].steps))
	if i == j || slices.ContainsFunc(a.setup.Lighthouses, func(p lighthouses.Point) bool { return lighthouses.Between(from, to, p) }) {
		a.sites[i].eclipsed |= only(j)
		return
	}
	for c := range a.sites {
		for d := range c {
			if lighthouses.Crosses(from, to, a.sites[c].position, a.sites[d].position) {
				a.crossers[i][j][c] |= only(d)
			}
		}
	}
}

func (a *atlas) area(i, j, k int) int {
	known := &a.areas[i][j][k]
	if *known == 0 {
		*known = 1 + int32(a.setup.Area(a.sites[i].position, a.sites[j].position, a.sites[k].position))
	}
	return int(*known - 1)
}
