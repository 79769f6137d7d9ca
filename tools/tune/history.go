package main

import (
	"slices"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// history is a strategy that notes how the judge saw its game: at the end of
// each of its turns, or the start of each simultaneous round.
type history struct {
	bot.Strategy
	judge *eval.Judge
	state eval.State
	round int

	moments []moment
	winner  game.Seat
}

// moment is the living players' features at one time.
type moment struct {
	features []eval.Features
	sides    [game.MaxPlayers]eval.Side
	target   [game.MaxPlayers]float32 // the chances that the judge should have given them
}

func (h *history) Start(v *game.View, seed game.Key) error {
	return h.Strategy.(bot.Starter).Start(v, seed)
}

func (h *history) Decide(v *game.View) (game.Action, error) {
	a, err := h.Strategy.Decide(v)
	if kind := a.Kind(); kind != game.KindFortify && kind != game.KindEndTurn && (v.Phase() != game.PhaseOrders || h.round == v.Round()) {
		return a, err
	}
	h.round = v.Round()
	h.state.Load(v)
	if a.Kind() == game.KindFortify {
		h.state.Armies[a.From()] -= float32(a.Amount())
		h.state.Armies[a.To()] += float32(a.Amount())
	}
	if v.Conquered() && v.Rules().Cards != game.CardsNone {
		h.state.Cards[v.Seat()]++
	}
	m := moment{features: slices.Clone(h.judge.Measure(&h.state))}
	for i := range m.features {
		m.sides[i] = h.judge.Side(i)
	}
	h.moments = append(h.moments, m)
	return a, err
}

// chances returns what a network makes of a moment.
func (m *moment) chances(net *eval.Net) (chances [game.MaxPlayers]float32) {
	for i := range m.features {
		chances[i] = net.Score(&m.features[i])
	}
	eval.Chances(chances[:len(m.features)])
	return chances
}

// aim sets each moment's target by TD(λ): a blend of the result and of the
// network's opinions of the moments in between. In a game that nobody won, its
// last opinion stands for the result, but the learner forfeits most of its
// share: else learners settle into stalemates.
func (h *history) aim(net *eval.Net, lambda float32) {
	var future [game.MaxPlayers]float32 // by side
	if h.winner != game.Nobody {
		future[h.winner] = 1
	} else if len(h.moments) > 0 {
		last := &h.moments[len(h.moments)-1]
		chances, own := last.chances(net), len(last.features)-1
		forfeit := eval.Mul(chances[own], 0.6)
		for i, chance := range chances[:own] {
			future[last.sides[i]] = chance + forfeit/float32(own)
		}
		future[last.sides[own]] = chances[own] - forfeit
	}
	for i := len(h.moments) - 1; i >= 0; i-- {
		m := &h.moments[i]
		chances := m.chances(net)
		for p, side := range m.sides[:len(m.features)] {
			m.target[p] = future[side]
			future[side] = eval.Mul(lambda, future[side]) + eval.Mul(1-lambda, chances[p])
		}
	}
}
