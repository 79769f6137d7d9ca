package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

const (
	noRank = game.MaxPlayers
	noExit = 1e30
)

var noRanks = [Unowned + 1]uint8{noRank, noRank, noRank, noRank, noRank, noRank, noRank, noRank, noRank}

// ground is what a survey knows of one territory.
type ground struct {
	rank        uint8
	spare, toll int32   // in grains
	bar         float32 // the attackers that have an even chance of taking it
	force       int32   // the threat, in grains
	threat      float32 // the most that any enemy can bring against it
	risk        float32 // the chance that this is enough
}

// player is what a survey knows of one living player.
type player struct {
	side                       Side
	expert                     bool
	land, armies, toll, income float32
	cards, setChance, setValue float32
	fresh                      float32 // the new armies to expect at its next turn

	stack, second, active, idle   float32 // armies: on its two strongest borders, on all, and inland
	borders, clusters             float32
	cheapest                      float32 // the lowest bar that it can attack
	exposed, atRisk, reach        float32
	stackRisk, stackExit, singles float32
	squares                       float32 // of its borders' spare armies, summed

	bonus, safeBonus, guardedBonus            float32
	bonusNow, bonusPlain, wall                float32
	grab, grabWithSet, stake, bestStake, raid float32
	inTheWay, foothold, grabGuard             float32

	// For each hunter: the armies that it lacks to sweep this player's
	// clusters, the fewest that it has to spare at any, and the most that reach any.
	lack, slack, onset                          [game.MaxPlayers]float32
	dangerNow, dangerLater, lure, frailty       float32
	dangerPlain, dangerArmed, frailtyNow        float32
	preyChance, preyLoot, preyCashes, preyRatio float32
	preyProfit, preyRatioArmed                  float32
	dangerByStack, dangerByAll, dangerSecond    float32
	preyByStack, preyByAll, preyUnarmed         float32
	preySecond, preyLast                        float32
}

// wealth is its armies with those that its cards will bring.
func (p *player) wealth() float32 { return p.armies + Mul(p.cards, p.setValue/3) }

// muster counts the living players' land, armies, income and cards. A team counts as one player.
func (j *Judge) muster(s *State) {
	var land [16]int
	var armies, bonus [16]float32
	for t, owner := range s.Owner {
		land[owner&15]++
		armies[owner&15] += s.Armies[t]
	}
	for i := range j.Regions {
		bonus[j.Holder(s, &j.Regions[i])] += j.Regions[i].Bonus
	}
	j.players, j.rank = j.room[:0], noRanks
	var earlier float32 // sets to expect from those who move first
	for i := range Unowned {
		side := (s.Mover + 1 + i) % Unowned
		if land[side] == 0 {
			continue
		}
		team := j.teams[side]
		if j.rank[team] == noRank {
			j.rank[team], j.players = uint8(len(j.players)), j.players[:len(j.players)+1]
			j.players[j.rank[team]] = player{side: side, cheapest: MostArmies}
		}
		p := &j.players[j.rank[team]]
		income := min(max(float32(max(3, land[side]/3))+bonus[side], 1), MostArmies)
		setChance, setValue := s.setChance(side), j.SetValue(s.Traded)
		setValue += Mul(earlier, j.SetValue(s.Traded+1)-setValue)
		p.land, p.armies, p.bonus, p.income = p.land+float32(land[side]), p.armies+armies[side], p.bonus+bonus[side], p.income+income
		p.cards, p.setChance, p.setValue = max(p.cards, float32(s.Cards[side])), max(p.setChance, setChance), setValue
		p.fresh += income + Mul(setChance, setValue)
		p.expert = p.expert || s.Experts.Has(side)
		if j.Rules.Mode == game.Turns {
			earlier += Mul(setChance, setChance)
		}
	}
	for side := range Unowned {
		j.rank[side] = j.rank[j.teams[side]]
	}
	rate, base := j.tollRate, j.tollBase
	if j.Rules.Combat != combat.Rolled {
		rate, base = 1, 0.5
	}
	for t, armies := range s.Armies {
		g, defence := &j.ground[t], j.Defence(s, board.Territory(t))
		g.rank, g.spare, g.toll = j.rank[s.Owner[t]], int32(grain*(armies-1)), int32(grain*(Mul(j.tollRate, defence)+j.tollBase))
		g.bar, g.force = Mul(rate, defence)+base, 0
	}
}

