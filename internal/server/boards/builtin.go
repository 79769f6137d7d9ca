package boards

import (
	"sync"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// builtin is a built-in map, which is drawn when first asked for and never stored. Its id is its name.
type builtin struct {
	board     func() (*Board, error)
	thumbnail func() ([]byte, error)
}

var builtins = func() map[string]*builtin {
	all := map[string]*builtin{}
	for _, name := range board.BuiltinNames() {
		all[name] = &builtin{
			board: once(name, func(m *board.Map) (*Board, error) {
				return drawBoard(name, &mapsource.Source{File: board.File{Map: m}})
			}),
			thumbnail: once(name, func(m *board.Map) ([]byte, error) { return draw.Thumbnail(m), nil }),
		}
	}
	return all
}()

func once[T any](name string, use func(*board.Map) (T, error)) func() (T, error) {
	return sync.OnceValues(func() (none T, _ error) {
		m, err := board.Builtin(name)
		if err != nil {
			return none, err
		}
		return use(m)
	})
}

func builtinListings() (listings []Listing) {
	for _, name := range board.BuiltinNames() {
		e := atlas.ChartOf(name).Entry
		listings = append(listings, Listing{name, e.Title, e.About, e.Territories, e.Continents, e.Players})
	}
	return listings
}

// Thumbnail returns a small SVG of a built-in map.
func Thumbnail(id string) ([]byte, error) {
	if b := builtins[id]; b != nil {
		return b.thumbnail()
	}
	return nil, apierror.NotFound.Because("there is no built-in map %s", text.Quote(id))
}
