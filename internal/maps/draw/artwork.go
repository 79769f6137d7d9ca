package draw

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // pictures are also JPEG or BMP
	"image/png"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/draw/raster"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/text"
)

// artwork is a map's own picture, with a file of it that any browser shows.
type artwork struct {
	image  image.Image
	data   []byte
	format string
}

// readArtwork returns nil for a map without a picture that can be used.
func readArtwork(source *mapsource.Source) (*artwork, error) {
	data, err := source.ReadPicture()
	if err != nil || source.Picture == "" {
		return nil, err
	}
	art, err := decodeArtwork(data)
	if err == nil {
		err = checkFit(source.Map, art.image.Bounds())
	}
	if err != nil {
		return nil, text.FileError(source.Picture, err)
	}
	return art, nil
}

func decodeArtwork(data []byte) (*artwork, error) {
	img, format, err := decodeImage(data, "picture", "BMP", "GIF", "JPEG", "PNG")
	if err != nil || format != "BMP" {
		return &artwork{img, data, format}, err
	}
	var packed bytes.Buffer
	err = png.Encode(&packed, img)
	return &artwork{img, packed.Bytes(), "PNG"}, err
}

// checkFit refuses a picture that is plainly not the one that the map's coordinates refer to.
func checkFit(m *board.Map, picture image.Rectangle) error {
	inside := map[image.Point]bool{}
	for t := range board.Territory(m.Size()) {
		if p := image.Pt(m.Point(t)); p.In(picture) {
			inside[p] = true
		}
	}
	if 4*len(inside) < 3*m.Size() {
		return errors.New("the territories' coordinates do not fit the picture")
	}
	return nil
}

// placed lays the picture over the image that a sheet was made from, pixel for pixel.
func (a *artwork) placed(s *sheet) *Artwork {
	k, size := s.scale(), a.image.Bounds().Size()
	return &Artwork{
		X: tenth(s.frame.Low.X * k), Y: tenth(s.frame.Low.Y * k),
		Width: tenth(float64(size.X) * s.zoom * k), Height: tenth(float64(size.Y) * s.zoom * k),
		Traced: s.traced, ID: fmt.Sprintf("%.12x", sha256.Sum256(a.data)), Data: a.data, mediaType: "image/" + strings.ToLower(a.format),
	}
}

// drawArtwork leaves borders, routes and continents to the map's own picture, and tints it for the owners.
func (p *picture) drawArtwork() {
	art := p.g.Artwork
	p.defineFog()
	p.printf(`<rect width="%g" height="%g" fill="%s"/>`, p.g.Width, p.g.Height, paperColour)
	p.printf(`<image x="%g" y="%g" width="%g" height="%g" preserveAspectRatio="none" href="data:%s;base64,%s"/>`,
		art.X, art.Y, art.Width, art.Height, art.mediaType, base64.StdEncoding.EncodeToString(art.Data))
	for t := range board.Territory(p.m.Size()) {
		paint := `fill-opacity="0"`
		if side, held := p.side(t); held && art.Traced {
			paint = fmt.Sprintf(`fill="%s" fill-opacity=".36" stroke="%[1]s" stroke-width="1.3"`, side.Colour)
		} else if p.isInFog(t) {
			paint = `fill="url(#fog)" fill-opacity=".8"`
		}
		p.printf(`<path %s d="%s"><title>%s</title></path>`, paint, p.g.Territories[t].Path, p.about(t))
	}
}

// paintedSheet makes shapes for a picture without an index image. Where it is in
// flat colours between outlines, as Conquest's are, they are its own. Otherwise
// they grow from the territories' places on it.
func paintedSheet(m *board.Map, img image.Image) *sheet {
	if flooded := flood(m, img); flooded != nil {
		return indexSheet(m, flooded)
	}
	s, sites := imageSheet(m, img.Bounds().Dx(), img.Bounds().Dy())
	for t, p := range sites {
		sites[t] = plane.Pt(min(max(p.X, s.frame.Low.X), s.frame.High.X), min(max(p.Y, s.frame.Low.Y), s.frame.High.Y))
	}
	spacing := min(max(slices.Sorted(slices.Values(nearestDistances(sites)))[len(sites)/2], 16), 200)
	s.grid, s.blur, s.counter = grow(m, s.grid, sites, spacing), 2, spacing/4
	return s
}

// flood gives each territory the patch of one colour in which its coordinates
// lie. It returns nil unless nearly all have a patch of their own, of some size.
func flood(m *board.Map, img image.Image) *raster.Grid {
	const leastArea = 60
	g, found := raster.New(img.Bounds().Dx(), img.Bounds().Dy()), 0
	colour := func(p image.Point) color.RGBA64 {
		return color.RGBA64Model.Convert(img.At(p.X, p.Y)).(color.RGBA64)
	}
	for t := range board.Territory(m.Size()) {
		start := image.Pt(m.Point(t))
		own, area := colour(start), 0
		for front := []image.Point{start}; len(front) > 0; front = front[1:] {
			p := front[0]
			if p.In(image.Rect(0, 0, g.W, g.H)) && g.At(p.X, p.Y) == raster.Sea && colour(p) == own {
				g.Cells[p.Y*g.W+p.X], area = t, area+1
				front = append(front, p.Add(headings[0]), p.Add(headings[1]), p.Add(headings[2]), p.Add(headings[3]))
			}
		}
		if area > len(g.Cells)/max(2, m.Size()/10) {
			return nil // that was the sea, or the outlines leak
		}
		if area >= leastArea {
			found++
		}
	}
	if 10*found < 9*m.Size() {
		return nil
	}
	return g
}
