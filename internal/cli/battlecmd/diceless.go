package battlecmd

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

const mostForces = 100

// lineUp is a diceless battle whose forces have names.
type lineUp struct {
	combat.Battle
	names []string
}

type dicelessJSON struct {
	Combat      string         `json:"combat"`
	Losses      string         `json:"losses,omitempty"`
	Holder      *string        `json:"holder"`
	Survivors   map[string]int `json:"survivors"`
	Explanation string         `json:"explanation"`
}

func (d dicelessJSON) holder() string {
	if d.Holder == nil {
		return "nobody"
	}
	return *d.Holder
}

func (b *battleCommand) withoutDice(cmd *cobra.Command, rule combat.Rule, args []string, named bool) error {
	l, err := b.lineUp(args, named)
	if err != nil {
		return err
	}
	if b.compare {
		return b.printComparison(cmd, l)
	}
	if len(b.supports) > 0 && rule != combat.Coalition {
		return fmt.Errorf("--support is for --combat coalition only, not %s", rule)
	}
	if cmd.Flag("losses").Changed && rule != combat.Schmittberger {
		cmdline.Warnf(cmd, "--losses matters only under schmittberger")
	}
	l.Rule = rule
	result := l.resolve()
	if b.asJSON {
		return cmdline.PrintJSON(cmd, result)
	}
	var survivors []string
	for _, name := range l.names {
		survivors = append(survivors, name+" "+text.Number(result.Survivors[name]))
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s\nHolder: %s. Survivors: %s.\n", result.Explanation, result.holder(), strings.Join(survivors, ", "))
	return nil
}

func (b *battleCommand) lineUp(args []string, named bool) (l lineUp, err error) {
	if l.Losses, err = combat.ParseLosses(b.losses); err != nil {
		return l, err
	}
	if named {
		err = l.enlist(args, b.defenders)
	} else {
		l.names, l.Forces = []string{attackerName, defenderName}, []combat.Force{{}, {Defender: true}}
		l.Forces[0].Armies, l.Forces[1].Armies, err = parseSides(args, combat.MaxArmies)
	}
	for i := 0; err == nil && i < len(b.supports); i++ {
		if err = l.pledge(b.supports[i]); err != nil {
			err = fmt.Errorf("--support %s: %w", b.supports[i], err)
		}
	}
	if err != nil {
		return l, err
	}
	// Of the rules that may be compared, only this one allows support.
	return l, combat.Battle{Rule: combat.Coalition, Forces: l.Forces}.Check()
}

// enlist adds the forces in order. The defender is one more, or is one of them by its name alone.
func (l *lineUp) enlist(forces, defenders []string) error {
	if len(defenders) > 1 {
		return errors.New("a battle has only one defender, but --defender is given twice")
	}
	if len(forces)+len(defenders) > mostForces {
		return fmt.Errorf("a battle may have at most %d forces", mostForces)
	}
	for _, force := range forces {
		if err := l.add(force); err != nil {
			return err
		}
	}
	if len(defenders) == 0 {
		return nil
	}
	defender, err := l.find(defenders[0])
	if err != nil {
		defender, err = len(l.Forces), l.add(defenders[0])
	}
	if err == nil {
		l.Forces[defender].Defender = true
	}
	return err
}

func (l *lineUp) add(force string) error {
	name, size, found := strings.Cut(force, "=")
	name = strings.TrimSpace(name)
	switch _, unknown := l.find(name); {
	case !found || name == "":
		return fmt.Errorf("a force is written NAME=ARMIES, not %s", text.Quote(force))
	case strings.Contains(name, ":") || name != text.Safe(name):
		return fmt.Errorf("the name %s may hold neither a colon nor control characters", text.Quote(name))
	case unknown == nil:
		return fmt.Errorf("force %s is listed twice: all of one player's armies are one force", name)
	}
	armies, err := text.Whole("the armies of "+name, size, 1, combat.MaxArmies)
	l.names, l.Forces = append(l.names, name), append(l.Forces, combat.Force{Armies: armies})
	return err
}

func (l *lineUp) find(name string) (int, error) {
	if i := slices.IndexFunc(l.names, func(other string) bool { return text.Fold(other) == text.Fold(name) }); i >= 0 {
		return i, nil
	}
	return 0, text.Unknown("force", name, l.names)
}

func (l *lineUp) pledge(support string) error {
	from, to, found := strings.Cut(support, ":")
	if !found {
		return errors.New("support is written GIVER:TAKER, as in C:A")
	}
	giver, err := l.find(from)
	if err != nil {
		return err
	}
	taker, err := l.find(to)
	force := &l.Forces[giver]
	switch {
	case err != nil:
		return err
	case force.Defender:
		return fmt.Errorf("%s is the defender, who cannot support another force", l.names[giver])
	case giver == taker:
		return fmt.Errorf("%s cannot support itself", l.names[giver])
	case force.Supports && force.For != taker:
		return fmt.Errorf("%s supports %s already, and a force supports only one", l.names[giver], l.names[force.For])
	}
	force.Supports, force.For = true, taker
	return nil
}

func (l lineUp) explain() string {
	if !slices.Equal(l.names, []string{attackerName, defenderName}) {
		return narrate.Explain(l.Battle, l.names)
	}
	return text.Capital(narrate.Explain(l.Battle, []string{"the " + attackerName, "the " + defenderName}))
}

func (l lineUp) resolve() dicelessJSON {
	result := dicelessJSON{Combat: l.Rule.String(), Survivors: map[string]int{}, Explanation: l.explain()}
	if l.Rule == combat.Schmittberger {
		result.Losses = l.Losses.String()
	}
	survivors := make([]int, len(l.Forces))
	if holder := l.Resolve(survivors); holder >= 0 {
		result.Holder = &l.names[holder]
	}
	for i, name := range l.names {
		result.Survivors[name] = survivors[i]
	}
	return result
}

// variants returns the battle under each rule. Only a coalition knows support,
// and the choice of losses matters only where several attack a defender.
func (l lineUp) variants() (titles []string, results []dicelessJSON) {
	alone := slices.Clone(l.Forces)
	for i := range alone {
		alone[i].Supports = false
	}
	add := func(title string, battle combat.Battle) {
		titles, results = append(titles, title), append(results, lineUp{battle, l.names}.resolve())
	}
	if len(alone) > 2 && l.defender() >= 0 {
		add("schmittberger, largest", combat.Battle{Rule: combat.Schmittberger, Losses: combat.Largest, Forces: alone})
		add("schmittberger, smallest", combat.Battle{Rule: combat.Schmittberger, Losses: combat.Smallest, Forces: alone})
	} else {
		add("schmittberger", combat.Battle{Rule: combat.Schmittberger, Losses: l.Losses, Forces: alone})
	}
	add("rognlie", combat.Battle{Rule: combat.Rognlie, Forces: alone})
	add("coalition", combat.Battle{Rule: combat.Coalition, Forces: l.Forces})
	return titles, results
}

func (l lineUp) defender() int {
	return slices.IndexFunc(l.Forces, func(f combat.Force) bool { return f.Defender })
}

func (b *battleCommand) printComparison(cmd *cobra.Command, l lineUp) error {
	titles, results := l.variants()
	var withDice *float64
	defender := l.defender()
	if len(l.Forces) == 2 && defender >= 0 {
		withDice = new(odds.Lookup(l.Forces[1-defender].Armies, l.Forces[defender].Armies).Win)
	}
	if b.asJSON {
		return cmdline.PrintJSON(cmd, struct {
			Rules   []dicelessJSON `json:"rules"`
			DiceWin *float64       `json:"dice_win,omitempty"`
		}{results, withDice})
	}
	out := cmd.OutOrStdout()
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(title string, cell func(i int) string, last string) {
		fmt.Fprint(table, title)
		for i := range l.names {
			fmt.Fprint(table, "\t", cell(i))
		}
		fmt.Fprintln(table, "\t"+last)
	}
	row("", func(i int) string { return l.names[i] }, "holder")
	owner := "nobody"
	if defender >= 0 {
		owner = l.names[defender]
	}
	row("before the battle", func(i int) string { return text.Number(l.Forces[i].Armies) }, owner)
	for r, result := range results {
		row(titles[r], func(i int) string { return text.Number(result.Survivors[l.names[i]]) }, result.holder())
	}
	table.Flush()
	fmt.Fprintln(out)
	for r, result := range results {
		fmt.Fprintf(out, "%s: %s\n", titles[r], result.Explanation)
	}
	if withDice != nil {
		fmt.Fprintf(out, "dice: %s wins %s of the time, all-in.\n", l.names[1-defender], text.Percent(*withDice))
	}
	return nil
}
