// Package oddscmd is "sortie odds".
package oddscmd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// maxOddsTable is the most armies a side in --table.
const maxOddsTable = 500

type oddsFlags struct {
	stopAt, table        int
	need, combat, dice   string
	onBoard, csv, asJSON bool
}

// oddsQuestion is what `sortie odds` was asked, once checked.
type oddsQuestion struct {
	attackers   int
	defenders   []int
	defenceDice []int // by territory
	stopAt      int
	rule        combat.Rule
}

// oddsAnswer is printed as JSON, or tells itself in words.
type oddsAnswer interface{ tell(w *strings.Builder) }

// New returns the command.
func New() *cobra.Command {
	var flags oddsFlags
	cmd := &cobra.Command{
		Use:   "odds ATTACKERS DEFENDERS...",
		Short: "Give the exact odds of a battle, or of a path of territories",
		Long: `Give the exact odds of a battle, or of a path of territories.

ATTACKERS are the armies that can fight: one fewer than stand on the territory.
With several DEFENDERS the territories are attacked in turn; all survivors move
in, and one stays behind before the next battle.`,
		Example: `  sortie odds 10 10                  one battle
  sortie odds --on-board 11 10       the same, counting the army that stays
  sortie odds 30 25 --stop-at 10     give up with 10 attackers or fewer
  sortie odds 20 3 5 2               three territories in a row
  sortie odds 20 8 --defence-dice 3  the defender has a third die
  sortie odds 20 3 5 2 --defence-dice 2,3,2
                                     only the second territory has it
  sortie odds --need 95% 3 5 2       the fewest attackers for that chance
  sortie odds --table 10             the classic grid
  sortie odds 5 3 --combat rognlie   a battle without dice`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.checkUsage(cmd, args); err != nil {
				return err
			}
			answer, err := cmdline.UnlessInterrupted(cmd, func() (oddsAnswer, error) { return flags.answer(cmd, args) })
			if err != nil {
				return err
			}
			if flags.asJSON {
				return cmdline.PrintJSON(cmd, answer)
			}
			var words strings.Builder
			answer.tell(&words)
			fmt.Fprint(cmd.OutOrStdout(), words.String())
			return nil
		},
	}
	f := cmd.Flags()
	f.IntVar(&flags.stopAt, "stop-at", 0, "stop before any roll with `S` or fewer attackers left")
	f.StringVar(&flags.dice, "defence-dice", "2", "the most `DICE` that a defender rolls, 2 or 3; for a path, one for all or a list such as 2,3,2")
	f.BoolVar(&flags.onBoard, "on-board", false, "count the armies on the attacking territory, one of which stays")
	f.StringVar(&flags.need, "need", "", "find the fewest attackers that win with chance `P`, such as 0.9 or 90%")
	f.IntVar(&flags.table, "table", 0, "print the grid of all battles up to `N` a side")
	f.BoolVar(&flags.csv, "csv", false, "print the grid of --table as CSV")
	f.StringVar(&flags.combat, "combat", "dice", "the `RULE`: dice, schmittberger, rognlie or coalition")
	cmdline.JSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *oddsFlags) checkUsage(cmd *cobra.Command, args []string) error {
	table, need := cmd.Flags().Changed("table"), cmd.Flags().Changed("need")
	switch {
	case table && need:
		return cmdline.Usagef("--table and --need ask different questions; give one")
	case f.csv && f.asJSON:
		return cmdline.Usagef("give --csv or --json, not both")
	case f.csv && !table:
		return cmdline.Usagef("--csv needs --table")
	case table && len(args) > 0:
		return cmdline.Usagef("--table takes no armies, but got %s", text.Quote(args[0]))
	case need && len(args) == 0:
		return cmdline.Usagef("too few arguments; usage: sortie odds --need P DEFENDERS...")
	case table || need:
		return nil
	}
	return cmdline.WantArgs(2, -1)(cmd, args)
}

func (f *oddsFlags) answer(cmd *cobra.Command, args []string) (oddsAnswer, error) {
	rule, err := combat.ParseRule(f.combat)
	if err != nil {
		return nil, err
	}
	if rule != combat.Rolled && f.stopAt != 0 {
		return nil, cmdline.Usagef("--stop-at is for dice: under %s a battle is settled at once", rule)
	}
	if rule != combat.Rolled && cmd.Flags().Changed("defence-dice") {
		return nil, cmdline.Usagef("--defence-dice is for dice: under %s none are rolled", rule)
	}
	q := oddsQuestion{stopAt: f.stopAt, rule: rule}
	if cmd.Flags().Changed("table") {
		if q.defenceDice, err = f.defenceDice(1); err != nil {
			return nil, err
		}
		return q.grid(f.table, f.onBoard, f.csv)
	}
	need := cmd.Flags().Changed("need")
	if !need {
		if q.attackers, err = parseAttackers(args[0], f.onBoard); err != nil {
			return nil, err
		}
		args = args[1:]
	}
	for _, arg := range args {
		d, err := text.Whole("defenders", arg, 1, odds.MaxArmies)
		if err != nil {
			return nil, err
		}
		q.defenders = append(q.defenders, d)
	}
	if q.defenceDice, err = f.defenceDice(len(q.defenders)); err != nil {
		return nil, err
	}
	switch {
	case need:
		return q.need(f.need)
	case rule != combat.Rolled:
		return q.diceless(), nil
	case len(q.defenders) > 1:
		return q.path()
	}
	return q.battle()
}

func (f *oddsFlags) defenceDice(territories int) ([]int, error) {
	return text.WholeForEach("--defence-dice", f.dice, combat.MaxDefenceDice, combat.ThirdDefenceDie, territories, "territory")
}

// thirdDie is the end of a sentence about a question in which a defender has one.
func (q oddsQuestion) thirdDie() string {
	switch {
	case !slices.Contains(q.defenceDice, combat.ThirdDefenceDie):
		return ""
	case slices.Contains(q.defenceDice, combat.MaxDefenceDice):
		return ", against three dice in some"
	}
	return ", against three dice"
}

func parseAttackers(arg string, onBoard bool) (int, error) {
	if !onBoard {
		return text.Whole("attackers", arg, 1, odds.MaxArmies)
	}
	n, err := text.Whole("the armies on the attacking territory", arg, 2, odds.MaxArmies+1)
	return n - 1, err
}

// parseChance reads "0.9" or "90%".
func parseChance(arg string) (float64, error) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(arg), "%")
	p, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if percent {
		p /= 100
	}
	if err != nil || !(p > 0 && p <= 1) {
		return 0, fmt.Errorf("--need takes a chance between 0 and 1, such as 0.9 or 90%%, not %s", text.Quote(arg))
	}
	return p, nil
}

// attack names the attackers as both kinds of player count them.
func (q oddsQuestion) attack() string {
	return fmt.Sprintf("%s, so %s on the territory,",
		text.Count(q.attackers, "attacker", "attackers"), text.Number(q.attackers+1))
}

// conquest is the predicate of attack: "beat 10 defenders".
func (q oddsQuestion) conquest() string {
	if len(q.defenders) == 1 {
		return q.verb("beat") + " " + text.Count(q.defenders[0], "defender", "defenders")
	}
	if len(q.defenders) == 2 {
		return q.verb("take") + " both territories"
	}
	return fmt.Sprintf("%s all %d territories", q.verb("take"), len(q.defenders))
}

func (q oddsQuestion) verb(plural string) string {
	if q.attackers == 1 {
		return plural + "s"
	}
	return plural
}
