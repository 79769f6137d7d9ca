package expert_test

import (
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// ally is an expert in a team, who counts the territories that it enters with a teammate.
// One who plans apart is shown the round without its teammate's orders.
type ally struct {
	bot.Strategy
	apart          bool
	blind          game.Game
	rounds, joined int
}

func (a *ally) Start(v *game.View, seed game.Key) error {
	return a.Strategy.(bot.Starter).Start(v, seed)
}

func (a *ally) Decide(v *game.View) (game.Action, error) {
	mate, shown := (v.Seat()+2)%4, v
	second := v.Alive(mate) && !v.MustAct(mate)
	if a.apart && second {
		a.blind.Sample(v, game.Key{})
		for _, forget := range []game.Action{game.Unseal(), game.ClearOrders()} {
			if err := a.blind.Apply(mate, forget); err != nil {
				return game.Action{}, err
			}
		}
		shown = a.blind.View(v.Seat())
	}
	action, err := a.Strategy.Decide(shown)
	if action.Kind() == game.KindSeal && second {
		a.rounds, a.joined = a.rounds+1, a.joined+jointAttacks(v, mate)
	}
	return action, err
}

func jointAttacks(v *game.View, mate game.Seat) (count int) {
	entered := map[board.Territory]bool{}
	for _, order := range v.OrdersOf(mate) {
		entered[order.To()] = v.Hostile(order.To())
	}
	for _, order := range v.Orders() {
		if entered[order.To()] {
			count, entered[order.To()] = count+1, false
		}
	}
	return count
}

// togetherAgainstApart plays a team that plans together against one that does not.
// It returns how the first did, and each one's joint attacks a round.
func togetherAgainstApart(t testing.TB, rule combat.Rule, effort, games int) (_ arena.Standing, joint [2]float64) {
	m := arena.Match{Games: games, Workers: 1}
	m.Rules, m.Seed = game.Rules{Mode: game.Simultaneous, Combat: rule, Teams: 2}, game.KeyOf("figures")
	var allies [4]ally
	for i := range allies {
		allies[i] = ally{Strategy: expert.New(effort), apart: i%2 == 1}
		m.Entrants = append(m.Entrants, arena.Entrant{Name: "ally", New: func() (bot.Strategy, error) { return &allies[i], nil }})
	}
	report, err := m.Run(t.Context())
	check(t, err)
	for team := range joint {
		a, b := &allies[team], &allies[team+2]
		if report.Entrants[team].Faults+report.Entrants[team+2].Faults > 0 {
			t.Fatal("an ally faulted")
		}
		joint[team] = float64(a.joined+b.joined) / float64(a.rounds+b.rounds)
	}
	return report.Entrants[0], joint
}

// BenchmarkAllies plays as many games as -benchtime says, such as 400x.
func BenchmarkAllies(b *testing.B) {
	for _, rule := range []combat.Rule{combat.Coalition, combat.Schmittberger, combat.Rognlie} {
		b.Run(rule.String(), func(b *testing.B) {
			s, joint := togetherAgainstApart(b, rule, 200, b.N)
			b.ReportMetric(100*s.Share, "%won")
			b.ReportMetric(100*s.Low, "%low")
			b.ReportMetric(100*s.High, "%high")
			b.ReportMetric(joint[0], "joint-together")
			b.ReportMetric(joint[1], "joint-apart")
		})
	}
}
