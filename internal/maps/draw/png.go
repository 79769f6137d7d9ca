package draw

import (
	"bytes"
	"image/png"

	"github.com/sortie/sortie/internal/maps/draw/paint"
)

// PNG paints what [SVG] wrote. It also returns the letters that its typeface lacks, which are shown as boxes.
func PNG(svg []byte) (picture []byte, missing []rune, err error) {
	pixels, missing, err := paint.Picture(svg)
	if err != nil {
		return nil, nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, pixels)
	return out.Bytes(), missing, err
}
