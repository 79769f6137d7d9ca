// Mapmaker makes the built-in maps from the descriptions in its folder maps and the
// public-domain outlines of Natural Earth, and measures their balance. See README.md.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw/plane"
)

const usage = `usage, from the root of the checkout:
  mapmaker make world_50m.json NAME...
  mapmaker balance GAMES PLAYERS MAP...`

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) >= 3 && args[0] == "make":
		err = makeMaps(args[1], args[2:])
	case len(args) >= 4 && args[0] == "balance":
		err = printBalance(args[1], args[2], args[3:])
	default:
		log.Fatal(usage)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func makeMaps(outlines string, names []string) error {
	earth, err := readTopology(outlines)
	if err != nil {
		return err
	}
	for _, name := range names {
		content, err := os.ReadFile("tools/mapmaker/maps/" + name + ".txt")
		if err != nil {
			return err
		}
		d, err := readDescription(name, string(content))
		if err != nil {
			return err
		}
		files, err := makeMap(d, earth)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for path, data := range files {
			if err := os.WriteFile(path, data, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

// makeMap returns a map's files by their paths, and logs what will be hard to read on it.
func makeMap(d *description, earth *topology) (map[string][]byte, error) {
	// No picture has more pixels than the classic board's, so that none takes longer to open.
	const mostPixels, leastRoom = 3_446_080, 14.4
	l, name := gather(d, earth), d.spec.Name
	if d.fit != (plane.Point{}) {
		l.layOut(d)
	}
	zoom := min(2, math.Floor(20*math.Sqrt(mostPixels/(l.size.X*l.size.Y)))/20)
	d.chart.Zoom, d.chart.Territories, d.chart.Continents = zoom, len(d.spec.Territories), len(d.spec.Continents)
	g := generalise(d, l, zoom)
	files := map[string][]byte{}
	if !d.given {
		widenBorders(g, zoom)
		for _, sides := range survey(d, g, zoom) {
			log.Printf("%s: the border of %s and %s is short", name, d.spec.Territories[sides[0]].Name, d.spec.Territories[sides[1]].Name)
		}
		m, err := board.New(d.spec)
		if err != nil {
			return nil, err
		}
		files["board/builtin/"+name+".map"], files["board/builtin/"+name+".cards"] = mapFile(m), cardsFile(m)
	}
	for t, heart := range g.Hearts(len(d.spec.Territories)) {
		if heart.Room == 0 {
			return nil, fmt.Errorf("%s has no land", d.spec.Territories[t].Name)
		} else if heart.Room < leastRoom*zoom {
			log.Printf("%s: %s is narrow for a counter: %.1f units of %g", name, d.spec.Territories[t].Name, heart.Room/zoom, leastRoom)
		}
	}
	chart, err := json.Marshal(d.chart)
	if err != nil {
		return nil, err
	}
	files["internal/maps/atlas/charts/"+name+".json"] = append(chart, '\n')
	files["internal/maps/atlas/charts/"+name+".png"], err = indexImage(g, len(d.spec.Territories))
	return files, err
}
