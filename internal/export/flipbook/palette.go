package flipbook

import (
	"cmp"
	"image/color"
	"maps"
	"slices"
)

const paletteSize = 256

// reduce chooses a palette, whose first entry is transparent, and an entry for each
// colour. It keeps adding the colour that is served worst, weighed by its pixels, so
// flat areas come out exact and only the edges of letters are rounded.
func reduce(counts map[color.RGBA]int) (color.Palette, map[color.RGBA]uint8) {
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	type fit struct{ pixels, gap, index int }
	fits := make([]fit, len(colors))
	for i, c := range colors {
		fits[i] = fit{pixels: counts[c], gap: 1 << 20}
	}
	palette := color.Palette{color.RGBA{}}
	for worst := 0; len(palette) < paletteSize && fits[worst].gap > 0; {
		chosen := colors[worst]
		for i, c := range colors {
			if gap := distance(c, chosen); gap < fits[i].gap {
				fits[i].gap, fits[i].index = gap, len(palette)
			}
		}
		palette = append(palette, chosen)
		for i, f := range fits {
			if f.gap*f.pixels > fits[worst].gap*fits[worst].pixels {
				worst = i
			}
		}
	}
	indexes := make(map[color.RGBA]uint8, len(colors))
	for i, c := range colors {
		indexes[c] = uint8(fits[i].index)
	}
	return palette, indexes
}

func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 2*red*red + 4*green*green + blue*blue
}
