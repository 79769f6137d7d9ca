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
	fixed := l.fixedRatings(field, index)
	points := rate(fixed, len(index), finishes, func(i int) bool { return slices.Contains(field, l.versions[i]) })

	plain := make([]tournament.Standing, len(field))
	for i, v := range field {
		plain[i] = tournament.NewStanding(v.Name, points[index[v]], wins[index[v]], faults[index[v]])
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

// rate measures against the fixed ratings or, without any, against the average of the current versions.
func rate(fixed map[int]float64, versions int, finishes [][]rating.Game, current func(int) bool) []rating.Estimate {
	if len(fixed) > 0 {
		return rating.RateAgainst(fixed, versions, finishes)
	}
	points := rating.Rate(versions, finishes)
	var sum, count float64
	for i, p := range points {
		if current(i) {
			sum, count = sum+p.Value, count+1
		}
	}
	shift := rating.Average - sum/count
	for i, p := range points {
		points[i] = rating.Estimate{Value: p.Value + shift, Low: p.Low + shift, High: p.High + shift}
	}
	return points
}
