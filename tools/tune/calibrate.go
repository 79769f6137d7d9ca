package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
)

// forecasts tallies chances of winning against what happened.
type forecasts struct {
	squares, weight float64
	tenths          [10]struct {
		count             int
		weight, said, won float64
	}
}

func (f *forecasts) add(chance, weight float64, won bool) {
	tenth, miss := &f.tenths[min(int(10*chance), 9)], chance
	if tenth.count, tenth.weight, tenth.said = tenth.count+1, tenth.weight+weight, tenth.said+float64(weight*chance); won {
		tenth.won, miss = tenth.won+weight, chance-1
	}
	f.squares, f.weight = f.squares+float64(weight*miss*miss), f.weight+weight
}

func (f *forecasts) brier() float64 { return f.squares / max(f.weight, 1e-9) }

// trial sets a network's forecasts beside those of each player's share of the armies.
type trial struct{ judged, counted forecasts }

// try scores what was said at every start of some matches, counting each turn alike and then each game alike.
// A game that nobody won is left out.
func try(matches []*match, said [][]eval.Shares) (byTurn, byGame trial) {
	var state eval.State
	for number, m := range matches {
		if m.Winner == game.Nobody {
			continue
		}
		for i := range m.Starts {
			m.load(&state, i, eval.AllSides)
			var armies [game.MaxPlayers]float64 // by team
			var all float64
			for t, owner := range state.Owner {
				if owner != eval.Unowned {
					armies[m.Rules.Team(game.Seat(owner))] += float64(state.Armies[t])
					all += float64(state.Armies[t])
				}
			}
			chances := said[number][i]
			for side := range eval.Side(m.Players) {
				if share := armies[m.Rules.Team(game.Seat(side))] / all; share > 0 {
					byTurn.add(chances[side], share, 1, m.won(side))
					byGame.add(chances[side], share, 1/float64(len(m.Starts)), m.won(side))
				}
			}
		}
	}
	return byTurn, byGame
}

func (t *trial) add(chance float32, share, weight float64, won bool) {
	t.judged.add(float64(chance), weight, won)
	t.counted.add(share, weight, won)
}

func (t *trial) String() string {
	judged, counted := t.judged.brier(), t.counted.brier()
	return fmt.Sprintf("Brier score %.4f, against %.4f for the share of the armies (%.1f%% better)", judged, counted, 100*(1-judged/counted))
}

// calibrate plays games among equals on the classic board, and prints how well some weights foretold their winners.
// Under a round limit among the options, whoever comes first is the winner.
func (r *run) calibrate(weights *eval.Weights, style search.Style, players int, options string) error {
	rules := [eval.Families]game.Rules{
		eval.Steady: {Cards: game.CardsFixed}, eval.Diceless: {Combat: combat.Schmittberger},
		eval.Simultaneous: {Mode: game.Simultaneous}, eval.Teams: {Teams: 2},
	}[r.family]
	const longEnough = 500
	rules.MaxRounds = longEnough
	for option := range strings.FieldsFuncSeq(options, func(c rune) bool { return c == ',' }) {
		name, value, _ := strings.Cut(option, "=")
		if err := rules.Set(name, value); err != nil {
			return err
		}
	}
	matches, said := make([]*match, r.games), make([][]eval.Shares, r.games)
	err := r.inParallel(r.games, func(i int) error {
		var odds *coach.Oddsmaker
		var v *game.View
		matches[i] = &match{Players: players}
		equal := func() bot.Strategy { return search.New(style, eval.Tuned()) }
		err := matches[i].play(rules, r.seed.Derive("calibration", i), equal, func(g *game.Game) bot.Strategy {
			if v = g.Referee(); odds == nil {
				odds = coach.NewOddsmaker(v, weights)
			}
			matches[i].note(g)
			said[i] = append(said[i], odds.Chances(g))
			return nil
		})
		if err == nil && rules.MaxRounds < longEnough && v.Result().Ending == game.Capped {
			places := v.Result().Places
			matches[i].Winner = game.Seat(slices.Index(places[:], 1))
		}
		return err
	})
	if err != nil {
		return err
	}
	rounds := 0
	for _, m := range matches {
		rounds += int(m.Starts[len(m.Starts)-1].Round)
	}
	byTurn, byGame := try(matches, said)
	fmt.Fprintf(r.log, "%d games of %.1f rounds; %s\n", r.games, float64(rounds)/float64(r.games), &byTurn)
	fmt.Fprintf(r.log, "with each game counting alike: %s\n", &byGame)
	for i, tenth := range byTurn.judged.tenths {
		if alike := byGame.judged.tenths[i]; tenth.count > 0 {
			fmt.Fprintf(r.log, "said %4.1f%%, won %4.1f%% of %d; with each game alike, %4.1f%%\n",
				100*tenth.said/tenth.weight, 100*tenth.won/tenth.weight, tenth.count, 100*alike.won/alike.weight)
		}
	}
	return nil
}
