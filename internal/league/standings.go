package league

import (
	"slices"

	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/tournament"
)

// gamesToFix is how many games tell the rating of a mark other than the first well enough to fix it.
const gamesToFix = 200

// standingsOf rates a field by every game of the league, those of earlier versions too.
func (l *League) standingsOf(field []Version) []Standing {
	if len(field) == 0 {
		return []Standing{}
	}
	index := map[Version]int{}
	for i, v := range l.versions {
		index[v] = i
	}
	wins, faults := make([]rating.Tally, len(index)), make([]int, len(index))
	var finishes [][]rating.Game
	for _, b := range l.inOrder() {
		games := tournament.Block{Games: b.games}.Finishes()
		for _, g := range games {
			for i, finish := range g {
				g[i].Player = index[b.field[finish.Player]]
			}
		}
		finishes = append(finishes, games)
		for _, player := range b.table.Players {
			won, forfeited := b.recordOf(player)
			wins[index[b.field[player]]].Add(float64(won), len(b.games))
			faults[index[b.field[player]]] += forfeited
		}
	}
	var wanted []int
	for _, v := range field {
		wanted = append(wanted, index[v])
	}
	fixed := l.fixedRatings(field, index)
	points := rating.RateSome(wanted, fixed, len(index), finishes)

	plain := make([]tournament.Standing, len(field))
	for i, v := range field {
		plain[i] = tournament.NewStanding(v.Name, points[i], wins[index[v]], faults[index[v]])
	}
	tournament.Rank(plain)
	players := make([]Standing, len(field))
	for i, v := range field {
		_, isFixed := fixed[index[v]]
		players[i] = Standing{plain[i], l.numbers[v], v.Content, v.Mark, isFixed || v.Mark != "" && plain[i].Games >= gamesToFix}
	}
	return players
}

func (b block) recordOf(player int) (won, forfeited int) {
	for _, g := range b.games {
		if g.Winner() == player {
			won++
		}
		if slices.ContainsFunc(g.Faults, func(f tournament.Fault) bool { return f.Player == player }) {
			forfeited++
		}
	}
	return won, forfeited
}

// fixedRatings returns those that earlier rounds have fixed. If there are none, the field's first mark becomes the average.
func (l *League) fixedRatings(field []Version, index map[Version]int) map[int]float64 {
	fixed := map[int]float64{}
	for _, round := range l.Rounds {
		for _, p := range round.Players {
			if p.Fixed {
				fixed[index[p.version()]] = p.Rating
			}
		}
	}
	if first := slices.IndexFunc(field, func(v Version) bool { return v.Mark != "" }); len(fixed) == 0 && first >= 0 {
		fixed[index[field[first]]] = rating.Average
	}
	return fixed
}