// surveyLand finds the threat to each territory, and how far each player reaches.
func (j *Judge) surveyLand() {
	var fresh [2]lanes
	for i := range j.players {
		fresh[i>>2&1][i&3] = int32(grain * j.players[i].fresh)
	}
	for group := 0; 4*group < len(j.players); group++ {
		var reach lanes
		f, posts := &fresh[group], j.posts[group][:len(j.ground)]
		for t := range j.ground {
			g, in := &j.ground[t], &posts[t].arrive
			a, b, c, d, bar := in[0]+f[0], in[1]+f[1], in[2]+f[2], in[3]+f[3], int32(grain*g.bar)
			g.force = max(g.force, a, b, c, d)
			reach[0] -= (bar - a) >> 31
			reach[1] -= (bar - b) >> 31
			reach[2] -= (bar - c) >> 31
			reach[3] -= (bar - d) >> 31
		}
		for i := 4 * group; i < min(4*group+4, len(j.players)); i++ {
			j.players[i].reach = float32(reach[i&3])
		}
	}
	for t := range j.ground {
		g := &j.ground[t]
		g.threat = Mul(float32(g.force), 1.0/grain)
		g.risk = likely(g.threat-g.bar, g.bar)
		if g.rank != noRank {
			p := &j.players[g.rank]
			p.exposed += g.risk
			p.atRisk += Mul(g.risk, float32(g.spare))
		}
	}
}

// surveyClusters walks each group of connected territories with one owner.
func (j *Judge) surveyClusters() {
	var best [game.MaxPlayers]int32
	clear(j.seen)
	for start := range j.ground {
		rank := j.ground[start].rank
		if j.seen[start] || rank == noRank {
			continue
		}
		p, cluster := &j.players[rank], append(j.queue[:0], board.Territory(start))
		j.seen[start] = true
		var toll float32
		for i := 0; i < len(cluster); i++ {
			t, exit := cluster[i], float32(noExit)
			for _, to := range j.Out[t] {
				if next := &j.ground[to]; next.rank != rank {
					if next.bar < exit {
						exit = next.bar
					}
				} else if !j.seen[to] {
					j.seen[to], cluster = true, append(cluster, to)
				}
			}
			toll += float32(j.ground[t].toll)
			p.station(&j.ground[t], exit)
		}
		j.bestArrivals(&best, cluster)
		for hunter := range j.players {
			margin := Mul(float32(best[hunter])-toll, 1.0/grain)
			if margin < 0 {
				p.lack[hunter] -= margin
			}
			p.onset[hunter] = max(p.onset[hunter], Mul(float32(best[hunter]), 1.0/grain))
			if p.clusters == 0 || margin < p.slack[hunter] {
				p.slack[hunter] = margin
			}
		}
		p.clusters, p.toll = p.clusters+1, p.toll+Mul(toll, 1.0/grain)
	}
}

// station counts the armies of a territory, from which the lowest bar to attack is exit.
func (p *player) station(g *ground, exit float32) {
	spare := Mul(float32(g.spare), 1.0/grain)
	if g.spare < grain/2 {
		p.singles++
	}
	if exit == noExit {
		p.idle += spare
		return
	}
	if exit < p.cheapest {
		p.cheapest = exit
	}
	p.borders++
	p.active, p.squares = p.active+spare, p.squares+Mul(spare, spare)
	if spare > p.stack {
		p.stack, p.second = spare, p.stack
		p.stackRisk, p.stackExit = g.risk, 3/(2+exit)
	} else if spare > p.second {
		p.second = spare
	}
}

