package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// horizon is how many rounds ahead a round limit begins to count.
const horizon = 12

// Limit is what is left of a game whose round limit is near. The zero Limit is none.
type Limit struct {
	Near   bool
	Rounds int  // after the present one
	Next   Side // the first seat that still has a turn in the present round, or Unowned
}

// LimitOf returns what is left of the game in view, with or without the turn in hand.
// A simultaneous round that is not yet resolved is always left.
func LimitOf(v *game.View, withTurn bool) Limit {
	l := Limit{Near: true, Rounds: max(v.LastRound()-v.Round(), 0), Next: Unowned}
	switch {
	case v.LastRound() == 0 || l.Rounds >= horizon:
		return Limit{}
	case v.Phase() == game.PhaseOver:
		l.Near = v.Result().Ending == game.Capped
	case v.SettingUp() || v.Rules().Mode == game.Simultaneous:
		l.Next = 0
	case withTurn:
		l.Next = Side(v.Turn())
	default:
		l.Next = Side(v.Turn()) + 1
	}
	return l
}

// turns returns how many a seat has left.
func (l Limit) turns(side Side) int {
	if side >= l.Next {
		return l.Rounds + 1
	}
	return l.Rounds
}

// heeds reports whether a round limit has a part in the judgement of a position.
func (j *Judge) heeds(s *State) bool { return s.Limit.Near && !j.Endless }

// heedLimit weighs into the scores who will have the most land at the round limit.
// The numbers in this file were fitted to who came first in short games among equals.
func (j *Judge) heedLimit(s *State) {
	scores := j.activity.Scores[:len(j.players)]
	forces, rounds := j.forcesLeft(s)
	if j.conquestWeight = 0; rounds == 0 {
		j.rankByLand(scores)
		return
	}
	estates, moved := j.scramble(&forces)
	nearness := max(1-rounds/horizon, 0)
	doubt := Sqrt(moved + Mul(rounds, float32(len(j.ground)))/40) // in territories
	if s.Limit.Rounds > 0 {
		j.conquestWeight = 1 - nearness/(1+Mul(2*rounds, rounds))
	} else {
		doubt = Mul(0.85, doubt)
	}
	for rank := range scores {
		scores[rank] = Mul(j.conquestWeight, scores[rank]) + Mul(nearness, estates[rank].land/doubt)
	}
}

// forcesLeft returns about how many armies each seat can still spend on land, and the mean of the living seats' turns left.
func (j *Judge) forcesLeft(s *State) (forces [Unowned]float32, rounds float32) {
	var land, active, idle [Unowned + 1]float32
	for t, owner := range s.Owner {
		land[owner]++
		switch spare := s.Armies[t] - 1; {
		case spare <= 0:
		case j.IsBorder(s, board.Territory(t)):
			active[owner] += spare
		default:
			idle[owner] += spare
		}
	}
	var seats, allTurns float32
	for side := range Unowned {
		if land[side] == 0 {
			continue
		}
		turns, p := float32(s.Limit.turns(side)), &j.players[j.rank[side]]
		if seats, allTurns = seats+1, allTurns+turns; turns == 0 {
			continue
		}
		spare, sets, income := active[side], s.setChance(side), p.income*land[side]/p.land
		if turns > 1 {
			spare, sets, income = spare+Mul(squash(turns-1), idle[side]), float32(s.Cards[side])/3, Mul(1.6, income)
		}
		forces[side] = Mul(0.8, spare+income+Mul(sets, p.setValue))
	}
	return forces, allTurns / seats
}

// estate is a player's land in the scramble before the limit.
type estate struct {
	land  float32
	price float32 // of one of its territories in armies, the cheap ones counting most
}

// scramble has each seat in turn spend its force on its rivals' land, most of all where that is cheap.
// It returns what each player is left with, and how much land has changed hands.
func (j *Judge) scramble(forces *[Unowned]float32) (estates [game.MaxPlayers]estate, moved float32) {
	var ease, squares [noRank + 1]float32
	for t := range j.ground {
		g := &j.ground[t]
		e := grain / float32(g.toll)
		ease[g.rank], squares[g.rank] = ease[g.rank]+e, squares[g.rank]+Mul(e, e)
	}
	for rank := range j.players {
		estates[rank] = estate{j.players[rank].land, ease[rank] / squares[rank]}
	}
	if j.Rules.Mode == game.Simultaneous || j.Rules.Advance == game.AdvanceTrench {
		return estates, 0 // no stack can sweep on
	}
	for side, force := range forces {
		if force <= 0 {
			continue
		}
		own := int(j.rank[side])
		var lures [game.MaxPlayers]float32
		var allLures, open float32
		for rank, e := range estates[:len(j.players)] {
			if rank != own {
				lures[rank] = e.land / e.price
				allLures, open = allLures+lures[rank], open+e.land
			}
		}
		meanPrice := open / allLures
		gain := Mul(open, squash(force/meanPrice/open))
		for rank := range j.players {
			estates[rank].land = max(estates[rank].land-gain*lures[rank]/allLures, 0.1)
		}
		// What it holds is then thinly manned.
		estates[own], moved = estate{estates[own].land + gain, j.tollRate + j.tollBase}, moved+gain
	}
	return estates, moved
}

// rankByLand scores a game that has met its limit. Those behind are still told apart, so that a search can climb.
func (j *Judge) rankByLand(scores []float32) {
	const forFirst = 14
	for rank := range j.players {
		p, first := &j.players[rank], true
		for i := range j.players {
			rival := &j.players[i]
			first = first && (p.land > rival.land || p.land == rival.land && p.armies >= rival.armies)
		}
		scores[rank] = Mul(0.5, p.land) + Mul(forFirst, oneIf(first))
	}
}
