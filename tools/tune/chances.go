package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

const (
	heldOut        = 10  // one match in so many is never learned from
	matchesAtOnce  = 500 // whose lessons are shuffled together
	startsPerMatch = 40  // about the most, so that long games do not crowd out the rest
)

// learnChances teaches the run's network who wins among equals. Unlike the expert's
// it plays no part in its games, so they are played once and studied many times.
func (r *run) learnChances(weights *eval.Weights) error {
	all, err := r.matches()
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(m *match) bool { return m.Winner == game.Nobody })
	unseen, studied := all[:len(all)/heldOut], all[len(all)/heldOut:]
	average := &weights[r.family]
	s, luck := &student{net: *average}, rand.New(rand.NewChaCha8(r.seed.Derive("study", 0)))
	var lessons []lesson
	for generation := range r.generations {
		luck.Shuffle(len(studied), func(i, j int) { studied[i], studied[j] = studied[j], studied[i] })
		for some := range slices.Chunk(studied, matchesAtOnce) {
			lessons = lessons[:0]
			for _, m := range some {
				lessons = m.teach(lessons, average, float32(r.memory), luck)
			}
			s.revise(lessons, r.rateIn(generation), average, luck)
		}
		var said [][]eval.Shares
		for _, m := range unseen {
			said = append(said, m.forecast(average))
		}
		_, byGame := try(unseen, said)
		fmt.Fprintf(r.log, "generation %d, on %d games held out: %s\n", generation+1, len(unseen), &byGame)
	}
	return nil
}

// forecast returns the chances at each start.
func (m *match) forecast(net *eval.Net) (said []eval.Shares) {
	var state eval.State
	judge := eval.New(maps()[m.Map], m.Rules, net)
	for i := range m.Starts {
		m.load(&state, i, eval.AllSides)
		said = append(said, judge.Shares(&state))
	}
	return said
}

// teach adds some of the match's starts to the lessons, with targets by TD(λ).
// Half of the time all hands are known, as in a review, and otherwise one, as in advice.
func (m *match) teach(lessons []lesson, net *eval.Net, lambda float32, luck *rand.Rand) []lesson {
	var state eval.State
	var activity eval.Activity
	var future [game.MaxPlayers]float32 // by team
	future[m.Rules.Team(m.Winner)] = 1
	judge := eval.New(maps()[m.Map], m.Rules, net)
	shown := pick(luck, eval.AllSides, eval.Side(luck.IntN(m.Players)).Alone())
	for i := len(m.Starts) - 1; i >= 0; i-- {
		m.load(&state, i, shown)
		features := judge.Measure(&state)
		chances := judge.Net.Score(features, &activity)
		eval.Chances(chances)
		l, memory := lesson{experts: eval.AllSides}, lambda
		if m.Rules.Mode == game.Turns {
			memory = 1 - (1-lambda)/float32(len(features))
		}
		if m.Starts[i].Lapse { // what followed says nothing of the chances before it
			memory = 0
		}
		for p, chance := range chances {
			team := m.Rules.Team(game.Seat(judge.Side(p)))
			l.target[p] = future[team]
			future[team] = eval.Mul(memory, future[team]) + eval.Mul(1-memory, chance)
		}
		if !m.Starts[i].Lapse && luck.IntN(max(len(m.Starts), 2*startsPerMatch)) < startsPerMatch {
			l.moment = &moment{features: slices.Clone(features)}
			lessons = append(lessons, l)
		}
	}
	return lessons
}
