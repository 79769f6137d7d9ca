package game

import (
	"fmt"

	"github.com/sortie/sortie/combat"
)

// maxRound bounds round numbers, far past any real game.
const maxRound = 1_000_000_000

func inTurns(r *Rules, _ int) bool  { return r.Mode == Turns }
func inRounds(r *Rules, _ int) bool { return r.Mode == Simultaneous }

func notSimultaneous(instead string) need {
	return needs(inTurns, "does not go with mode simultaneous, which takes "+instead)
}

// options describes every option, once. Flags, files, the page's form and the
// tests that try every option all follow from it.
var options = []option{
	{
		name: "mode", label: "Mode", help: "one player at a time, or secret orders resolved together",
		field: fieldAt(func(r *Rules) *Mode { return &r.Mode }),
		values: []value{
			{stored: int(Turns), name: "turns", meaning: "One player moves at a time."},
			{stored: int(Simultaneous), name: "simultaneous", meaning: "Everyone writes secret orders, and all march at once."},
		},
	},
	{
		name: "combat", label: "Combat", help: "how battles are settled",
		field: fieldAt(func(r *Rules) *combat.Rule { return &r.Combat }),
		values: []value{
			{
				stored: int(combat.Rolled), name: combat.Rolled.String(), meaning: "Up to three dice against two.",
				usual: true, needs: notSimultaneous("coalition, rognlie or schmittberger"),
			},
			{
				stored: int(combat.Schmittberger), name: combat.Schmittberger.String(),
				meaning: "No dice. The larger force wins, and loses nothing if it is twice the other.",
			},
			{
				stored: int(combat.Rognlie), name: combat.Rognlie.String(),
				meaning: "No dice. The larger force wins, less the size of the other.",
			},
			{
				stored: int(combat.Coalition), name: combat.Coalition.String(),
				meaning: "No dice. As Schmittberger, and armies may fight for another player.",
				usual:   true, needs: needs(inRounds, "needs mode simultaneous; mode turns takes dice, schmittberger or rognlie"),
			},
		},
	},
	{
		name: "losses", label: "Losses", help: "which of several attackers pays under schmittberger",
		field:   fieldAt(func(r *Rules) *combat.Losses { return &r.Losses }),
		matters: func(r *Rules, _ int) bool { return r.Mode == Simultaneous && r.Combat == combat.Schmittberger },
		values: []value{
			{stored: int(combat.Largest), name: combat.Largest.String(), meaning: "Of several attackers, the largest pays for the victory."},
			{stored: int(combat.Smallest), name: combat.Smallest.String(), meaning: "Of several attackers, the smallest pays for the victory."},
		},
	},
	{
		name: "setup", label: "Set-up", help: "how the board is first filled",
		field: fieldAt(func(r *Rules) *Setup { return &r.Setup }),
		values: []value{
			{stored: int(SetupQuick), name: "quick", meaning: "Territories are dealt and armies spread at random."},
			{stored: int(SetupDeal), name: "deal", meaning: "Territories are dealt; you add your armies one by one.", needs: notSimultaneous("quick")},
			{stored: int(SetupClaim), name: "claim", meaning: "You claim territories, then add your armies one by one.", needs: notSimultaneous("quick")},
		},
	},
	{
		name: "cards", label: "Cards", help: "what sets of cards pay",
		field: fieldAt(func(r *Rules) *CardRule { return &r.Cards }),
		values: []value{
			{stored: int(CardsEscalating), name: "escalating", meaning: "Sets pay 4, 6, 8, 10, 12, 15, then 5 more each.", needs: notSimultaneous("none")},
			{stored: int(CardsFixed), name: "fixed", meaning: "Sets pay 4, 6, 8 or 10, by their symbols.", needs: notSimultaneous("none")},
			{stored: int(CardsNone), name: "none", meaning: "There are no cards."},
		},
	},
	{
		name: "fortify", label: "Fortify", help: "how far armies move at the end of a turn",
		field: fieldAt(func(r *Rules) *FortifyRule { return &r.Fortify }),
		values: []value{
			{stored: int(FortifyAdjacent), name: "adjacent", meaning: "Armies move to a neighbour."},
			{stored: int(FortifyConnected), name: "connected", meaning: "Armies move along any path of your own land.", needs: hasFortifying},
		},
	},
	{
		name: "neutral", label: "Neutral side", help: "a neutral third side in a game of two",
		field: fieldAt(func(r *Rules) *NeutralRule { return &r.Neutral }),
		values: []value{
			{
				stored: int(NeutralOn), name: "on", meaning: "A third of the board is held by armies that only defend.",
				needs: need{
					func(_ *Rules, players int) bool { return players == 2 },
					func(_ *Rules, players int) string { return fmt.Sprintf("is for two players only, not %d", players) },
				},
			},
			{stored: int(NeutralOff), name: "off", meaning: "The players share the whole board."},
		},
	},
	{
		name: "build-every", label: "Rounds per income", help: "simultaneous rounds from one income to the next",
		field: fieldAt(func(r *Rules) *int { return &r.BuildEvery }),
		least: 1, most: maxRound, usual: 1, needs: needs(inRounds, "needs mode simultaneous"),
	},
	{
		name: "max-rounds", label: "Round limit", help: "the round after which the game is capped, or none",
		field: fieldAt(func(r *Rules) *int { return &r.MaxRounds }),
		least: 1, most: maxRound,
	},
}

var hasFortifying = needs(inTurns, "needs mode turns: a simultaneous round has no fortifying")
