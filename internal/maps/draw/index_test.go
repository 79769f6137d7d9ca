package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/maps/mapsource"
)

// West, Middle and East lie in a row, but Middle borders only West. Isle is not in the picture.
const stripesMap = `[files]
map stripes.gif
[continents]
C 1
[countries]
9 West 1 0 0
4 Middle 1 0 0
7 East 1 0 0
2 Isle 1 60 55
[borders]
9 4 7 2
4 9
7 9
2 9`

// paintIndex makes a picture whose palette is in another order than its blue values.
func paintIndex(w, h int, blue func(x, y int) uint8) *image.Paletted {
	var palette color.Palette
	for i := range 256 {
		palette = append(palette, color.RGBA{uint8(i), 9, uint8(255 - i), 255})
	}
	img := image.NewPaletted(image.Rect(0, 0, w, h), palette)
	for i := range img.Pix {
		img.Pix[i] = 255 - blue(i%w, i/w)
	}
	return img
}

func stripes(x, y int) uint8 {
	if y > 40 || x%40 == 0 {
		return 255
	}
	return [...]uint8{9, 4, 7}[x/40]
}

func asGIF(t testing.TB, img image.Image) []byte {
	var b bytes.Buffer
	if err := gif.Encode(&b, img, nil); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func drawStripes(t *testing.T, picture []byte) (*Geometry, error) {
	t.Helper()
	source, err := mapsource.FromUpload(map[string][]byte{"m.map": []byte(stripesMap), "Stripes.GIF": picture}, "")
	if err != nil {
		t.Fatal(err)
	}
	g, err := ShapesOf(source)
	checkTruthful(t, source.Map, g)
	return g, err
}

func TestAnIndexImageGivesTrueShapesByItsBlueChannel(t *testing.T) {
	img := paintIndex(120, 60, stripes)
	var trueColour bytes.Buffer
	if err := png.Encode(&trueColour, struct{ image.Image }{img}); err != nil {
		t.Fatal(err)
	}
	for _, picture := range [][]byte{asGIF(t, img), trueColour.Bytes()} {
		g, err := drawStripes(t, picture)
		if err != nil {
			t.Fatal(err)
		}
		if s := g.Territories; s[0].X >= s[1].X || s[1].X >= s[2].X || s[3].Y <= s[1].Y {
			t.Errorf("the shapes are out of place: %v", s)
		}
		if len(g.Walls) != 1 || g.Walls[0].A != 1 || g.Walls[0].B != 2 || len(g.Links) != 2 {
			t.Errorf("got the walls %v and the links %v", g.Walls, g.Links)
		}
	}
}

func TestABadIndexImageIsReportedAndCellsAreGrownInstead(t *testing.T) {
	good := asGIF(t, paintIndex(120, 60, stripes))
	huge := bytes.Clone(good)
	copy(huge[6:], "\xff\xff\xff\xff") // the header's width and height
	noise := rand.New(rand.NewPCG(1, 1))
	for want, picture := range map[string][]byte{
		"not a GIF or PNG":      []byte("hello"),
		"damaged":               good[:len(good)-40],
		"65535 by 65535 pixels": huge,
		"only 1 of the map's 4": asGIF(t, paintIndex(9, 9, func(int, int) uint8 { return 9 })),
		"too speckled":          asGIF(t, paintIndex(99, 99, func(int, int) uint8 { return uint8(noise.IntN(10)) })),
	} {
		if _, err := drawStripes(t, picture); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
