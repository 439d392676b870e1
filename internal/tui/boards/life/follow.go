package life

import (
	"math/bits"

	"github.com/agon/agon/rules/life"
	"github.com/agon/agon/rules/life/torus"
)

// followNext passes the camera to the next seat, and after the last to nobody.
func (m *model) followNext(step int) {
	m.followed = wrap(m.followed+1+step, len(m.scene.Seats)+1) - 1
	if m.followed == nobody {
		m.camera.span = whole
		return
	}
	if m.view.whole() {
		m.camera.span = cellSpan / 4
	}
	origin := life.Origin(m.scene.Seats[m.followed].Patch)
	m.camera.center, m.pointing = point{origin[0], origin[1]}.plus(life.PatchSize/2, life.PatchSize/2), false
	if heart, alive := heartOf(m.scene.Cells, m.followed, m.camera.center); alive {
		m.camera.center = heart
	}
}

// track moves the camera only when the seat nears an edge: a picture that keeps
// shifting is hard to watch and costly to send.
func (m *model) track() {
	const margin = 0.2
	if m.followed == nobody {
		return
	}
	if heart, alive := heartOf(m.scene.Cells, m.followed, m.camera.center); alive && !m.view.shows(heart, margin) {
		m.camera.center = heart
	}
}

// heartOf finds the middle of a seat's thickest cluster. The one near the camera
// counts double, so that the view does not jump between equals.
func heartOf(cells *life.Snapshot, seat int, near point) (heart point, alive bool) {
	const reach = 2 // in tiles
	owned := ownedByTile(cells, seat)
	best := 0
	for at, own := range owned {
		if own == 0 {
			continue
		}
		tx, ty := at/torus.Tiles, at%torus.Tiles
		var total, sumX, sumY int
		for dx := -reach; dx <= reach; dx++ {
			for dy := -reach; dy <= reach; dy++ {
				n := owned[(tx+dx)&(torus.Tiles-1)*torus.Tiles+(ty+dy)&(torus.Tiles-1)]
				total, sumX, sumY = total+n, sumX+n*dx*torus.TileSize, sumY+n*dy*torus.TileSize
			}
		}
		middle := point{tx * torus.TileSize, ty * torus.TileSize}.plus(torus.TileSize/2+sumX/total, torus.TileSize/2+sumY/total)
		if dx, dy := near.towards(middle); max(dx, -dx, dy, -dy) <= reach*torus.TileSize {
			total *= 2
		}
		if total > best {
			best, heart = total, middle
		}
	}
	return heart, best > 0
}

// towards gives the shortest way to another cell.
func (p point) towards(other point) (dx, dy int) {
	const half = life.Size / 2
	return wrap(other.x-p.x+half, life.Size) - half, wrap(other.y-p.y+half, life.Size) - half
}

func ownedByTile(cells *life.Snapshot, seat int) (owned [torus.Tiles * torus.Tiles]int) {
	for at := range owned {
		tile := cells.Tile(at/torus.Tiles, at%torus.Tiles)
		for y := 0; y < torus.TileSize && tile != nil; y++ {
			owned[at] += bits.OnesCount16(tile.Owned(y, seat))
		}
	}
	return owned
}
