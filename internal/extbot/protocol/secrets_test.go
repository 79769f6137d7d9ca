package protocol_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/testing/twins"
	"github.com/sortie/sortie/internal/wire"
)

// eavesdropper plays a seat, and keeps the requests that a process there would be sent.
type eavesdropper struct {
	bot.Strategy
	requests protocol.Encoder
	events   []wire.Event
	sent     bytes.Buffer
	stop     func(v *game.View) bool
}

func (e *eavesdropper) Start(v *game.View, seed game.Key) error {
	e.sent.Write(e.requests.Encode(protocol.Request{Type: protocol.Start, Seed: &seed}, v))
	return nil
}

func (e *eavesdropper) Observe(_ *game.View, event game.Event) {
	e.events = append(e.events, wire.FromEvent(event))
}

func (e *eavesdropper) Decide(v *game.View) (game.Action, error) {
	e.sent.Write(e.requests.Encode(protocol.Request{Type: protocol.Decide, Legal: protocol.Legal(v), Events: e.events}, v))
	if e.events = nil; e.stop(v) {
		return game.Action{}, bot.ErrStop
	}
	return e.Strategy.Decide(v)
}

func checkSameBytes(t *testing.T, pair [2]game.Config, stop func(v *game.View) bool) {
	t.Helper()
	var sent [2][]byte
	var ends [2]*game.Position
	for i, config := range pair {
		g, err := game.New(config)
		if err != nil {
			t.Fatal(err)
		}
		seat := &eavesdropper{Strategy: bot.Aggressive(), stop: stop}
		table := bot.Table{Players: []*bot.Player{bot.NewPlayer(seat), bot.NewPlayer(bot.Aggressive()), bot.NewPlayer(bot.Random()), bot.NewPlayer(bot.Aggressive())}}
		if faults, err := table.Play(t.Context(), g); faults != nil || err != bot.ErrStop {
			t.Fatal(faults, err)
		}
		sent[i], ends[i] = seat.sent.Bytes(), g.Position()
	}
	if reflect.DeepEqual(ends[0], ends[1]) || !bytes.Equal(sent[0], sent[1]) {
		t.Errorf("the games are the same, or the requests differ:\n%.1500s\n%.1500s", sent[0], sent[1])
	}
}

func TestGamesThatDifferOnlyInSecretsSendABotTheSameBytes(t *testing.T) {
	for name, rules := range twins.Secretive {
		t.Run(name, func(t *testing.T) {
			for _, round := range []int{3, 6} {
				checkSameBytes(t, twins.Midgame(t, rules, round), func(v *game.View) bool { return v.ToPlace() == 0 })
			}
			checkSameBytes(t, twins.Walled(rules), func(v *game.View) bool { return v.Round() == 5 })
		})
	}
}
