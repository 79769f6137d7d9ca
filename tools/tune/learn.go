package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

const (
	keptGames      = 50000 // the latest, which are learned from
	momentsPerGame = 40    // about the most, so that long games do not crowd out the rest
	batchSize      = 512   // lessons
)

// untuned returns a network of small random weights.
func untuned() (net eval.Net) {
	luck := rand.New(rand.NewPCG(2, 2))
	for _, row := range rows(&net) {
		for h := range row {
			row[h] = float32(luck.IntN(301)-150) / 1000
		}
	}
	return net
}

// learn improves the run's network. The one that plays is a moving average of
// the one that learns, which is steadier. Every tenth joins the league.
func (r *run) learn(weights *eval.Weights) error {
	playing := &weights[r.family]
	s, luck := &student{net: *playing}, rand.New(rand.NewChaCha8(r.seed.Derive("study", 0)))
	kept, err := readArchive(r.archive)
	if err != nil {
		return err
	}
	var lessons []lesson
	for generation := range r.generations {
		if generation%10 == 0 {
			r.league = append(r.league, new(*weights))
		}
		played := make([]*history, r.games)
		err := r.inParallel(r.games, func(i int) (err error) {
			played[i], err = r.practise(generation*r.games+i, weights)
			return err
		})
		if err == nil {
			err = addToArchive(r.archive, played)
		}
		if err != nil {
			return err
		}
		for _, h := range played {
			h.measure()
		}
		r.report(generation, played, playing)
		kept = append(kept, played...)
		kept, lessons = kept[max(len(kept)-keptGames, 0):], lessons[:0]
		for range min(2*len(kept), r.studies) {
			lessons = pick(luck, kept...).teach(lessons, playing, float32(r.memory), luck)
		}
		s.revise(lessons, r.rateIn(generation), playing, luck)
		if r.draft != "" {
			if err := save(r.draft, weights); err != nil {
				return err
			}
		}
	}
	return nil
}

// rateIn returns the learning rate of a generation, which falls to a fifth of the first.
func (r *run) rateIn(generation int) float32 {
	return float32(r.rate) * float32(5*r.generations-4*generation) / float32(5*r.generations)
}

// revise studies lessons in a random order, and keeps a moving average of the student's network.
func (s *student) revise(lessons []lesson, rate float32, steady *eval.Net, luck *rand.Rand) {
	luck.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	average, latest := rows(steady), rows(&s.net)
	for rest := lessons; len(rest) >= batchSize; rest = rest[batchSize:] {
		s.study(rest[:batchSize], rate)
		for i, row := range average {
			for h := range row {
				row[h] += eval.Mul(0.006, latest[i][h]-row[h])
			}
		}
	}
}

// report prints how a generation's games went, and how well the network foresaw their winners.
func (r *run) report(generation int, played []*history, net *eval.Net) {
	var rounds, capped, mixed, won int
	var squares, count float64
	var activity eval.Activity
	for _, h := range played {
		if rounds += h.Rounds; h.Winner == game.Nobody {
			capped++
			continue
		}
		experts := eval.AllSides
		if !h.Equals {
			if experts, mixed = h.Learners, mixed+1; experts.Has(eval.Side(h.Winner)) {
				won++
			}
		}
		for _, m := range h.moments {
			chances := net.Score(m.seenWith(experts), &activity)
			eval.Chances(chances)
			for i, chance := range chances {
				if game.Seat(m.sides[i]) == h.Winner {
					chance--
				}
				squares += float64(chance * chance)
			}
			count++
		}
	}
	fmt.Fprintf(r.log, "generation %d: games lasted %d rounds, and %d%% were capped; learners won %d%% against the league; Brier score %.3f\n",
		generation+1, rounds/len(played), 100*capped/len(played), 100*won/max(mixed, 1), squares/count)
}
