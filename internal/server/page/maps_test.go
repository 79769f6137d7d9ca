package page_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAMapIsChosenFromTheGalleryAndPlayed(t *testing.T) {
	s := newSite(t)
	b := s.open(phone, "")
	b.click("New game", "Australia")
	b.sees(".map-chooser", "20 territories in 5 continents. A short duel")
	eventually(t, "the gallery has its pictures", func() bool {
		return inspect[bool](b, `(() => [...document.querySelectorAll(".gallery img")].filter((img) => img.naturalWidth > 0).length >= 7)`)
	})
	b.click("Start the game")
	if p := b.seated(); len(p.settle().Position.Owners) != 20 {
		t.Errorf("the game is on %s", p.settle().Map)
	}
}

func TestAPacksPictureLiesUnderTheCountersUntilItIsSwitchedOff(t *testing.T) {
	var pack bytes.Buffer
	w := zip.NewWriter(&pack)
	file, _ := w.Create("ring/ring.map")
	file.Write([]byte("[Map]\nimage=ring.png\n[Continents]\nC=1\n[Territories]\nA,20,20,C,B,D\nB,80,20,C,A,E\nE,80,80,C,B,D\nD,20,80,C,A,E\n"))
	file, _ = w.Create("ring/ring.png")
	if png.Encode(file, image.NewGray(image.Rect(0, 0, 100, 100))) != nil || w.Close() != nil {
		t.Fatal("the pack cannot be made")
	}
	b := newSite(t).open(desktop, "")
	b.click("New game")
	b.locate("Upload")
	b.upload(strings.Replace(hexagon, "[Continents]", "[Map]\nimage=lost.bmp\n[Continents]", 1), "hexagon.map")
	b.sees(".map-chooser > * > .warning", `"lost.bmp" was not uploaded`)
	b.upload(pack.String(), "ring.zip")
	b.sees(".map-chooser", "4 territories in")
	b.click("Start the game")
	p := b.seated()
	eventually(t, "the picture is shown", func() bool { return p.has(".board image") && !p.has(".board .coast") })
	p.click("The map's own picture")
	eventually(t, "the plain map is shown", func() bool { return !p.has(".board image") && p.has(".board .coast") })
}

func TestAnUploadIsChosenFromAPackCompletedLaterAndRemembered(t *testing.T) {
	var pack bytes.Buffer
	w := zip.NewWriter(&pack)
	file, _ := w.Create("hexagon.map")
	file.Write([]byte(hexagon))
	file, _ = w.Create("vale.map")
	file.Write([]byte("[files]\ncrd vale.cards\n[continents]\nC 1\n[countries]\n1 A 1 10 10\n2 B 1 90 10\n[borders]\n1 2\n2 1\n"))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	b := newSite(t).open(desktop, "")
	b.click("New game")
	b.locate("Upload")
	b.mistaken = true
	b.upload(pack.String(), "two.zip")
	b.choose("Map in the upload", "vale.map")
	b.sees(".map-chooser > * > .warning", `"vale.cards" is not in the zip file`)
	b.upload("[cards]\nInfantry 1\nCavalry 2\nwildcard\n", "vale.cards")
	eventually(t, "the cards complete the map", func() bool { return !b.has(".map-chooser .warning") })

	b.do(chromedp.Reload())
	b.sees(".map-chooser", "2 territories in 1 continent.")
	b.click("Australia")
	b.sees(".map-chooser", "20 territories in 5")
	b.choose("Map", "vale (uploaded)")
	b.sees(".map-chooser", "2 territories in 1 continent.")
}
