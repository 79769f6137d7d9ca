package draw

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // index images are GIF or PNG
	_ "image/png"
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/raster"
	"github.com/sortie/sortie/internal/text"
)

const (
	maxImageSide = 4096
	// maxRuggedness bounds the length of all outlines, as a share of the
	// picture's pixels. Drawn territories stay well below it; a photograph does not.
	maxRuggedness = 0.2
)

// decodeIndex reads an index image in which territory t has the blue value ids[t].
func decodeIndex(data []byte, ids []int) (*raster.Grid, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || format != "gif" && format != "png" {
		return nil, errors.New("the index image is not a GIF or PNG picture")
	}
	if min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > maxImageSide {
		return nil, fmt.Errorf("the index image is %d by %d pixels; the limit is %s a side", config.Width, config.Height, text.Number(maxImageSide))
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the index image is damaged: %w", err)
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

// indexSheet takes a map's true shapes from its index image.
func indexSheet(m *board.Map, ids []int, data []byte) (*sheet, error) {
	source, err := decodeIndex(data, ids)
	if err != nil {
		return nil, err
	}
	if err := checkIndex(source, m.Size()); err != nil {
		return nil, err
	}
	// Small pictures are enlarged, so that there is something to smooth; large ones shrink.
	const margin, wanted = 36, 1_200_000
	zoom := min(math.Sqrt(wanted/float64(len(source.Cells))), 4)
	if zoom > 1 {
		zoom = math.Round(zoom)
	}
	back := func(v int) int { return int(math.Floor(float64(v-margin) / zoom)) }
	g := source.Resample(int(float64(source.W)*zoom)+2*margin, int(float64(source.H)*zoom)+2*margin,
		func(x, y int) (int, int) { return back(x), back(y) })
	g.Despeckle(40, 0)
	g.Close(5) // over the lines that the artist drew between territories
	g.Despeckle(40, 150)

	sites := make([]point, m.Size())
	for t := range sites {
		x, y := m.Point(board.Territory(t))
		sites[t] = point{float64(x)*zoom + margin, float64(y)*zoom + margin}
	}
	ensureLand(g, sites, 14)
	return &sheet{m: m, grid: g, blur: 2 + int(zoom)}, nil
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
