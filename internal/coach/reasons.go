package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// blame says what was wrong with a turn, and what was better.
func (j *judge) blame(start *game.View, played *account, best search.Plan, loss float64) string {
	var fault string
	if start.Phase() == game.PhaseOrders {
		fault = j.faultOfOrders(start, played, best)
	} else {
		fault = j.faultOfTurn(start, played, best, loss)
	}
	better := strings.ToLower(best.Reason[:1]) + best.Reason[1:]
	return fmt.Sprintf("%s %s. Better: %s", j.narrator.Name(start.Seat()), fault, better)
}

// faultOfTurn names the plainest way in which a turn differs from a better plan.
func (j *judge) faultOfTurn(start *game.View, played *account, best search.Plan, loss float64) string {
	label, targets := start.Map().Label, targetsOf(start, played.actions)
	needless := slices.DeleteFunc(slices.Clone(played.battles), func(b battle) bool { return slices.Contains(best.Targets, b.to) })
	var worst battle
	if len(needless) > 0 {
		worst = slices.MaxFunc(needless, func(a, b battle) int { return cmp.Compare(a.cost, b.cost) })
	}
	assault := fmt.Sprintf("attacked %s with %s against %s", label(worst.to), text.Armies(worst.attackers), text.Number(worst.defenders))
	chance := odds.LookupAgainst(worst.attackers, worst.defenders, worst.dice).Win
	traded, shouldTrade := has(played.actions, game.KindTrade), has(best.Actions, game.KindTrade)
	tradeMattered := 2*float64(best.TradeStake) >= loss
	switch prey := preyOf(start, best.Targets); {
	case worst.cost > Noise && chance < 0.5:
		return fmt.Sprintf("%s, which had a chance of %s", assault, text.PercentRounded(chance, 0))
	case prey != game.Nobody && played.after.Alive(prey) && preyOf(start, targets) != prey:
		return fmt.Sprintf("let %s off", j.narrator.Name(prey))
	case len(targets) == 0 && len(best.Targets) > 0 && search.CardCounts(start) && !start.Conquered():
		return "made no attack, and so earned no card"
	case len(targets) == 0 && len(best.Targets) > 0:
		return "made no attack"
	case tradeMattered && traded && !shouldTrade:
		return "traded a set too soon"
	case tradeMattered && shouldTrade && !traded:
		return "kept a set that was needed on the board"
	case len(needless) > 2 && 2*len(needless) > len(played.battles):
		return fmt.Sprintf("spent armies on %s that gained too little", text.Count(len(needless), "attack", "attacks"))
	case worst.cost > Noise && worst == played.battles[0] && len(astray(played, best)) > 0:
		return misplaced(start, played, best) // the first battle's cost includes that of the placing
	case worst.cost > Noise:
		return assault + ", which cost more than it could gain"
	case played.neglect != "":
		return played.neglect
	case len(needless) > 0:
		return fmt.Sprintf("attacked %s, which gained too little", label(worst.to))
	case len(targets) < len(best.Targets):
		missed := slices.IndexFunc(best.Targets, func(t board.Territory) bool { return !slices.Contains(targets, t) })
		return "did not go on to " + label(best.Targets[missed])
	}
	return misplaced(start, played, best)
}

func (j *judge) faultOfOrders(start *game.View, played *account, best search.Plan) string {
	targets := targetsOf(start, played.actions)
	needless := slices.DeleteFunc(slices.Clone(targets), func(t board.Territory) bool { return slices.Contains(best.Targets, t) })
	for _, t := range targets {
		sent := 0
		for _, a := range played.actions {
			if a.Kind() == game.KindSend && a.To() == t {
				sent += a.Amount()
			}
		}
		if sent <= start.Armies(t) {
			return fmt.Sprintf("sent %s against the %s on %s, too few to take it", text.Armies(sent), text.Number(start.Armies(t)), start.Map().Label(t))
		}
	}
	switch {
	case placed(played.actions) < placed(best.Actions):
		return fmt.Sprintf("left %s undeployed", text.Armies(placed(best.Actions)-placed(played.actions)))
	case len(targets) == 0 && len(best.Targets) > 0:
		return "made no attack"
	case len(needless) > 0:
		return fmt.Sprintf("attacked %s, which risked more than it could gain", search.Several(start.Map(), needless))
	case len(targets) < len(best.Targets):
		return "attacked in too few places"
	}
	return misplaced(start, played, best)
}

// misplaced is the fault of a turn that attacked the right places.
func misplaced(start *game.View, played *account, best search.Plan) string {
	if places := astray(played, best); len(places) > 0 {
		return fmt.Sprintf("put new armies on %s, where they did too little", search.Several(start.Map(), places))
	}
	return "left armies where they did too little"
}

// astray returns where a turn placed armies and a better plan does not.
func astray(played *account, best search.Plan) (places []board.Territory) {
	for _, a := range played.actions {
		same := func(b game.Action) bool { return b.Kind() == game.KindPlace && b.To() == a.To() }
		if a.Kind() == game.KindPlace && !slices.ContainsFunc(best.Actions, same) && !slices.Contains(places, a.To()) {
			places = append(places, a.To())
		}
	}
	return places
}

// praise says what a good turn was for.
func (j *judge) praise(start *game.View, played *account, gain float64, flawless bool) string {
	deed, targets := "placed the armies well", targetsOf(start, played.actions)
	if len(targets) > 0 {
		deed = "went for " + search.Several(start.Map(), targets)
	}
	if prey := preyOf(start, targets); prey != game.Nobody {
		deed = "went to eliminate " + j.narrator.Name(prey)
	}
	if flawless {
		deed += ", and the coach found nothing better"
	}
	when := " Before the dice, that"
	if start.Rules().Combat != combat.Rolled {
		when = " That"
	}
	return fmt.Sprintf("%s %s.%s was worth %s more than sitting still.", j.narrator.Name(start.Seat()), deed, when, Points(gain))
}

// Points writes a difference in the chance of winning, such as "2.5 points".
func Points(difference float64) string { return fmt.Sprintf("%.1f points", 100*difference) }

func has(actions []game.Action, kind game.Kind) bool {
	return slices.ContainsFunc(actions, func(a game.Action) bool { return a.Kind() == kind })
}

func placed(actions []game.Action) (armies int) {
	for _, a := range actions {
		if a.Kind() == game.KindPlace {
			armies += a.Amount()
		}
	}
	return armies
}

// targetsOf returns the territories that some actions attack, in order.
func targetsOf(start *game.View, actions []game.Action) (targets []board.Territory) {
	for _, a := range actions {
		switch a.Kind() {
		case game.KindAttack, game.KindAllIn, game.KindBlitz, game.KindAssault, game.KindSend:
			if start.Hostile(a.To()) && !slices.Contains(targets, a.To()) {
				targets = append(targets, a.To())
			}
		}
	}
	return targets
}

// preyOf returns a rival all of whose land is among some targets, or Nobody. Under fog that cannot be known.
func preyOf(start *game.View, targets []board.Territory) game.Seat {
	var attacked [game.MaxPlayers]int
	for _, t := range targets {
		if owner := start.Owner(t); start.Alive(owner) && !start.Rules().Fog {
			if attacked[owner]++; attacked[owner] == start.Territories(owner) {
				return owner
			}
		}
	}
	return game.Nobody
}
