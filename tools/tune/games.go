package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/rating"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// maps are the classic board, and then random maps of many sizes whose continents pay from half to three times the usual.
var maps = sync.OnceValue(func() []*board.Map {
	maps, r := []*board.Map{board.Classic()}, rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(100) {
		m := must(board.Random(16+r.IntN(1+r.IntN(90)), 1000+seed))
		spec, halves := m.Spec(), pick(r, 1, 2, 2, 2, 3, 4, 6)
		for i := range spec.Continents {
			spec.Continents[i].Bonus = (spec.Continents[i].Bonus*halves + r.IntN(3)) / 2
		}
		maps = append(maps, must(board.New(spec)))
	}
	return maps
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trainee returns a player who makes no rush for land before a round limit, which here only saves time.
func trainee(style search.Style, weights *eval.Weights) *search.Player {
	style.Endless = true
	return search.New(style, weights)
}

// setting draws a map and rules of the run's family.
func (r *run) setting(luck *rand.Rand, key game.Key) (s *arena.Schedule, mapNumber int) {
	s = &arena.Schedule{Seed: key, Rules: game.Rules{MaxRounds: 45}}
	if luck.IntN(6) == 0 {
		mapNumber = luck.IntN(len(maps()))
	}
	s.Map = maps()[mapNumber]
	if r.family == eval.Simultaneous {
		s.Rules.Mode, s.Rules.Combat = game.Simultaneous, pick(luck, combat.Coalition, combat.Rognlie, combat.Schmittberger)
		return s, mapNumber
	}
	s.Rules.Setup = pick(luck, game.SetupQuick, game.SetupQuick, game.SetupQuick, game.SetupQuick, game.SetupQuick, game.SetupDeal, game.SetupDeal, game.SetupClaim)
	s.Rules.Fortify = pick(luck, game.FortifyAdjacent, game.FortifyAdjacent, game.FortifyAdjacent, game.FortifyConnected)
	switch r.family {
	case eval.Steady:
		s.Rules.Cards = pick(luck, game.CardsFixed, game.CardsFixed, game.CardsFixed, game.CardsNone)
	case eval.Teams:
		s.Rules.Teams, s.Rules.Fortify = pick(luck, 2, 2, 2, 2, 2, 2, 2, 3), pick(luck, game.FortifyAdjacent, game.FortifyConnected)
		s.Rules.Cards = pick(luck, game.CardsEscalating, game.CardsEscalating, game.CardsEscalating, game.CardsFixed)
	case eval.Duel:
		s.Rules.Neutral = pick(luck, game.NeutralOn, game.NeutralOn, game.NeutralOn, game.NeutralOff)
	case eval.Diceless:
		s.Rules.Combat = pick(luck, combat.Rognlie, combat.Schmittberger)
		s.Rules.Cards = pick(luck, game.CardsEscalating, game.CardsEscalating, game.CardsEscalating, game.CardsFixed, game.CardsNone)
	}
	return s, mapNumber
}

// hoarded returns a position like those of a game that has frozen, where the stacks have outgrown
// the sets. Few games come so far, and those take long, so the network would hardly know them.
func hoarded(s *arena.Schedule, players int, luck *rand.Rand) *game.Position {
	v := must(game.New(game.Config{Map: s.Map, Rules: s.Rules, Players: players, Key: s.Seed})).Referee()
	pos := &game.Position{Round: 1, SetsTraded: 15 + luck.IntN(100), Seats: make([]game.SeatPosition, players)}
	land := make([][]int, players)
	for t := range board.Territory(s.Map.Size()) {
		owner := int(v.Owner(t)) % players
		if len(land[owner]) > 0 { // then most land goes in blocks
			owner = int(v.Owner(pick(luck, s.Map.Members(s.Map.ContinentOf(t))[0], 0, t))) % players
		}
		land[owner] = append(land[owner], int(t))
		pos.Owners, pos.Armies = append(pos.Owners, game.Seat(owner)), append(pos.Armies, pick(luck, 1, 1, 1, 2, 3, 6))
	}
	usual := v.Rules().SetValue(pos.SetsTraded) * (2 + luck.IntN(8))
	for seat, own := range land {
		pos.Seats[seat].HiddenCards = luck.IntN(min(5, s.Map.DeckSize()/players))
		armies := usual * pick(luck, 30+luck.IntN(70), 80+luck.IntN(40), 80+luck.IntN(40)) / 100
		for ; armies > 10; armies /= 2 {
			pos.Armies[pick(luck, own...)] += armies / 2
		}
	}
	return pos
}

// tableFor draws a number of players: one of some sizes, unless it must suit teams or a duel.
func (r *run) tableFor(rules game.Rules, luck *rand.Rand, sizes ...int) int {
	switch {
	case rules.Teams > 0:
		return max(2*rules.Teams, pick(luck, 4, 4, 4, 4, 6))
	case r.family == eval.Duel:
		return 2
	case r.family == eval.Escalating:
		sizes = slices.DeleteFunc(sizes, func(players int) bool { return players == 2 })
	}
	return pick(luck, sizes...)
}

// inParallel does numbered jobs on the run's workers.
func (r *run) inParallel(jobs int, job func(i int) error) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	errs := make([]error, jobs)
	for range r.workers {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < jobs; i = int(next.Add(1)) - 1 {
				errs[i] = job(i)
			}
		})
	}
	workers.Wait()
	return errors.Join(errs...)
}

func play(s *arena.Schedule, number int, strategies []bot.Strategy) (arena.Outcome, error) {
	o, err := arena.NewRunner(strategies...).Play(context.Background(), s, number)
	if err == nil && len(o.Faults) > 0 {
		err = o.Faults[0].Err
	}
	return o, err
}

// test plays blocks of new players against as many old, until the sequential test has a verdict.
func (r *run) test(tuned, old *eval.Weights) (rating.Verdict, error) {
	const batch = 16
	table := []*eval.Weights{tuned, tuned, old, old}
	switch r.family {
	case eval.Teams:
		table = []*eval.Weights{tuned, old, tuned, old}
	case eval.Duel:
		table = []*eval.Weights{tuned, old}
	}
	seats := len(table)
	test, verdict := rating.NewSequential(rating.Terms{Margin: 0.03, Alpha: 0.05, Beta: 0.05}), rating.Undecided
	blocks, total := 0, 0.0
	for verdict == rating.Undecided && blocks < r.trials {
		var scores [batch]float64
		err := r.inParallel(batch, func(i int) error {
			key := r.seed.Derive("test", blocks+i)
			s, _ := r.setting(rand.New(rand.NewChaCha8(key)), key)
			s.Rules.Teams = min(s.Rules.Teams, 2)
			var strategies []bot.Strategy
			for _, w := range table {
				strategies = append(strategies, trainee(search.Expert(r.effort), w))
			}
			for number := range seats {
				o, err := play(s, number, strategies)
				switch {
				case err != nil:
					return err
				case o.Winner == game.Nobody:
					scores[i] += 0.5 / float64(seats)
				case table[o.Seating[o.Winner]] == tuned:
					scores[i] += 1 / float64(seats)
				}
			}
			return nil
		})
		if err != nil {
			return verdict, err
		}
		for _, score := range scores {
			verdict, blocks, total = test.Add(score), blocks+1, total+score
		}
	}
	fmt.Fprintf(r.log, "the new weights scored %.1f%% in %d games: %s\n", 100*total/float64(max(blocks, 1)), seats*blocks, verdict)
	return verdict, nil
}
