// Package battlecmd is "sortie battle".
package battlecmd

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
)

// The names of the two sides of a battle that is given as two numbers.
const attackerName, defenderName = "attacker", "defender"

type battleCommand struct {
	rule, losses, stopAt, repeat, dice string
	defenders, supports                []string
	allIn, compare, asJSON             bool
	seed                               cmdline.Seed
}

// New returns the command.
func New() *cobra.Command {
	var battle battleCommand
	cmd := &cobra.Command{
		Use:   "battle {ATTACKERS DEFENDERS | NAME=ARMIES...}",
		Short: "Fight one battle, with dice or without",
		Long: `Fight one battle. ATTACKERS are the armies that can fight: one fewer than stand on the territory.

With dice it asks for each side's dice and whether to go on, unless --all-in or --stop-at is given.
With --combat and a diceless rule it explains the result, for two numbers or any named forces.`,
		Example: `  sortie battle 10 7
  sortie battle 10 7 --all-in --repeat 1000000
  sortie battle 10 7 --stop-at 3 --seed 1 --json
  sortie battle 10 7 --defence-dice 3
  sortie battle 5 3 --combat schmittberger
  sortie battle A=4 C=1 --defender B=3 --combat coalition --support C:A
  sortie battle A=4 C=1 --defender B=3 --support C:A --compare`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              battle.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&battle.allIn, "all-in", false, "roll the most dice until one side is gone")
	flags.StringVar(&battle.stopAt, "stop-at", "0", "roll the most dice until `S` or fewer attackers are left")
	flags.StringVar(&battle.dice, "defence-dice", "2", "the most `DICE` that the defender may roll: 2 or 3")
	flags.StringVar(&battle.repeat, "repeat", "", "fight `N` battles and tally them")
	flags.StringVar(&battle.rule, "combat", "dice", "the `RULE`: dice, schmittberger, rognlie or coalition")
	flags.StringArrayVar(&battle.defenders, "defender", nil, "the force that owns the territory, as `NAME=ARMIES`")
	flags.StringArrayVar(&battle.supports, "support", nil, "under coalition, a force that fights for another, as `GIVER:TAKER`; may be repeated")
	flags.StringVar(&battle.losses, "losses", "largest", "`WHO` of several attackers pays under schmittberger: largest or smallest")
	flags.BoolVar(&battle.compare, "compare", false, "show the battle under every rule, side by side")
	battle.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &battle.asJSON)
	cmdline.CompleteWith(cmd, "combat", "dice", "schmittberger", "rognlie", "coalition")
	cmdline.CompleteWith(cmd, "defence-dice", "2", "3")
	cmdline.CompleteWith(cmd, "losses", "largest", "smallest")
	return cmd
}

func (b *battleCommand) run(cmd *cobra.Command, args []string) error {
	rule, err := combat.ParseRule(b.rule)
	if err != nil {
		return err
	}
	named := len(b.defenders) > 0 || slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "=") })
	if !named {
		if err := cmdline.WantArgs(2, 2)(cmd, args); err != nil {
			return err
		}
	}
	if rule != combat.Rolled || b.compare {
		if flag := cmdline.FirstGiven(cmd, "all-in", "stop-at", "repeat", "defence-dice"); flag != "" {
			return cmdline.Usagef("--%s is for a battle with dice: it goes with neither a diceless rule nor --compare", flag)
		}
		return b.withoutDice(cmd, rule, args, named)
	}
	if named {
		return cmdline.Usagef("named forces fight without dice: add --combat schmittberger, rognlie or coalition, or --compare")
	}
	if flag := cmdline.FirstGiven(cmd, "support", "losses"); flag != "" {
		return cmdline.Usagef("--%s is for a battle without dice: choose its rule with --combat", flag)
	}
	return b.withDice(cmd, args)
}

func parseSides(args []string, most int) (attackers, defenders int, err error) {
	if attackers, err = text.Whole("attackers", args[0], 1, most); err == nil {
		defenders, err = text.Whole("defenders", args[1], 1, most)
	}
	return attackers, defenders, err
}
