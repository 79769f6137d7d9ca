package search

import (
	"cmp"
	"fmt"
	"slices"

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
		deeds, why = append(deeds, "attack "+Several(a.Map, targets)), a.aimOfTurn(targets)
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

// aimOfTurn is [coach.aim] for all of a turn's conquests, which need not form a chain.
func (a *Analyst) aimOfTurn(targets []board.Territory) string {
	if prize := a.prize(targets); prize != "" {
		return prize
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
