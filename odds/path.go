package odds

import (
	"slices"

	"github.com/sortie/sortie/combat"
)

// PathResult is the odds of taking several territories, one after another.
type PathResult struct {
	// Win is the chance that the last territory falls.
	Win float64
	// Steps has one entry for each territory.
	Steps []Step
	// Outcomes are the ways to win, from the most survivors in the last
	// territory to the fewest. Chances below 1e-18 are left out.
	Outcomes []Outcome
}

// Step is one territory of a path.
type Step struct {
	// Win is the chance of taking it and all before it.
	Win float64
	// Survivors is the number of armies expected to move in if it is taken.
	// It is 0 if that is too unlikely to tell.
	Survivors float64
}

// Path returns the odds of attacking territories with the given defenders in
// turn. After each conquest all survivors move in, and one of them stays behind
// in the next battle; stopAt applies to every battle.
func Path(attackers int, defenders []int, stopAt int) (PathResult, error) {
	return PathAgainst(attackers, defenders, stopAt, twoDiceEach(defenders))
}

func twoDiceEach(defenders []int) []int {
	return slices.Repeat([]int{combat.MaxDefenceDice}, len(defenders))
}

// PathAgainst is [Path] where each territory may defend with so many dice, 2 or 3.
func PathAgainst(attackers int, defenders []int, stopAt int, defenceDice []int) (PathResult, error) {
	if err := checkSizes(attackers, defenders, stopAt, defenceDice); err != nil {
		return PathResult{}, err
	}
	return march(attackers, defenders, stopAt, defenceDice), nil
}

func march(attackers int, defenders []int, stopAt int, defenceDice []int) PathResult {
	result := PathResult{Steps: make([]Step, len(defenders))}
	var survivors force
	for i, d := range defenders {
		if attackers-i <= stopAt {
			return result // too few are left even if none fell
		}
		var win float64
		if i == 0 {
			e := fightAgainst(attackers, d, stopAt, defenceDice[i])
			summary, _ := e.collect(nil)
			survivors, win = e.winners().trimmed(), summary.Win
		} else {
			survivors.top--
			survivors = survivors.conquer(d, stopAt, min(max(d, combat.MaxDefenceDice), defenceDice[i]))
			win = min(uncertain(survivors.total()), result.Steps[i-1].Win)
		}
		result.Steps[i] = Step{win, survivors.mean()}
	}
	result.Win = result.Steps[len(defenders)-1].Win
	for k, p := range survivors.chances {
		if p >= leastListed {
			result.Outcomes = append(result.Outcomes, Outcome{survivors.top - k, 0, p})
		}
	}
	return result
}

// force is an army of uncertain size: it has top-k attackers with chances[k].
// What the chances lack of 1 is the chance that it was beaten.
type force struct {
	top     int
	chances []float64
}

func (f force) total() (sum float64) {
	for _, p := range f.chances {
		sum += p
	}
	return sum
}

func (f force) mean() float64 {
	total, lost := f.total(), 0.0
	if total == 0 {
		return 0
	}
	for k, p := range f.chances {
		lost += float64(p * float64(k))
	}
	return float64(f.top) - lost/total
}

// trimmed drops the sizes at either end that are negligible beside the rest.
func (f force) trimmed() force {
	least := max(negligible*f.total(), underflow)
	for len(f.chances) > 0 && f.chances[0] < least {
		f.top, f.chances = f.top-1, f.chances[1:]
	}
	for len(f.chances) > 0 && f.chances[len(f.chances)-1] < least {
		f.chances = f.chances[:len(f.chances)-1]
	}
	return f
}

const (
	// endgame is how many of the last defenders conquer fights roll by roll.
	// Two attackers beat more than that with a negligible chance, so that
	// until then every attack that matters rolls full dice.
	endgame = 64
	// overshoot is the most attackers that one roll can cost.
	overshoot = 3
	// endgameLosses is the most attackers that those can plausibly cost, with two dice and with three.
	endgameLosses, tripleEndgameLosses = 300, 600
)

// conquer returns what is left of f after it has beaten the defenders.
func (f force) conquer(defenders, stopAt, defenceDice int) force {
	if len(f.chances) == 0 || f.top <= stopAt {
		return force{}
	}
	top, rows := f.approach(defenders, stopAt, defenceDice)
	if top <= stopAt {
		return force{}
	}
	dice := rolls()
	for d := min(defenders, endgame+1); d > 0; d-- {
		// rows[n] is the force facing d-n defenders.
		for k := range len(rows[0]) - overshoot {
			chance, a := rows[0][k], top-k
			pairs := min(a, d, defenceDice)
			for loss, p := range dice[min(a, 3)][min(d, defenceDice)][:pairs+1] {
				rows[pairs-loss][k+loss] += float64(chance * p)
			}
		}
		clear(rows[0])
		rows = [4][]float64{rows[1], rows[2], rows[3], rows[0]}
	}
	return force{top, rows[0]}.trimmed()
}

// approach fights all defenders but the endgame's at once. It returns the force
// facing min(defenders, endgame+1) in rows[0], and so many fewer in the others.
// The rows have a cell for every size that fights on, and overshoot more.
func (f force) approach(defenders, stopAt, defenceDice int) (top int, rows [4][]float64) {
	visit, mostLosses := attackersWalk().visits, endgameLosses
	if defenceDice == combat.ThirdDefenceDie {
		visit, mostLosses = defendersTripleWalk().enemy().visits, tripleEndgameLosses
	}
	first, visits := 0, []float64(nil)
	beaten := defenders - endgame - 2
	if beaten >= 0 {
		first, visits = visit(beaten, f.top-stopAt-1, negligible)
		if len(visits) == 0 {
			return 0, rows
		}
	}
	top = f.top - first
	fighting := min(len(f.chances)+len(visits)+mostLosses, top-stopAt)
	for n := range rows {
		rows[n] = make([]float64, fighting+overshoot)
	}
	if beaten < 0 {
		copy(rows[0][:fighting], f.chances)
	}
	// Losses on the way do not depend on the force's size, so this is a convolution.
	costs := rolls()[combat.MaxAttackDice][defenceDice] // by the attacker's loss
	for k, chance := range visits {
		crossing := defenceDice - (first+k+beaten)%defenceDice // a roll that costs fewer attackers enters the endgame
		for loss := range min(crossing, fighting-k) {
			addScaled(rows[crossing-1-loss][k+loss:fighting], f.chances, costs[loss]*chance)
		}
	}
	return top, rows
}

func addScaled(sum, values []float64, factor float64) {
	n := min(len(sum), len(values))
	sum = sum[:n]
	for i, v := range values[:n] {
		sum[i] += float64(factor * v)
	}
}
