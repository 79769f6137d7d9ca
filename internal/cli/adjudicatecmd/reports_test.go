package adjudicatecmd

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/table/seating"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drafted returns a new game's position with everybody's orders written.
func drafted(t *testing.T, config game.Config) *game.Position {
	g := must(game.New(config))
	if err := nameCapitals(g); err != nil {
		t.Fatal(err)
	}
	for _, v := range viewsOf(g, g.Referee().Alive) {
		player := must(seating.Start(bot.Aggressive(), v, g.Seed(v.Seat())))
		for a := must(player.Decide(v)); a != game.Seal(); a = must(player.Decide(v)) {
			if err := g.Apply(v.Seat(), a); err != nil {
				t.Fatal(err)
			}
		}
	}
	return g.Position()
}

// firstReport resolves a round, and returns the first seat's report followed by its picture.
func firstReport(t *testing.T, file *positionfile.File, shapes *draw.Geometry) ([]byte, *game.Game) {
	round := must(postal.Begin(file))
	reports := beginReports(round)
	if err := round.Resolve(); err != nil {
		t.Fatal(err)
	}
	return append(reports[0].content(file, round), draw.SVG(file.Map, shapes, round.Picture(0))...), round.Game
}

func TestAReportAndItsPictureDoNotDependOnWhatItsSideCannotSee(t *testing.T) {
	m, compared := must(board.Random(120, 1)), 0
	shapes := draw.Shapes(m)
	for seed := range 36 {
		rules := game.Rules{
			Mode: game.Simultaneous, Fog: true, Teams: []int{0, 3}[seed%2],
			Goal:   []game.Goal{game.GoalConquest, game.GoalCapitals, game.GoalShare}[seed%3],
			Combat: []combat.Rule{combat.Coalition, combat.Rognlie, combat.Schmittberger}[seed/6%3],
		}
		file := &positionfile.File{Map: m, MapName: m.Name(), Rules: rules, Players: []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}}
		config := file.Config(game.KeyOf(fmt.Sprint(seed)))
		file.Start = drafted(t, config)
		before := must(game.New(file.Config(game.Key{}))).View(0)
		report, g := firstReport(t, file, shapes)

		// The twin has other armies under the fog, and none of the orders that stay within it.
		hidden := func(at board.Territory) bool { return !before.Sees(at) && !g.View(0).Sees(at) }
		file.Start = drafted(t, config)
		for at := range board.Territory(m.Size()) {
			if hidden(at) {
				file.Start.Armies[at] += 7
			}
		}
		for s := range file.Start.Seats {
			seat := &file.Start.Seats[s]
			seat.Orders = slices.DeleteFunc(seat.Orders, func(a game.Action) bool {
				return hidden(a.To()) && (a.Kind() == game.KindPlace && a.Amount() <= 7 || a.Kind() != game.KindPlace && hidden(a.From()))
			})
		}
		twinReport, twin := firstReport(t, file, shapes)
		if reflect.DeepEqual(g.Position(), twin.Position()) || !reflect.DeepEqual(g.View(0).Position(), twin.View(0).Position()) {
			continue // nothing was changed, or it came into sight
		}
		if compared++; !bytes.Equal(report, twinReport) {
			t.Fatalf("seed %d: the reports differ:\n%s\n%s", seed, report, twinReport)
		}
	}
	if compared < 24 {
		t.Errorf("only %d pairs were compared", compared)
	}
}

func TestEachSideHasAReportOfItsOwnInsideTheFolder(t *testing.T) {
	players := []string{"../Ann", "a/b", "a b", "Zoë"}
	var names []string
	for _, r := range beginReports(&postal.Round{Players: players, Game: must(game.New(game.Config{Players: len(players)}))}) {
		names = append(names, r.name+".txt")
	}
	if want := []string{"___Ann.txt", "a_b.txt", "a_b-3.txt", "Zoë.txt"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}
