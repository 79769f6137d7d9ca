package bot

import (
	"errors"
	"math/rand/v2"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// Random returns a strategy that tosses a fair coin at each decision to attack
// or stop, and picks uniformly among the legal attacks. Its other choices are
// random and legal.
func Random() Strategy {
	source := rand.NewChaCha8([32]byte{})
	return &random{source, rand.New(source)}
}

type random struct {
	source *rand.ChaCha8
	*rand.Rand
}

func (*random) String() string { return "random" }

func (r *random) Start(_ *game.View, seed game.Key) error {
	r.source.Seed(seed)
	return nil
}

func (r *random) Decide(v *game.View) (game.Action, error) {
	if !v.MustAct(v.Seat()) {
		return game.Action{}, errors.New("this seat has nothing to decide")
	}
	switch v.Phase() {
	case game.PhaseAttack:
		return r.attack(v), nil
	case game.PhaseTrade, game.PhasePlace:
		if v.Phase() == game.PhaseTrade || v.MayTrade() && r.coin() {
			if trade, ok := r.trade(v); ok {
				return trade, nil
			}
		}
		return r.place(v, v.ToPlace()), nil
	case game.PhaseFortify:
		return r.fortify(v), nil
	case game.PhaseClaim:
		if v.NamingCapitals() {
			return game.Claim(r.held(v, v.Seat())), nil
		}
		return game.Claim(r.held(v, game.Nobody)), nil
	case game.PhaseSetup:
		return r.place(v, 1), nil
	case game.PhaseDefend:
		return game.Defend(r.between(1, v.DefendingDice(v.Battle().To))), nil
	case game.PhaseOccupy:
		return game.Occupy(r.between(v.Battle().Dice, v.Spare(v.Battle().From))), nil
	}
	if v.ToPlace() > 0 {
		return r.place(v, v.ToPlace()), nil
	}
	return r.column(v), nil
}

func (r *random) coin() bool { return r.IntN(2) == 0 }

func (r *random) between(least, most int) int { return least + r.IntN(most-least+1) }

// keeps counts a candidate, and says whether it replaces the one kept so far.
// That picks uniformly from a sequence of unknown length.
func (r *random) keeps(seen *int) bool {
	*seen++
	return r.IntN(*seen) == 0
}

// held picks one of an owner's territories.
func (r *random) held(v *game.View, owner game.Seat) board.Territory {
	t := board.None
	for skip := r.IntN(v.Territories(owner)); skip >= 0; {
		t++
		if v.Owner(t) == owner {
			skip--
		}
	}
	return t
}

func (r *random) place(v *game.View, most int) game.Action {
	return game.Place(r.held(v, v.Seat()), r.between(1, most))
}

func (r *random) trade(v *game.View) (action game.Action, ok bool) {
	seen := 0
	for set := range v.Sets() {
		if r.keeps(&seen) {
			action = game.Trade(set)
		}
	}
	return action, seen > 0
}

// front picks a source with an army to spare and one of its enemies.
func (r *random) front(v *game.View) (from, to board.Territory, ok bool) {
	seen := 0
	for source := range v.Own() {
		if v.Spare(source) < 1 {
			continue
		}
		for target := range v.Targets(source) {
			if r.keeps(&seen) {
				from, to = source, target
			}
		}
	}
	return from, to, seen > 0
}

func (r *random) attack(v *game.View) game.Action {
	if r.coin() {
		if from, to, ok := r.front(v); ok && v.Rules().Combat == combat.Rolled {
			return game.Attack(from, to, r.between(1, min(v.Spare(from), combat.MaxAttackDice)))
		} else if ok {
			return game.Assault(from, to, r.between(1, v.Spare(from)))
		}
	}
	return game.EndAttack()
}

func (r *random) fortify(v *game.View) game.Action {
	from, to, seen := r.held(v, v.Seat()), board.None, 0
	if v.Spare(from) > 0 {
		for t := range v.Destinations(from) {
			if r.keeps(&seen) {
				to = t
			}
		}
	}
	if seen == 0 {
		return game.EndTurn()
	}
	return game.Fortify(from, to, r.between(1, v.Spare(from)))
}

// column seals on a coin's toss, or else sends armies at an enemy, now and then for another player.
func (r *random) column(v *game.View) game.Action {
	if r.coin() {
		return game.Seal()
	}
	from, to, ok := r.front(v)
	if !ok {
		return game.Seal()
	}
	armies := r.between(1, v.Spare(from))
	ally, drafted := v.Stance(to)
	if !drafted && v.Rules().Combat == combat.Coalition && r.IntN(4) == 0 {
		ally = game.Seat(r.IntN(v.Players()))
	}
	if !v.MaySupport(ally) {
		return game.Send(from, to, armies)
	}
	return game.Support(from, to, armies, ally)
}
