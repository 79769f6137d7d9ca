package eval

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

const (
	noRank = game.MaxPlayers
	grain  = 8        // lanes count eighths of an army
	far    = -1 << 29 // in a lane: no way there
)

// lanes holds a number of armies for each of four players.
type lanes [4]int32

// ground is what a survey knows of one territory.
type ground struct {
	rank        uint8
	spare, toll int32   // in grains
	bar         float32 // the attackers that have an even chance of taking it
	threat      float32 // the most that any enemy can bring against it
	risk        float32 // the chance that this is enough
}

// player is what a survey knows of one living player.
type player struct {
	side                       Side
	land, armies, toll, income float32
	cards, setChance, setValue float32
	fresh                      float32 // the new armies to expect at its next turn

	stack, second, active, idle float32 // armies: on its two strongest borders, on all, and inland
	borders, clusters           float32
	cheapest                    float32 // the lowest bar that it can attack
	exposed, atRisk, reach      float32

	bonus, safeBonus, guardedBonus float32
	grab, stake, bestStake, raid   float32

	// For each hunter: the armies that it lacks to sweep this player's
	// clusters, and the fewest that it has to spare at any.
	lack, slack                                 [game.MaxPlayers]float32
	dangerNow, dangerLater, lure, frailty       float32
	preyChance, preyLoot, preyCashes, preyRatio float32
}

// setChances is the chance that a hand of each size holds a set.
var setChances = [...]float32{3: 0.42, 4: 0.82, 5: 1}

// muster counts the living players' land, armies, income and cards.
func (j *Judge) muster(s *State) {
	var land [16]int
	var armies, bonus [16]float32
	for t, owner := range s.Owner {
		land[owner&15]++
		armies[owner&15] += s.Armies[t]
	}
	for i := range j.Regions {
		bonus[j.Regions[i].Holder(s)] += j.Regions[i].Bonus
	}
	j.players, j.rank[Unowned] = j.room[:0], noRank
	var earlier float32 // sets to expect from those who move first
	for i := range Unowned {
		side := (s.Mover + 1 + i) % Unowned
		if j.rank[side] = noRank; land[side] == 0 {
			continue
		}
		j.rank[side], j.players = uint8(len(j.players)), j.players[:len(j.players)+1]
		p := &j.players[len(j.players)-1]
		*p = player{side: side, land: float32(land[side]), armies: armies[side], bonus: bonus[side], cheapest: MostArmies}
		p.income = min(max(float32(max(3, land[side]/3))+p.bonus, 1), MostArmies)
		p.toll = Mul(j.tollRate, p.armies) + Mul(j.tollBase, p.land)
		p.cards, p.setChance = float32(s.Cards[side]), setChances[min(s.Cards[side], len(setChances)-1)]
		if side == s.Mover && s.Ready {
			p.setChance = 1
		}
		p.setValue = j.SetValue(s.Traded)
		p.setValue += Mul(earlier, j.SetValue(s.Traded+1)-p.setValue)
		p.fresh = p.income + Mul(p.setChance, p.setValue)
		if j.Rules.Mode == game.Turns {
			earlier += Mul(p.setChance, p.setChance)
		}
	}
	rate, base := j.tollRate, j.tollBase
	if j.Rules.Combat != combat.Rolled {
		rate, base = 1, 0.5
	}
	for t, armies := range s.Armies {
		j.ground[t] = ground{
			rank: j.rank[s.Owner[t]], spare: int32(grain * (armies - 1)), toll: int32(grain * j.Toll(armies)),
			bar: Mul(rate, armies) + base,
		}
	}
}

// march works out, for four players at once, the most armies now on the board
// that each could bring against every territory, paying the tolls on the way.
// Three sweeps find every road of three steps, and most longer ones.
func (j *Judge) march(group int) {
	arrive, leave, first := j.arrive[group], j.leave[group], uint8(4*group)
	for t := range leave {
		leave[t] = lanes{far, far, far, far}
		if g := &j.ground[t]; g.rank-first < 4 {
			leave[t][g.rank&3] = g.spare
		}
	}
	t, step := 0, 1
	for range 3 {
		for ; uint(t) < uint(len(leave)); t += step {
			var a, b, c, d int32 = far, far, far, far
			for _, from := range j.In[t] {
				l := &leave[from]
				a, b, c, d = max(a, l[0]), max(b, l[1]), max(c, l[2]), max(d, l[3])
			}
			g, in, out := &j.ground[t], &arrive[t], &leave[t]
			in[0], in[1], in[2], in[3] = a, b, c, d
			out[0], out[1], out[2], out[3] = a-g.toll, b-g.toll, c-g.toll, d-g.toll
			if g.rank-first < 4 {
				in[g.rank&3], out[g.rank&3] = far, g.spare
			}
		}
		t, step = t-step, -step
	}
}

// arrival returns the armies that the player of a rank can bring against t.
func (j *Judge) arrival(rank int, t board.Territory) int32 { return j.arrive[rank>>2&1][t][rank&3] }

