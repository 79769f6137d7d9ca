package boards

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// The largest map that the server takes. They bound the memory of a game and the rolls of a battle.
const (
	MaxTerritories = 1024
	maxBorders     = 20_000 // counted in each direction
	maxBonuses     = 5_000  // of all continents together
)

// Board is a map with its drawing.
type Board struct {
	ID   string
	Map  *board.Map
	JSON []byte // its document
	// artwork is the picture of a board that was drawn here. One that was read from the store leaves it there.
	artwork   *draw.Artwork
	fromStore bool
}

// document is a Board as it is stored and sent.
type document struct {
	ID       string          `json:"id"`
	Map      wire.Map        `json:"map"`
	Geometry json.RawMessage `json:"geometry"`
	Warnings []string        `json:"warnings"`
}

// Check refuses a map that is too large for a server.
func Check(m *board.Map) error {
	spec, borders, bonuses := m.Spec(), 0, 0
	for _, t := range spec.Territories {
		borders += len(t.Neighbours)
	}
	for _, c := range spec.Continents {
		bonuses += max(c.Bonus, 0)
	}
	for _, size := range []struct {
		what      string
		has, most int
	}{{"territories", m.Size(), MaxTerritories}, {"borders", borders, maxBorders}, {"armies of continent bonuses", bonuses, maxBonuses}} {
		if size.has > size.most {
			return apierror.BadRequest.Because("the map has %s %s, and the server takes at most %s", text.Number(size.has), size.what, text.Number(size.most))
		}
	}
	return nil
}

// drawBoard computes a map's shapes, which is slow. Without an id it names the board after its content.
func drawBoard(id string, source *mapsource.Source) (*Board, error) {
	if err := Check(source.Map); err != nil {
		return nil, err
	}
	d := document{ID: id, Map: wire.FromMap(source.Map), Warnings: append([]string{}, source.Warnings...)}
	geometry, err := draw.ShapesOf(source)
	d.Warnings = append(d.Warnings, draw.ImageWarnings(err)...)
	if d.Geometry, err = json.Marshal(geometry); err != nil {
		return nil, err
	}
	data, err := json.Marshal(d)
	if err == nil && id == "" {
		sum := sha256.Sum256(data)
		d.ID = "map-" + hex.EncodeToString(sum[:12])
		data, err = json.Marshal(d)
	}
	return &Board{ID: d.ID, Map: source.Map, JSON: data, artwork: geometry.Artwork}, err
}

func readBoard(data []byte) (*Board, error) {
	var d document
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	m, err := d.Map.Map()
	return &Board{ID: d.ID, Map: m, JSON: data, fromStore: true}, err
}

// Geometry returns the JSON of the board's shapes.
func (b *Board) Geometry() (json.RawMessage, error) {
	var d document
	err := json.Unmarshal(b.JSON, &d)
	return d.Geometry, err
}
