package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// enactment plays a plan on a stage, with dice that fall as they usually do, to find its actions.
type enactment struct {
	*Analyst
	stage   *game.Game
	now     *game.View
	actions []game.Action
}

// spellOut puts a candidate into actions and words.
func (a *Analyst) spellOut(c candidate) Plan {
	e := enactment{Analyst: a, stage: a.staged(c.opening), actions: slices.Clone(c.opening)}
	e.now = e.stage.View(a.view.Seat())
	a.see(e.now)
	plan := Plan{Outlook: c.Outlook, Success: c.end.chance, end: new(eval.State)}
	plan.end.Copy(&c.end.State)
	if roots := a.roots(e.now); len(roots) == 2 {
		other := roots[1]
		if rootOf(roots, c.end.steps) == other {
			other = roots[0]
		}
		plan.TradeStake = a.Shortfall(c.Outlook, a.bestOf(other, nil, c.end.steps))
	}
	a.plan = c.end.steps
	plan.Open = !e.perform(c.end.steps)
	plan.Actions, plan.Targets, plan.Reason = e.actions, a.conquests(), a.explainTurn(e.actions)
	a.plan = nil
	return plan
}

// Intention plays out, with the usual dice, the turn that a player has begun with an action. It gives no outlook.
func (a *Analyst) Intention(player *Player, action game.Action) (plan Plan) {
	if v := a.view; v.Phase() == game.PhaseOrders {
		return Plan{Actions: v.Orders(), Reason: a.explainOrders(v, v.Orders())}
	}
	e := enactment{Analyst: a, stage: a.staged(nil)}
	e.now = e.stage.View(a.view.Seat())
	for {
		fights, hand := action.Kind() == game.KindBlitz || action.Kind() == game.KindAssault, len(e.now.Hand())
		if fights {
			a.plan = append(a.plan, step{kind: attack, from: action.From(), to: action.To()})
		}
		if action.Kind() == game.KindBlitz {
			plan.Open = !e.win(action, max(e.usualSurvivors(action.From(), action.To()), action.Amount()+1))
		} else {
			plan.Open = !e.do(action)
		}
		if plan.Open || e.now.Turn() != e.now.Seat() || e.now.Phase() == game.PhaseOver {
			break
		}
		if plan.Open = fights && (a.Rules.Fog || len(e.now.Hand()) > max(hand, 5)); plan.Open {
			break
		}
		action, _ = player.Decide(e.now) // it fails only for a seat that need not act
	}
	plan.Actions, plan.Reason = e.actions, a.explainTurn(e.actions)
	return plan
}

func (e *enactment) usualSurvivors(from, to board.Territory) int {
	attackers := e.now.Spare(from)
	won := e.foresee(float32(attackers), 0, float32(e.now.Armies(to)), e.now.DefenceDice(to))
	return min(max(int(won.survivors+0.5), 1), attackers)
}

// perform reports whether it came to the end of the turn.
func (e *enactment) perform(steps []step) bool {
	roots := e.roots(e.now)
	defer e.release(roots...)
	expected, last := rootOf(roots, steps), game.EndTurn()
	for i, st := range steps {
		switch {
		case e.now.Phase() == game.PhaseOver:
		case e.now.Phase() == game.PhaseTrade, st.kind == attack && !e.view.Sees(st.to):
			return false
		case st.kind == trade:
			set, _, _ := e.bestSet(e.now)
			e.do(game.Trade(set))
		case st.kind == place && e.now.ToPlace() > 0:
			e.placeAll(steps[i:])
		case st.kind == attack:
			if !e.conquerAsUsual(expected, steps[i:]) {
				return false
			}
		case st.kind == fortify:
			spare := e.now.Spare(st.from)
			if move := game.Fortify(st.from, st.to, spare-int(mul(float32(spare), st.amount))); e.now.Check(move) == nil {
				last = move
			}
		}
		e.follow(expected, steps[i:i+1], anyDoubt)
	}
	if e.Rules.Fortify == game.FortifyUnlimited && last != game.EndTurn() && e.do(last) && e.now.Turn() == e.now.Seat() {
		last = game.EndTurn()
	}
	// A guess at the fog may have ended the game on the stage alone.
	return e.now.Phase() == game.PhaseOver && !e.Rules.Fog || e.now.Turn() != e.now.Seat() || e.do(last)
}

