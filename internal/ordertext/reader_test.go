package ordertext

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/mailtext"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/maps/placenames"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/testing/testenv"
)

// The many ways to word an order are cases in package positionfile, which reads whole files.

// refusals has the narrator tell a column from every so many territories, fails if
// a sentence is passed over or read as another order, and returns those that are refused.
func refusals(t *testing.T, path string, every board.Territory) (refused []string) {
	t.Helper()
	source, err := mapsource.Open(path, "", 1)
	if err != nil {
		t.Fatal(err)
	}
	m, players := source.Map, []string{"Ann", "Mary Jo"}
	r := NewReader(Setting{Map: m, Names: placenames.Of(m), Players: players, Round: 1, Owners: make([]game.Seat, m.Size())})
	for from := board.Territory(0); int(from) < m.Size(); from += every {
		if len(m.Neighbours(from)) == 0 {
			continue
		}
		want := Order{Kind: Column, From: from, To: m.Neighbours(from)[0], Ally: []game.Seat{game.Nobody, 1}[from%2], Armies: 1200}
		line := narrate.Narrator{Map: m, Names: players}.Event(game.Event{Kind: game.EventMarch, From: from, To: want.To, Other: want.Ally, Amount: want.Armies})
		if got := r.Read([]mailtext.Line{{Text: line}})[0]; got.Fault != nil {
			refused = append(refused, fmt.Sprint(line, " ", got.Fault))
		} else if !slices.Equal(got.Orders, []Order{want}) {
			t.Errorf("%s: %q is read as %+v", path, line, got.Orders)
		}
	}
	return refused
}

func TestOurOwnSentencesAreOrdersOnEveryBuiltInMap(t *testing.T) {
	for _, name := range append(board.BuiltinNames(), "random:200") {
		for _, line := range refusals(t, name, 1) {
			t.Errorf("%s: %s", name, line)
		}
	}
}

func TestOnACommunityMapASentenceIsReadRightlyOrRefused(t *testing.T) {
	maps := testenv.Shared(t, "maps")
	for rows := range slices.Chunk(testenv.Table(t, filepath.Join(maps, "manifest.tsv")), 6) {
		refusals(t, filepath.Join(maps, rows[0]["file"]), 12)
	}
}
