package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

func (s *session) odds(v *game.View, words []string) error {
	if len(words) == 0 {
		s.showAttacks(v, math.MaxInt)
		return nil
	}
	p, err := s.target(v, words, "odds [[FROM] TO]")
	switch {
	case err != nil:
		return err
	case !faces(v, p.from, p.to):
		return fmt.Errorf("you cannot attack %s from %s", v.Map().Label(p.to), v.Map().Label(p.from))
	}
	s.console.say(s.prospect(v, route{p.from, p.to}))
	return nil
}

// prospect tells what would come of attacking with all that can go.
func (s *session) prospect(v *game.View, r route) string {
	attackers, defenders, m := v.Spare(r.from), v.Armies(r.to), v.Map()
	if attackers < 1 {
		return fmt.Sprintf("%s has no army to spare.", m.Label(r.from))
	}
	if dugIn(v, r.from) {
		return fmt.Sprintf("%s was taken this turn, and cannot attack until the next.", m.Label(r.from))
	}
	battle := fmt.Sprintf("%s → %s (%s), %d against %d: ", m.Label(r.from), m.Label(r.to), s.commentary.narrator.Name(v.Owner(r.to)), attackers, defenders)
	if hasDice(v) {
		fight := odds.LookupAgainst(attackers, defenders, v.DefenceDice(r.to))
		battle += s.console.bold(text.Percent(fight.Win)) + " to win"
		if dice := min(defenders, v.DefenceDice(r.to)); dice > combat.MaxDefenceDice {
			battle += fmt.Sprintf(" against %d dice", dice)
		}
		if fight.Win < 0.001 {
			return battle + "."
		}
		return battle + fmt.Sprintf(", about %.0f left.", fight.Attackers/fight.Win)
	}
	battle += fmt.Sprintf("that %s. It takes %d to win", s.console.bold(certainResult(v, attackers, r.to)), defenders+1)
	if v.Rules().Combat == combat.Rognlie || defenders == 0 {
		return battle + "."
	}
	return battle + fmt.Sprintf(", and %d to lose none.", 2*defenders)
}

// certainResult tells what so many attackers do to a territory without dice.
func certainResult(v *game.View, attackers int, to board.Territory) string {
	left, defendersLeft := combat.Duel(v.Rules().Combat, attackers, v.Armies(to))
	if left > 0 {
		return fmt.Sprintf("wins with %d left", left)
	}
	return fmt.Sprintf("loses, leaving %d", defendersLeft)
}

// showAttacks lists up to so many attacks, the most promising first.
func (s *session) showAttacks(v *game.View, most int) {
	var routes []route
	for from := range v.Own() {
		for to := range v.Targets(from) {
			if v.Spare(from) > 0 {
				routes = append(routes, route{from, to})
			}
		}
	}
	if len(routes) == 0 && slices.ContainsFunc(slices.Collect(v.Sources()), func(t board.Territory) bool { return dugIn(v, t) }) {
		s.console.say("You have no army to attack with: those on land taken this turn must wait for the next.")
		return
	}
	if len(routes) == 0 {
		s.console.say("You have no army to attack with.")
		return
	}
	promise := func(r route) float64 {
		if hasDice(v) {
			return odds.LookupAgainst(v.Spare(r.from), v.Armies(r.to), v.DefenceDice(r.to)).Win
		}
		return float64(v.Spare(r.from) - v.Armies(r.to))
	}
	slices.SortStableFunc(routes, func(a, b route) int { return cmp.Compare(promise(b), promise(a)) })
	p := s.painter()
	var rows [][]string
	for _, r := range routes[:min(len(routes), most)] {
		result := fmt.Sprintf("%4s", text.PercentRounded(promise(r), 0))
		if !hasDice(v) {
			result = certainResult(v, v.Spare(r.from), r.to)
		}
		rows = append(rows, []string{"  " + p.territory(v, r.from, 2), "→ " + p.territory(v, r.to, 2), result})
	}
	s.console.print(aligned(rows)...)
	if len(routes) > most {
		s.console.say(s.console.faint(fmt.Sprintf(`  and %d more, which "odds" lists`, len(routes)-most)))
	}
}
