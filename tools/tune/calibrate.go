package main

import (
	"fmt"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
)

// forecasts tallies chances of winning against what happened.
type forecasts struct {
	squares float64
	count   int
	tenths  [10]struct {
		count     int
		said, won float64
	}
}

func (f *forecasts) add(chance float32, won bool) {
	tenth, miss := &f.tenths[min(int(10*chance), 9)], chance
	if tenth.count, tenth.said = tenth.count+1, tenth.said+float64(chance); won {
		tenth.won, miss = tenth.won+1, chance-1
	}
	f.squares, f.count = f.squares+float64(miss*miss), f.count+1
}

func (f *forecasts) brier() float64 { return f.squares / float64(max(f.count, 1)) }

// calibrate plays games of four equals on the classic board, and prints how well the
// judge foretold their winners, beside each player's share of the armies.
func (r *run) calibrate(weights *eval.Weights, style search.Style) error {
	const seats = 4
	rules := [eval.Families]game.Rules{{}, {Cards: game.CardsFixed}, {Combat: combat.Schmittberger}, {Mode: game.Simultaneous}}[r.family]
	games := make([]history, r.games)
	err := r.inParallel(r.games, func(i int) error {
		s := &arena.Schedule{Rules: rules, Seed: r.seed.Derive("calibration", i)}
		s.Watch = func(int, *game.Game, []int) (bot.Watcher, error) { return &games[i], nil }
		var strategies []bot.Strategy
		for range seats {
			strategies = append(strategies, search.New(style, weights))
		}
		o, err := play(s, 0, strategies)
		games[i].Winner = o.Winner
		return err
	})
	if err != nil {
		return err
	}
	var judged, counted forecasts
	rounds, judge := 0, eval.New(maps()[0], must(rules.Complete(seats)), weights)
	for _, h := range games {
		rounds += h.Rounds
		for _, state := range h.States {
			var armies [eval.Unowned + 1]float32
			var all float32
			for t, owner := range state.Owner {
				armies[owner], all = armies[owner]+state.Armies[t], all+state.Armies[t]
			}
			state.Experts = eval.AllSides
			judge.Survey(&state)
			for side := range eval.Side(seats) {
				if armies[side] > 0 {
					judged.add(judge.Verdict(side).Chance, game.Seat(side) == h.Winner)
					counted.add(armies[side]/all, game.Seat(side) == h.Winner)
				}
			}
		}
	}
	fmt.Fprintf(r.log, "%d games of %.1f rounds; Brier score %.4f, against %.4f for the share of the armies\n",
		r.games, float64(rounds)/float64(r.games), judged.brier(), counted.brier())
	for _, tenth := range judged.tenths {
		if n := float64(tenth.count); n > 0 {
			fmt.Fprintf(r.log, "said %4.1f%%, won %4.1f%% of %d\n", 100*tenth.said/n, 100*tenth.won/n, tenth.count)
		}
	}
	return nil
}
