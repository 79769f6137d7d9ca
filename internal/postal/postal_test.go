package postal

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(content string) *positionfile.File {
	return must(positionfile.Parse(positionfile.Input{Path: "f", Data: []byte(content)}))
}

// play resolves a file's round, and returns it with the next file.
func play(t *testing.T, file *positionfile.File) (*Round, string) {
	t.Helper()
	round := must(Begin(file))
	if err := round.Resolve(); err != nil {
		t.Fatal(err)
	}
	var next strings.Builder
	file.WriteRound(&next, round.Game.Referee())
	return round, next.String()
}

// withOrders adds every player's orders to a position, by a bot.
func withOrders(position string) string {
	file := parse(position)
	g := must(game.New(file.Config(game.Key{})))
	var orders strings.Builder
	for s := range game.Seat(len(file.Players)) {
		if v := g.View(s); v.MustAct(s) {
			player := must(seating.Start(bot.Aggressive(), v, g.Seed(s)))
			for a := must(player.Decide(v)); a != game.Seal(); a = must(player.Decide(v)) {
				must(0, g.Apply(s, a))
			}
			file.WriteOrders(&orders, s, v.Orders())
		}
	}
	return position + orders.String()
}

func TestAWholeGameByMailIsOneRecordThatGivesEveryRoundBack(t *testing.T) {
	m := must(board.Random(14, 1))
	for name, c := range map[string]struct {
		rules   game.Rules
		players []string
	}{
		"a duel":        {game.Rules{}, []string{"Ann", "Bob"}},
		"three":         {game.Rules{BuildEvery: 2}, []string{"Ann", "Bob", "Cy"}},
		"teams and fog": {game.Rules{Teams: 2, Fog: true}, []string{"Ann", "Bob", "Cy", "Di"}},
	} {
		c.rules.Mode = game.Simultaneous
		dealt := &positionfile.File{Map: m, MapName: m.Name(), Rules: c.rules, Players: c.players}
		g := must(game.New(dealt.Config(game.KeyOf(name))))
		var first strings.Builder
		dealt.WriteRound(&first, g.Referee())
		position, kept := "last-round: 9\n"+first.String(), must(BeginRecord(nil, c.players, g))
		var rounds []*Round
		for len(rounds) == 0 || rounds[len(rounds)-1].Game.Next() != game.Nobody {
			file := parse(withOrders(position))
			var err error
			if kept, _, err = Keep(kept, file); err != nil {
				t.Fatalf("%s, round %d: %v", name, len(rounds)+1, err)
			}
			var round *Round
			round, position = play(t, file)
			rounds = append(rounds, round)
		}
		r := must(record.Read(bytes.NewReader(kept)))
		if err := r.Verify(); err != nil || len(rounds) < 3 {
			t.Errorf("%s: %d rounds, %v", name, len(rounds), err)
		}
		for _, round := range rounds {
			for _, viewer := range []game.Seat{game.Nobody, 0, 1} {
				if got, want := must(Recorded(r, round.Number)).Picture(viewer), round.Picture(viewer); !reflect.DeepEqual(got, want) {
					t.Errorf("%s, round %d for seat %d:\n got %+v\nwant %+v", name, round.Number, viewer, got.Round, want.Round)
				}
			}
		}
	}
}

const start = "players: Ann, Bob, Cy\n[position]\nAlaska: Ann 5\nKamchatka: Bob 3\nJapan: Cy 2\nPeru: Bob 1\n"

func TestARecordTakesItsLastRoundAgainAndNoOtherPosition(t *testing.T) {
	once, _, _ := Keep(nil, parse(start))
	late := start + "[orders Ann]\n4 Alaska -> Kamchatka"
	again, replaced, err := Keep(once, parse(late))
	if fresh, _, _ := Keep(nil, parse(late)); err != nil || !replaced || !bytes.Equal(again, fresh) {
		t.Errorf("replaced is %v, %v", replaced, err)
	}
	_, next := play(t, parse(start))
	for _, c := range [][3]string{
		{"Alaska: Ann 5", "Alaska: Ann 6", "Alaska is Ann's with 5 armies there, and Ann's with 6 armies here"},
		{"coalition", "rognlie", "combat is coalition there, and rognlie here"},
		{"round: 2", "round: 3", "it has come to round 2, and this is round 3"},
		{"Cy", "Di", "other players"},
	} {
		if _, _, err := Keep(once, parse(strings.ReplaceAll(next, c[0], c[1]))); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestAResignationLosesNobodysOrdersUnnoticed(t *testing.T) {
	round, next := play(t, parse(start+"[orders Ann]\nresign\n[orders Cy]\n1 Japan -> Kamchatka for Ann"))
	if len(round.Recalled[2]) != 1 || !strings.Contains(next, "Alaska: neutral 5") || !strings.Contains(next, "Japan: Cy 2") {
		t.Errorf("recalled %v, and then:\n%s", round.Recalled, next)
	}
	const shared = "players: Ann, Bob, Cy, Di\nteams: 2\n[position]\nPeru: Ann 1\nBrazil: Ann 1\nArgentina: Ann 1\nVenezuela: Cy 1\nSiam: Bob 1\nChina: Di 1\n"
	for content, want := range map[string]string{
		shared + "[orders Ann]\n5 -> Peru\n[orders Cy]\nresign":                   "costs Ann a continent, and leaves an income of 3",
		start + "[orders Ann]\nresign\n[orders Bob]\nresign\n[orders Cy]\nresign": "every player resigns",
	} {
		if _, err := Begin(parse(content)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryMarkOfARoundIsPaintedInThePNG(t *testing.T) {
	file := parse("fog: on\ngoal: capitals\n" + start + "Alberta: Cy 3\nOntario: Ann 3\n[capitals]\nAnn: Alaska\nBob: Peru\nCy: Japan\n" +
		"[orders Ann]\n3 -> Alaska\n7 Alaska -> Kamchatka\n2 Ontario -> Alberta\n[orders Cy]\n1 Japan -> Kamchatka for Ann\n2 Alberta -> Ontario")
	round, _ := play(t, file)
	shapes := draw.Shapes(file.Map)
	svg := draw.SVG(file.Map, shapes, round.Picture(0))
	for _, want := range []string{">+3<", ">7<", "sent in support", "Ann 7 + Cy 1 beats Bob 3", "Ann 2 against Cy 2: none is left", "income 3", "unseen", "capital"} {
		if !bytes.Contains(svg, []byte(want)) {
			t.Errorf("the picture lacks %q", want)
		}
	}
	data, missing, err := draw.PNG(svg)
	if err != nil || missing != nil {
		t.Fatalf("%v; the face lacks %q", err, missing)
	}
	picture := must(png.Decode(bytes.NewReader(data)))
	zoom, kamchatka := float64(picture.Bounds().Dx())/shapes.Width, shapes.Territories[file.Start.Seats[0].Orders[1].To()]
	c := color.RGBAModel.Convert(picture.At(int(zoom*(kamchatka.X-9)), int(zoom*kamchatka.Y))).(color.RGBA)
	if got, want := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B), draw.Colours().Seats[0].Colour; got != want {
		t.Errorf("the counter in Kamchatka is %s, want %s", got, want)
	}
}
