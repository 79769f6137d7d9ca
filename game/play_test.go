package game_test

import (
	"cmp"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
)

type failer interface{ Fatal(...any) }

func mustStart(t failer, config game.Config) *game.Game {
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// drawMap gives the classic board or a random map, perhaps with one-way borders,
// negative bonuses and a deck small enough to run out.
func drawMap(t *rapid.T) *board.Map {
	size := rapid.SampledFrom([]int{0, 8, 13, 70}).Draw(t, "territories")
	if size == 0 {
		return board.Classic()
	}
	m, err := board.Random(size, rapid.Uint64Range(0, 9).Draw(t, "map seed"))
	if err != nil {
		t.Fatal(err)
	}
	spec := m.Spec()
	if rapid.Bool().Draw(t, "odd map") {
		for i := 0; i < size; i += 3 {
			spec.Territories[i].Neighbours = spec.Territories[i].Neighbours[1:]
		}
		spec.Continents[0].Bonus = -9
		spec.Cards = spec.Cards[len(spec.Cards)-rapid.IntRange(0, 9).Draw(t, "cards"):]
	}
	if m, err = board.New(spec); err != nil {
		t.Fatal(err)
	}
	return m
}

// drawConfig gives any valid combination of the options, in one of the modes.
func drawConfig(t *rapid.T, modes ...game.Mode) game.Config {
	config := game.Config{Map: drawMap(t), Players: rapid.IntRange(2, 8).Draw(t, "players"), Key: game.Key{rapid.Byte().Draw(t, "key")}}
	config.Rules = ruleset.Draw(config.Players, func(option string, values []string) string {
		if option == "mode" {
			return game.Rules{Mode: rapid.SampledFrom(modes).Draw(t, option)}.Get(option)
		}
		return rapid.SampledFrom(values).Draw(t, option)
	})
	config.Rules.MaxRounds = cmp.Or(config.Rules.MaxRounds, 20)
	return config
}

// mover proposes actions: mostly those of the built-in strategies, now and then nonsense.
type mover struct {
	*rand.Rand
	strategies []bot.Strategy
}

func newMover(t *rapid.T) mover {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "moves"), 0))
	return mover{random, []bot.Strategy{bot.Random(), bot.Random(), bot.Aggressive(), bot.Defensive(1.5, 1)}}
}

// sensible returns a legal action of some seat that must act.
func (m mover) sensible(t failer, g *game.Game) (game.Seat, game.Action) {
	s := game.Seat(m.IntN(game.MaxPlayers))
	if !g.Referee().MustAct(s) {
		s = g.Next()
	}
	strategy := m.strategies[m.IntN(len(m.strategies))]
	if err := strategy.(bot.Starter).Start(g.View(s), game.Key{byte(m.IntN(256))}); err != nil {
		t.Fatal(err)
	}
	action, err := strategy.Decide(g.View(s))
	if err == nil {
		err = g.View(s).Check(action)
	}
	if err != nil {
		t.Fatal(bot.Name(strategy), " in phase ", g.View(s).Phase(), ": ", err)
	}
	return s, action
}

// wild returns any action by any seat, seldom a legal one.
func (m mover) wild(g *game.Game) (game.Seat, game.Action) {
	v := g.Referee()
	territory := func() board.Territory { return board.Territory(m.IntN(v.Map().Size()+4) - 2) }
	card := func() board.Card { return board.Card(territory()) }
	from, to, n := territory(), territory(), m.IntN(8)-2
	if from >= 0 && int(from) < v.Map().Size() && m.IntN(4) > 0 {
		if near := v.Map().Neighbours(from); len(near) > 0 {
			to = near[m.IntN(len(near))]
		}
	}
	if m.IntN(20) == 0 {
		n = int(m.Uint64())
	}
	actions := []game.Action{
		{}, game.Claim(to), game.Place(to, n), game.Trade([3]board.Card{card(), card(), card()}),
		game.Attack(from, to, n), game.AllIn(from, to), game.Blitz(from, to, n), game.Assault(from, to, n),
		game.Defend(n), game.Occupy(n), game.EndAttack(), game.Fortify(from, to, n), game.EndTurn(),
		game.Send(from, to, n), game.Support(from, to, n, game.Seat(m.IntN(12)-2)), game.ClearOrders(), game.Seal(), game.Unseal(),
		game.DefendMost(n > 0), game.SetLastRound(n * v.Round()),
	}
	if m.IntN(8) == 0 {
		actions = append(actions, game.Resign())
	}
	s := g.Next()
	if m.IntN(2) == 0 {
		s = game.Seat(m.IntN(v.Players()+4) - 2)
	}
	return s, actions[m.IntN(len(actions))]
}

func (m mover) any(t failer, g *game.Game) (game.Seat, game.Action) {
	if m.IntN(3) == 0 {
		return m.wild(g)
	}
	return m.sensible(t, g)
}
