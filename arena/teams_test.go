package arena_test

import (
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

func TestTeamsStayTogetherSitEverywhereAndShareTheirWins(t *testing.T) {
	for _, c := range []struct{ players, teams int }{{4, 2}, {6, 2}, {6, 3}, {8, 2}, {8, 4}} {
		strategies := []func() bot.Strategy{}
		for range c.players {
			strategies = append(strategies, bot.Aggressive)
		}
		const blocks = 4
		m := match(blocks*c.players, game.Rules{Teams: c.teams, Goal: game.GoalShare, Share: 60}, strategies...)
		sat, wins := map[[2]int]int{}, make([]int, c.teams)
		m.Finished = func(o arena.Outcome) {
			for seat, entrant := range o.Seating[:c.players] {
				if sat[[2]int{seat, entrant}]++; entrant%c.teams != o.Seating[seat%c.teams]%c.teams {
					t.Errorf("%+v: game %d parts a team: %v", c, o.Number, o.Seating)
				}
			}
			if o.Winner != game.Nobody {
				wins[o.Seating[o.Winner]%c.teams]++
			}
		}
		report, err := m.Run(t.Context())
		if err != nil || len(sat) != c.players*c.players || report.Capped == report.Games {
			t.Fatalf("%+v: %v, with %d pairs of seat and entrant", c, err, len(sat))
		}
		for pair, games := range sat {
			if games != blocks {
				t.Errorf("%+v: entrant %d has seat %d in %d games", c, pair[1], pair[0], games)
			}
		}
		for i, entrant := range report.Entrants {
			if team := report.Teams[i%c.teams]; entrant.Wins != wins[i%c.teams] || team.Wins != entrant.Wins || team.Low != entrant.Low {
				t.Errorf("%+v: entrant %d has %+v, and its team %+v", c, i, entrant, team)
			}
		}
	}
}
