package search

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// rehearsalAfter returns how an expert in seat 0 mixes its orders after some rounds against rivals of a strategy.
func rehearsalAfter(t *testing.T, config game.Config, rival bot.Strategy, rounds int) (*rehearsal, *game.View) {
	t.Helper()
	config.Rules.Mode = game.Simultaneous
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	p, v := New(Expert(200), eval.Tuned()), g.View(0)
	for v.Round() <= rounds {
		seat, strategy := g.Next(), rival
		if seat == 0 {
			strategy = p
		}
		a, err := strategy.Decide(g.View(seat))
		if err == nil {
			err = g.Apply(seat, a)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	p.look(v)
	r := p.newRehearsal(v)
	r.mix(v)
	return r, v
}

// priced returns what a sketch's prices make of the round that the rules have just resolved.
func priced(k *sketch, after *game.View) (worth int64) {
	held := make([]int, len(k.continents))
	for _, t := range k.reach {
		if p, armies := k.territories[t], int64(after.Armies(t)); after.Owner(t) == 0 {
			worth += p.land + p.army*armies
			held[k.Map.ContinentOf(t)]++
		} else {
			worth -= p.enemy * armies
		}
	}
	for c, count := range held {
		worth += k.continents[c][count]
	}
	return worth
}

func TestInADuelTheSketchAgreesWithTheRules(t *testing.T) {
	for _, rule := range []combat.Rule{combat.Coalition, combat.Schmittberger, combat.Rognlie} {
		for rounds := range 3 {
			config := game.Config{Players: 2, Rules: game.Rules{Combat: rule}, Key: game.KeyOf(fmt.Sprint(rounds))}
			r, v := rehearsalAfter(t, config, bot.Aggressive(), rounds)
			k, others := r.sparring.sketches[0], r.sparring.sample(0)
			byRules := func(o orders) (worth int64) {
				if faults := v.CheckOrders(o); faults != nil {
					t.Fatal(o, faults)
				}
				for i := range samples {
					scenario := r.sparring.scenario(&others, i, 0)
					r.resolve(0, nil, o, &scenario)
					worth += priced(k, r.stage.Referee())
				}
				return worth
			}
			k.face(&others)
			k.adoptOrders(r.plans[0])
			for range 20 {
				before, plan := byRules(k.written()), r.writer.write(r.writer.anyTemper())
				if got, want := k.adoptOrders(plan), byRules(plan)-before; got != want {
					t.Fatalf("%s, round %d: the sketch says that %v gains %d, and the rules %d", rule, v.Round(), plan, got, want)
				}
				k.climb(3)
				if gain := byRules(k.written()) - byRules(plan); gain <= 0 {
					t.Fatalf("%s, round %d: climbing gained %d", rule, v.Round(), gain)
				}
			}
		}
	}
}

func TestARivalWithAHabitIsExpectedAlsoToBreakIt(t *testing.T) {
	r, _ := rehearsalAfter(t, game.Config{Players: 2}, bot.Defensive(bot.DefaultRatio, bot.DefaultMargin), 4)
	habitual := 0
	for _, scenario := range r.scenarios {
		if slices.Equal(scenario[1], r.guesses[wary][1]) {
			habitual++
		}
	}
	if habitual < len(r.scenarios)/2 || habitual == len(r.scenarios) {
		t.Errorf("the rival keeps to its habit in %d scenarios of %d", habitual, len(r.scenarios))
	}
}

func TestASparringDeploysEveryArmyOnOneWayBordersUnderFogAndInTeams(t *testing.T) {
	spec := board.Classic().Spec()
	for i := 0; i < len(spec.Territories); i += 3 {
		spec.Territories[i].Neighbours = spec.Territories[i].Neighbours[1:]
	}
	m, err := board.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	for _, rules := range []game.Rules{{}, {Fog: true}, {Teams: 2}, {Teams: 3, Combat: combat.Rognlie, Fog: true}} {
		r, v := rehearsalAfter(t, game.Config{Map: m, Players: 6, Rules: rules}, bot.Aggressive(), 2)
		for _, plan := range r.plans {
			if faults := v.CheckOrders(plan); faults != nil || armiesIn(plan.deployments()) != v.ToPlace() {
				t.Errorf("%+v: with %d to deploy, %v has the faults %v", rules, v.ToPlace(), plan, faults)
			}
		}
	}
}
