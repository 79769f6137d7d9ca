package expert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
)

// endless is an expert who plays as if there were no round limit.
func endless(effort int) bot.Strategy {
	style := search.Expert(effort)
	style.Endless = true
	return search.New(style, eval.Tuned())
}

func TestSpendsAHoardOnLandOnlyInTheLastRound(t *testing.T) {
	for name, limit := range map[string]struct{ byRule, byReferee, least, most int }{
		"the rules' limit":       {byRule: 60, least: 25, most: 42},
		"the referee's limit":    {byReferee: 60, least: 25, most: 42},
		"a limit already passed": {byRule: 50, least: 25, most: 42},
		"a distant limit":        {byRule: 500, least: 3, most: 3},
	} {
		start := scene(map[string]int{"Brazil": 1500, "China": 1500}, map[string]int{"Ukraine": 3000})
		start.Armies[territory("Japan")], start.Armies[territory("Kamchatka")] = 3000, 3000
		start.Round, start.LastRound, start.SetsTraded = 60, limit.byReferee, 70
		g := begin(t, game.Rules{MaxRounds: limit.byRule}, start)
		why, land := takeTurn(t, g), g.View(ann).Territories(ann)
		if land < limit.least || land > limit.most || strings.Contains(why, "the last round") != (limit.least > 3) {
			t.Errorf("under %s Ann ends with %d territories, after the hint %q", name, land, why)
		}
	}
}

func TestAHintInTheLastRoundPromisesNoCardOrIncome(t *testing.T) {
	for _, mode := range []game.Mode{game.Turns, game.Simultaneous} {
		start := scene(map[string]int{"Eastern Australia": 21, "New Guinea": 1, "Indonesia": 1, "Peru": 9}, map[string]int{"Alaska": 12, "Egypt": 12})
		_, why := expert.Advise(begin(t, game.Rules{Mode: mode, MaxRounds: start.Round}, start).View(ann), names)
		if !strings.Contains(why, "the most land comes first") || strings.Contains(why, "card") || strings.Contains(why, "a turn") {
			t.Errorf("the hint is %q", why)
		}
	}
}

func TestAHintSeeksACardOnlyIfASetCanStillBeMade(t *testing.T) {
	for held, seeks := range map[int]bool{1: false, 2: true} {
		start := scene(map[string]int{"Ural": 9}, map[string]int{"Alaska": 12, "Egypt": 12})
		start.Seats[ann].HiddenCards, start.SetsTraded = held, 6
		_, plans := expert.Analyse(begin(t, game.Rules{MaxRounds: start.Round + 1}, start).View(ann), names)
		if strings.Contains(fmt.Sprint(plans), "this turn's card") != seeks {
			t.Errorf("with %d cards the advice is %v", held, plans)
		}
	}
}

// comesFirst plays a game of the page's Short preset, and reports whether an expert comes first among three who ignore its limit.
func comesFirst(t testing.TB, effort, number int) bool {
	s := &arena.Schedule{Seed: game.KeyOf("figures"), Rules: game.Rules{Fortify: game.FortifyConnected, MaxRounds: 10}}
	o := play(t, s, number, expert.New(effort), endless(effort), endless(effort), endless(effort))
	return o.Places[slices.Index(o.Seating[:], 0)] == 1
}

func TestPlayingForTheLimitPaysInAShortGame(t *testing.T) {
	const games = 60
	first := 0
	for number := range games {
		if comesFirst(t, 100, number) {
			first++
		}
	}
	if first < games*40/100 {
		t.Errorf("it came first in %d of %d games", first, games)
	}
}

func BenchmarkShortGame(b *testing.B) {
	first := 0
	for number := 0; b.Loop(); number++ {
		if comesFirst(b, expert.DefaultEffort, number) {
			first++
		}
	}
	b.ReportMetric(100*float64(first)/float64(b.N), "%first")
}
