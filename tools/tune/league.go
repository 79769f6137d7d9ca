package main

import (
	"math/rand/v2"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/exploit"
	"github.com/sortie/sortie/internal/expert/search"
)

// practise plays one game among learners and the league, and returns its history.
func (r *run) practise(number int, weights *eval.Weights) (*history, error) {
	key := r.seed.Derive("practice", number)
	luck := rand.New(rand.NewChaCha8(key))
	s, m := r.setting(luck, key)
	strategies := make([]bot.Strategy, r.tableFor(s.Rules, luck, 2, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6))
	h := &history{Map: m, Equals: luck.IntN(12) == 0}
	s.Watch = func(int, *game.Game, []int) (bot.Watcher, error) { return h, nil }
	// Most tables have one kind of opponent, as most real ones do.
	kind, learners, mixed := r.anyKind(luck), make([]bool, len(strategies)), luck.IntN(5) == 0
	if luck.IntN(4) == 0 {
		h.Handover = 1 + luck.IntN(6)
	}
	if r.family == eval.Escalating && luck.IntN(8) == 0 {
		s.Rules.Setup, s.Rules.MaxRounds, h.Handover = game.SetupQuick, 16, 0
		s.Start, kind = hoarded(s, len(strategies), luck), pick(luck, kind, kind, hasty, hasty, veteran)
	}
	if r.family == eval.Duel {
		h.Equals = luck.IntN(4) > 0 // with one rival, the best reply to good play is good against any
	}
	if s.Rules.Teams > 0 && luck.IntN(3) == 0 {
		kind = rash // a team game is over so soon that even this player often wins it
	}
	for i := range strategies {
		team := s.Rules.Team(game.Seat(i))
		if learners[i] = learners[team] || team == i && (h.Equals || i == 0 || luck.IntN(20) == 0); learners[i] {
			// Some misjudge, so that the network sees what mistakes lead to.
			style := search.Expert(r.effort)
			style.Blur = pick[float32](luck, 0, 0, 0, 0.1)
			learner := trainee(style, weights)
			if strategies[i] = learner; i == 0 && h.Handover > 0 {
				strategies[i] = r.opener(learner, h.Handover, luck)
			}
		} else if mixed {
			strategies[i] = r.opponent(r.anyKind(luck), weights, luck)
		} else {
			strategies[i] = r.opponent(kind, weights, luck)
		}
	}
	o, err := play(s, 0, strategies)
	for seat := range strategies {
		if learners[o.Seating[seat]] {
			h.Learners |= h.team(game.Seat(seat)).Alone()
		}
	}
	if h.Winner = o.Winner; o.Winner != game.Nobody {
		h.Winner = game.Seat(h.team(o.Winner))
	}
	return h, err
}

// opener returns a learner whose first rounds another plays, so that it meets positions which its own habits would never reach.
func (r *run) opener(learner *search.Player, rounds int, luck *rand.Rand) bot.Strategy {
	if luck.IntN(6) == 0 {
		return exploit.Sleeper(learner, rounds)
	}
	return exploit.Relay(r.opponent(pick(luck, raider, raider, hunter), r.league[0], luck), learner, rounds)
}

// kind is a kind of opponent in the league.
type kind int

const (
	veteran kind = iota // an earlier network
	hasty               // the same, in a hurry
	hunter              // by rules of thumb of its own
	raider              // by priorities of its own
	sleeper             // the present network, after some rounds of only stacking
	simple              // a simple strategy or a low level
	rash                // the aggressive strategy
)

func (r *run) anyKind(luck *rand.Rand) kind {
	if r.family != eval.Simultaneous && luck.IntN(2) == 0 {
		return raider
	}
	return pick(luck, veteran, veteran, veteran, veteran, veteran, hasty, hunter, hunter, hunter, sleeper, simple, simple)
}

func (r *run) opponent(k kind, weights *eval.Weights, luck *rand.Rand) bot.Strategy {
	style, earlier := search.Expert(1+r.effort/2), pick(luck, r.league[0], pick(luck, r.league...))
	if len(r.rivals) > 0 && luck.IntN(2) == 0 {
		earlier = pick(luck, r.rivals...)
	}
	switch k {
	case veteran:
		style.Push, style.Patience = pick(luck, 0, style.Push), pick(luck, 18, 30, 45)
	case hasty:
		style.Haste = pick[float32](luck, 0.15, 0.3, 0.6)
	case hunter:
		style.Thumb, style.Haste = eccentric(luck), pick[float32](luck, 0, 0, 0.1, 0.3)
	case raider:
		style = anyRaider(luck)
	case sleeper:
		return exploit.Sleeper(trainee(style, weights), 1+luck.IntN(8))
	case rash:
		return bot.Aggressive()
	case simple:
		wary := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)
		return pick[bot.Strategy](luck, bot.Aggressive(), bot.Aggressive(), wary, wary, bot.Random(), trainee(search.Easy, weights), trainee(search.Medium, weights))
	}
	return trainee(style, earlier)
}

// eccentric returns the rules of thumb, each given from 40% to 160% of its weight.
// Half of the time they are a builder's, who guards its continents and spares its armies.
func eccentric(luck *rand.Rand) *eval.Features {
	thumb := pick(luck, eval.Seasoned(), eval.Careful())
	for i := range thumb {
		thumb[i] = thumb[i] * float32(40+luck.IntN(121)) / 100
	}
	return thumb
}

// anyRaider draws a player who follows priorities. Most like to brawl, which is what costs a careful player most.
func anyRaider(luck *rand.Rand) search.Style {
	between := func(low, high float32) float32 { return low + eval.Mul(high-low, luck.Float32()) }
	style := search.Expert(1)
	style.Rash, style.Scatter = luck.IntN(3) == 0, pick[float32](luck, 0, 0, 0.2, 0.5)
	style.Priorities = &search.Priorities{
		Nerve: between(0.35, 0.85), Guard: between(0.5, 1.2), Spite: between(1, 4), Envy: between(0, 1),
		Brawl: pick(luck, between(0, 0.6), between(0.5, 1), between(0.7, 1)), Hoards: between(0, 0.9), Sprawl: between(2.5, 8),
	}
	return style
}
