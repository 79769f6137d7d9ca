package oddscmd

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

type outcomeJSON struct {
	Attackers int     `json:"attackers"`
	Defenders int     `json:"defenders"`
	P         float64 `json:"p"`
}

type battleOdds struct {
	Win               float64       `json:"win"`
	ExpectedAttackers float64       `json:"expected_attackers"`
	ExpectedDefenders float64       `json:"expected_defenders"`
	Outcomes          []outcomeJSON `json:"outcomes"`

	question oddsQuestion
	outcomes []odds.Outcome
}

func (q oddsQuestion) battle() (oddsAnswer, error) {
	result, err := odds.BattleAgainst(q.attackers, q.defenders[0], q.stopAt, q.defenceDice[0])
	listed := make([]outcomeJSON, len(result.Outcomes))
	for i, o := range result.Outcomes {
		listed[i] = outcomeJSON(o)
	}
	return battleOdds{result.Win, result.Attackers, result.Defenders, listed, q, result.Outcomes}, err
}

func (b battleOdds) tell(w *strings.Builder) {
	b.question.tellChance(w, b.Win)
	if b.Win == 0 {
		fmt.Fprintln(w, "They stop before the first roll.")
		return
	}
	won, lost := survivorsOf(b.outcomes)
	won.tellLikely(w, "After a win")
	lost.tellLikely(w, "Otherwise")
	tellHistogram(w, won, lost)
}

func (q oddsQuestion) tellChance(w *strings.Builder, win float64) {
	fmt.Fprintf(w, "%s %s %s of the time%s", q.attack(), q.conquest(), text.Percent(win), q.thirdDie())
	if q.stopAt > 0 {
		fmt.Fprintf(w, ", stopping at %s", text.Number(q.stopAt))
	}
	fmt.Fprintln(w, ".")
}

type stepJSON struct {
	Defenders int     `json:"defenders"`
	Win       float64 `json:"win"`
	Survivors float64 `json:"survivors"`
}

type pathOdds struct {
	Win   float64    `json:"win"`
	Steps []stepJSON `json:"steps"`

	question oddsQuestion
	outcomes []odds.Outcome
}

func (q oddsQuestion) path() (oddsAnswer, error) {
	result, err := odds.PathAgainst(q.attackers, q.defenders, q.stopAt, q.defenceDice)
	answer := pathOdds{Win: result.Win, question: q, outcomes: result.Outcomes}
	for i, step := range result.Steps {
		answer.Steps = append(answer.Steps, stepJSON{q.defenders[i], step.Win, step.Survivors})
	}
	return answer, err
}

func (p pathOdds) tell(w *strings.Builder) {
	p.question.tellChance(w, p.Win)
	won, _ := survivorsOf(p.outcomes)
	won.tellLikely(w, "After the last win")
	fmt.Fprintln(w)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Territory\tDefenders\tTaken\tArmies moving in\t")
	for i, step := range p.Steps {
		moving := "-"
		if step.Survivors > 0 {
			moving = average(step.Survivors)
		}
		defenders := text.Number(step.Defenders)
		if p.question.defenceDice[i] == combat.ThirdDefenceDie {
			defenders = "(3 dice) " + defenders
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t\n", i+1, defenders, text.Percent(step.Win), moving)
	}
	table.Flush()
	tellHistogram(w, won)
}

type neededForce struct {
	Attackers int     `json:"attackers"`
	OnBoard   int     `json:"on_board"`
	Win       float64 `json:"win"`

	question oddsQuestion
	wanted   float64
}

func (q oddsQuestion) need(typed string) (oddsAnswer, error) {
	wanted, err := parseChance(typed)
	if err != nil {
		return nil, err
	}
	win := 1.0
	if q.rule == combat.Rolled {
		q.attackers, win, err = odds.NeedAgainst(wanted, q.defenders, q.stopAt, q.defenceDice)
	} else if q.attackers = q.fewestToWin(); q.attackers == 0 {
		err = fmt.Errorf("not even %s attackers, the limit, would win", text.Number(odds.MaxArmies))
	}
	return neededForce{q.attackers, q.attackers + 1, win, q, wanted}, err
}

func (n neededForce) tell(w *strings.Builder) {
	n.question.tellChance(w, n.Win)
	fmt.Fprintf(w, "No smaller force has a chance of %.12g%%.\n", 100*n.wanted)
}

// average writes an expected number of armies to one decimal.
func average(armies float64) string {
	tenths := int64(armies*10 + 0.5)
	return fmt.Sprintf("%s.%d", text.Number(int(tenths/10)), tenths%10)
}
