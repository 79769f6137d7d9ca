package main

import (
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

func centre(ring []plane.Point) (c plane.Point) {
	for _, p := range ring {
		c = plane.Pt(c.X+p.X/float64(len(ring)), c.Y+p.Y/float64(len(ring)))
	}
	return c
}

// topology is as much of a TopoJSON file as the board needs.
type topology struct {
	Transform struct{ Scale, Translate [2]float64 }
	Arcs      [][][2]float64
	Objects   map[string]struct {
		Geometries []struct {
			Type, ID   string
			Properties struct{ GU string } // the country of a state
			Arcs       json.RawMessage
		}
	}
}

func readTopology(path string) (*topology, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var t topology
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(t.Objects["subunits"].Geometries) == 0 {
		return nil, fmt.Errorf("%s has no states; use world_50m.json", path)
	}
	return &t, nil
}

// polygons yields each polygon of a layer, outer ring first, with a code such as "FRA" or "USA-TX".
func (t *topology) polygons(layer string) iter.Seq2[string, [][]plane.Point] {
	return func(yield func(string, [][]plane.Point) bool) {
		for _, g := range t.Objects[layer].Geometries {
			code, arcs := g.ID, g.Arcs
			if g.Properties.GU != "" {
				code = g.Properties.GU + "-" + code
			}
			if g.Type == "Polygon" {
				arcs = slices.Concat([]byte("["), arcs, []byte("]"))
			}
			var polygons [][][]int
			if json.Unmarshal(arcs, &polygons) != nil {
				continue // not an area
			}
			for _, polygon := range polygons {
				var rings [][]plane.Point
				for _, ring := range polygon {
					rings = append(rings, t.ring(ring))
				}
				if len(rings) > 0 && !yield(code, rings) {
					return
				}
			}
		}
	}
}

// ring joins arcs, each a list of steps; the complement of an index means that arc backwards.
func (t *topology) ring(indexes []int) (ring []plane.Point) {
	for _, index := range indexes {
		start := len(ring)
		var x, y float64
		for _, step := range t.Arcs[max(index, ^index)] {
			x, y = x+step[0], y+step[1]
			p := plane.Pt(x*t.Transform.Scale[0]+t.Transform.Translate[0], y*t.Transform.Scale[1]+t.Transform.Translate[1])
			if p.X < -168.5 {
				p.X += 360 // the board is cut at the Bering Strait
			}
			ring = append(ring, p)
		}
		if index < 0 {
			slices.Reverse(ring[start:])
		}
	}
	return ring
}
