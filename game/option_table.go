package game

import (
	"fmt"
	"strconv"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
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
			{stored: int(CardsRising), name: "rising", meaning: "Sets pay 4, 5, 6 and so on.", needs: notSimultaneous("none"), since: 2},
		},
	},
	{
		name: "fortify", label: "Fortify", help: "how far armies move at the end of a turn",
		field: fieldAt(func(r *Rules) *FortifyRule { return &r.Fortify }),
		values: []value{
			{stored: int(FortifyAdjacent), name: "adjacent", meaning: "Armies move to a neighbour."},
			{stored: int(FortifyConnected), name: "connected", meaning: "Armies move along any path of your own land.", needs: hasFortifying},
			{stored: int(FortifyUnlimited), name: "unlimited", meaning: "You make many moves, each along any path of your own land.", needs: hasFortifying, since: 2},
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
	{
		name: "teams", label: "Teams", help: "how many teams; seats join them in turn", since: 2,
		field:  fieldAt(func(r *Rules) *int { return &r.Teams }),
		values: []value{{name: "none", meaning: "Everyone plays alone."}, teamsOf(2), teamsOf(3), teamsOf(maxTeams)},
	},
	{
		name: "goal", label: "Goal", help: "how the game is won, besides by being the last one left", since: 2,
		field: fieldAt(func(r *Rules) *Goal { return &r.Goal }),
		values: []value{
			{stored: int(GoalConquest), name: "conquest", meaning: "The last one left wins."},
			{stored: int(GoalCapitals), name: "capitals", meaning: "Everyone names a capital. Hold them all to win."},
			{
				stored: int(GoalMissions), name: "missions", meaning: "Everyone has a secret mission. Carry yours out to win.",
				needs: needs(func(r *Rules, players int) bool { return r.Mode == Turns && players >= 3 && r.Teams == 0 },
					"needs mode turns, three or more players, and no teams"),
			},
			{stored: int(GoalShare), name: "share", meaning: "Hold a share of the territories to win."},
		},
	},
	{
		name: "share", label: "Share to win (%)", help: "the percent of the territories that wins under goal share", since: 2,
		field: fieldAt(func(r *Rules) *int { return &r.Share }),
		least: 51, most: 100, usual: 70, needs: needs(func(r *Rules, _ int) bool { return r.Goal == GoalShare }, "needs goal share"),
	},
	{
		name: "fog", label: "Fog", help: "see only your own territories and their neighbours", since: 2,
		field: field{func(r *Rules) int { return count(r.Fog) }, func(r *Rules, n int) { r.Fog = n != 0 }},
		values: []value{
			{name: "off", meaning: "Everyone sees the whole board."},
			{stored: 1, name: "on", meaning: "You see only your own territories and their neighbours."},
		},
	},
	{
		name: "defence-dice", label: "Defence dice", help: "the most dice that a defender may roll", since: 2,
		field: fieldAt(func(r *Rules) *DefenceRule { return &r.DefenceDice }),
		values: []value{
			{stored: int(DefenceTwo), name: "2", meaning: "A defender rolls up to two dice."},
			{
				stored: int(DefenceThree), name: "3", meaning: "A defender rolls up to three dice.",
				needs: needs(func(r *Rules, _ int) bool { return r.Combat == combat.Rolled }, "needs combat dice"),
			},
			{
				stored: int(DefenceCapitals), name: "capitals", meaning: "A capital defends with up to three dice.",
				needs: needs(func(r *Rules, _ int) bool { return r.Combat == combat.Rolled && r.Goal == GoalCapitals }, "needs combat dice and goal capitals"),
			},
		},
	},
	{
		name: "advance", label: "Advance", help: "whether a territory just taken can attack on", since: 2,
		field: fieldAt(func(r *Rules) *AdvanceRule { return &r.Advance }),
		values: []value{
			{stored: int(AdvanceFree), name: "free", meaning: "Armies can attack on from a territory just taken."},
			{
				stored: int(AdvanceTrench), name: "trench", meaning: "You attack only from territories that you held when your turn began.",
				needs: needs(inTurns, "needs mode turns: in a simultaneous round armies move one step anyway"),
			},
		},
	},
	{
		name: "card-cap", label: "Most for a set", help: "the most that a set of cards pays, or none", since: 2,
		field: fieldAt(func(r *Rules) *int { return &r.CardCap }),
		least: 1, most: maxRound,
		needs: needs(func(r *Rules, _ int) bool { return r.Cards == CardsEscalating || r.Cards == CardsRising }, "needs cards escalating or rising"),
	},
}

var hasFortifying = needs(inTurns, "needs mode turns: a simultaneous round has no fortifying")

func teamsOf(teams int) value {
	return value{
		stored: teams, name: strconv.Itoa(teams), meaning: fmt.Sprintf("%d teams take turns, and a team wins together.", teams),
		needs: need{
			func(_ *Rules, players int) bool { return players%teams == 0 && players >= 2*teams },
			func(_ *Rules, players int) string {
				var fitting []string
				for n := 2 * teams; n <= MaxPlayers; n += teams {
					fitting = append(fitting, strconv.Itoa(n))
				}
				return fmt.Sprintf("needs %s players, not %d: teams are equal, and have two or more each", text.List(fitting, "or"), players)
			},
		},
	}
}
