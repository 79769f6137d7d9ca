package game

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/ground"
	"github.com/sortie/sortie/internal/text"
)

// Check says why this seat may not take an action now, or returns nil. It is
// the check that [Game.Apply] makes, and tells nothing that the view does not.
func (v *View) Check(a Action) error {
	kind := a.Kind()
	if !v.phase.allows(kind) || !v.waiting.has(v.seat) {
		return v.checkUnasked(a)
	}
	switch kind {
	case KindAttack, KindAllIn, KindBlitz, KindAssault:
		return v.checkAttack(a)
	case KindPlace:
		return v.checkPlace(a.To(), a.amount)
	case KindFortify:
		return v.checkFortify(a.From(), a.To(), a.amount)
	case KindTrade:
		return v.checkTrade(a.Cards())
	case KindSend, KindSupport:
		return v.checkColumn(a)
	case KindClaim:
		return v.checkClaim(a.To())
	case KindDefend:
		return v.checkDefend(a.amount)
	case KindOccupy:
		return v.checkOccupy(a.amount)
	}
	return nil
}

func (v *View) checkDefend(dice int) error {
	if most := v.defendingDice(v.battle.To); !within(dice, 1, most) {
		return fmt.Errorf("the defender rolls %s dice, not %d", text.List([]string{"1", "2", "3"}[:most], "or"), dice)
	}
	return nil
}

func (v *View) checkOccupy(armies int) error {
	if least, most := v.battle.Dice, v.spare(v.battle.From); !within(armies, least, most) {
		return fmt.Errorf("from %d to %d armies may move in, not %d: at least as many as the dice just rolled, and one must stay",
			least, most, armies)
	}
	return nil
}

// checkUnasked checks an action that the phase is not asking this seat for.
func (v *View) checkUnasked(a Action) error {
	kind := a.Kind()
	sealed := v.phase == PhaseOrders && !v.MustAct(v.seat)
	switch {
	case v.phase == PhaseOver:
		return errors.New("the game is over")
	case kind == 0:
		return errors.New("that is no action")
	case kind == KindStop && v.seat != Nobody:
		return errors.New("only the referee stops a game")
	case kind == KindStop:
		if a.amount != int(Agreed) && a.amount != int(Cancelled) {
			return errors.New("a game is stopped as agreed or as cancelled")
		}
		return nil
	case (kind == KindSetLastRound) != (v.seat == Nobody):
		return errors.New("the referee sets the last round, and players do all else")
	case kind == KindSetLastRound:
		if a.amount != 0 && (a.amount < v.round || a.amount > maxRound) {
			return fmt.Errorf("round %d cannot be the last: this is round %d", a.amount, v.round)
		}
		return nil
	case !v.Alive(v.seat):
		return errors.New("you are out of the game")
	case kind == KindResign, kind == KindDefendMost, kind == KindUnseal && sealed:
		return nil
	case sealed:
		return errors.New("your orders are sealed")
	case !v.MustAct(v.seat):
		return errors.New("it is not your turn")
	}
	return fmt.Errorf("not now: %s", phases[v.phase].waiting)
}

func (v *View) owns(t board.Territory) bool { return v.exists(t) && v.owner(t) == v.seat }

// notOwn explains why [View.owns] is false.
func (v *View) notOwn(t board.Territory) error {
	if !v.exists(t) {
		return fmt.Errorf("there is no territory %d", t)
	}
	return fmt.Errorf("%s is not yours", v.board.Label(t))
}

func (v *View) hasRoute(from, to board.Territory) bool {
	return v.owns(from) && v.adjacent(from).Has(to)
}

// noRoute explains why [View.hasRoute] is false.
func (v *View) noRoute(from, to board.Territory) error {
	switch {
	case !v.owns(from):
		return v.notOwn(from)
	case !v.exists(to):
		return v.notOwn(to)
	case v.board.Borders(to, from):
		return fmt.Errorf("there is no border from %s to %s: it runs only the other way", v.board.Label(from), v.board.Label(to))
	}
	return fmt.Errorf("there is no border from %s to %s", v.board.Label(from), v.board.Label(to))
}

func tooFew(armies int) error { return fmt.Errorf("the amount must be at least 1, not %d", armies) }

