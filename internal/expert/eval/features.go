package eval

import (
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// The features of a player. Its force is its armies with those due at its next
// turn. Amounts are given against the living players' means, so that they say
// the same on any map.
const (
	fOne = iota // always 1
	fForce
	fArmies
	fLead // force against the strongest rival's
	fIncome
	fIncomeShare
	fLand

	fBonus
	fSafeBonus    // by the chance that no rival could break in
	fGuardedBonus // by the weakest gate's share of the armies at it
	fSafeBonusForce
	fGrab  // the best continent that it could take next turn
	fStake // its shares of the continents
	fBestStake
	fRaid // rivals' bonuses that it could break

	fCardForce
	fSetForce
	fCards
	fSetChance

	fMovesNext
	fWait

	fStack
	fSecondStack
	fIdle
	fBorders
	fClusters
	fExposed
	fAtRisk
	fReach
	fCheapCard

	fDangerNow // of being eliminated before its next turn
	fDangerLater
	fDangerLure // the same, by what its cards are worth to the hunter
	fFrailty
	fPreyChance // of eliminating a rival at its next turn
	fPreyLoot
	fPreyCashes // the same, with cards enough to trade at once
	fPreyRatio

	// These describe the game, and are the same for every player.
	fFewness
	fSetValue
	fGrowth
	fThinness
	fVariant
	fScale
	fDuel

	fExpert     // 1 if it is known to play as the expert does
	fBonusNow   // by the chance that those who move before it cannot break in
	fBonusPlain // by the chance that no rival could without a set
	fWall       // by what breaking in would cost
	fGrabWithSet
	fFrailtyNow
	fDangerPlain // from a hunter without a set
	fDangerArmed // from one with a set, if it may have one
	fLure
	fTollInSets
	fPreyProfit
	fPreyRatioArmed
	fSweep // its force against the cost of eliminating everybody
	fThreeCards
	fFourCards
	fFiveCards
	fStackRisk
	fStackExit // how cheaply its largest stack can attack
	fSingles

	fInTheWay  // its armies in continents that a rival could take
	fFoothold  // the best continent, by its armies there against the others'
	fGrabGuard // the best continent that it holds, or could take with armies left for the gates
	fMassed    // the sum of the squares of its stacks' shares
	fDangerByStack
	fDangerByAll
	fDangerSecond // of being the second whom a hunter eliminates before its next turn
	fPreyByStack
	fPreyByAll
	fPreySecond // its chance of two eliminations in its next turn
	fPreyLast   // its chance of eliminating everybody in it
	fPreyUnarmed

	// These describe a team, whose members move one at a time and fall one at a time. Without teams they are 0.
	fMembers
	fFirstStack // of the member who moves first
	fFirstFresh
	fFirstCards
	fLaterStack
	fLaterCards
	fWeakest // the force of the rivals' first mover against the cost of eliminating a member
	fWeakestLure

	FeatureCount
)

// Features describe one player's position.
type Features [FeatureCount]float32

// SetExpert says whether the player is known to play as the expert does.
func (f *Features) SetExpert(known bool) { f[fExpert] = oneIf(known) }

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// weigh returns the sum of the features, each times its weight.
func (weights *Features) weigh(f *Features) (score float32) {
	for i, x := range f {
		score += Mul(x, weights[i])
	}
	return score
}

// Seasoned returns the rules of thumb of a good player.
func Seasoned() *Features {
	return &Features{
		fForce: 2, fIncomeShare: 0.4, fLand: 0.2, fSafeBonus: 0.6, fGuardedBonus: 0.6, fGrab: 0.3, fStake: 0.5,
		fCardForce: 2, fCards: 0.3, fStack: 0.4, fIdle: -0.6, fReach: 0.2,
		fDangerNow: -1.5, fDangerLure: -2, fPreyLoot: 1,
	}
}

// Careful returns the rules of thumb of a player who guards its continents and spares its armies.
func Careful() *Features {
	return &Features{
		fForce: 3, fIncomeShare: 0.3, fSafeBonus: 0.4, fBonusPlain: 0.4, fGuardedBonus: 0.8, fWall: 0.5, fGrab: 0.3, fStake: 0.5,
		fCardForce: 2.5, fCards: 0.5, fStack: 0.6, fIdle: -0.6, fStackExit: 0.2, fExposed: -0.2,
		fDangerNow: -1.5, fDangerLure: -2, fFrailtyNow: -0.5, fPreyLoot: 1,
	}
}

// Naive returns a beginner's rules of thumb, which count land and continents and see no threat.
func Naive() *Features {
	return &Features{fForce: 1, fLand: 0.8, fBonus: 0.8, fGuardedBonus: 0.3, fStake: 0.6, fCards: 0.3, fIdle: -0.4}
}

// describe turns the survey into features.
func (j *Judge) describe() {
	var force, income, land, tolls, strongest, runnerUp float32
	for i := range j.players {
		p := &j.players[i]
		own := p.armies + p.fresh
		force, income, land, tolls = force+own, income+p.income, land+p.land, tolls+p.toll
		strongest, runnerUp = max(strongest, own), max(runnerUp, min(strongest, own))
	}
	living := float32(len(j.players))
	perForce, perIncome, perLand := living/force, living/income, living/land
	scale := min(log2(force/living)-5, 2) / 2
	var variant float32
	if j.Rules.Combat == combat.Rognlie || j.Rules.Combat == combat.Rolled && j.Rules.Cards == game.CardsNone {
		variant = 1
	}
	for i := range j.players {
		p, f := &j.players[i], &j.features[i]
		own, rival := p.armies+p.fresh, strongest
		if own == strongest {
			rival = runnerUp
		}
		*f = Features{
			fOne: 1, fForce: log2(own * perForce), fArmies: log2((p.armies + 1) * perForce), fLead: log2(own / rival),
			fIncome: 3 * p.income * perForce, fIncomeShare: log2(p.income * perIncome), fLand: log2((p.land + 2) * perLand),

			fBonus: p.bonus * perIncome, fSafeBonus: p.safeBonus * perIncome, fGuardedBonus: 2 * p.guardedBonus * perIncome,
			fSafeBonusForce: 5 * p.safeBonus * perForce, fGrab: 2 * p.grab * perIncome,
			fStake: 2 * p.stake * perIncome, fBestStake: 2 * p.bestStake * perIncome, fRaid: p.raid * perIncome / living,

			fCardForce: p.cards * p.setValue * perForce / 3, fSetForce: p.setChance * p.setValue * perForce,
			fCards: min(p.cards, 6) / 4, fSetChance: p.setChance,

			fStack: p.stack / own, fSecondStack: 2 * p.second / own, fIdle: 2 * p.idle / own,
			fBorders: p.borders / p.land, fClusters: p.clusters / (p.land + 2), fExposed: p.exposed / p.land,
			fAtRisk: p.atRisk / (grain * own), fReach: p.reach / (float32(len(j.ground)) - p.land), fCheapCard: 2 / (1 + p.cheapest),

			fDangerNow: p.dangerNow, fDangerLater: p.dangerLater, fDangerLure: 2 * p.dangerNow * p.lure, fFrailty: p.frailty,
			fPreyChance: p.preyChance, fPreyLoot: p.preyLoot * perForce, fPreyCashes: p.preyCashes, fPreyRatio: p.preyRatio,

			fFewness: 4/living - 1, fSetValue: 2 * squash(Mul(j.players[0].setValue, perForce)),
			fGrowth: 3 * income / force, fThinness: 2 * land / force, fVariant: variant,
			fScale: scale, fDuel: oneIf(living == 2),

			fExpert: oneIf(p.expert), fBonusNow: p.bonusNow * perIncome, fBonusPlain: p.bonusPlain * perIncome,
			fWall: 2 * p.wall * perIncome, fGrabWithSet: 2 * p.grabWithSet * perIncome,
			fFrailtyNow: p.frailtyNow, fDangerPlain: p.dangerPlain, fDangerArmed: p.dangerArmed, fLure: 2 * p.lure,
			fTollInSets: 2 * p.setValue / (p.setValue + p.toll), fPreyProfit: p.preyProfit * perForce, fPreyRatioArmed: p.preyRatioArmed,
			fSweep:      2 * squash((p.active+p.fresh)/(tolls-p.toll+1)),
			fThreeCards: oneIf(p.cards == 3), fFourCards: oneIf(p.cards == 4), fFiveCards: oneIf(p.cards > 4),
			fStackRisk: p.stackRisk, fStackExit: p.stackExit, fSingles: p.singles / p.land,

			fInTheWay: 2 * p.inTheWay / own, fFoothold: 2 * p.foothold * perIncome, fGrabGuard: 2 * p.grabGuard * perIncome,
			fMassed: 2 * Sqrt(p.squares) / own, fDangerByStack: 2 * squash(p.dangerByStack), fDangerByAll: 2 * squash(p.dangerByAll),
			fDangerSecond: p.dangerSecond, fPreyByStack: 2 * squash(p.preyByStack), fPreyByAll: 2 * squash(p.preyByAll),
			fPreySecond: p.preySecond, fPreyLast: p.preyLast, fPreyUnarmed: p.preyUnarmed * perForce,
		}
		if j.Rules.Mode == game.Turns {
			if f[fWait] = float32(i) / (living - 1); i == 0 {
				f[fMovesNext] = 1
			}
		}
	}
}
