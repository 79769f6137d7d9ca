package game_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// spoil changes one part of a position, to something that may or may not fit the rest.
func (m mover) spoil(pos *game.Position) {
	number := func() int { return []int{-1, 0, 0, 1, 1, 2, 3, 5, 9, math.MaxInt/2 + 1}[m.IntN(10)] }
	seat := func() game.Seat { return game.Seat(m.IntN(len(pos.Seats)+3) - 1) }
	territory := func() board.Territory { return board.Territory(m.IntN(len(pos.Owners)+2) - 1) }
	t, s := m.IntN(len(pos.Owners)), &pos.Seats[m.IntN(len(pos.Seats))]
	changes := []func(){
		func() { pos.Phase = game.Phase(m.IntN(int(game.PhaseOver) + 2)) },
		func() { pos.Phase, pos.ToPlace, pos.MayTrade = game.Phase(m.IntN(int(game.PhaseOver)+1)), 0, false },
		func() { pos.Turn = seat() },
		func() { pos.Owners[t] = seat() },
		func() { pos.Owners[t], pos.Armies[t] = game.Nobody, 0 },
		func() { pos.Armies[t] = number() },
		func() { pos.ToPlace = number() },
		func() { pos.Round, pos.LastRound = number(), number() },
		func() { pos.MayTrade = !pos.MayTrade },
		func() { pos.Battle = game.Battle{From: territory(), To: territory(), Dice: number()} },
		func() { pos.Battle.Dice = number() },
		func() { pos.Discards = append(pos.Discards, board.Card(territory())) },
		func() { s.HiddenCards = number() },
		func() { s.Reserve = number() },
		func() { s.Out = !s.Out },
		func() { s.Sealed = !s.Sealed },
		func() { s.DefendsMost = !s.DefendsMost },
		func() { s.Orders = append(s.Orders, game.Support(territory(), territory(), number(), seat())) },
		func() { pos.Capitals = append(pos.Capitals[:m.IntN(len(pos.Capitals)+1)], territory()) },
		func() { pos.Unseen = append(pos.Unseen, territory()) },
		func() { pos.Taken = append(pos.Taken, territory()) },
		func() { pos.Fortified = number() },
		func() { s.Hidden = !s.Hidden },
		func() { s.Resigned = !s.Resigned },
		func() { s.Won = !s.Won },
		func() { s.Destroyed = !s.Destroyed },
		func() {
			s.Mission = &board.Mission{Destroy: number(), Territories: number(), Armies: number(), OtherContinents: number()}
			s.Mission.Continents = []board.Continent{board.Continent(number())}[:m.IntN(2)]
		},
		func() {
			for loser := seat(); slices.Contains(pos.Owners, loser) && loser != game.Neutral && loser != game.Nobody; {
				pos.Owners[slices.Index(pos.Owners, loser)] = game.Neutral
			}
		},
	}
	changes[m.IntN(len(changes))]()
}

func TestAnyPositionIsRefusedOrCanBePlayedOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Turns, game.Simultaneous), newMover(t)
		source := mustStart(t, config)
		for range 20 {
			for steps := m.IntN(12); steps > 0 && source.Next() != game.Nobody; steps-- {
				_ = source.Apply(m.any(t, source))
			}
			config.Start = source.View(source.Next()).Position()
			for range 1 + m.IntN(3) {
				m.spoil(config.Start)
			}
			g, err := game.New(config)
			if err != nil {
				continue
			}
			v := g.Referee()
			if int(v.Turn()) >= v.Players() {
				t.Fatalf("it is the turn of seat %d", v.Turn())
			}
			for steps := 0; steps < 60 && g.Next() != game.Nobody; steps++ {
				_ = g.Apply(m.any(t, g))
			}
			if (g.Next() == game.Nobody) != (v.Phase() == game.PhaseOver) {
				t.Fatalf("phase %s waits for seat %d", v.Phase(), g.Next())
			}
			config.Start = g.Position()
			mustStart(t, config)
		}
	})
}

func TestAPositionThatDoesNotFitItsPhaseIsToldWhy(t *testing.T) {
	config := game.Config{Players: 3}
	opening := mustStart(t, config)
	for _, c := range []struct {
		phase   game.Phase
		toPlace int
		want    string
	}{
		{game.PhaseClaim, 0, "phase claim: it needs a capital to name"},
		{game.PhaseSetup, 0, "phase setup: the player has no reserve"},
		{game.PhaseTrade, 3, "phase trade: only a hand of 5 cards or more"},
		{game.PhasePlace, 0, "phase place: there are no armies to place"},
		{game.PhaseDefend, 0, "phase defend: its battle is not one"},
		{game.PhaseAttack, 3, "phase attack: armies to place and the right to trade"},
	} {
		config.Start = opening.Position()
		config.Start.Phase, config.Start.ToPlace, config.Start.MayTrade = c.phase, c.toPlace, false
		if _, err := game.New(config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestASimultaneousGameThatEndsAmongTheCapitalsIsNobodysTurn(t *testing.T) {
	g := mustStart(t, game.Config{Players: 2, Rules: game.Rules{Mode: game.Simultaneous, Goal: game.GoalCapitals}})
	if err := g.Apply(0, game.Resign()); err != nil {
		t.Fatal(err)
	}
	if pos := g.Position(); pos.Phase != game.PhaseOver || pos.Turn != game.Nobody {
		t.Errorf("the phase is %s, and the turn %d", pos.Phase, pos.Turn)
	}
}