// checkLeave checks that so many armies can leave a territory in a turn.
func (v *View) checkLeave(from board.Territory, armies int) error {
	if armies < 1 {
		return tooFew(armies)
	}
	if spare := v.spare(from); armies > spare {
		return fmt.Errorf("%s can spare %s, not %d: one must stay", v.board.Label(from), text.Armies(spare), armies)
	}
	return nil
}

func (v *View) claimable(t board.Territory) bool {
	if v.namingCapitals {
		return v.owns(t)
	}
	return v.Owner(t) == Nobody
}

func (v *View) checkClaim(t board.Territory) error {
	switch {
	case !v.exists(t):
		return v.notOwn(t)
	case v.claimable(t):
		return nil
	case v.namingCapitals:
		return fmt.Errorf("%s is not yours: a capital is one of your own territories", v.board.Label(t))
	}
	return fmt.Errorf("%s is already taken", v.board.Label(t))
}

// placeable returns where this seat may place: in a turn on its team's territories, and else on its own.
func (v *View) placeable() ground.Set {
	if v.phase == PhasePlace {
		return v.held[v.seat.slot()]
	}
	return v.seat.owned()
}

func (v *View) checkPlace(t board.Territory, armies int) error {
	switch left := v.ToPlace(); {
	case !v.exists(t) || !v.land.Has(v.placeable(), t):
		return v.notOwn(t)
	case armies < 1:
		return tooFew(armies)
	case v.phase == PhaseSetup && armies > 1:
		return fmt.Errorf("set-up places one army at a time, not %d", armies)
	case armies > left:
		return fmt.Errorf("%d is more than the income allows: you have %s left to place", armies, text.Armies(left))
	}
	return nil
}

func (v *View) checkAttack(a Action) error {
	from, to, kind := a.From(), a.To(), a.Kind()
	if !v.hasRoute(from, to) || !v.Hostile(to) || v.dugIn(from) || v.spare(from) < 1 {
		return v.noFront(from, to)
	}
	switch attackers := v.spare(from); {
	case (kind == KindAssault) == (v.rules.Combat == combat.Rolled):
		if kind == KindAssault {
			return errors.New("this game has dice: roll some, blitz or go all-in")
		}
		return errors.New("this game has no dice: commit a number of armies")
	case kind == KindAllIn:
	case kind == KindAssault:
		return v.checkLeave(from, a.amount)
	case kind == KindAttack && (a.amount < 1 || a.amount > min(attackers, combat.MaxAttackDice)):
		return fmt.Errorf("with %d armies on %s you roll at least 1 die and at most %d, not %d",
			attackers+1, v.board.Label(from), min(attackers, combat.MaxAttackDice), a.amount)
	case kind == KindBlitz && (a.amount < 0 || a.amount >= attackers):
		return fmt.Errorf("with %s, stop-at must be from 0 to %d, not %d",
			text.Count(attackers, "attacker", "attackers"), attackers-1, a.amount)
	}
	return nil
}

// noFront explains why no attack of any kind can go from one territory to another.
func (v *View) noFront(from, to board.Territory) error {
	switch {
	case !v.hasRoute(from, to):
		return v.noRoute(from, to)
	case v.Owner(to) == v.seat:
		return fmt.Errorf("%s is your own", v.board.Label(to))
	case !v.Hostile(to):
		return fmt.Errorf("%s is your teammate's", v.board.Label(to))
	case v.dugIn(from):
		return fmt.Errorf("%s was taken this turn, and under advance trench cannot attack until the next", v.board.Label(from))
	}
	return fmt.Errorf("%s has only one army, which must stay", v.board.Label(from))
}

func (v *View) checkFortify(from, to board.Territory, armies int) error {
	switch {
	case !v.owns(from):
		return v.notOwn(from)
	case !v.exists(to) || v.Hostile(to):
		return v.notOwn(to)
	case from == to:
		return fmt.Errorf("those armies are already on %s", v.board.Label(to))
	case v.hasRoute(from, to):
	case v.rules.Fortify == FortifyAdjacent:
		return v.noRoute(from, to)
	case !v.connected(from, to):
		return fmt.Errorf("no path of your own leads from %s to %s", v.board.Label(from), v.board.Label(to))
	}
	return v.checkLeave(from, armies)
}

func (v *View) connected(from, to board.Territory) bool {
	var reached [maxWords]uint64
	return v.reach(from, reached[:len(v.land)])[to>>6]>>(to&63)&1 != 0
}
