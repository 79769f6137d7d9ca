// Package draw computes the shapes of a map, once, for both the browser page
// and the SVG that it writes itself.
//
// Every map takes one road: it becomes a grid that gives each pixel's territory
// (a built-in picture, an index image, or cells grown from coordinates), and the
// grid is traced into outlines.
package draw

import "github.com/sortie/sortie/board"

// Geometry is everything needed to draw a map, ready to send as JSON. Paths are
// SVG path data in a box of Width by Height, and are filled by the even-odd rule.
// No slice is nil.
//
// Draw in this order: Coast, Territories, Continents, Frontiers, Walls, Links, labels.
type Geometry struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Unit is the radius of an army counter that suits this map, which is
	// scaled to make it 16. Scale strokes and text by it.
	Unit float64 `json:"unit"`
	// Coast is the outline of all land, for a shadow or a band of shallow water.
	Coast string `json:"coast"`
	// Frontiers is the lines where continents meet on land. Armies cross them,
	// so they must not look like Walls.
	Frontiers   string   `json:"frontiers"`
	Territories []Shape  `json:"territories"` // in map order
	Continents  []Region `json:"continents"`  // in map order
	Links       []Link   `json:"links"`
	Walls       []Wall   `json:"walls"`
	// Artwork is where the map's own picture lies, if it has one.
	Artwork *Artwork `json:"picture,omitempty"`
}

// Artwork is a picture that the shapes were made to fit.
type Artwork struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Traced says that the shapes follow the picture's own outlines. If not, they should not be shown over it.
	Traced bool `json:"traced"`
	// ID names the picture by its content.
	ID string `json:"id"`
	// Data is a GIF, JPEG or PNG file.
	Data      []byte `json:"-"`
	mediaType string
}

// Shape is a territory.
type Shape struct {
	Path string `json:"path"`
	// X and Y are where its armies and name go, and Room is the distance from
	// there to its edge.
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Room float64 `json:"room"`
}

// Region is a continent. One without territories has an empty Path.
type Region struct {
	Path string `json:"path"`
	// Colour indexes [Palette.Continents]; continents that meet differ in it.
	Colour int `json:"colour"`
	// X and Y are the centre of open water beside it, where one line with its name
	// and bonus fits in letters of height Size. Size is 0 if there is no such place.
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Size float64 `json:"size"`
}

// Link shows a border that the shapes alone do not: a two-way border between
// shapes that do not touch, or any one-way border.
type Link struct {
	From board.Territory `json:"from"`
	To   board.Territory `json:"to"`
	// Path is a line to stroke. It is in two pieces if the link leaves by one edge
	// of the map and comes back by the other.
	Path string `json:"path"`
	// Arrow is the head, to be filled, of a one-way link; otherwise it is empty.
	Arrow string `json:"arrow"`
	// Opacity is below 1 on a map crowded with links, most of all for those over land.
	// Draw a chosen territory's links at full strength.
	Opacity float64 `json:"opacity"`
}

// Wall is a line along which two shapes touch though no border joins them.
type Wall struct {
	A    board.Territory `json:"a"`
	B    board.Territory `json:"b"`
	Path string          `json:"path"`
}
