// Package flipbook makes small animated GIFs that keep their colours. Each frame
// holds only the pixels that changed, and has a palette of its own for them.
package flipbook

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"
)

const tick = 10 * time.Millisecond

// A Book collects frames of one size. The zero value is empty.
type Book struct {
	animation gif.GIF
	last      *image.RGBA
}

// Add shows an opaque image for a time. The image is the book's to keep.
func (b *Book) Add(frame *image.RGBA, shown time.Duration) {
	counts, area := map[color.RGBA]int{}, image.Rectangle{}
	b.eachChange(frame, func(x, y int, c color.RGBA) {
		counts[c]++
		area = area.Union(image.Rect(x, y, x+1, y+1))
	})
	if area.Empty() {
		b.Hold(shown)
		return
	}
	palette, indexes := reduce(counts)
	changes := image.NewPaletted(area, palette)
	b.eachChange(frame, func(x, y int, c color.RGBA) { changes.SetColorIndex(x, y, indexes[c]) })
	a := &b.animation
	a.Image, a.Delay, a.Disposal = append(a.Image, changes), append(a.Delay, int(shown/tick)), append(a.Disposal, gif.DisposalNone)
	b.last = frame
}

// Hold shows the latest frame for longer.
func (b *Book) Hold(longer time.Duration) {
	b.animation.Delay[len(b.animation.Delay)-1] += int(longer / tick)
}

// Write writes the animation, which loops.
func (b *Book) Write(out io.Writer) error { return gif.EncodeAll(out, &b.animation) }

func (b *Book) eachChange(frame *image.RGBA, visit func(x, y int, c color.RGBA)) {
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			if c := frame.RGBAAt(x, y); b.last == nil || c != b.last.RGBAAt(x, y) {
				visit(x, y, c)
			}
		}
	}
}
