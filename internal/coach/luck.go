package coach

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/odds"
)

// mostStrata is about how many of a battle's outcomes are judged.
const mostStrata = 8

// throw returns the outlook that a move's dice left, and the mean over all that they could have.
//
// Outcomes that are alike form a stratum, for which one of them stands: the real one
// if it is there, and else one drawn by its chance. So luck averages exactly zero.
func throw(analyst *search.Analyst, b battle, m move, seed uint64) (mean, actual search.Outlook) {
	attackers, defenders := b.attackers, b.defenders
	for _, roll := range m.luck.Rolls {
		lost, killed := roll.Losses()
		attackers, defenders = attackers-lost, defenders-killed
	}
	actual = analyst.Aftermath(attackers, defenders)
	outcomes, draws := outcomesOf(b, m), rand.NewPCG(seed, 0)
	if outcomes == nil {
		return actual, actual
	}
	for _, stratum := range strata(outcomes) {
		var chance float64
		for _, o := range stratum {
			chance += o.P
		}
		outlook := actual
		if !slices.ContainsFunc(stratum, func(o odds.Outcome) bool { return o.Attackers == attackers && o.Defenders == defenders }) {
			left := float64(chance * float64(draws.Uint64()>>11) / (1 << 53))
			for len(stratum) > 1 && left >= stratum[0].P {
				left, stratum = left-stratum[0].P, stratum[1:]
			}
			outlook = analyst.Aftermath(stratum[0].Attackers, stratum[0].Defenders)
		}
		mean.Add(float32(chance), outlook)
	}
	return mean, actual
}

// strata cuts outcomes, which run from best to worst, into runs of about equal chance. None has both wins and defeats.
func strata(outcomes []odds.Outcome) (runs [][]odds.Outcome) {
	first, chance := 0, 0.0
	for i, o := range outcomes {
		chance += o.P
		if i == len(outcomes)-1 || chance >= 1.0/mostStrata || len(outcomes) <= mostStrata || o.Defenders == 0 && outcomes[i+1].Defenders > 0 {
			runs, first, chance = append(runs, outcomes[first:i+1]), i+1, 0
		}
	}
	return runs
}

// outcomesOf returns the ways in which a move's dice could have fallen, or nil for a battle too large to tell.
func outcomesOf(b battle, m move) (outcomes []odds.Outcome) {
	if kind := m.action.Kind(); kind == game.KindBlitz || kind == game.KindAllIn {
		result, _ := odds.BattleAgainst(b.attackers, b.defenders, m.action.Amount(), b.dice)
		return result.Outcomes
	}
	attack, defence := m.luck.Rolls[0].Count()
	pairs := min(attack, defence)
	for lost, chance := range rollChances()[attack][defence][:pairs+1] {
		outcomes = append(outcomes, odds.Outcome{Attackers: b.attackers - lost, Defenders: b.defenders - (pairs - lost), P: chance})
	}
	return outcomes
}

// rollChances gives, by the dice of each side, the chance that one roll costs the attacker so many armies.
var rollChances = sync.OnceValue(func() (table *[4][4][4]float64) {
	table = new([4][4][4]float64)
	for attack := 1; attack <= combat.MaxAttackDice; attack++ {
		for defence := 1; defence <= combat.ThirdDefenceDie; defence++ {
			attacks, defences := throwsOf(attack), throwsOf(defence)
			for _, a := range attacks {
				for _, d := range defences {
					lost, _ := combat.Roll{Attack: a, Defence: d}.Losses()
					table[attack][defence][lost] += 1 / float64(len(attacks)*len(defences))
				}
			}
		}
	}
	return table
})

// throwsOf lists every throw of so many dice, each with its highest first.
func throwsOf(dice int) (throws [][3]uint8) {
	if dice == 0 {
		return make([][3]uint8, 1)
	}
	for _, fewer := range throwsOf(dice - 1) {
		for face := range uint8(6) {
			dice := fewer
			dice[2] = face + 1
			slices.Sort(dice[:])
			slices.Reverse(dice[:])
			throws = append(throws, dice)
		}
	}
	return throws
}

// cardLuck returns what the card that a move is about to draw is worth, beside the others that it could have been.
func (j *judge) cardLuck(g *game.Game, m move) (luck eval.Shares) {
	if len(m.luck.Drawn) == 0 {
		return luck
	}
	pos, faces := g.Position(), g.Referee().Map()
	var deck []board.Card
	for card := range board.Card(faces.DeckSize()) {
		if !slices.Contains(pos.Discards, card) && !slices.ContainsFunc(pos.Seats, func(s game.SeatPosition) bool { return slices.Contains(s.Cards, card) }) {
			deck = append(deck, card)
		}
	}
	if deck == nil {
		deck = pos.Discards
	}
	var outlooks [board.Wild + 1]*search.Outlook
	with := func(card board.Card) search.Outlook {
		known := &outlooks[faces.Face(card).Symbol]
		if *known == nil {
			after := g.Clone()
			_ = after.Replay(m.seat, m.action, game.Luck{Drawn: []board.Card{card}}) // it is in the deck
			*known = &search.Outlook{Chances: j.odds.Chances(after)}
		}
		return **known
	}
	var gain search.Outlook
	for _, card := range deck {
		difference := with(m.luck.Drawn[0])
		difference.Add(-1, with(card))
		gain.Add(1/float32(len(deck)), difference)
	}
	return gain.Chances
}
