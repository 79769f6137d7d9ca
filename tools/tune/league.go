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
	strategies := make([]bot.Strategy, tableFor(s.Rules, luck, 2, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6))
	h := &history{Map: m, Equals: luck.IntN(5) == 0}
	s.Watch = func(int, *game.Game, []int) (bot.Watcher, error) { return h, nil }
	// Most tables have one kind of opponent, as most real ones do.
	kind, learners := anyKind(luck), make([]bool, len(strategies))
	if s.Rules.Teams > 0 && luck.IntN(3) == 0 {
		kind = rash // a team game is over so soon that even this player often wins it
	}
	for i := range strategies {
		team := s.Rules.Team(game.Seat(i))
		if learners[i] = learners[team] || team == i && (h.Equals || i == 0 || luck.IntN(10) == 0); learners[i] {
			// Some misjudge, so that the network sees what mistakes lead to.
			style := search.Expert(r.effort)
			style.Blur = pick[float32](luck, 0, 0, 0, 0.1)
			strategies[i] = search.New(style, weights)
		} else if luck.IntN(4) == 0 {
			strategies[i] = r.opponent(anyKind(luck), weights, luck)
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

// kind is a kind of opponent in the league.
type kind int

const (
	veteran kind = iota // an earlier network
	hasty               // the same, in a hurry
	hunter              // by rules of thumb of its own
	sleeper             // the present network, after some rounds of only stacking
	simple              // a simple strategy or a low level
	rash                // the aggressive strategy
)

func anyKind(luck *rand.Rand) kind {
	return pick(luck, veteran, veteran, veteran, veteran, hasty, hasty, hunter, hunter, hunter, hunter, sleeper, simple)
}

func (r *run) opponent(k kind, weights *eval.Weights, luck *rand.Rand) bot.Strategy {
	style, earlier := search.Expert(1+r.effort/2), pick(luck, r.league[0], pick(luck, r.league...))
	switch k {
	case veteran:
		style.Push, style.Patience = pick(luck, 0, style.Push), pick(luck, 18, 30, 45)
	case hasty:
		style.Haste = pick[float32](luck, 0.15, 0.3, 0.6)
	case hunter:
		style.Thumb, style.Haste = eccentric(luck), pick[float32](luck, 0, 0, 0.1, 0.3)
	case sleeper:
		return exploit.Sleeper(search.New(style, weights), 1+luck.IntN(8))
	case rash:
		return bot.Aggressive()
	case simple:
		wary := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)
		return pick[bot.Strategy](luck, bot.Aggressive(), bot.Aggressive(), wary, wary, bot.Random(), search.New(search.Easy, weights))
	}
	return search.New(style, earlier)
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
