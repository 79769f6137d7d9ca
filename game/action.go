package game

import "github.com/sortie/sortie/board"

// Kind says which function made an [Action].
type Kind uint8

// The kinds of action, each named after the function that makes it.
const (
	KindClaim Kind = iota + 1
	KindPlace
	KindTrade
	KindAttack
	KindAllIn
	KindBlitz
	KindAssault
	KindDefend
	KindOccupy
	KindEndAttack
	KindFortify
	KindEndTurn
	KindSend
	KindSupport
	KindClearOrders
	KindSeal
	KindUnseal
	KindDefendMost
	KindResign
	KindSetLastRound
	KindStop
)

// Action is one thing that a seat does. Actions are small comparable values;
// the zero Action is never legal.
type Action struct {
	// Two words, so that an action travels in registers: the kind, a seat and
	// three 16-bit operands, then the amount.
	head   uint64
	amount int
}

func newAction(kind Kind, from, to board.Territory, amount int) Action {
	return Action{uint64(kind) | uint64(uint16(from))<<16 | uint64(uint16(to))<<32, amount}
}

func bareAction(kind Kind, amount int) Action { return newAction(kind, board.None, board.None, amount) }

// Claim takes a free territory during set-up, or names an own one as the capital.
func Claim(t board.Territory) Action { return newAction(KindClaim, board.None, t, 1) }

// Place puts new armies on an own territory: one during set-up, any part of the
// income in a turn, when a teammate's will do too. In a simultaneous round it drafts a deployment.
func Place(t board.Territory, armies int) Action { return newAction(KindPlace, board.None, t, armies) }

// Trade cashes a set of cards. The first of them that shows an own territory
// puts 2 extra armies there, once a turn.
func Trade(set [3]board.Card) Action {
	a := newAction(KindTrade, board.Territory(set[0]), board.Territory(set[1]), 0)
	a.head |= uint64(uint16(set[2])) << 48
	return a
}

// Attack rolls so many dice once. The defender then chooses its own, unless it
// has one army or has said [DefendMost].
func Attack(from, to board.Territory, dice int) Action { return newAction(KindAttack, from, to, dice) }

// AllIn rolls the most dice on both sides until the territory falls or one army
// is left. On a win all armies but one move in.
func AllIn(from, to board.Territory) Action { return newAction(KindAllIn, from, to, 0) }

// Blitz rolls the most dice on both sides until the territory falls or stopAt
// or fewer attackers remain. On a win the attacker chooses how many move in.
func Blitz(from, to board.Territory, stopAt int) Action {
	return newAction(KindBlitz, from, to, stopAt)
}

// Assault commits armies to a diceless battle in a turn. Survivors move in.
func Assault(from, to board.Territory, armies int) Action {
	return newAction(KindAssault, from, to, armies)
}

// Defend answers an [Attack] with so many dice; see [View.DefendingDice].
func Defend(dice int) Action { return bareAction(KindDefend, dice) }

// Occupy moves armies into the territory just taken.
func Occupy(armies int) Action { return bareAction(KindOccupy, armies) }

// EndAttack goes on to fortifying.
func EndAttack() Action { return bareAction(KindEndAttack, 0) }

// Fortify moves armies to an own or a teammate's territory and, except under
// [FortifyUnlimited], ends the turn. It may be given without [EndAttack] before it.
func Fortify(from, to board.Territory, armies int) Action {
	return newAction(KindFortify, from, to, armies)
}

// EndTurn ends the turn without fortifying. It may be given without [EndAttack] before it.
func EndTurn() Action { return bareAction(KindEndTurn, 0) }

// Send drafts a column that marches to an adjacent territory and fights for itself.
func Send(from, to board.Territory, armies int) Action { return newAction(KindSend, from, to, armies) }

// Support drafts a column that fights for another player, and then goes home.
func Support(from, to board.Territory, armies int, ally Seat) Action {
	a := newAction(KindSupport, from, to, armies)
	a.head |= uint64(uint8(ally)) << 8
	return a
}

// ClearOrders empties the seat's draft.
func ClearOrders() Action { return bareAction(KindClearOrders, 0) }

// Seal commits the seat's draft. The last seal resolves the round.
func Seal() Action { return bareAction(KindSeal, 0) }

// Unseal reopens the seat's draft, with its orders still in it.
func Unseal() Action { return bareAction(KindUnseal, 0) }

// DefendMost gives or withdraws the standing answer "always the most dice". A
// seat may do so at any time; giving it also answers an attack that is waiting.
func DefendMost(always bool) Action {
	if always {
		return bareAction(KindDefendMost, 1)
	}
	return bareAction(KindDefendMost, 0)
}

// Resign leaves the game, at any time. The seat's armies turn neutral, its cards
// are discarded, and support drafted for it is withdrawn.
func Resign() Action { return bareAction(KindResign, 0) }

// SetLastRound is the referee's action, applied for [Nobody]: it caps the game
// after that round, or with 0 lifts that cap. [Rules.MaxRounds] holds regardless.
func SetLastRound(round int) Action { return bareAction(KindSetLastRound, round) }

// Stop is the referee's action, applied for [Nobody]: it ends the game where it
// stands, with no winner. The ending is [Agreed] or [Cancelled].
func Stop(ending Ending) Action { return bareAction(KindStop, int(ending)) }

// Kind returns which function made the action.
func (a Action) Kind() Kind { return Kind(a.head) }

// From returns where the armies of an attack or move come from.
func (a Action) From() board.Territory { return board.Territory(a.head >> 16) }

// To returns the territory that is claimed, placed on, attacked or moved to.
func (a Action) To() board.Territory { return board.Territory(a.head >> 32) }

// Amount returns the action's number: armies, dice, stop-at or round. For
// [DefendMost] it is 1 or 0, and for [Stop] the [Ending].
func (a Action) Amount() int { return a.amount }

// Ally returns whom a [Support] is for, and [Nobody] for any other action.
func (a Action) Ally() Seat {
	if a.Kind() != KindSupport {
		return Nobody
	}
	return Seat(a.head >> 8)
}

// Cards returns the set of a [Trade].
func (a Action) Cards() [3]board.Card {
	return [3]board.Card{board.Card(a.head >> 16), board.Card(a.head >> 32), board.Card(a.head >> 48)}
}
