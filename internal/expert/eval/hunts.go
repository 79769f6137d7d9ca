package eval

import "github.com/sortie/sortie/game"

// surveyHunts finds each player's chance of eliminating each other at its next turn.
func (j *Judge) surveyHunts() {
	var kills [game.MaxPlayers]kill // each hunter's likeliest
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
			armed, plain := likely(margin+hunter.setValue, prey.toll), likely(margin, prey.toll)
			chance := Mul(hunter.setChance, armed) + Mul(1-hunter.setChance, plain)
			hunter.preyRatioArmed = max(hunter.preyRatioArmed, squash(max(0, 1+(margin+hunter.setValue)/prey.toll)))
			ratio := squash(max(0, 1+(margin+hunter.fresh-hunter.income)/(prey.toll+prey.fresh)))
			prey.frailty, hunter.preyRatio = max(prey.frailty, ratio), max(hunter.preyRatio, ratio)
			// What it would cost as the prey stands at the hunter's turn, with the roads between its clusters.
			cost := prey.toll + Mul(2, prey.clusters-1)
			before := i < rank || j.Rules.Mode == game.Simultaneous
			if !before {
				cost += prey.income
			}
			byStack, byAll := (prey.onset[i]+hunter.fresh)/cost, (hunter.active+hunter.fresh)/cost
			hunter.preyByStack, hunter.preyByAll = max(hunter.preyByStack, byStack), max(hunter.preyByAll, byAll)
			if !before {
				unarmed := Mul(1-prey.setChance, likely(margin+hunter.fresh-hunter.income-prey.income, prey.toll))
				hunter.preyUnarmed += Mul(unarmed, loot+prey.setValue/3)
			}
			if before {
				prey.dangerByStack, prey.dangerByAll = max(prey.dangerByStack, byStack), max(prey.dangerByAll, byAll)
				prey.dangerNow += Mul(1-prey.dangerNow, chance*chance)
				prey.frailtyNow = max(prey.frailtyNow, squash(max(0, 1+(margin+hunter.fresh-hunter.income)/prey.toll)))
				prey.dangerPlain = max(prey.dangerPlain, plain)
				if hunter.setChance > 0 {
					prey.dangerArmed = max(prey.dangerArmed, armed)
				}
			} else {
				prey.dangerLater = max(prey.dangerLater, chance)
				chance = Mul(chance, likely(margin+hunter.fresh-hunter.income-prey.fresh, prey.toll))
			}
			first := Mul(chance, survives)
			survives -= Mul(first, chance)
			hunter.preyChance = max(hunter.preyChance, first)
			hunter.preyLoot += Mul(first, loot)
			hunter.preyProfit += Mul(first, max(loot-Mul(0.7, prey.toll), 0))
			if hunter.cards+prey.cards-Mul(3, hunter.setChance) > 5 {
				hunter.preyCashes = max(hunter.preyCashes, first)
			}
			if chance > kills[i].chance {
				kills[i] = kill{rank, chance}
			}
		}
	}
	for hunter, first := range kills[:len(j.players)] {
		if first.chance > 0.05 {
			j.surveyChain(hunter, first)
		}
	}
}

// kill is a hunter's chance of eliminating the player of a rank.
type kill struct {
	prey   int
	chance float32
}

// surveyChain follows a hunter from one elimination to the next, each paid for by the cards of the last.
func (j *Judge) surveyChain(rank int, last kill) {
	hunter, out := &j.players[rank], 1<<rank
	armies, cards := hunter.active+hunter.fresh, hunter.cards-Mul(3, hunter.setChance)
	for second := true; ; second = false {
		victim := &j.players[last.prey]
		armies, cards, out = max(armies-victim.toll-Mul(2, victim.clusters-1), 0), cards+victim.cards, out|1<<last.prey
		for cashes := cards > 5.5; cashes && cards > 4.5; cards -= 3 {
			armies += hunter.setValue + 3
		}
		next := kill{prey: noRank}
		for i := range j.players {
			if out>>i&1 != 0 {
				continue
			}
			prey := &j.players[i]
			cost := prey.toll + Mul(2, prey.clusters)
			if i < rank {
				cost += prey.fresh
			}
			chance := Mul(last.chance, likely(armies-cost, cost))
			if i > rank {
				prey.dangerSecond = max(prey.dangerSecond, chance)
			}
			if chance >= next.chance {
				next = kill{i, chance}
			}
		}
		if next.prey == noRank {
			hunter.preyLast = last.chance
			return
		}
		if last = next; second {
			hunter.preySecond = next.chance
		}
	}
}