// surveyLand finds the threat to each territory, and how far each player reaches.
func (j *Judge) surveyLand() {
	var fresh, reach [game.MaxPlayers]int32
	for i := range j.players {
		fresh[i] = int32(grain * j.players[i].fresh)
	}
	for t := range j.ground {
		g := &j.ground[t]
		threat, bar := int32(0), int32(grain*g.bar)
		for i := range j.players {
			force := j.arrival(i, board.Territory(t)) + fresh[i&7]
			threat = max(threat, force)
			reach[i&7] -= (bar - force) >> 31
		}
		g.threat = Mul(float32(threat), 1.0/grain)
		g.risk = likely(g.threat-g.bar, g.bar)
		if g.rank != noRank {
			p := &j.players[g.rank]
			p.exposed += g.risk
			p.atRisk += Mul(g.risk, float32(g.spare))
		}
	}
	for i := range j.players {
		j.players[i].reach = float32(reach[i])
	}
}

// surveyClusters walks each group of connected territories with one owner.
func (j *Judge) surveyClusters() {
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
			t, border := cluster[i], false
			for _, to := range j.Out[t] {
				if next := &j.ground[to]; next.rank != rank {
					if border = true; next.bar < p.cheapest {
						p.cheapest = next.bar
					}
				} else if !j.seen[to] {
					j.seen[to], cluster = true, append(cluster, to)
				}
			}
			toll += float32(j.ground[t].toll)
			p.station(Mul(float32(j.ground[t].spare), 1.0/grain), border)
		}
		for hunter := range j.players {
			best := int32(far)
			for _, t := range cluster {
				best = max(best, j.arrival(hunter, t))
			}
			margin := Mul(float32(best)-toll, 1.0/grain)
			if margin < 0 {
				p.lack[hunter] -= margin
			}
			if p.clusters == 0 || margin < p.slack[hunter] {
				p.slack[hunter] = margin
			}
		}
		p.clusters++
	}
}

func (p *player) station(spare float32, border bool) {
	if !border {
		p.idle += spare
		return
	}
	p.borders++
	p.active += spare
	if spare > p.stack {
		p.stack, p.second = spare, p.stack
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
		for _, t := range r.Members {
			g := &j.ground[t]
			tolls[g.rank&15] += float32(g.toll)
			members[g.rank&15]++
			all += float32(g.toll)
		}
		for rank := range j.players {
			p, share := &j.players[rank], float32(1)
			if members[rank] == len(r.Members) {
				j.guard(rank, r)
			} else {
				best := int32(far)
				for _, t := range r.Members {
					best = max(best, j.arrival(rank, t))
				}
				rest := Mul(all-tolls[rank], 1.0/grain)
				chance := likely(Mul(float32(best), 1.0/grain)+p.income-rest, rest)
				p.grab = max(p.grab, Mul(chance, r.Worth))
				share = Mul(0.5, tolls[rank]/all+float32(members[rank])/float32(len(r.Members)))
			}
			stake := Mul(share*share*share, r.Worth)
			p.stake, p.bestStake = p.stake+stake, max(p.bestStake, stake)
		}
	}
}

// guard weighs the gates of a continent that the player of a rank holds.
func (j *Judge) guard(rank int, r *Region) {
	safe, guarded := float32(1), float32(1)
	for _, t := range r.Gates {
		g := &j.ground[t]
		safe, guarded = min(safe, 1-g.risk), min(guarded, g.bar/(g.bar+g.threat))
	}
	p := &j.players[rank]
	p.safeBonus += Mul(safe, r.Bonus)
	p.guardedBonus += Mul(guarded, r.Bonus)
	for raider := range j.players {
		q, chance := &j.players[raider], float32(0)
		for _, t := range r.Gates {
			bar := j.ground[t].bar
			chance = max(chance, likely(Mul(float32(j.arrival(raider, t)), 1.0/grain)+q.fresh-bar, bar))
		}
		q.raid += Mul(chance, r.Bonus)
	}
}

// surveyHunts finds each player's chance of eliminating each other at its next turn.
func (j *Judge) surveyHunts() {
	for rank := range j.players {
		prey, survives := &j.players[rank], float32(1)
		loot := Mul(prey.cards, prey.setValue/3)
		prey.lure = loot / (loot + prey.toll)
		for i := range j.players {
			if i == rank {
				continue
			}
			hunter := &j.players[i]
			// One stack may be the best for several clusters, so the total counts too.
			margin := max(prey.slack[i], 0) - prey.lack[i]
			margin = min(margin, hunter.active-prey.toll-prey.clusters+1) + hunter.income
			chance := Mul(hunter.setChance, likely(margin+hunter.setValue, prey.toll)) +
				Mul(1-hunter.setChance, likely(margin, prey.toll))
			ratio := squash(max(0, 1+(margin+hunter.fresh-hunter.income)/(prey.toll+prey.fresh)))
			prey.frailty, hunter.preyRatio = max(prey.frailty, ratio), max(hunter.preyRatio, ratio)
			if i < rank || j.Rules.Mode == game.Simultaneous {
				prey.dangerNow += Mul(1-prey.dangerNow, chance*chance)
			} else {
				prey.dangerLater = max(prey.dangerLater, chance)
				chance = Mul(chance, likely(margin+hunter.fresh-hunter.income-prey.fresh, prey.toll))
			}
			first := Mul(chance, survives)
			survives -= Mul(first, chance)
			hunter.preyChance = max(hunter.preyChance, first)
			hunter.preyLoot += Mul(first, loot)
			if hunter.cards+prey.cards-Mul(3, hunter.setChance) > 5 {
				hunter.preyCashes = max(hunter.preyCashes, first)
			}
		}
	}
}
