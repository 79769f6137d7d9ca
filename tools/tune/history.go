package main

import (
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// history watches a game, and notes the position at the end of each turn or simultaneous round.
type history struct {
	Map      int // of [maps]
	Rules    game.Rules
	States   []eval.State
	Learners eval.Sides
	Equals   bool // all the players are learners
	Winner   game.Seat
	Rounds   int
	// Handover is the last round that another played for a learner, and First the position after that round.
	Handover, First int

	moments []moment
	parts   [eval.Unowned + 1]float32 // of the win
}

// moment is the living players' features at one time. The last player has just moved.
type moment struct {
	features []eval.Features
	sides    [game.MaxPlayers]eval.Side
}

// lesson is a moment, with the chances that the judge should have given its players.
type lesson struct {
	moment  *moment
	experts eval.Sides
	target  [game.MaxPlayers]float32
}

func (*history) Replaced(game.Seat, string) error { return nil }
func (*history) Faulted(game.Seat, string) error  { return nil }

func (h *history) Applied(g *game.Game, s game.Seat, a game.Action) error {
	v := g.View(s)
	ended := a.Kind() == game.KindFortify || a.Kind() == game.KindEndTurn || v.Phase() == game.PhaseOrders && v.Round() > h.Rounds
	begun := len(h.States) == 0 && !v.SettingUp() && v.Rules().Setup != game.SetupQuick
	if (ended || begun) && v.Phase() != game.PhaseOver {
		var state eval.State
		if state.Load(v); !ended {
			state.Mover = eval.Side(v.Players() - 1)
		}
		if h.Handover > 0 && v.Round() <= h.Handover {
			h.First = len(h.States)
		}
		h.States, h.Rules, h.Rounds = append(h.States, state), v.Rules(), v.Round()
	}
	return nil
}

// team returns the side that stands for a seat's team: its first seat.
func (h *history) team(s game.Seat) eval.Side { return eval.Side(h.Rules.Team(s)) }

// measure turns the positions into moments.
func (h *history) measure() {
	judge := eval.New(maps()[h.Map], h.Rules, nil)
	for i := range h.States {
		m := moment{features: slices.Clone(judge.Measure(&h.States[i]))}
		for p := range m.features {
			m.sides[p] = h.team(game.Seat(judge.Side(p)))
		}
		h.moments = append(h.moments, m)
	}
	h.parts, h.States = h.result(), nil
}

// seenWith returns the features as they are to a judge who takes those sides for experts.
func (m *moment) seenWith(experts eval.Sides) []eval.Features {
	for i := range m.features {
		m.features[i].SetExpert(experts.Has(m.sides[i]))
	}
	return m.features
}

// viewpoint picks whom the judge is told to be experts: one learner, as in play, or all at a table of equals.
func (h *history) viewpoint(luck *rand.Rand) eval.Sides {
	if h.Equals && luck.IntN(2) == 0 {
		return eval.AllSides
	}
	for {
		if side := eval.Side(luck.IntN(game.MaxPlayers)); h.Learners.Has(side) {
			return side.Alone()
		}
	}
}

// teach adds some of the game's moments to the lessons. It sets their targets
// by TD(λ): a blend of the result and of the network's opinions of the moments
// in between.
func (h *history) teach(lessons []lesson, net *eval.Net, lambda float32, luck *rand.Rand) []lesson {
	var activity eval.Activity
	future := h.parts
	experts := h.viewpoint(luck)
	for i := len(h.moments) - 1; i >= h.First; i-- {
		m := &h.moments[i]
		sides := m.sides[:len(m.features)]
		chances := net.Score(m.seenWith(experts), &activity)
		eval.Chances(chances)
		l, memory := lesson{moment: m, experts: experts}, lambda
		if h.Rules.Mode == game.Turns {
			memory = 1 - (1-lambda)/float32(len(sides))
		}
		for p, side := range sides {
			l.target[p] = future[side]
			future[side] = eval.Mul(memory, future[side]) + eval.Mul(1-memory, chances[p])
		}
		// Play asks only about the ends of an expert's own turns, so those count for more.
		wanted := momentsPerGame
		if experts != eval.AllSides && experts.Has(sides[len(sides)-1]) {
			wanted *= 2
		}
		if luck.IntN(max(len(h.moments), 2*momentsPerGame)) < wanted {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// result returns each side's part of the win. A game that nobody won is shared out by the squares of the armies.
func (h *history) result() (parts [eval.Unowned + 1]float32) {
	if h.Winner != game.Nobody {
		parts[h.Winner] = 1
		return parts
	}
	last := h.States[len(h.States)-1]
	for t, owner := range last.Owner {
		if owner != eval.Unowned {
			parts[h.team(game.Seat(owner))] += last.Armies[t]
		}
	}
	var total float32
	for side, armies := range parts[:eval.Unowned] {
		parts[side] = armies * armies
		total += eval.Mul(armies, armies)
	}
	for side := range parts {
		parts[side] /= total
	}
	return parts
}
