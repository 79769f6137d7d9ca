package process

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/wire"
)

// witness notes the events that its seat may see.
type witness struct {
	*Bot
	seen []wire.Event
}

func (w *witness) Observe(v *game.View, e game.Event) {
	w.seen = append(w.seen, wire.FromEvent(e))
	w.Bot.Observe(v, e)
}

// converse plays a game with a process in seat 1, and returns what it was sent.
func converse(t *testing.T, config game.Config) (g *game.Game, sent []string, seen []wire.Event) {
	t.Helper()
	trace, options := new(transcript), ample
	options.Trace = trace
	w := &witness{Bot: start(t, scripted(t, "sound"), options)}
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	table := bot.Table{Players: []*bot.Player{bot.NewPlayer(bot.Aggressive()), bot.NewPlayer(w), bot.NewPlayer(bot.Aggressive())}}
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil || w.EndFault() != nil {
		t.Fatal(faults, err, w.EndFault())
	}
	return g, trace.marked(">"), w.seen
}

func TestABotIsToldEachEventOnceAndOnlyItsOwnSeed(t *testing.T) {
	config := game.Config{Players: 3, Key: game.KeyOf("told"), Rules: game.Rules{MaxRounds: 4}}
	g, sent, seen := converse(t, config)
	var told []wire.Event
	var types []string
	for i, line := range sent {
		var r protocol.Request
		if err := json.Unmarshal([]byte(line), &r); err != nil || !(protocol.Reply{ID: r.ID}).Answers(i+1) {
			t.Fatalf("request %d is %s: %v", i+1, line, err)
		}
		told, types = append(told, r.Events...), append(types, r.Type)
	}
	if want := []string{"hello", "start", "decide", "end"}; !slices.Equal(slices.Compact(types), want) {
		t.Errorf("the requests are %v", types)
	}
	if len(told) == 0 || !reflect.DeepEqual(told, seen) {
		t.Errorf("it was told of %d events, and saw %d", len(told), len(seen))
	}
	for key, want := range map[game.Key]int{config.Key: 0, g.Seed(0): 0, g.Seed(1): 1, g.Seed(2): 0} {
		digits, _ := key.MarshalText()
		if got := strings.Count(strings.Join(sent, ""), string(digits)); got != want {
			t.Errorf("key %s was sent %d times, want %d", digits, got, want)
		}
	}
}

func TestARequestTellsNothingOfOthersCardsOrOrders(t *testing.T) {
	for mode, vary := range map[game.Mode]func(other *game.SeatPosition, own []board.Territory, variant int){
		game.Turns: func(other *game.SeatPosition, _ []board.Territory, variant int) {
			other.Cards = []board.Card{board.Card(variant)}
		},
		game.Simultaneous: func(other *game.SeatPosition, own []board.Territory, variant int) {
			other.Orders = []game.Action{game.Place(own[variant], 1+variant)}
		},
	} {
		var lines [2]string
		for variant := range lines {
			config := game.Config{Players: 3, Rules: game.Rules{Mode: mode}}
			g, err := game.New(config)
			if err != nil {
				t.Fatal(err)
			}
			config.Key, config.Start = game.NewKey(), g.Position()
			vary(&config.Start.Seats[1], slices.Collect(g.View(1).Own()), variant)
			if err := g.Reset(config); err != nil {
				t.Fatal(err)
			}
			trace, options := new(transcript), ample
			options.Trace = trace
			if _, err := start(t, scripted(t, "sound"), options).Decide(g.View(0)); err != nil {
				t.Fatal(err)
			}
			lines[variant] = trace.marked(">")[1]
		}
		if lines[0] != lines[1] {
			t.Errorf("the requests differ:\n%s\n%s", lines[0], lines[1])
		}
	}
}

func TestABotThatAsksIsSentTheMapOnlyAsEachGameStarts(t *testing.T) {
	trace, options := new(transcript), ample
	options.Trace = trace
	play(t, external(t, scripted(t, "map-once"), options), 2)
	sent := trace.marked(">")[1:]
	for _, line := range sent {
		var r protocol.Request
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Rules == nil || (r.Map != nil) != (r.Type == protocol.Start) {
			t.Errorf("%v: %s", err, line)
		}
	}
	if len(sent) != 6 {
		t.Errorf("two games of start, decide and end took %d requests", len(sent))
	}
}
