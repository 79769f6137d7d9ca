package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Explain is the function [Explain] for a diceless battle or clash of the game.
func (n Narrator) Explain(e game.Event) string {
	battle := combat.Battle{Rule: n.Rules.Combat, Losses: n.Rules.Losses}
	var names []string
	for _, f := range e.Forces {
		names = append(names, n.Name(f.Seat))
		battle.Forces = append(battle.Forces, combat.Force{
			Armies:   f.Armies,
			Defender: f.Defender,
			Supports: f.Ally != game.Nobody,
			For:      slices.IndexFunc(e.Forces, func(ally game.Force) bool { return ally.Seat == f.Ally }),
		})
	}
	return Explain(battle, names)
}

// Explain says who fought whom in a diceless battle, and why each lost what
// they did. The names are those of the forces.
func Explain(b combat.Battle, names []string) string {
	f := fight{Battle: b, names: names, survivors: make([]int, len(b.Forces))}
	f.holder = b.Resolve(f.survivors)
	sides, idle := f.sides()
	var sentences []string
	defender := slices.IndexFunc(sides, func(s side) bool { return s.defends })
	if b.Rule == combat.Schmittberger && defender >= 0 && len(sides) > 2 {
		sentences = f.jointAttack(sides, defender)
	} else {
		sentences = append(f.contest(sides), f.sharing(sides)...)
	}
	for _, i := range idle {
		sentences = append(sentences, f.voidSupport(i))
	}
	return strings.Join(sentences, " ")
}

// voidSupport says why a supporter does not fight.
func (f fight) voidSupport(i int) string {
	if ally := f.Forces[i].For; ally >= 0 && ally != i {
		return fmt.Sprintf("%s does not fight: support counts only for a force that fights for itself, and %s is a supporter too.",
			f.force(i), f.names[ally])
	}
	return f.force(i) + " supports a player who leads no force here, and does not fight."
}

// fight is a battle with its outcome.
type fight struct {
	combat.Battle
	names     []string
	survivors []int
	holder    int
}

// side is forces that fight as one.
type side struct {
	members []int // the leader first
	name    string
	armies  int
	defends bool
}

func (f fight) force(i int) string {
	return fmt.Sprintf("%s (%s)", f.names[i], text.Number(f.Forces[i].Armies))
}

// sides returns the sides, largest first, and the forces whose support is void.
func (f fight) sides() (sides []side, idle []int) {
	for i, leader := range f.Forces {
		if leader.Supports {
			if leader.For < 0 || f.Forces[leader.For].Supports {
				idle = append(idle, i)
			}
			continue
		}
		s := side{members: []int{i}, name: f.force(i), armies: leader.Armies, defends: leader.Defender}
		var helpers []string
		for j, helper := range f.Forces {
			if helper.Supports && helper.For == i {
				s.members, s.armies = append(s.members, j), s.armies+helper.Armies
				helpers = append(helpers, text.Number(helper.Armies)+" from "+f.names[j])
			}
		}
		if helpers != nil {
			s.name = fmt.Sprintf("%s (%s, with %s)", f.names[i], text.Number(leader.Armies), text.List(helpers, "and"))
		}
		sides = append(sides, s)
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(b.armies, a.armies) })
	return sides, idle
}

// contest tells how the two largest sides fight and all others are lost.
func (f fight) contest(sides []side) []string {
	switch len(sides) {
	case 0:
		return nil
	case 1:
		return []string{sides[0].name + " meets no enemy and loses nothing."}
	}
	fighters := 2
	var outcome string
	if sides[0].armies > sides[1].armies {
		outcome = fmt.Sprintf("%s beats %s and loses %s.", sides[0].name, sides[1].name, f.cost(sides[0].armies, sides[1].armies))
	} else {
		for fighters < len(sides) && sides[fighters].armies == sides[0].armies {
			fighters++
		}
		outcome = listSides(sides[:fighters]) + " tie and destroy each other" + f.afterTie()
	}
	if rest := sides[fighters:]; len(rest) > 0 {
		return []string{outcome, fmt.Sprintf("Only the largest count, so all of %s is lost.", listSides(rest))}
	}
	return []string{outcome}
}

func (f fight) afterTie() string {
	if f.holder < 0 {
		return ", leaving nobody."
	}
	return fmt.Sprintf(", but %s owns the ground and keeps 1.", f.names[f.holder])
}

// cost says what beating a smaller enemy costs, and why.
func (f fight) cost(winner, loser int) string {
	left, _ := combat.Duel(f.Rule, winner, loser)
	switch {
	case f.Rule == combat.Rognlie:
		return text.Number(winner-left) + ", as many as the loser had"
	case left == winner:
		return "nothing, being at least twice as strong"
	}
	return fmt.Sprintf("%s, the loser's %s less the lead of %s", text.Number(winner-left), text.Number(loser), text.Number(winner-loser))
}

// sharing tells how a winning coalition divides its survivors.
func (f fight) sharing(sides []side) []string {
	for _, s := range sides {
		if s.members[0] != f.holder || len(s.members) == 1 {
			continue
		}
		var shares []string
		for _, i := range s.members {
			shares = append(shares, text.Number(f.survivors[i])+" to "+f.names[i])
		}
		return []string{"Survivors are shared by what each sent, the leader first: " + strings.Join(shares, ", ") + "."}
	}
	return nil
}

// jointAttack tells Schmittberger's rule for several attackers and a defender.
func (f fight) jointAttack(sides []side, defenderAt int) []string {
	defender := sides[defenderAt]
	attackers := slices.Delete(slices.Clone(sides), defenderAt, defenderAt+1)
	total := 0
	for _, s := range attackers {
		total += s.armies
	}
	joint := fmt.Sprintf("%s, together %s,", listSides(attackers), text.Number(total))
	switch {
	case total < defender.armies:
		return []string{fmt.Sprintf("%s beats %s and loses %s.", defender.name, joint, f.cost(defender.armies, total))}
	case total == defender.armies:
		return []string{fmt.Sprintf("%s tie with %s and all fall%s", joint, defender.name, f.afterTie())}
	}
	victory := fmt.Sprintf("%s beat %s and lose %s", joint, defender.name, f.cost(total, defender.armies))
	if left, _ := combat.Duel(f.Rule, total, defender.armies); left == total {
		return append([]string{victory + "; then they turn on each other."}, f.contest(attackers)...)
	}
	victory += fmt.Sprintf("; the %s force pays.", f.Losses)
	if f.holder < 0 {
		return []string{victory, "What remains of the attackers then fights for the ground, and being equal leaves nobody."}
	}
	return []string{victory, fmt.Sprintf("What remains of the attackers then fights for the ground, which leaves %s with %s.",
		f.names[f.holder], text.Number(f.survivors[f.holder]))}
}

func listSides(sides []side) string {
	names := make([]string, len(sides))
	for i, s := range sides {
		names[i] = s.name
	}
	return text.List(names, "and")
}
