package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/text"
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
	a.plan = c.end.steps
	plan.Open = !e.perform(c.end.steps)
	plan.Actions, plan.Targets, plan.Reason = e.actions, a.conquests(), a.explainTurn(e.actions)
	a.plan = nil
	return plan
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
			e.conquerAsUsual(expected, steps[i:])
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

func (e *enactment) do(action game.Action, rolls ...combat.Roll) (legal bool) {
	if e.now.Check(action) != nil {
		return false
	}
	if e.actions = append(e.actions, action); rolls == nil {
		return e.stage.Apply(e.now.Seat(), action) == nil
	}
	return e.stage.Replay(e.now.Seat(), action, game.Luck{Rolls: rolls}) == nil
}

// placeAll makes the placements with which some steps begin, one for each territory.
func (e *enactment) placeAll(steps []step) {
	plan := e.plan
	e.plan, e.expected = slices.Clone(steps), make([]float32, len(steps))
	for e.now.ToPlace() > 0 && e.do(e.nextPlacement(e.now.ToPlace())) {
	}
	e.plan = plan
}

// conquerAsUsual makes the attack with which some steps begin, if the stage has the armies.
func (e *enactment) conquerAsUsual(expected *line, steps []step) {
	st := steps[0]
	attackers, defenders, dice := e.now.Spare(st.from), e.now.Armies(st.to), e.now.DefenceDice(st.to)
	if e.Rules.Combat != combat.Rolled {
		e.do(game.Assault(st.from, st.to, e.commitment(attackers, defenders, st.amount)))
		return
	}
	if e.now.Check(game.Blitz(st.from, st.to, 0)) != nil {
		return
	}
	// Enough are kept alive for the rest of the march, since the plan is of a turn in which all goes well.
	survivors := int(e.foresee(float32(attackers), 0, float32(defenders), dice).survivors + 0.5)
	survivors = min(max(survivors, marchLength(steps)), attackers)
	stop := e.givingUp(expected, steps, game.Blitz(st.from, st.to, min(survivors-1, max(2, defenders*2/3))))
	if e.do(game.Blitz(st.from, st.to, stop), winningRolls(attackers, defenders, survivors, dice)...) && e.now.Phase() == game.PhaseOccupy {
		most := e.now.Spare(st.from)
		stay := min(max(int(mul(float32(most), st.amount)+0.5), e.keep()), most-marchLength(steps))
		e.do(game.Occupy(min(max(most-stay, e.now.Battle().Dice), most)))
	}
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

// explainTurn says in one sentence what the plan, which has those actions, is for.
func (a *Analyst) explainTurn(actions []game.Action) string {
	first := func(kind game.Kind) (game.Action, bool) {
		if i := slices.IndexFunc(actions, func(action game.Action) bool { return action.Kind() == kind }); i >= 0 {
			return actions[i], true
		}
		return game.Action{}, false
	}
	var deeds []string
	if actions[0].Kind() == game.KindOccupy {
		deeds = append(deeds, fmt.Sprintf("move %s into %s", text.Armies(actions[0].Amount()), a.label(a.view.Battle().To)))
	}
	if _, trades := first(game.KindTrade); trades {
		deeds = append(deeds, "trade a set")
	} else if _, pays, _ := a.bestSet(a.view); pays > 0 {
		deeds = append(deeds, "keep your set")
	}
	var why string
	placement, places := first(game.KindPlace)
	move, fortifies := first(game.KindFortify)
	switch targets := a.conquests(); {
	case len(targets) > 0:
		deeds, why = append(deeds, "take "+Several(a.Map, targets)), a.aim(targets)
	case places:
		deeds, why = append(deeds, "attack nobody", "add to "+a.label(placement.To())), a.whyThere(placement.To())
	case fortifies:
		deeds = append(deeds, fmt.Sprintf("end the turn by moving %s from %s to %s", text.Armies(move.Amount()), a.label(move.From()), a.label(move.To())))
		why = a.whyThere(move.To())
	default:
		deeds, why = append(deeds, "end the turn"), "with your armies where they stand"
	}
	return text.Capital(text.List(deeds, "and")) + ", " + why + "."
}

// Several names a few territories, or the first of many.
func Several(m *board.Map, territories []board.Territory) string {
	const mostNamed = 4
	var names []string
	for i, t := range territories {
		if i == mostNamed-1 && len(territories) > mostNamed {
			names = append(names, text.Number(len(territories)-i)+" more")
			break
		}
		names = append(names, m.Label(t))
	}
	return text.List(names, "and")
}

// Neglect names a danger that the turn, as [Analyst.Ending] saw it, has left and a better plan would not have, or is "".
func (a *Analyst) Neglect(better Plan) string {
	if better.end == nil {
		return ""
	}
	dangers := func(s *eval.State) (elimination float32, gates []float32) {
		a.Survey(s)
		gates = make([]float32, a.Map.Size())
		for t := range gates {
			gates[t] = a.Risk(board.Territory(t))
		}
		return a.Danger(a.side), gates
	}
	const marked = 0.3
	safer, guarded := dangers(better.end)
	danger, risks := dangers(&a.root.State)
	if danger > safer+marked {
		return fmt.Sprintf("left %s in danger of being eliminated", a.name(a.side))
	}
	for i := range a.Regions {
		r := &a.Regions[i]
		if r.Bonus < 0 || len(r.Gates) == 0 || !a.Allied(a.Holder(&a.root.State, r), a.side) || !a.Allied(a.Holder(better.end, r), a.side) {
			continue
		}
		weakest := func(risks []float32) board.Territory {
			return slices.MaxFunc(r.Gates, func(x, y board.Territory) int { return cmp.Compare(risks[x], risks[y]) })
		}
		if gate := weakest(risks); risks[gate] > guarded[weakest(guarded)]+marked {
			return fmt.Sprintf("left %s open at %s", a.Map.ContinentName(r.Continent), a.label(gate))
		}
	}
	return ""
}
