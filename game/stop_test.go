package game_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

func TestAnyGameCanBeStoppedAtAnyMoment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		g, written := mustStart(t, config), new(bytes.Buffer)
		writer, err := record.NewStoppableWriter(written, g, make([]record.Seat, config.Players))
		if err != nil {
			t.Fatal(err)
		}
		play := func(s game.Seat, a game.Action) {
			if err := g.Apply(s, a); err != nil || writer.Applied(g, s, a) != nil {
				t.Fatalf("%v could not be played and recorded: %v", a, err)
			}
		}
		for steps := rapid.IntRange(0, 200).Draw(t, "steps"); steps > 0 && g.Next() != game.Nobody; steps-- {
			play(m.sensible(t, g))
		}
		if g.Next() == game.Nobody {
			return
		}
		ending := rapid.SampledFrom([]game.Ending{game.Agreed, game.Cancelled}).Draw(t, "ending")
		play(game.Nobody, game.Stop(ending))
		for s := range game.Seat(config.Players) {
			checkSight(t, g, s)
			result := g.View(s).Result()
			if result.Ending != ending || result.Winner != game.Nobody || result.Winners[s] || ending == game.Agreed && g.Referee().Alive(s) && result.Places[s] != 1 {
				t.Fatalf("to seat %d the result is %+v", s, result)
			}
		}
		config.Start = g.Position()
		if got, want := mustStart(t, config).Referee().Result(), g.Referee().Result(); got.Ending != want.Ending || got.Places != want.Places {
			t.Fatalf("its position has the result %+v, not %+v", got, want)
		}
		read, err := record.Read(written)
		if err == nil {
			err = read.Verify()
		}
		if err != nil {
			t.Fatalf("the record does not replay: %v", err)
		}
	})
}
