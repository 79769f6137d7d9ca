package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/raster"
)

// indexImage numbers territories from 1 in the blue channel, as Domination does.
// Red and green only make the picture readable.
func indexImage(g *raster.Grid, territories int) ([]byte, error) {
	palette := color.Palette{color.White}
	for t := range territories {
		palette = append(palette, color.RGBA{uint8(60 + t*67%190), uint8(60 + t*109%190), uint8(t + 1), 255})
	}
	img := image.NewPaletted(image.Rect(0, 0, g.W, g.H), palette)
	for i, t := range g.Cells {
		img.Pix[i] = uint8(t + 1)
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, img)
	return out.Bytes(), err
}

const notice = "; Made by tools/mapmaker. A released map never changes.\n"

// mapFile writes a map in the Domination format.
func mapFile(m *board.Map) []byte {
	var out bytes.Buffer
	word := strings.NewReplacer(" ", "_").Replace
	fmt.Fprintf(&out, "%s\n[files]\ncrd %s.cards\n\n[continents]\n", notice, m.Name())
	for c := range board.Continent(m.Continents()) {
		fmt.Fprintln(&out, word(m.ContinentName(c)), m.Bonus(c))
	}
	fmt.Fprint(&out, "\n[countries]\n")
	for t := range board.Territory(m.Size()) {
		x, y := m.Point(t)
		fmt.Fprintln(&out, t+1, word(m.Label(t)), m.ContinentOf(t)+1, x, y)
	}
	fmt.Fprint(&out, "\n[borders]\n")
	for t := range board.Territory(m.Size()) {
		fmt.Fprint(&out, t+1)
		for _, n := range m.Neighbours(t) {
			fmt.Fprint(&out, " ", n+1)
		}
		fmt.Fprintln(&out)
	}
	return out.Bytes()
}

// cardsFile writes the standard deck, and the map's missions for continents with
// the standard ones that name none. Without the former, all are the standard ones.
func cardsFile(m *board.Map) []byte {
	out := bytes.NewBufferString(notice + "\n[cards]\n")
	for _, face := range m.Spec().Cards {
		if face.Symbol == board.Wild {
			fmt.Fprintln(out, "wildcard")
		} else {
			fmt.Fprintln(out, [...]string{"Infantry", "Cavalry", "Cannon"}[face.Symbol], face.Territory+1)
		}
	}
	fmt.Fprint(out, "\n[missions]\n")
	own, standard := m.Missions()
	write := func(mission board.Mission) {
		var continents [3]board.Continent
		for i, c := range mission.Continents[:min(3, len(mission.Continents))] {
			continents[i] = c + 1
		}
		fmt.Fprintln(out, mission.Destroy, mission.Territories, mission.Armies, continents[0], continents[1], continents[2])
	}
	for _, mission := range own {
		write(mission)
	}
	for _, mission := range standard {
		if own == nil || mission.Continents == nil {
			write(mission)
		}
	}
	return out.Bytes()
}
