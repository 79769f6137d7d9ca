// Search is a bot that looks ahead. Before each attack it plays every choice out
// in games sampled from its view, and takes the one that leaves it strongest.
//
//	go run ./examples/search
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

const (
	samples = 12 // games played out for each choice
	horizon = 2  // rounds
)

type searcher struct {
	bot.Strategy // decides all but attacks with dice, and plays every seat of a sample
	seed         game.Key
	searches     int
	sample       game.Game // reused, so that searching allocates nothing
}

func (s *searcher) Start(_ *game.View, seed game.Key) error {
	s.seed, s.searches = seed, 0
	return nil
}

func (s *searcher) Decide(v *game.View) (game.Action, error) {
	if v.Phase() != game.PhaseAttack || v.Rules().Combat != combat.Rolled {
		return s.Strategy.Decide(v)
	}
	s.searches++
	dice := s.seed.Derive("search", s.searches) // the same for every choice, so that they compare fairly
	best, most := game.EndAttack(), -1.0
	for choice := range v.Choices() {
		if choice.Kind() != game.KindAllIn && choice.Kind() != game.KindEndAttack {
			continue
		}
		total := 0.0
		for i := range samples {
			s.sample.Sample(v, dice.Derive("sample", i))
			if err := s.playOut(v.Seat(), choice.Action); err != nil {
				return best, err
			}
			total += shareOfArmies(s.sample.Referee(), v.Seat())
		}
		if total > most {
			best, most = choice.Action, total
		}
	}
	return best, nil
}

// playOut takes an action in the sample, and plays on to the horizon.
func (s *searcher) playOut(seat game.Seat, action game.Action) error {
	g := &s.sample
	for last := g.Referee().Round() + horizon; ; {
		err := g.Apply(seat, action)
		if seat = g.Next(); err != nil || seat == game.Nobody || g.Referee().Round() >= last {
			return err
		}
		if action, err = s.Strategy.Decide(g.View(seat)); err != nil {
			return err
		}
	}
}

func shareOfArmies(v *game.View, seat game.Seat) float64 {
	all := 0
	for s := range game.Seat(v.Players()) {
		all += v.TotalArmies(s)
	}
	return float64(v.TotalArmies(seat)) / float64(all)
}

func main() {
	search := arena.Entrant{Name: "search", New: func() (bot.Strategy, error) { return &searcher{Strategy: bot.Aggressive()}, nil }}
	plain := arena.Entrant{Name: "aggressive", New: func() (bot.Strategy, error) { return bot.Aggressive(), nil }}
	match := arena.Match{Entrants: []arena.Entrant{search, plain, plain, plain}, Games: 100}
	report, err := match.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	own := report.Entrants[0]
	fmt.Printf("search wins %d of %d games against three aggressive players (%.0f%% to %.0f%%), with %d faults\n",
		own.Wins, report.Games, 100*own.Low, 100*own.High, own.Faults)
}
