package coach

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
)

// blunder is a way to spoil one turn of an expert's.
type blunder struct {
	name string
	// possible says whether there is a turn to spoil, given what the expert intends.
	possible func(v *game.View, intended []board.Territory) bool
	// attack returns the blunder's next action, after the expert has placed its armies.
	attack func(v *game.View) game.Action
}

var blunders = []blunder{
	{
		"missed kill",
		func(v *game.View, intended []board.Territory) bool { return preyOf(v, intended) != game.Nobody },
		func(v *game.View) game.Action { // it takes its card, but no more
			from := largestStack(v)
			if v.Conquered() || from == board.None || v.Territories(v.Owner(weakestTarget(v, from))) == 1 {
				return game.EndTurn()
			}
			return game.AllIn(from, weakestTarget(v, from))
		},
	},
	{
		"skipped card",
		func(_ *game.View, intended []board.Territory) bool { return len(intended) > 0 },
		func(*game.View) game.Action { return game.EndTurn() },
	},
	{
		"stack thrown away",
		func(v *game.View, _ []board.Territory) bool {
			return largestStack(v) != board.None && v.Armies(largestStack(v)) >= 8
		},
		func(v *game.View) game.Action { // it marches on the strongest neighbour until it is spent
			from := v.Battle().To
			if from == board.None {
				from = largestStack(v)
			}
			if v.Hostile(from) || v.Spare(from) < 1 || !v.IsBorder(from) {
				return game.EndTurn()
			}
			return game.AllIn(from, slices.MaxFunc(slices.Collect(v.Targets(from)), func(a, b board.Territory) int { return v.Armies(a) - v.Armies(b) }))
		},
	},
}

func weakestTarget(v *game.View, from board.Territory) board.Territory {
	weakest := board.None
	for to := range v.Targets(from) {
		if weakest == board.None || v.Armies(to) < v.Armies(weakest) {
			weakest = to
		}
	}
	return weakest
}

func largestStack(v *game.View) board.Territory {
	best := board.None
	for t := range v.Sources() {
		if v.IsBorder(t) && (best == board.None || v.Armies(t) > v.Armies(best)) {
			best = t
		}
	}
	return best
}

// blunderer is an expert who makes a blunder once, at the first chance from some round on.
type blunderer struct {
	*search.Player
	blunder
	from, round, asked int // round is that of the blunder
}

func (b *blunderer) Decide(v *game.View) (game.Action, error) {
	if b.round == 0 && v.Round() >= b.from && v.Round() > b.asked && v.MayTrade() {
		twin := expert()
		first, _ := twin.Decide(v)
		if b.asked = v.Round(); b.possible(v, targetsOf(v, Intention(twin, v, names, first).Actions)) {
			b.round = v.Round()
		}
	}
	if v.Round() == b.round && v.Phase() == game.PhaseAttack {
		return b.attack(v), nil
	}
	return b.Player.Decide(v)
}

// plant plays the numbered game of four experts, and returns the round of its blunder
// and the blunderer's part of the review. The round is 0 if there was no chance to make it.
func plant(t testing.TB, b blunder, number int) (round int, _ Seat) {
	seat := number % 4
	strategies := slices.Repeat([]func() bot.Strategy{expert}, 4)
	culprit := &blunderer{Player: expert().(*search.Player), blunder: b, from: 2 + number%7}
	strategies[seat] = func() bot.Strategy { return culprit }
	r := read(t, played(t, game.Config{Players: 4, Rules: game.Rules{MaxRounds: 500}, Key: game.KeyOf(fmt.Sprint("figures", b.name, number))}, strategies...))
	if culprit.round == 0 {
		return 0, Seat{}
	}
	var verdicts []*verdict
	var j *judge
	end, err := walk(t.Context(), r, func(e *episode) error {
		if j == nil {
			j = newJudge(e.start.Referee(), names)
		}
		if e.seat != game.Seat(seat) { // the others' turns would only take time
			return nil
		}
		v, err := j.judge(t.Context(), e)
		verdicts = append(verdicts, v)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return culprit.round, summarise(end, names[:4], verdicts).Seats[seat]
}

func (s Seat) blames(round int) bool {
	return slices.ContainsFunc(s.Costliest, func(h Highlight) bool { return h.Round == round })
}

// BenchmarkBlunders measures the share of planted blunders that are among their player's three costliest turns.
func BenchmarkBlunders(b *testing.B) {
	for _, blunder := range blunders {
		b.Run(blunder.name, func(b *testing.B) {
			found, number := 0, 0
			for b.Loop() {
				round, seat := 0, Seat{}
				for ; round == 0; number++ {
					round, seat = plant(b, blunder, number)
				}
				if seat.blames(round) {
					found++
				}
			}
			b.ReportMetric(100*float64(found)/float64(b.N), "%found")
		})
	}
}
