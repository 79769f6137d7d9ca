package boards

import (
	"context"
	"path"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// Named returns the board that a position file names: a built-in one, one of the
// folder's, or the one with the id offered, which may be "". It opens no file by that name.
func (c *Collection) Named(ctx context.Context, name, offered string) (*Board, error) {
	if mapsource.IsBuiltin(name) {
		return c.Board(ctx, name)
	}
	var fallback *Board
	if offered != "" && !mapsource.IsBuiltin(offered) {
		fallback, _ = c.Board(ctx, offered) // the folder may still have it
	}
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	listed := "file:" + strings.TrimSuffix(base, path.Ext(base))
	switch {
	case fallback != nil && (c.files[listed] == "" || mapsource.NameOf(fallback.Map) == name):
		return fallback, nil
	case c.files[listed] != "":
		return c.Board(ctx, listed)
	}
	return nil, apierror.NotFound.Because("this server does not have the map %s: choose or upload it first, and then open the position again", text.Quote(name))
}

// Remember stores a map of the folder, if there is room, so that its id outlasts a restart. A built-in map needs none.
func (c *Collection) Remember(b *Board) {
	if !mapsource.IsBuiltin(b.ID) {
		_ = c.keep(b) // it is tried again at each use
	}
}

// Hold returns the id of a map that came in a record. One that must be stored for that needs admit's consent.
func (c *Collection) Hold(ctx context.Context, m *board.Map, admit func() error) (id string, err error) {
	if name := mapsource.NameOf(m); mapsource.IsBuiltin(name) {
		return name, nil
	}
	if err := admit(); err != nil {
		return "", err
	}
	err = c.drawing.Do(ctx, func() error {
		b, err := drawBoard("", &mapsource.Source{File: board.File{Map: m}})
		if err != nil {
			return err
		}
		id = b.ID
		return c.keep(b)
	})
	return id, err
}
