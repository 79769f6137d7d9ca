package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/text"
)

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
		deeds, why = append(deeds, a.attacksInWords(targets, actions)), a.aimOfTurn(targets)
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

// attacksInWords names a plan's targets. Those that its actions stop short of, as at the fog, are only a prospect.
func (a *Analyst) attacksInWords(targets []board.Territory, actions []game.Action) string {
	var now, later []board.Territory
	for _, t := range targets {
		if slices.ContainsFunc(actions, func(action game.Action) bool {
			return (action.Kind() == game.KindBlitz || action.Kind() == game.KindAssault) && action.To() == t
		}) {
			now = append(now, t)
		} else {
			later = append(later, t)
		}
	}
	if now == nil || later == nil {
		return "attack " + Several(a.Map, targets)
	}
	return fmt.Sprintf("attack %s, then perhaps %s", Several(a.Map, now), Several(a.Map, later))
}

// aimOfTurn is [coach.aim] for all of a turn's conquests, which need not form a chain.
func (a *Analyst) aimOfTurn(targets []board.Territory) string {
	if g := a.mainGain(targets); g.kind != noGain {
		return g.words
	}
	if a.lastRound {
		return lastRoundAim
	}
	var continents []string
	for _, t := range targets {
		if name := a.Map.ContinentName(a.Map.ContinentOf(t)); !slices.Contains(continents, name) && len(continents) < 2 {
			continents = append(continents, name)
		}
	}
	if a.wantsCard() {
		return "to earn this turn's card and gain ground in " + text.List(continents, "and")
	}
	return "to gain ground in " + text.List(continents, "and")
}

// explainOrders names the main attack of a set of orders, and their largest column if that is another.
func (c coach) explainOrders(v *game.View, orders []game.Action) string {
	c.plan = nil
	var attacks, marches, places []game.Action
	for _, a := range orders {
		switch {
		case a.Kind() == game.KindPlace:
			places = append(places, a)
		case a.Kind() == game.KindSend && v.Hostile(a.To()):
			if attacks = append(attacks, a); !slices.Contains(c.conquests(), a.To()) {
				c.plan = append(c.plan, step{kind: attack, from: a.From(), to: a.To()})
			}
		default:
			marches = append(marches, a)
		}
	}
	var deeds []string
	assault, attackers := largest(attacks)
	march, marchers := largest(marches)
	if place, placed := largest(places); attackers == 0 && placed > marchers {
		deeds = append(deeds, fmt.Sprintf("deploy on %s, %s", c.label(place.To()), c.whyThere(place.To())))
	}
	switch {
	case marchers <= attackers:
	case march.Kind() == game.KindSupport:
		deeds = append(deeds, fmt.Sprintf("support %s in %s with %s, which may tip the battle and can then come home",
			c.name(eval.Side(march.Ally())), c.label(march.To()), text.Armies(marchers)))
	default:
		deeds = append(deeds, fmt.Sprintf("move %s to %s, %s", text.Armies(marchers), c.label(march.To()), c.whyThere(march.To())))
	}
	switch {
	case attackers > 0:
		return text.Capital(strings.Join(append(deeds, c.explainAttacks(assault.To(), attackers)), "; ")) + "."
	case deeds == nil:
		return "Attack nobody this round: no attack gains as much as it risks."
	}
	return text.Capital(strings.Join(deeds, "; ")) + ", and attack nobody this round."
}

// explainAttacks names the largest of a round's attacks, and what all of them are for.
func (c coach) explainAttacks(main board.Territory, armies int) string {
	others, targets := "", c.conquests()
	if len(targets) > 1 {
		others = " and attack " + text.Count(len(targets)-1, "other territory", "other territories")
	}
	switch g := c.mainGain(targets); {
	case g.kind == noGain:
		targets = []board.Territory{main}
	case c.mainGain([]board.Territory{main}).kind == g.kind:
	case len(targets) == 2:
		others = " and attack " + c.label(g.at)
	default:
		others += ", among them " + c.label(g.at)
	}
	return fmt.Sprintf("send %s against %s%s, %s", text.Armies(armies), c.label(main), others, c.aim(targets))
}

// largest returns one of the orders for the territory that gets most, and how many armies that gets.
func largest(orders []game.Action) (order game.Action, armies int) {
	totals := map[board.Territory]int{}
	for _, a := range orders {
		if totals[a.To()] += a.Amount(); totals[a.To()] > armies {
			order, armies = a, totals[a.To()]
		}
	}
	return order, armies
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
