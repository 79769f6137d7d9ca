package combat

import (
	"errors"
	"fmt"
	"math"

	"github.com/sortie/sortie/internal/text"
)

// MaxArmies is the largest force that [Battle.Check] accepts.
const MaxArmies = 1_000_000_000

// Force is all of one player's armies in a diceless battle.
type Force struct {
	Armies int
	// Defender marks the territory's owner. A battle has one or none.
	Defender bool
	// Supports says that, under [Coalition], the force fights for the one at
	// index For. If that is no leading force of this battle (use -1 for an
	// absent player), the support is void and the armies all survive.
	Supports bool
	For      int
}

// Battle is a diceless fight among any number of forces. Their order is the
// seat order, which only breaks the last tie when a coalition shares survivors.
type Battle struct {
	Rule   Rule
	Losses Losses
	Forces []Force
}

// Check reports why the battle cannot be fought, or nil.
func (b Battle) Check() error {
	if b.Rule != Schmittberger && b.Rule != Rognlie && b.Rule != Coalition {
		return fmt.Errorf("%s is not a diceless rule", b.Rule)
	}
	if b.Losses > Smallest {
		return errors.New("the choice of losses is neither largest nor smallest")
	}
	defended, total := false, int64(0)
	for i, f := range b.Forces {
		switch {
		case f.Armies < 1 || f.Armies > MaxArmies:
			return fmt.Errorf("force %d has %d armies; it must have from 1 to %s", i+1, f.Armies, text.Number(MaxArmies))
		case f.Defender && defended:
			return errors.New("a battle has only one defender")
		case f.Supports && b.Rule != Coalition:
			return fmt.Errorf("force %d gives support, which only the coalition rule has", i+1)
		case f.Supports && f.Defender:
			return errors.New("the defender cannot support another force")
		case f.Supports && f.For == i:
			return fmt.Errorf("force %d supports itself", i+1)
		}
		defended = defended || f.Defender
		total += int64(f.Armies)
	}
	if total > math.MaxInt { // only with 32 bits
		return fmt.Errorf("the forces together have more than the %s that this computer can count", text.Armies(math.MaxInt))
	}
	return nil
}

// Resolve fights a battle that passes [Battle.Check]. It writes what is left of
// each force to survivors, which must be as long as Forces, and returns the
// index of the force that holds the ground, or -1 for none. It allocates nothing.
func (b Battle) Resolve(survivors []int) (holder int) {
	survivors = survivors[:len(b.Forces)]
	defender := -1
	for i, f := range b.Forces {
		survivors[i] = f.Armies
		if f.Defender {
			defender = i
		}
	}
	switch b.Rule {
	case Rognlie:
		return contest(survivors, defender, difference)
	case Coalition:
		return coalition(b.Forces, survivors, defender)
	}
	return schmittberger(survivors, defender, b.Losses)
}

// Duel fights attackers against defenders under a diceless rule, and returns
// what is left of each. With two parties [Coalition] is [Schmittberger].
func Duel(rule Rule, attackers, defenders int) (attackersLeft, defendersLeft int) {
	left := doubledMargin
	if rule == Rognlie {
		left = difference
	}
	if attackers > defenders {
		return left(attackers, defenders), 0
	}
	return 0, min(defenders, max(1, left(defenders, attackers)))
}

// doubledMargin is what Schmittberger leaves the winner: it loses L − (W − L), if anything.
func doubledMargin(winner, loser int) int {
	lead := winner - loser
	return lead + min(loser, lead) // twice the lead could overflow
}

// difference is what Rognlie leaves the winner.
func difference(winner, loser int) int { return winner - loser }

// contest lets the two largest of armies fight, destroys all others, and
// returns the index of the one left. A tie leaves only a tied defender, with 1.
func contest(armies []int, defender int, left func(winner, loser int) int) int {
	winner, first, second := -1, 0, 0
	for i, n := range armies {
		second = max(second, min(first, n))
		if n > first || n == first && i == defender {
			winner, first = i, n
		}
	}
	clear(armies)
	switch {
	case first > second:
		armies[winner] = left(first, second)
	case first > 0 && winner == defender:
		armies[winner] = 1
	default:
		return -1
	}
	return winner
}
