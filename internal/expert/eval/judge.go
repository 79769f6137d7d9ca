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
	// Greed is what continents add to the network's score of every player, so that they are fought over.
	Greed float32
	// Endless makes it judge as if there were no round limit.
	Endless bool

	// Goals are by side; see [Judge.Brief].
	Goals [game.MaxPlayers]Goal

	seats              int
	racing             bool    // for goals
	conquestWeight     float32 // of the scores for conquest, where a round limit is heeded
	winner             int     // the rank that has reached its goal, or noRank
	wanted             []board.Territory
	thirdDie           []bool // by territory
	tollRate, tollBase float32
	players            []player // the living, in the order that they will move
	room               [game.MaxPlayers]player
	rank               [Unowned + 1]uint8 // each side's index in players, or noRank
	ground             []ground
	tour               []int32
	posts              [2][]post // by group
	seen               []bool
	queue              []board.Territory
	features           [game.MaxPlayers]Features
	activity           Activity
}

// For returns a judge of games like the one in view, with the network for their family.
func For(v *game.View, weights *Weights) *Judge {
	j := New(v.Map(), v.Rules(), &weights[FamilyOf(v.Rules(), v.Players())])
	j.seats = v.Players()
	return j
}

// Suits reports whether [For] made the judge for games like the one in view. A nil judge suits none.
func (j *Judge) Suits(v *game.View) bool {
	return j != nil && j.Map == v.Map() && j.Rules == v.Rules() && j.seats == v.Players()
}

// New returns a judge who scores by a network.
func New(m *board.Map, rules game.Rules, net *Net) *Judge {
	n := m.Size()
	j := &Judge{
		Geography: newGeography(m, rules), Rules: rules, Net: net,
		thirdDie: make([]bool, n), ground: make([]ground, n), seen: make([]bool, n), queue: make([]board.Territory, n),
	}
	j.tour, j.posts = newTour(j.In), [2][]post{make([]post, n), make([]post, n)}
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
func (j *Judge) Toll(s *State, t board.Territory) float32 {
	return Mul(j.tollRate, j.Defence(s, t)) + j.tollBase
}

// DefenceDice returns the most dice that defend a territory.
func (j *Judge) DefenceDice(t board.Territory) int {
	if j.thirdDie[t] {
		return combat.ThirdDefenceDie
	}
	return combat.MaxDefenceDice
}

// Defence returns how many armies with two dice would defend a territory as well
// as its own do. Each army that can throw a third die costs the attacker twice as much.
func (j *Judge) Defence(s *State, t board.Territory) float32 {
	if armies := s.Armies[t]; j.thirdDie[t] && armies > 2 {
		return armies + armies - 2.3
	}
	return s.Armies[t]
}

// SetValue returns about what a set pays once so many have been traded.
func (j *Judge) SetValue(traded int) float32 {
	if j.Rules.Cards == game.CardsFixed {
		return 8
	}
	return float32(min(j.Rules.SetValue(traded), MostArmies))
}

// Verdict is how one player stands.
type Verdict struct {
	Chance float32 // of winning
	// Lead is the binary logarithm of the odds on winning. It still tells
	// positions apart where Chance is all but 0 or 1.
	Lead float32
	// Grip is the mean of its shares of the players' land and armies, cards counted.
	Grip float32
	// Gone counts the seats that are out or were never filled.
	Gone float32
}

// decided is the lead in a game that is won.
const decided = 40

// Won is how the winner stands.
var Won = Verdict{Chance: 1, Lead: decided, Grip: 1, Gone: game.MaxPlayers - 1}

// Weigh judges how a side stands at the end of the mover's turn.
func (j *Judge) Weigh(s *State, side Side) Verdict {
	j.Survey(s)
	return j.Verdict(side)
}

// Survey judges the position at the end of the mover's turn, for [Judge.Verdict].
func (j *Judge) Survey(s *State) {
	j.winner, j.conquestWeight = noRank, 1
	features := j.Measure(s)
	if len(features) < 2 {
		return
	}
	if j.score(features); j.heeds(s) {
		j.heedLimit(s)
	}
	if j.racing {
		j.race(s)
	}
}

// Verdict returns how a side stands in the position last surveyed.
func (j *Judge) Verdict(side Side) Verdict {
	own, scores := int(j.rank[side]), j.activity.Scores[:len(j.players)]
	switch {
	case own == noRank || j.winner != noRank && j.winner != own:
		return Verdict{Lead: -decided}
	case len(scores) == 1 || j.winner == own:
		return Won
	}
	var land, armies, rivals float32
	best := float32(-1e9)
	for i, score := range scores {
		land, armies = land+j.players[i].land, armies+j.players[i].wealth()
		if i != own && score > best {
			best = score
		}
	}
	for i, score := range scores {
		if i != own {
			rivals += exp2(score - best)
		}
	}
	p := &j.players[own]
	v := Verdict{Lead: scores[own] - best - log2(rivals), Grip: Mul(0.5, p.land/land+p.wealth()/armies)}
	if v.Gone = float32(game.MaxPlayers - len(scores)); v.Lead < 0 {
		v.Chance = squash(exp2(v.Lead))
	} else {
		v.Chance = 1 / (1 + exp2(-v.Lead))
	}
	return v
}

// Shares holds a chance of winning for each seat. Teammates each have their team's.
type Shares [game.MaxPlayers]float32

// Shares returns every seat's chance at the end of the mover's turn.
func (j *Judge) Shares(s *State) (shares Shares) {
	j.Survey(s)
	chances, sureness := j.activity.Scores, Mul(j.conquestWeight, j.sureness())+(1-j.conquestWeight)
	for rank := range j.players {
		chances[rank] = Mul(chances[rank], sureness)
	}
	if len(j.players) > 0 {
		Chances(chances[:len(j.players)])
	}
	for side := range shares {
		switch rank := int(j.rank[side]); {
		case rank == noRank:
		case j.winner != noRank:
			shares[side] = oneIf(rank == j.winner)
		default:
			shares[side] = chances[rank]
		}
	}
	return shares
}

// sureness corrects the scores under rules that no network has learned, by how such games were found to end.
func (j *Judge) sureness() float32 {
	switch {
	case j.Rules.Advance == game.AdvanceTrench:
		return 0.4
	case j.racing && j.Rules.Goal == game.GoalCapitals:
		return 0.55
	case j.racing:
		return 0.8
	}
	return 1
}

// Danger returns about the chance that a side is eliminated before its next turn, in the position last surveyed.
func (j *Judge) Danger(side Side) float32 {
	if rank := j.rank[side]; rank != noRank {
		return j.players[rank].dangerNow
	}
	return 1
}

// Risk returns about the chance that some rival could take a territory, in the position last surveyed.
func (j *Judge) Risk(t board.Territory) float32 { return j.ground[t].risk }

func (j *Judge) score(features []Features) {
	if j.Thumb == nil {
		scores := j.Net.Score(features, &j.activity)
		for i := range scores {
			scores[i] += Mul(j.Greed, features[i][fSafeBonus]+Mul(0.3, features[i][fBonus]))
		}
		return
	}
	for i := range features {
		j.activity.Scores[i] = j.Thumb.weigh(&features[i])
	}
}

// Measure returns the features of each living player or team, in the order that they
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
		if j.describe(); j.Rules.Teams > 0 {
			j.describeTeams(s)
		}
	}
	return j.features[:len(j.players)]
}

// Side returns whose the i-th features of the last [Judge.Measure] are.
func (j *Judge) Side(i int) Side { return j.players[i].side }
