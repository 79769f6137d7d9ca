package paint

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func square(body string) []byte {
	return fmt.Appendf(nil, `<svg viewBox="0 0 100 100" width="100" height="100">%s</svg>`, body)
}

func TestEachShapeCoversItsArea(t *testing.T) {
	const nested = `d="M10 10h80v80h-80zM30 30h40v40h-40z"`
	for body, want := range map[string]float64{
		`<rect x="10.3" y="10.3" width="20" height="30"/>`:                                                  600,
		`<rect x="-50" y="-50" width="70" height="500"/>`:                                                   2000,
		`<rect width="40" height="40" rx="10"/>`:                                                            1200 + 100*math.Pi,
		`<circle cx="50" cy="50" r="30" opacity=".5"/>`:                                                     450 * math.Pi,
		`<path d="M20 50A30 30 0 1 1 50 80V50z"/>`:                                                          675 * math.Pi,
		`<path d="m10 90 60 0q-30-120-60 0"/>`:                                                              2400,
		`<path ` + nested + `/>`:                                                                            6400,
		`<g fill-rule="evenodd"><path ` + nested + `/></g>`:                                                 4800,
		`<path d="M20 20L50 60" fill="none" stroke="#000" stroke-width="10"/>`:                              500 + 25*math.Pi,
		`<path d="M5 50H90" stroke="#000" stroke-width="4" stroke-dasharray="10 20"/>`:                      120 + 12*math.Pi,
		`<defs><path id="a" d="M0 0h5v5H0z"/></defs><use href="#a" x="5" transform="rotate(30) scale(4)"/>`: 400,
		`<defs><pattern id="p" width="16" height="16"><rect width="8" height="16"/></pattern></defs><path fill="url(#p)" ` + nested + `/>`: 3200,
	} {
		picture, _, err := Picture(square(body))
		if err != nil {
			t.Fatal(err)
		}
		got := 0.0
		for i := 0; i < len(picture.Pix); i += 4 {
			got += (1 - float64(picture.Pix[i])/255) / (sharpness * sharpness)
		}
		if math.Abs(got-want) > want/50 {
			t.Errorf("%s covers %.0f, want %.0f", body, got, want)
		}
	}
}

func TestTextIsCentredAndUnknownLettersAreReported(t *testing.T) {
	picture, missing, err := Picture(square(`<text x="50" y="60" font-size="30" text-anchor="middle">HжH</text><text>ệ北北</text>`))
	if err != nil || string(missing) != "北" {
		t.Fatalf("missing %q, %v", missing, err)
	}
	left, right := picture.Rect.Dx(), 0
	for x := range picture.Rect.Dx() {
		if picture.RGBAAt(x, 80).R < 128 {
			left, right = min(left, x), picture.Rect.Dx()-1-x
		}
	}
	if left > 50 || left-right > 1 || right-left > 1 {
		t.Errorf("the margins are %d and %d", left, right)
	}
}

func TestWhatCannotBePaintedIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		`<ellipse/>`: "ellipse", `<g clip-path="x"/>`: "clip-path", `<path d="M0 0h9v9" fill="red"/>`: "red", `<path d="M0 0L1"/>`: "L1", `<g transform="skewX(1)"/>`: "skewX",
	} {
		if _, _, err := Picture(square(body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
