package study

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
)

// Read returns the table of a position file, with the file's warnings. It asks find for the map that the file names.
func Read(data []byte, find func(name string) (*boards.Board, error)) (*Table, []string, error) {
	var found *boards.Board
	f, err := positionfile.ParseOn(positionfile.Input{Path: "position", Data: data}, func(name string) (_ *mapsource.Source, err error) {
		if found, err = find(name); err != nil {
			return nil, err
		}
		source := new(mapsource.Source)
		source.Map = found.Map
		return source, nil
	})
	if err != nil {
		return nil, nil, apierror.BadRequest.Wrap(err)
	}
	if len(f.Start.Unseen) > 0 {
		g, err := game.New(f.Config(game.Key{}))
		if err != nil {
			return nil, nil, apierror.BadRequest.Wrap(err)
		}
		guess := g.Position()
		f.Start.Owners, f.Start.Armies, f.Start.Unseen = guess.Owners, guess.Armies, nil
		f.Warnings = append(f.Warnings, "The file holds only one side's view, so the rest is guessed.")
	}
	if f.Rules.Mode == game.Simultaneous && f.Start.Phase == 0 {
		f.Start.Phase = game.PhaseOrders
	}
	s := Of(found.ID, f.Players, f.Rules, f.Start)
	s.BySymbol = f.BySymbol
	t, err := s.Open(f.Map)
	return t, f.Warnings, err
}
