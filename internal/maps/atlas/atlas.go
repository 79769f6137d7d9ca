// Package atlas holds what the built-in maps have beyond their rules: a few words
// about each, and its picture. tools/mapmaker makes its files.
package atlas

import (
	"embed"
	"encoding/json"

	"github.com/sortie/sortie/board"
)

//go:embed charts
var charts embed.FS

// Entry is what a list of maps says of one.
type Entry struct {
	Title       string `json:"title"`
	About       string `json:"about"`
	Territories int    `json:"territories"`
	Continents  int    `json:"continents"`
	Players     [2]int `json:"players"` // the fewest and the most that it suits
}

// Chart describes a built-in map. Places are in the units of the map's coordinates.
type Chart struct {
	Entry
	// Zoom is the pixels of its index image to a unit.
	Zoom float64 `json:"zoom"`
	// Captions are the x, y and size of those continents' names that are placed by hand.
	Captions map[string][3]float64 `json:"captions,omitempty"`
	Routes   []Route               `json:"routes,omitempty"`
}

// Route is a sea route drawn by hand.
type Route struct {
	From  board.Territory `json:"from"`
	To    board.Territory `json:"to"`
	Curve [6]float64      `json:"curve"` // the x and y of its start, control point and end
}

// ChartOf returns the chart of one of [board.BuiltinNames].
func ChartOf(name string) Chart {
	var c Chart
	if err := json.Unmarshal(read(name+".json"), &c); err != nil {
		panic(err)
	}
	return c
}

// IndexImage returns the PNG of one of [board.BuiltinNames], in whose blue
// channel the territories are numbered from 1.
func IndexImage(name string) []byte { return read(name + ".png") }

func read(file string) []byte {
	data, err := charts.ReadFile("charts/" + file)
	if err != nil {
		panic(err)
	}
	return data
}
