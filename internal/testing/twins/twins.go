// Package twins makes pairs of games that differ only in what seat 0 cannot see,
// for tests that it is given the same bytes in both.
package twins

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// Secretive lists rules for four players under which seats have secrets of every kind.
var Secretive = map[string]game.Rules{
	"fog":                   {Fog: true},
	"missions":              {Goal: game.GoalMissions},
	"missions under fog":    {Goal: game.GoalMissions, Fog: true},
	"teams":                 {Teams: 2},
	"teams under fog":       {Teams: 2, Fog: true, Goal: game.GoalCapitals, DefenceDice: game.DefenceCapitals},
	"team rounds":           {Teams: 2, Mode: game.Simultaneous},
	"team rounds under fog": {Teams: 2, Mode: game.Simultaneous, Fog: true, Goal: game.GoalShare},
}

// Midgame returns two games that begin with seat 0 to act in a given round. The
// second has other cards, missions and drafts for its rivals, and another board under the fog.
func Midgame(t testing.TB, rules game.Rules, round int) (pair [2]game.Config) {
	t.Helper()
	for attempt := range 10 {
		rules.MaxRounds = 100
		config := game.Config{Rules: rules, Players: 4, Key: game.KeyOf(fmt.Sprint(attempt))}
		g, err := game.New(config)
		for player := bot.Random(); err == nil && g.Next() != game.Nobody && (g.Next() != 0 || g.Referee().Round() < round); {
			action, _ := player.Decide(g.View(g.Next())) // it never fails
			err = g.Apply(g.Next(), action)
		}
		if err != nil {
			t.Fatal(err)
		}
		for rival := game.Seat(1); rules.Mode == game.Simultaneous && rival < 4; rival++ {
			for own := range g.View(rival).Own() {
				_ = g.Apply(rival, game.Place(own, 1)) // for as long as its income lasts
			}
		}
		var other game.Game
		other.Sample(g.View(0), game.KeyOf("another"))
		if g.Next() == 0 && !reflect.DeepEqual(other.Position(), g.Position()) {
			pair = [2]game.Config{config, config}
			pair[0].Start, pair[1].Start = g.Position(), other.Position()
			return pair
		}
	}
	t.Fatalf("seat 0 has nothing hidden from it in round %d", round)
	return pair
}

// Walled returns two games under fog, without cards, in which seat 0's side lives in
// Australia behind a neutral wall. Beyond it the others fight on different boards,
// where for a few rounds they can neither win nor go out.
func Walled(rules game.Rules) (pair [2]game.Config) {
	const wall, fortress = 5000, 300
	m := board.Classic()
	rules.Fog, rules.Cards = true, game.CardsNone
	at := map[string]board.Territory{}
	for t := range board.Territory(m.Size()) {
		at[m.Label(t)] = t
	}
	for twin := range pair {
		start := &game.Position{Owners: make([]game.Seat, m.Size()), Armies: make([]int, m.Size())}
		put := func(name string, owner game.Seat, armies int) {
			start.Owners[at[name]], start.Armies[at[name]] = owner, armies
		}
		for t := range start.Owners {
			start.Owners[t], start.Armies[t] = game.Seat(1+2*(t/(twin+1)%2)), 1+t*(twin+2)%7
		}
		for _, name := range []string{"Siam", "Brazil", "Venezuela", "Peru", "Kamchatka", "Mongolia", "East Africa", "South Africa"} {
			put(name, game.Neutral, wall)
		}
		put("Eastern Australia", 0, 9)
		put("Western Australia", 0, 3)
		put("Indonesia", 0, 2)
		put("New Guinea", game.Neutral, wall) // all battles draw on one stream of dice, so a fight here would differ
		put("Japan", 1, fortress)
		put("Madagascar", 2, 1)
		put("Argentina", 3, fortress)
		if rules.Goal == game.GoalCapitals {
			start.Capitals = []board.Territory{at["Indonesia"], at["Japan"], at["Madagascar"], at["Argentina"]}
		}
		for s := 0; rules.Goal == game.GoalMissions && s < 4; s++ {
			start.Seats = append(start.Seats, game.SeatPosition{Mission: &board.Mission{Territories: 42 - s*twin, Armies: 1}})
		}
		pair[twin] = game.Config{Rules: rules, Players: 4, Key: game.KeyOf("walled"), Start: start}
	}
	return pair
}
