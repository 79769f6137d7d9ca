package combat

// schmittberger lets all attackers fight the defender as one, pay for it, and
// then contest the ground among themselves.
func schmittberger(armies []int, defender int, losses Losses) int {
	if defender >= 0 {
		defenders, attackers := armies[defender], 0
		armies[defender] = 0
		for _, n := range armies {
			attackers += n
		}
		attackersLeft, defendersLeft := Duel(Schmittberger, attackers, defenders)
		if defendersLeft > 0 {
			clear(armies)
			armies[defender] = defendersLeft
			return defender
		}
		pay(armies, attackers-attackersLeft, losses)
	}
	return contest(armies, -1, doubledMargin)
}

// pay takes a loss one army at a time from the largest or smallest force. Tied
// forces each pay at once, even if that overpays. It goes level by level, so
// its time does not grow with the armies.
func pay(armies []int, loss int, losses Losses) {
	for loss > 0 {
		level := 0
		for _, n := range armies {
			if n > 0 && (level == 0 || (n > level) == (losses == Largest)) {
				level = n
			}
		}
		payers, floor := 0, 0
		for _, n := range armies {
			if n == level {
				payers++
			} else if n < level {
				floor = max(floor, n)
			}
		}
		each := min(level-floor, (loss-1)/payers+1)
		for i, n := range armies {
			if n == level {
				armies[i] -= each
			}
		}
		loss -= each * payers
	}
}
