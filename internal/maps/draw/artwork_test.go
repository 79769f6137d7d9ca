package draw

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/maps/mapsource"
)

const paintedMap = `[Map]
image=C:\Maps\Stripes.bmp
[Continents]
C=1
[Territories]
West,12,14,C,Middle
Middle,66,20,C,West,East
East,104,26,C,Middle
`

func drawPainted(t *testing.T, picture []byte) (*Geometry, error) {
	t.Helper()
	source, err := mapsource.FromUpload(map[string][]byte{"m.map": []byte(paintedMap), "stripes.bmp": picture}, "")
	if err != nil {
		t.Fatal(err)
	}
	g, err := ShapesOf(source)
	checkTruthful(t, source.Map, g)
	return g, err
}

func asBMP(t *testing.T, img image.Image) []byte {
	var b bytes.Buffer
	if err := bmp.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// onPicture returns where a pixel of a picture 120 wide is drawn.
func onPicture(g *Geometry, x, y float64) plane.Point {
	return plane.Pt(g.Artwork.X, g.Artwork.Y).Plus(plane.Pt(x, y).Times(g.Artwork.Width / 120))
}

func TestCountersStandOnAPictureWhereItsAuthorPutThem(t *testing.T) {
	noise := rand.New(rand.NewPCG(1, 1))
	for kind, blue := range map[string]func(x, y int) uint8{
		"outlined":   stripes,
		"photograph": func(int, int) uint8 { return uint8(noise.IntN(200)) },
	} {
		g, err := drawPainted(t, asBMP(t, paintIndex(120, 60, blue)))
		if err != nil || g.Artwork == nil || !bytes.HasPrefix(g.Artwork.Data, []byte("\x89PNG")) {
			t.Fatalf("%s: the picture is not a PNG: %v", kind, err)
		}
		for i, place := range []plane.Point{onPicture(g, 12, 14), onPicture(g, 66, 20), onPicture(g, 104, 26)} {
			if shape := g.Territories[i]; place.Distance(plane.Pt(shape.X, shape.Y)) > 0.5 {
				t.Errorf("%s: counter %d is at %g,%g, not %v", kind, i, shape.X, shape.Y, place)
			}
		}
		if g.Artwork.Traced != (kind == "outlined") {
			t.Errorf("%s: traced is %v", kind, g.Artwork.Traced)
		}
		middle := readFigure(g.Territories[1].Path)
		if kind == "outlined" && (!middle.holds(onPicture(g, 43, 37)) || middle.holds(onPicture(g, 83, 20)) || middle.holds(onPicture(g, 66, 44))) {
			t.Errorf("the shapes do not follow the outlines: %s", g.Territories[1].Path)
		}
	}
}

func TestAMapIsRenderedOnItsPicture(t *testing.T) {
	source, _ := mapsource.FromUpload(map[string][]byte{"m.map": []byte(paintedMap), "stripes.bmp": asBMP(t, paintIndex(120, 60, stripes))}, "")
	g, _ := ShapesOf(source)
	data, _, err := PNG(SVG(source.Map, g, nil))
	if err != nil {
		t.Fatal(err)
	}
	img, _ := png.Decode(bytes.NewReader(data))
	at := onPicture(g, 45, 35).Times(float64(img.Bounds().Dx()) / g.Width)
	if _, _, blue, _ := img.At(int(at.X), int(at.Y)).RGBA(); blue>>8 != 4 {
		t.Errorf("the middle stripe has the blue value %d", blue>>8)
	}
}

func TestAPictureThatCannotBeUsedIsLeftOut(t *testing.T) {
	good := asBMP(t, paintIndex(120, 60, stripes))
	for want, picture := range map[string][]byte{
		"not a BMP, GIF, JPEG or PNG": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`),
		"damaged":                     good[:len(good)-400],
		"4,096 a side":                asBMP(t, paintIndex(5000, 1, func(int, int) uint8 { return 0 })),
		"do not fit":                  asBMP(t, paintIndex(30, 30, stripes)),
	} {
		if g, err := drawPainted(t, picture); err == nil || !strings.Contains(err.Error(), want) || g.Artwork != nil {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
