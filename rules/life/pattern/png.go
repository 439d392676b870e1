package pattern

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
)

// maxImageSide bounds a decoded image at 32 MiB. A patch is an eighth as wide.
const maxImageSide = 2048

// parsePNG takes every pixel that is not pure white, whatever its alpha.
func parsePNG(data []byte) (Pattern, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	if header.Width > maxImageSide || header.Height > maxImageSide {
		return nil, fmt.Errorf("the image is %d by %d pixels, over the limit of %d a side; draw one pixel for each cell",
			header.Width, header.Height, maxImageSide)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	var cells Pattern
	for y := range header.Height {
		for x := range header.Width {
			if isWhite(picture.At(x, y)) {
				continue
			}
			if err := cells.add(x, y); err != nil {
				return nil, fmt.Errorf("%w; every pixel that is not pure white is a cell", err)
			}
		}
	}
	return cells, nil
}

func damaged(err error) error {
	return fmt.Errorf("this is not a whole PNG image (%w); save it again as PNG", err)
}

func isWhite(pixel color.Color) bool {
	switch c := pixel.(type) {
	case color.NRGBA:
		return c.R&c.G&c.B == 0xff
	case color.NRGBA64:
		return (c.R&c.G&c.B)>>8 == 0xff
	}
	r, g, b, _ := pixel.RGBA()
	return (r&g&b)>>8 == 0xff
}
