package figure

// A sign is a symbol that is drawn as a polygon, since few fonts have them all.
type sign struct {
	corners      int
	angle        float64
	outer, inner float64 // radii, for a size of 1
	drop         float64 // what centres it to the eye
}

func signOf(glyph string) (s sign, hollow, known bool) {
	hollow = true
	switch glyph {
	case "●", "◆", "▲", "▼", "■", "★", "✚", "✦", "▸":
		hollow = false
	}
	switch glyph {
	case "◆", "◇", "◈":
		s = sign{4, 0, 1.2, 1.2, 0}
	case "▲", "△":
		s = sign{3, 0, 1.25, 1.25, 0.25}
	case "▼", "▽":
		s = sign{3, 0.5, 1.25, 1.25, -0.25}
	case "▸":
		s = sign{3, 0.25, 0.9, 0.9, 0}
	case "■", "□":
		s = sign{4, 0.125, 1.25, 1.25, 0}
	case "★", "☆":
		s = sign{10, 0, 1.3, 0.6, 0.1}
	case "∘":
		s = sign{12, 0, 0.7, 0.7, 0}
	case "✦":
		s = sign{8, 0, 1.1, 0.35, 0}
	case "●", "○", "◎", "◐", "◑", "✚":
	default:
		return s, false, false
	}
	return s, hollow, true
}

// Mark adds a seat's glyph, or one like them, and reports whether it knew it.
func (f *Figure) Mark(glyph string, x, y, radius float64, ink Ink) bool {
	s, hollow, known := signOf(glyph)
	if !known {
		return false
	}
	stroke := 0.0
	if hollow {
		stroke, radius = radius*0.28, radius*0.88
	}
	switch {
	case glyph == "✚":
		f.Card(x-radius, y-radius*0.35, 2*radius, radius*0.7, radius/8, ink)
		f.Card(x-radius*0.35, y-radius, radius*0.7, 2*radius, radius/8, ink)
	case s.corners == 0:
		f.Ring(x, y, radius, stroke, ink)
	default:
		f.Line(stroke, ink, Closed(Around(x, y+s.drop*radius, s.angle, s.corners, s.outer*radius, s.inner*radius))...)
	}
	const circle, half = 16, 2 * 9
	switch glyph {
	case "◎", "◈":
		f.Disc(x, y, radius*0.4, ink)
	case "◐":
		f.Polygon(ink, Around(x, y, 0.5, circle, radius)[:half]...)
	case "◑":
		f.Polygon(ink, Around(x, y, 0, circle, radius)[:half]...)
	}
	return true
}
