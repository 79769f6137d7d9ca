package oddscmd

import (
	"fmt"
	"sort"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

type dicelessOdds struct {
	Win      float64       `json:"win"`
	Outcomes []outcomeJSON `json:"outcomes,omitempty"`
	Steps    []stepJSON    `json:"steps,omitempty"`
	// These are null if no force within the limit is enough.
	ToWin            *int `json:"to_win"`
	ToWinWithoutLoss *int `json:"to_win_without_loss"`

	question oddsQuestion
	end      dicelessEnd
}

// dicelessEnd is where an attack without dice ends: the index of the last
// territory that it reached, and the armies left in that battle.
type dicelessEnd struct{ territory, attackers, defenders int }

func (e dicelessEnd) won() bool { return e.attackers > 0 }

// march attacks the territories in turn. One army stays behind in each that falls.
func (q oddsQuestion) march(attackers int) (end dicelessEnd) {
	for i, d := range q.defenders {
		end = dicelessEnd{i, 0, d}
		if attackers > 0 {
			end.attackers, end.defenders = combat.Duel(q.rule, attackers, d)
		}
		if !end.won() {
			break
		}
		attackers = end.attackers - 1
	}
	return end
}

// fewest returns the smallest force that is enough, or 0 if none within the limit is.
func fewest(enough func(attackers int) bool) int {
	if !enough(odds.MaxArmies) {
		return 0
	}
	return 1 + sort.Search(odds.MaxArmies, func(i int) bool { return enough(i + 1) })
}

func (q oddsQuestion) fewestToWin() int {
	return fewest(func(a int) bool { return q.march(a).won() })
}

func (q oddsQuestion) diceless() oddsAnswer {
	answer := dicelessOdds{question: q, end: q.march(q.attackers)}
	if answer.end.won() {
		answer.Win = 1
	}
	if len(q.defenders) == 1 {
		answer.Outcomes = []outcomeJSON{{answer.end.attackers, answer.end.defenders, 1}}
	} else {
		for i, d := range q.defenders {
			soFar := oddsQuestion{rule: q.rule, defenders: q.defenders[:i+1]}
			left := float64(soFar.march(q.attackers).attackers)
			answer.Steps = append(answer.Steps, stepJSON{d, min(left, 1), left})
		}
	}
	if n := q.fewestToWin(); n > 0 {
		answer.ToWin = &n
	}
	if n := fewest(func(a int) bool {
		end := q.march(a)
		return end.won() && end.attackers == a-end.territory
	}); n > 0 {
		answer.ToWinWithoutLoss = &n
	}
	return answer
}

func (d dicelessOdds) tell(w *strings.Builder) {
	q := d.question
	fmt.Fprintf(w, "Under %s, %s ", q.rule, q.attack())
	left := text.Count(d.end.defenders, "defender is", "defenders are")
	switch {
	case d.end.won():
		fmt.Fprint(w, q.conquest())
		left = text.Count(d.end.attackers, "attacker is", "attackers are")
	case len(q.defenders) == 1:
		fmt.Fprintf(w, "%s to %s", q.verb("lose"), text.Count(q.defenders[0], "defender", "defenders"))
	default:
		fmt.Fprintf(w, "%s at territory %d of %d", q.verb("fail"), d.end.territory+1, len(q.defenders))
	}
	fmt.Fprintf(w, ": %s left.\n", left)

	tellForce := func(goal string, force *int) {
		if force == nil {
			fmt.Fprintf(w, "No force of up to %s attackers is enough to %s.\n", text.Number(odds.MaxArmies), goal)
			return
		}
		fmt.Fprintf(w, "It takes %s attackers (%s on the territory) to %s.\n", text.Number(*force), text.Number(*force+1), goal)
	}
	tellForce("win", d.ToWin)
	if q.rule == combat.Rognlie {
		fmt.Fprintln(w, "No force wins without loss: each defender costs one attacker.")
		return
	}
	tellForce("win without loss", d.ToWinWithoutLoss)
}