func (e *enactment) do(action game.Action) (legal bool) {
	if e.now.Check(action) != nil {
		return false
	}
	e.actions = append(e.actions, action)
	return e.stage.Apply(e.now.Seat(), action) == nil
}

// placeAll makes the placements with which some steps begin, one for each territory.
func (e *enactment) placeAll(steps []step) {
	plan := e.plan
	e.plan, e.expected = slices.Clone(steps), make([]float32, len(steps))
	for e.now.ToPlace() > 0 && e.do(e.nextPlacement(e.now.ToPlace())) {
	}
	e.plan = plan
}

// conquerAsUsual makes the attack with which some steps begin, if the stage has the armies, and reports whether the plan can go on.
func (e *enactment) conquerAsUsual(expected *line, steps []step) bool {
	st := steps[0]
	attackers, defenders := e.now.Spare(st.from), e.now.Armies(st.to)
	if e.Rules.Combat != combat.Rolled {
		e.do(game.Assault(st.from, st.to, e.commitment(attackers, defenders, st.amount)))
		return true
	}
	if e.now.Check(game.Blitz(st.from, st.to, 0)) != nil {
		return true
	}
	// Enough are kept alive for the rest of the march, since the plan is of a turn in which all goes well.
	survivors := min(max(e.usualSurvivors(st.from, st.to), marchLength(steps)), attackers)
	stop := 0
	if !e.weary() {
		stop = e.givingUp(expected, steps, game.Blitz(st.from, st.to, min(survivors-1, max(2, defenders*2/3))))
	}
	if !e.win(game.Blitz(st.from, st.to, stop), survivors) {
		return false
	}
	if e.now.Phase() == game.PhaseOccupy {
		most := e.now.Spare(st.from)
		stay := min(max(int(mul(float32(most), st.amount)+0.5), e.keep()), most-marchLength(steps))
		e.do(game.Occupy(min(max(most-stay, e.now.Battle().Dice), most)))
	}
	return true
}

// win makes a legal blitz, and wins it with so many survivors, unless it has too many dice to be played out.
func (e *enactment) win(blitz game.Action, survivors int) bool {
	const mostDefenders = 10_000
	from, to := blitz.From(), blitz.To()
	if e.actions = append(e.actions, blitz); e.now.Armies(to) > mostDefenders {
		return false
	}
	attackers, defenders := e.now.Spare(from), e.now.Armies(to)
	// The estimate of a vast army's survivors is rounded by more than its losses.
	rolls := winningRolls(attackers, defenders, max(survivors, attackers-4*defenders-4), e.now.DefenceDice(to))
	return e.stage.Replay(e.now.Seat(), blitz, game.Luck{Rolls: rolls}) == nil
}

// marchLength counts the conquests that follow from the first of some steps, that one included.
func marchLength(steps []step) int {
	taken := []board.Territory{steps[0].to}
	for _, st := range steps[1:] {
		if st.kind == attack && slices.Contains(taken, st.from) {
			taken = append(taken, st.to)
		}
	}
	return len(taken)
}

// winningRolls returns dice that win a battle with so many survivors, of whom there must be some.
func winningRolls(attackers, defenders, survivors, defenceDice int) (rolls []combat.Roll) {
	for defenders > 0 {
		var roll combat.Roll
		thrown, against := min(attackers, combat.MaxAttackDice), min(defenders, defenceDice)
		pairs := min(thrown, against)
		lost := min(attackers-survivors, pairs)
		for i := range thrown {
			if roll.Attack[i] = 1; i < pairs-lost {
				roll.Attack[i] = 6
			}
		}
		for i := range against {
			roll.Defence[i] = 1
		}
		attackers, defenders, rolls = attackers-lost, defenders-(pairs-lost), append(rolls, roll)
	}
	return rolls
}
