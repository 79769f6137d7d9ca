package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// point is a longitude and latitude or, once projected, a place on the board.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) square() float64       { return p.x*p.x + p.y*p.y }

// sheet projects longitudes and latitudes.
type sheet func(point) point

// globe is Lambert's equal-area projection about a centre.
func globe(centre point) sheet {
	const radians = math.Pi / 180
	sin0, cos0 := math.Sincos(centre.y * radians)
	return func(p point) point {
		sinLat, cosLat := math.Sincos(p.y * radians)
		sinLon, cosLon := math.Sincos((p.x - centre.x) * radians)
		k := math.Sqrt(2 / (1 + sin0*sinLat + cos0*cosLat*cosLon))
		return point{k * cosLat * sinLon, -k * (cos0*sinLat - sin0*cosLat*cosLon)}
	}
}

// inset shows the land around from, upright and magnified, where a globe has to.
func inset(on sheet, from, to point, magnified float64) sheet {
	own := globe(from)
	return func(p point) point { return on(to).plus(own(p).times(magnified)) }
}

// pin fixes a longitude and latitude to a place on the board.
type pin struct{ earth, board point }

// stretch returns a thin-plate spline: the least bent surface through its pins.
func stretch(pins []pin) (sheet, error) {
	terms := func(p point) []float64 {
		terms := make([]float64, 0, len(pins)+3)
		for _, pin := range pins {
			r := math.Hypot(p.x-pin.earth.x, p.y-pin.earth.y) / 100
			terms = append(terms, r*r*math.Log(r+1e-12))
		}
		return append(terms, 1, p.x/100, p.y/100)
	}
	n := len(pins)
	system, places := mat.NewDense(n+3, n+3, nil), mat.NewDense(n+3, 2, nil)
	for i, p := range pins {
		system.SetRow(i, terms(p.earth))
		system.SetCol(i, terms(p.earth))
		places.SetRow(i, []float64{p.board.x, p.board.y})
	}
	var weights mat.Dense
	if n < 3 || weights.Solve(system, places) != nil {
		return nil, errors.New("a sheet needs three pins or more, not all in a line")
	}
	return func(p point) (q point) {
		for j, term := range terms(p) {
			q = point{q.x + term*weights.At(j, 0), q.y + term*weights.At(j, 1)}
		}
		return q
	}, nil
}
