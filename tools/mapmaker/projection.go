package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/sortie/sortie/internal/maps/draw/plane"
)

// sheet projects a longitude and latitude to a place on the board.
type sheet func(plane.Point) plane.Point

// globe is Lambert's equal-area projection about a centre.
func globe(centre plane.Point) sheet {
	const radians = math.Pi / 180
	sin0, cos0 := math.Sincos(centre.Y * radians)
	return func(p plane.Point) plane.Point {
		sinLat, cosLat := math.Sincos(p.Y * radians)
		sinLon, cosLon := math.Sincos((p.X - centre.X) * radians)
		k := math.Sqrt(2 / (1 + sin0*sinLat + cos0*cosLat*cosLon))
		return plane.Pt(k*cosLat*sinLon, -k*(cos0*sinLat-sin0*cosLat*cosLon))
	}
}

// inset shows the land around from, upright and magnified, where a globe has to.
func inset(on sheet, from, to plane.Point, magnified float64) sheet {
	own := globe(from)
	return func(p plane.Point) plane.Point { return on(to).Plus(own(p).Times(magnified)) }
}

// pin fixes a longitude and latitude to a place on the board.
type pin struct{ earth, board plane.Point }

// stretch returns a thin-plate spline: the least bent surface through its pins.
func stretch(pins []pin) (sheet, error) {
	terms := func(p plane.Point) []float64 {
		terms := make([]float64, 0, len(pins)+3)
		for _, pin := range pins {
			r := math.Hypot(p.X-pin.earth.X, p.Y-pin.earth.Y) / 100
			terms = append(terms, r*r*math.Log(r+1e-12))
		}
		return append(terms, 1, p.X/100, p.Y/100)
	}
	n := len(pins)
	system, places := mat.NewDense(n+3, n+3, nil), mat.NewDense(n+3, 2, nil)
	for i, p := range pins {
		system.SetRow(i, terms(p.earth))
		system.SetCol(i, terms(p.earth))
		places.SetRow(i, []float64{p.board.X, p.board.Y})
	}
	var weights mat.Dense
	if n < 3 || weights.Solve(system, places) != nil {
		return nil, errors.New("a sheet needs three pins or more, not all in a line")
	}
	return func(p plane.Point) (q plane.Point) {
		for j, term := range terms(p) {
			q = plane.Pt(q.X+term*weights.At(j, 0), q.Y+term*weights.At(j, 1))
		}
		return q
	}, nil
}
