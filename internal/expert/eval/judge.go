// Package eval estimates each player's chance of winning from a position.
//
// It measures every player in terms that mean the same on any map, scores the
// measures with a small network, and shares the chances out by score. All of
// its arithmetic gives the same bits on every CPU.
package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Judge judges positions of one map under one set of rules.
type Judge struct {
	Geography
	Rules game.Rules
	Net   *Net
	// Thumb, if not nil, are weights that score the features in place of the network.
	Thumb *Features

	tollRate, tollBase float32
	players            []player // the living, in the order that they will move
	room               [game.MaxPlayers]player
	rank               [Unowned + 1]uint8 // each side's index in players, or noRank
	ground             []ground
	arrive, leave      [2][]lanes
	seen               []bool
	queue              []board.Territory
	features           [game.MaxPlayers]Features
}

// New returns a judge with the weights for those rules.
func New(m *board.Map, rules game.Rules, weights *Weights) *Judge {
	n := m.Size()
	j := &Judge{
		Geography: newGeography(m), Rules: rules, Net: &weights[FamilyOf(rules)],
		ground: make([]ground, n), seen: make([]bool, n), queue: make([]board.Territory, n),
	}
	for group := range j.arrive {
		j.arrive[group], j.leave[group] = make([]lanes, n), make([]lanes, n)
	}
	switch rules.Combat {
	case combat.Rolled:
		j.tollRate, j.tollBase = 0.86, 0.72
	case combat.Rognlie:
		j.tollRate, j.tollBase = 1, 1
	default:
		j.tollRate, j.tollBase = 0.5, 1
	}
	return j
}

// Toll returns about how many armies it costs to take a territory and march on.
func (j *Judge) Toll(defenders float32) float32 { return Mul(j.tollRate, defenders) + j.tollBase }

// SetValue returns about what a set pays once so many have been traded.
func (j *Judge) SetValue(traded int) float32 {
	if j.Rules.Cards == game.CardsFixed {
		return 8
	}
	return float32(min(j.Rules.SetValue(traded), MostArmies))
}

// Verdict is how the mover stands.
type Verdict struct {
	Chance float32 // of winning
	// Lead is the binary logarithm of the odds on winning. It still tells
	// positions apart where Chance is all but 0 or 1.
	Lead float32
	// Grip is the mean of the mover's shares of the players' land and armies.
	Grip float32
	// Gone counts the seats that are out or were never filled.
	Gone float32
}

// Weigh judges the position at the end of the mover's turn.
func (j *Judge) Weigh(s *State) Verdict {
	const decided = 40
	features := j.Measure(s)
	switch {
	case j.rank[s.Mover] == noRank:
		return Verdict{Lead: -decided}
	case len(features) == 1:
		return Verdict{Chance: 1, Lead: decided, Grip: 1, Gone: game.MaxPlayers - 1}
	}
	var scores [game.MaxPlayers]float32
	var land, armies, rivals float32
	last, best := len(features)-1, float32(-1e9)
	for i := range features {
		if j.Thumb != nil {
			scores[i] = j.Thumb.weigh(&features[i])
		} else {
			scores[i] = j.Net.Score(&features[i])
		}
		land, armies = land+j.players[i].land, armies+j.players[i].armies
		if i < last && scores[i] > best {
			best = scores[i]
		}
	}
	for _, score := range scores[:last] {
		rivals += exp2(score - best)
	}
	mover := &j.players[last]
	v := Verdict{Lead: scores[last] - best - log2(rivals), Grip: Mul(0.5, mover.land/land+mover.armies/armies)}
	if v.Gone = float32(game.MaxPlayers - len(features)); v.Lead < 0 {
		v.Chance = squash(exp2(v.Lead))
	} else {
		v.Chance = 1 / (1 + exp2(-v.Lead))
	}
	return v
}

// Measure returns the features of each living player, in the order that they
// will move. The slice is valid until the next call.
func (j *Judge) Measure(s *State) []Features {
	j.muster(s)
	if len(j.players) > 1 {
		for group := 0; 4*group < len(j.players); group++ {
			j.march(group)
		}
		j.surveyLand()
		j.surveyClusters()
		j.surveyRegions()
		j.surveyHunts()
		j.describe()
	}
	return j.features[:len(j.players)]
}

// Side returns whose the i-th features of the last [Judge.Measure] are.
func (j *Judge) Side(i int) Side { return j.players[i].side }
