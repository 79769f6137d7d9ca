// Package boards gives the server its maps: built-in ones, those of a folder, and
// uploads. A map that a game uses is stored, so that no later change to a file can harm the game.
package boards

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/limit"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

// Classic is the id of the classic board.
const Classic = "classic"

// Listing is a map on offer.
type Listing struct {
	ID   string `json:"id"`
	Name string `json:"name"`

	// Only a built-in map has these.
	About       string `json:"about,omitempty"`
	Territories int    `json:"territories,omitempty"`
	Continents  int    `json:"continents,omitempty"`
	Players     [2]int `json:"players,omitzero"`
}

// Collection is safe for concurrent use.
type Collection struct {
	// Listings is the built-in maps and then the folder's maps.
	Listings []Listing

	store   *store.Store
	folder  string
	files   map[string]string // paths within the folder, by id; no other file is ever opened
	recent  *lru.Cache[string, *Board]
	drawing *limit.Gate
}

// New lists the maps in a folder and those below it. The folder may be "".
func New(s *store.Store, folder string) (*Collection, error) {
	const remembered = 48
	recent, err := lru.New[string, *Board](remembered)
	c := &Collection{
		Listings: builtinListings(),
		store:    s, folder: folder, files: map[string]string{}, recent: recent, drawing: limit.NewGate(),
	}
	if err != nil || folder == "" {
		return c, err
	}
	if _, err := os.ReadDir(folder); err != nil {
		return nil, text.FileError(folder, err)
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && mapsource.IsMapFile(file) {
			c.list(file)
		}
		return text.FileError(filepath.Join(folder, file), err)
	})
	if err == nil && len(c.files) == 0 {
		err = fmt.Errorf("%s: no file in this folder ends in .map or .zip", folder)
	}
	return c, err
}

func (c *Collection) list(file string) {
	stem := text.Safe(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	name := stem
	for n := 2; c.files["file:"+name] != ""; n++ {
		name = fmt.Sprintf("%s %d", stem, n)
	}
	c.files["file:"+name] = file
	c.Listings = append(c.Listings, Listing{ID: "file:" + name, Name: name})
}

// Board returns the board that a client names.
func (c *Collection) Board(ctx context.Context, id string) (*Board, error) {
	if b := builtins[id]; b != nil {
		return b.board()
	}
	if b, err := c.known(id); b != nil || err != nil {
		return b, err
	}
	if c.files[id] == "" && !mapsource.IsBuiltin(id) {
		return nil, apierror.NotFound.Because("there is no map %s on this server", text.Quote(id))
	}
	var b *Board
	err := c.drawing.Do(ctx, func() (err error) {
		b, err = c.open(id)
		return err
	})
	return b, err
}

// known returns a board that needs no drawing, or nil.
func (c *Collection) known(id string) (*Board, error) {
	if b, ok := c.recent.Get(id); ok {
		return b, nil
	}
	data, err := c.store.Map(id)
	if data == nil || err != nil {
		return nil, err
	}
	b, err := readBoard(data)
	if err != nil {
		return nil, fmt.Errorf("stored map %s: %w", id, err)
	}
	c.recent.Add(id, b)
	return b, nil
}

// open draws a map of the folder, or a random one.
func (c *Collection) open(id string) (*Board, error) {
	if b, ok := c.recent.Get(id); ok {
		return b, nil // drawn while this request queued
	}
	file := c.files[id]
	if file == "" {
		return c.openBuiltin(id)
	}
	folder, name := filepath.Split(filepath.Join(c.folder, file))
	hideFolder := strings.NewReplacer(folder, "")
	source, err := mapsource.Open(name, folder, 0)
	if err != nil {
		return nil, apierror.BadRequest.Because("%s", hideFolder.Replace(err.Error()))
	}
	for i, warning := range source.Warnings {
		source.Warnings[i] = hideFolder.Replace(warning)
	}
	b, err := drawBoard("", source)
	if err == nil {
		c.recent.Add(id, b)
		c.recent.Add(b.ID, b)
	}
	return b, err
}

func (c *Collection) openBuiltin(id string) (*Board, error) {
	const seeds = 1_000_000
	m, err := mapsource.Builtin(id, rand.Uint64N(seeds))
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	if b := builtins[m.Name()]; b != nil {
		return b.board()
	}
	if b, err := c.known(m.Name()); b != nil || err != nil {
		return b, err
	}
	b, err := drawBoard(m.Name(), &mapsource.Source{File: board.File{Map: m}})
	if err == nil {
		c.recent.Add(b.ID, b)
	}
	return b, err
}

// Upload reads a map from its files, by name, and stores it. If they hold several, wanted says which.
func (c *Collection) Upload(ctx context.Context, files map[string][]byte, wanted string) (b *Board, err error) {
	err = c.drawing.Do(ctx, func() error {
		source, err := mapsource.FromUpload(files, wanted)
		if several, ok := errors.AsType[*mapsource.Several](err); ok {
			refusal := apierror.BadRequest.Because("%v", err)
			refusal.Choices = several.Maps
			return refusal
		}
		if err != nil {
			return apierror.BadRequest.Wrap(err)
		}
		if b, err = drawBoard("", source); err != nil {
			return err
		}
		return c.keep(b)
	})
	return b, err
}
