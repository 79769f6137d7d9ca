package draw

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // index images are GIF or PNG
	_ "image/png"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
	"github.com/sortie/sortie/internal/text"
)

const (
	maxImageSide = 4096
	// maxRuggedness bounds the length of all outlines, as a share of the
	// picture's pixels. Drawn territories stay well below it; a photograph does not.
	maxRuggedness = 0.2
)

// decodeImage reads an image of bounded size in one of some formats, and says which.
func decodeImage(data []byte, noun string, formats ...string) (img image.Image, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if format = strings.ToUpper(format); err != nil || !slices.Contains(formats, format) {
		return nil, "", fmt.Errorf("the %s is not a %s file that can be read", noun, text.List(formats, "or"))
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > maxImageSide {
		return nil, "", fmt.Errorf("the %s is %d by %d pixels; the limit is %s a side", noun, config.Width, config.Height, text.Number(maxImageSide))
	}
	if img, _, err = image.Decode(bytes.NewReader(data)); err != nil {
		return nil, "", fmt.Errorf("the %s is damaged: %w", noun, err)
	}
	return img, format, nil
}

// decodeIndex reads an index image in which territory t has the blue value ids[t].
func decodeIndex(data []byte, ids []int) (*raster.Grid, error) {
	img, _, err := decodeImage(data, "index image", "GIF", "PNG")
	if err != nil {
		return nil, err
	}
	var owners [256]board.Territory
	for blue := range owners {
		owners[blue] = raster.Sea
	}
	for t, id := range ids {
		if id >= 0 && id < 255 {
			owners[id] = board.Territory(t)
		}
	}
	return raster.FromImage(img, &owners), nil
}

// imageMargin is the sea, in pixels of a sheet, around the image that it is made from.
const imageMargin = 36

// imageSheet returns an empty sheet for an image. Small ones are enlarged, so
// that there is something to smooth; large ones shrink.
func imageSheet(m *board.Map, w, h int) (s *sheet, sites []plane.Point) {
	const wanted = 1_200_000
	zoom := min(math.Sqrt(wanted/float64(w*h)), 4)
	if zoom > 1 {
		zoom = math.Round(zoom)
	}
	low := plane.Pt(imageMargin, imageMargin)
	s = &sheet{m: m, blur: 2 + int(zoom), zoom: zoom, frame: plane.Box{Low: low, High: low.Plus(plane.Pt(float64(w), float64(h)).Times(zoom))}}
	s.grid = raster.New(int(s.frame.High.X)+imageMargin, int(s.frame.High.Y)+imageMargin)
	for t := range board.Territory(m.Size()) {
		sites = append(sites, s.place(t))
	}
	return s, sites
}

// indexSheet takes a map's true shapes from the owner of each pixel of an image.
func indexSheet(m *board.Map, source *raster.Grid) *sheet {
	s, sites := imageSheet(m, source.W, source.H)
	back := func(v int) int { return int(math.Floor(float64(v-imageMargin) / s.zoom)) }
	s.grid = source.Resample(s.grid.W, s.grid.H, func(x, y int) (int, int) { return back(x), back(y) })
	s.grid.Despeckle(40, 0)
	s.grid.Close(5) // over the lines that the artist drew between territories
	s.grid.Despeckle(40, 150)
	ensureLand(s.grid, sites, 14)
	s.traced = true
	return s
}

// checkIndex refuses a picture that is plainly not this map's index image.
func checkIndex(g *raster.Grid, territories int) error {
	shown := make([]bool, territories)
	found, changes := 0, 0
	for i, t := range g.Cells {
		if t != g.At(i%g.W+1, i/g.W) || t != g.At(i%g.W, i/g.W+1) {
			changes++
		}
		if t != raster.Sea && !shown[t] {
			shown[t], found = true, found+1
		}
	}
	if 4*found < 3*territories {
		return fmt.Errorf("the index image shows only %d of the map's %d territories in its blue channel", found, territories)
	}
	if float64(changes) > maxRuggedness*float64(len(g.Cells)) {
		return errors.New("the index image is too speckled to hold territories")
	}
	return nil
}
