package boards

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

const maxStoredBytes = 512 << 20

// Adopt stores the map that a client names, and returns the id for [Collection.Map].
func (c *Collection) Adopt(ctx context.Context, id string) (string, error) {
	if builtins[id] != nil {
		return id, nil
	}
	b, err := c.Board(ctx, id)
	if err != nil {
		return "", err
	}
	return b.ID, c.keep(b)
}

func (c *Collection) keep(b *Board) error {
	if builtins[b.ID] != nil {
		return nil
	}
	if stored, err := c.store.UseMap(b.ID); stored || err != nil {
		return apierror.NotStored(err)
	}
	if b.fromStore {
		return apierror.NotFound.Because("the map %s has expired; upload it again", text.Quote(b.Map.Name()))
	}
	m := store.StoredMap{ID: b.ID, Name: b.Map.Name(), Document: b.JSON}
	if b.artwork != nil {
		m.PictureID, m.Picture = b.artwork.ID, b.artwork.Data
	}
	used, err := c.store.MapBytes()
	if err != nil {
		return err
	}
	if used+int64(len(m.Document)+len(m.Picture)) > maxStoredBytes {
		return apierror.TooMany.Because("the server holds its limit of %s of maps; choose one that it has", text.Size(maxStoredBytes))
	}
	return apierror.NotStored(c.store.PutMap(m))
}

// Map returns a map that was adopted. It draws nothing.
func (c *Collection) Map(id string) (*board.Map, error) {
	if builtins[id] != nil {
		return board.Builtin(id)
	}
	b, err := c.known(id)
	if err != nil {
		return nil, err
	}
	if b == nil {
		return nil, fmt.Errorf("map %s is missing", id)
	}
	return b.Map, nil
}

// Picture returns the picture that a board's shapes name.
func (c *Collection) Picture(id string) ([]byte, error) {
	for _, b := range c.recent.Values() {
		if b.artwork != nil && b.artwork.ID == id {
			return b.artwork.Data, nil
		}
	}
	data, err := c.store.Picture(id)
	if data == nil && err == nil {
		err = apierror.NotFound.Because("there is no picture %s on this server", text.Quote(id))
	}
	return data, err
}

// Expire deletes the maps that no game is on, unless they were uploaded or chosen since a time.
func (c *Collection) Expire(since time.Time) error {
	deleted, err := c.store.DeleteIdleMaps(since)
	for _, id := range deleted {
		c.recent.Remove(id)
	}
	return err
}

// ShapesFor returns the shapes for a record, which holds a map without its images.
// They are a built-in map's own, or those of its game if that was played here, or else of the
// same map if this server has it. The commitment is the record's.
func (c *Collection) ShapesFor(m *board.Map, commitment string) (any, error) {
	if builtin := builtins[mapsource.NameOf(m)]; builtin != nil {
		b, err := builtin.board()
		if err != nil {
			return nil, err
		}
		return b.Geometry()
	}
	ids, err := c.candidates(m.Name(), commitment)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		b, err := c.known(id)
		if err != nil {
			return nil, err
		}
		if b != nil && mapsource.Same(b.Map, m) {
			return b.Geometry()
		}
	}
	return draw.Shapes(m), nil
}

func (c *Collection) candidates(name, commitment string) ([]string, error) {
	const most = 16
	ids, err := c.store.MapsNamed(name, most)
	if len(ids) < 2 {
		return ids, err
	}
	setups, err := c.store.SetupsOnMapsNamed(name)
	for _, stored := range setups {
		var setup struct {
			Map string
			Key game.Key
		}
		if json.Unmarshal([]byte(stored), &setup) == nil && setup.Key.Commitment() == commitment {
			return slices.Insert(ids, 0, setup.Map), err
		}
	}
	return ids, err
}