// surveyRegions finds how safely each continent is held, or how nearly.
func (j *Judge) surveyRegions() {
	for i := range j.Regions {
		r := &j.Regions[i]
		if r.Bonus < 0 {
			continue
		}
		var tolls [16]float32
		var members [16]int
		var all float32
		var best [game.MaxPlayers]int32
		j.bestArrivals(&best, r.Members)
		for _, t := range r.Members {
			g := &j.ground[t]
			tolls[g.rank&15] += float32(g.toll)
			members[g.rank&15]++
			all += float32(g.toll)
		}
		keenest, first, second := noRank, float32(0), float32(0) // the two best chances of taking it
		for rank := range j.players {
			p, share := &j.players[rank], float32(1)
			if members[rank] == len(r.Members) {
				j.guard(rank, r)
				// Else taking a continent would seem to lose what being able to take it was worth.
				p.foothold, p.grabGuard = max(p.foothold, r.Worth), max(p.grabGuard, r.Worth)
			} else {
				rest := Mul(all-tolls[rank], 1.0/grain)
				chance := likely(Mul(float32(best[rank]), 1.0/grain)+p.income-rest, rest)
				p.grab = max(p.grab, Mul(chance, r.Worth))
				if p.setChance > 0 {
					chance = likely(Mul(float32(best[rank]), 1.0/grain)+p.fresh-rest, rest)
				}
				p.grabWithSet = max(p.grabWithSet, Mul(chance, r.Worth))
				if second = max(second, min(first, chance)); chance > first {
					keenest, first = rank, chance
				}
				if chance > 0.3 {
					guards := float32(4 * len(r.Gates))
					p.grabGuard = max(p.grabGuard, Mul(likely(Mul(float32(best[rank]), 1.0/grain)+p.fresh-rest-guards, rest), r.Worth))
				}
				p.foothold = max(p.foothold, Mul(tolls[rank]/all, r.Worth))
				share = Mul(0.5, tolls[rank]/all+float32(members[rank])/float32(len(r.Members)))
			}
			stake := Mul(share*share*share, r.Worth)
			p.stake, p.bestStake = p.stake+stake, max(p.bestStake, stake)
		}
		for rank := range j.players {
			chance := first
			if rank == keenest {
				chance = second
			}
			j.players[rank].inTheWay += Mul(chance, Mul(tolls[rank], 1.0/grain))
		}
	}
}

// guard weighs the gates of a continent that the player of a rank holds.
func (j *Judge) guard(rank int, r *Region) {
	safe, guarded, lowest := float32(1), float32(1), float32(MostArmies)
	for _, t := range r.Gates {
		g := &j.ground[t]
		safe, guarded, lowest = min(safe, 1-g.risk), min(guarded, g.bar/(g.bar+g.threat)), min(lowest, g.bar)
	}
	p, now, plain := &j.players[rank], float32(1), float32(1)
	for raider := range j.players {
		if raider == rank || len(r.Gates) == 0 {
			continue
		}
		margin, bar := float32(-noExit), float32(0)
		for _, t := range r.Gates {
			if m := Mul(float32(j.arrival(raider, t)), 1.0/grain) - j.ground[t].bar; m > margin {
				margin, bar = m, j.ground[t].bar
			}
		}
		q := &j.players[raider]
		chance := likely(margin+q.fresh, bar)
		q.raid += Mul(chance, r.Bonus)
		plain = Mul(plain, 1-likely(margin+q.income, bar))
		if raider < rank {
			now = Mul(now, 1-chance)
		}
	}
	p.safeBonus += Mul(safe, r.Bonus)
	p.guardedBonus += Mul(guarded, r.Bonus)
	p.bonusNow += Mul(now, r.Bonus)
	p.bonusPlain += Mul(plain, r.Bonus)
	p.wall += Mul(lowest/(lowest+r.Bonus+2), r.Bonus)
}
