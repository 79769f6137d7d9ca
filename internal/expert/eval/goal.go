package eval

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// Goal is what a side needs to win without eliminating everybody. The zero Goal is none.
type Goal struct {
	Places          []board.Territory // all to be held: the capitals, or whole continents
	OtherContinents int               // to be held besides
	Count, Garrison int               // so many territories, each with so many armies
	Hunts           bool              // to eliminate the Quarry instead
	Quarry          Side
}

// Exists reports whether there is anything to aim at.
func (g *Goal) Exists() bool {
	return len(g.Places) > 0 || g.OtherContinents > 0 || g.Count > 0 || g.Hunts
}

// Brief tells the judge of the goals that a seat knows, and where the third die defends.
func (j *Judge) Brief(v *game.View) {
	var capitals []board.Territory
	for seat := range game.Seat(v.Players()) {
		if t := v.Capital(seat); t != board.None {
			capitals = append(capitals, t)
		}
	}
	j.Goals, j.racing = [game.MaxPlayers]Goal{}, j.Rules.Goal != game.GoalConquest && !v.NamingCapitals()
	for seat := range game.Seat(v.Players()) {
		switch goal := &j.Goals[seat]; j.Rules.Goal {
		case game.GoalCapitals:
			goal.Places = capitals
		case game.GoalShare:
			_, goal.Count = v.Progress(seat)
		case game.GoalMissions:
			*goal = missionOf(v, seat)
		}
	}
	if j.Rules.DefenceDice != game.DefenceTwo {
		for t := range j.thirdDie {
			j.thirdDie[t] = v.DefenceDice(board.Territory(t)) > 2
		}
	}
}

// missionOf returns a seat's mission. A secret one is taken for a little more
// land than any mission asks, since so much would meet most of them.
func missionOf(v *game.View, seat game.Seat) (goal Goal) {
	mission, known := v.Mission(seat)
	switch quarry := v.Quarry(seat); {
	case !known:
		return Goal{Count: (3*v.Map().Size() + 4) / 5}
	case quarry != game.Nobody:
		return Goal{Hunts: true, Quarry: Side(quarry)}
	}
	for _, c := range mission.Continents {
		goal.Places = append(goal.Places, v.Map().Members(c)...)
	}
	goal.OtherContinents, goal.Count, goal.Garrison = mission.OtherContinents, mission.Territories, mission.Armies
	return goal
}

// Wanted appends the territories that a side's goal names and it does not hold.
// Of the other continents that it may choose, these are the cheapest.
func (j *Judge) Wanted(list []board.Territory, s *State, side Side) []board.Territory {
	goal := &j.Goals[side]
	add := func(places []board.Territory) {
		for _, t := range places {
			if !j.Allied(s.Owner[t], side) {
				list = append(list, t)
			}
		}
	}
	add(goal.Places)
	for t := 0; goal.Hunts && t < len(s.Owner); t++ {
		if s.Owner[t] == goal.Quarry {
			list = append(list, board.Territory(t))
		}
	}
	var room [3]board.Continent
	for chosen := room[:0]; len(chosen) < goal.OtherContinents; {
		cheapest, least := board.Continent(0), float32(noExit)
		for c := range board.Continent(j.Map.Continents()) {
			members := j.Map.Members(c)
			if len(members) == 0 || slices.Contains(chosen, c) || slices.Contains(goal.Places, members[0]) {
				continue
			}
			var toll float32
			for _, t := range members {
				if !j.Allied(s.Owner[t], side) {
					toll += j.Toll(s, t)
				}
			}
			if toll < least {
				cheapest, least = c, toll
			}
		}
		chosen = append(chosen, cheapest)
		add(j.Map.Members(cheapest))
	}
	return list
}

// Short returns how many more territories a side's goal asks it to take, and
// how many armies its garrisons lack on those that it holds.
func (j *Judge) Short(s *State, side Side) (land int, armies float32) {
	goal := &j.Goals[side]
	if goal.Count == 0 {
		return 0, 0
	}
	var held, manned int
	for t, owner := range s.Owner {
		if j.Allied(owner, side) {
			if held++; s.Armies[t]+0.01 >= float32(goal.Garrison) || goal.Garrison < 2 {
				manned++
			}
		}
	}
	return max(goal.Count-held, 0), Mul(float32(max(min(held, goal.Count)-manned, 0)), float32(goal.Garrison-1))
}

// Reached reports whether a side has met its goal.
func (j *Judge) Reached(s *State, side Side) bool {
	land, armies := j.Short(s, side)
	j.wanted = j.Wanted(j.wanted[:0], s, side)
	return j.racing && j.Goals[side].Exists() && land == 0 && armies == 0 && len(j.wanted) == 0
}

// race weighs the goals into the scores, which the networks give as if only
// conquest won. A goal counts by how cheap it is for its player, and by the
// chance that the player reaches it at its next turn before another does.
func (j *Judge) race(s *State) {
	scores := j.activity.Scores[:len(j.players)]
	var next [game.MaxPlayers]float32
	for rank := range j.players {
		p := &j.players[rank]
		side := p.side
		if !j.Goals[side].Exists() {
			continue
		}
		// A goal is tested only in its holder's own turn, or after a simultaneous round.
		if j.Reached(s, side) && (j.Allied(side, s.Mover) || j.Rules.Mode == game.Simultaneous) {
			clear(scores)
			scores[rank], j.winner = 2*decided, rank
			return
		}
		if j.heeds(s) && s.Limit.turns(side) == 0 {
			continue
		}
		toll, margin := j.effortFor(s, rank)
		scores[rank] += Mul(3, squash((p.active+p.fresh)/(toll+1)))
		chance := Mul(p.setChance, likely(margin+p.income+p.setValue, toll)) + Mul(1-p.setChance, likely(margin+p.income, toll))
		// The later its turn, the more can go wrong before it.
		next[rank] = Mul(chance*chance, 0.9/(1+Mul(0.5, float32(rank))))
	}
	Chances(scores)
	open := float32(1)
	for rank := range scores {
		next[rank] = Mul(next[rank], open)
		open -= next[rank]
	}
	for rank, chance := range scores {
		scores[rank] = log2(next[rank] + Mul(open, chance) + 1e-12)
	}
}

// effortFor returns about how many armies a player's goal would cost, and how many
// of those now on the board it has to spare for that. It follows [Judge.Reached].
func (j *Judge) effortFor(s *State, rank int) (toll, margin float32) {
	p := &j.players[rank]
	best, worst := float32(-noExit), float32(0) // the most armies that reach a wanted territory, and the most that one lacks
	for _, t := range j.wanted {
		own, arrival := Mul(float32(j.ground[t].toll), 1.0/grain), max(Mul(float32(j.arrival(rank, t)), 1.0/grain), -MostArmies)
		toll, best, worst = toll+own, max(best, arrival), max(worst, own-arrival)
	}
	margin = p.stack
	if len(j.wanted) > 0 {
		// The largest stack does most of the work, and pays for the way to the hardest place.
		margin = min(best+Mul(0.6, p.active-p.stack), p.active) - toll - Mul(0.5, worst)
		if j.Rules.Goal == game.GoalCapitals {
			roads := Mul(2.5, float32(len(j.wanted)-1))
			toll, margin = toll+roads, margin-roads
		}
	}
	if land, armies := j.Short(s, p.side); land > 0 || armies > 0 {
		each := j.tollBase + Mul(1.6, j.tollRate) + float32(max(j.Goals[p.side].Garrison-1, 0))
		more := Mul(float32(land), each) + armies
		toll, margin = toll+more, margin-more
	}
	return toll, margin
}
