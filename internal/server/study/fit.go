package study

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// fit leaves out of a position what its rules have no use for, so that the
// rules can be changed under a board, and the board under a turn.
func fit(pos *game.Position, rules game.Rules, players int) {
	pos.Seats = append(pos.Seats, make([]game.SeatPosition, max(players-len(pos.Seats), 0))...)
	fitPhase(pos, rules)
	if rules.Cards == game.CardsNone {
		pos.Discards, pos.SetsTraded = nil, 0
	}
	if rules.Goal != game.GoalCapitals {
		pos.Capitals = nil
	}
	if rules.Advance != game.AdvanceTrench || pos.Phase == 0 {
		pos.Taken = nil
	}
	if rules.Fortify != game.FortifyUnlimited || pos.Phase != game.PhaseFortify {
		pos.Fortified = 0
	}
	for s := range pos.Seats {
		seat := &pos.Seats[s]
		seat.Hidden, seat.DefendsMost = false, false
		hadYetToClaim := pos.Phase == game.PhaseOver && seat.Reserve > 0 && slices.Contains(pos.Owners, game.Nobody)
		if slices.Contains(pos.Owners, game.Seat(s)) {
			seat.Out, seat.Outlasted, seat.Resigned = false, 0, false
		} else if pos.Phase != game.PhaseClaim && !hadYetToClaim {
			*seat = game.SeatPosition{Out: true, Outlasted: seat.Outlasted, Resigned: seat.Resigned}
		}
		if rules.Cards == game.CardsNone {
			seat.Cards, seat.HiddenCards = nil, 0
		}
		if rules.Goal != game.GoalMissions {
			seat.Mission, seat.Destroyed = nil, false
		}
	}
}

func fitPhase(pos *game.Position, rules game.Rules) {
	inTurns := rules.Mode == game.Turns
	switch phase := pos.Phase; {
	case phase == game.PhaseClaim || phase == game.PhaseOver:
		return
	case inTurns == (phase == game.PhaseOrders):
		pos.Phase, pos.Turn = 0, max(pos.Turn, 0)
		reopenRound(pos)
	case phase == game.PhaseDefend: // no die has been thrown yet
		pos.Phase = game.PhaseAttack
	case phase == game.PhaseOccupy && rules.Combat != combat.Rolled:
		pos.Phase = game.PhaseAttack
	}
	if pos.Phase != game.PhasePlace && pos.Phase != game.PhaseTrade {
		pos.ToPlace, pos.MayTrade = 0, false
	}
}

// replaceStandIns exchanges each card that only stands for its symbol, and shows a
// territory of its holder's, for one that earns no armies. It returns the stand-ins that are held.
func replaceStandIns(m *board.Map, pos *game.Position, standIns []board.Card) (held []board.Card) {
	for s, seat := range pos.Seats {
		earns := func(card board.Card) bool {
			t := m.Face(card).Territory
			return t != board.None && int(t) < len(pos.Owners) && pos.Owners[t] == game.Seat(s)
		}
		for i, card := range seat.Cards {
			if card < 0 || int(card) >= m.DeckSize() || !slices.Contains(standIns, card) {
				continue
			}
			for other := board.Card(0); earns(seat.Cards[i]) && int(other) < m.DeckSize(); other++ {
				if m.Face(other).Symbol == m.Face(card).Symbol && !earns(other) && holder(pos, other) == game.Nobody && !slices.Contains(pos.Discards, other) {
					seat.Cards[i] = other
				}
			}
			held = append(held, seat.Cards[i])
		}
	}
	return held
}
