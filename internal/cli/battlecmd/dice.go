package battlecmd

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/odds"
)

const (
	mostRolledArmies = 1_000_000
	mostRepeats      = 1_000_000_000
)

type rolledBattleJSON struct {
	Holder    string         `json:"holder"`
	Survivors map[string]int `json:"survivors"`
	Rolls     []wire.Roll    `json:"rolls"`
	Seed      string         `json:"seed"`
}

type battleTallyJSON struct {
	Battles     int    `json:"battles"`
	Wins        int    `json:"wins"`
	Interrupted bool   `json:"interrupted,omitempty"`
	Seed        string `json:"seed"`
}

func (b *battleCommand) withDice(cmd *cobra.Command, args []string) error {
	attackers, defenders, err := parseSides(args, mostRolledArmies)
	if err != nil {
		if _, _, tooLarge := parseSides(args, combat.MaxArmies); tooLarge == nil {
			err = fmt.Errorf(`%w: dice are rolled one by one, but "sortie odds" and the diceless rules take up to %s`, err, text.Number(combat.MaxArmies))
		}
		return err
	}
	stopAt, err := text.Whole("--stop-at", b.stopAt, 0, combat.MaxArmies)
	if err != nil {
		return err
	}
	defenceDice, err := text.Whole("--defence-dice", b.dice, combat.MaxDefenceDice, combat.ThirdDefenceDie)
	if err != nil {
		return err
	}
	battle := &terminal.Battle{Attackers: attackers, Defenders: defenders, DefenceDice: defenceDice, Dice: new(combat.Dice)}
	battle.Dice.Seed(b.seed.Key().Derive("battle", 0))
	if cmd.Flag("repeat").Changed {
		return b.tally(cmd, battle, stopAt)
	}
	if err := b.fight(cmd, battle, stopAt); err != nil {
		return err
	}
	return b.printRolled(cmd, battle)
}

// fight tells the rolls as they come. Under --json only a dialogue is shown, on standard error.
func (b *battleCommand) fight(cmd *cobra.Command, battle *terminal.Battle, stopAt int) error {
	out, asks := cmd.OutOrStdout(), !b.allIn && !cmd.Flag("stop-at").Changed
	if b.asJSON {
		out = io.Discard
		if asks {
			out = cmd.ErrOrStderr()
		}
	}
	fmt.Fprintln(out, matchUp(battle)+thirdDie(battle)+".")
	if asks {
		battle.Console = cmdline.NewConsole(cmd, out)
		return battle.Ask(cmd.Context())
	}
	console, flush := cmdline.BufferedConsole(cmd, out)
	defer flush()
	battle.Console = console
	return battle.Blitz(cmd.Context(), stopAt)
}

func matchUp(battle *terminal.Battle) string {
	return text.Count(battle.Attackers, "attacker", "attackers") + " against " + text.Count(battle.Defenders, "defender", "defenders")
}

func thirdDie(battle *terminal.Battle) string {
	if battle.DefenceDice == combat.ThirdDefenceDie {
		return " with up to three dice"
	}
	return ""
}

func (b *battleCommand) printRolled(cmd *cobra.Command, battle *terminal.Battle) error {
	holder, result := defenderName, fmt.Sprintf("The attack stops at %s: the defender holds the territory", matchUp(battle))
	switch {
	case battle.Defenders == 0:
		holder, result = attackerName, "The attacker takes the territory with "+text.Armies(battle.Attackers)
	case battle.Attackers == 0:
		result = "The defender holds the territory with " + text.Armies(battle.Defenders)
	}
	if b.asJSON {
		survivors := map[string]int{attackerName: battle.Attackers, defenderName: battle.Defenders}
		return cmdline.PrintJSON(cmd, rolledBattleJSON{holder, survivors, append([]wire.Roll{}, wire.FromRolls(battle.Rolls)...), b.seed.String()})
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s, after %s.\nSeed: %s\n", result, text.Count(len(battle.Rolls), "roll", "rolls"), text.Safe(b.seed.String()))
	return nil
}

// tally fights the battle again and again. If it is interrupted it prints what was finished.
func (b *battleCommand) tally(cmd *cobra.Command, battle *terminal.Battle, stopAt int) error {
	wanted, err := text.Whole("--repeat", b.repeat, 1, mostRepeats)
	if err != nil {
		return err
	}
	exact, err := odds.BattleAgainst(battle.Attackers, battle.Defenders, stopAt, battle.DefenceDice)
	if err != nil {
		return err
	}
	tally := battleTallyJSON{Seed: b.seed.String()}
	var attackersLeft, defendersLeft int64
	for ctx := cmd.Context(); tally.Battles < wanted && !tally.Interrupted; {
		attackers, defenders := battle.Dice.BlitzAgainst(battle.Attackers, battle.Defenders, stopAt, battle.DefenceDice)
		attackersLeft, defendersLeft = attackersLeft+int64(attackers), defendersLeft+int64(defenders)
		tally.Battles++
		if defenders == 0 {
			tally.Wins++
		}
		tally.Interrupted = tally.Battles < wanted && ctx.Err() != nil
	}
	if tally.Interrupted {
		err = fmt.Errorf("interrupted after %s of %s battles", text.Number(tally.Battles), text.Number(wanted))
	}
	if b.asJSON {
		return cmp.Or(cmdline.PrintJSON(cmd, tally), err)
	}
	mean := func(sum int64) float64 { return float64(sum) / float64(tally.Battles) }
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "%s: the attacker won %s of %s, or %s.\n", matchUp(battle)+thirdDie(battle),
		text.Number(tally.Wins), text.Count(tally.Battles, "battle", "battles"), text.Percent(mean(int64(tally.Wins))))
	fmt.Fprintf(out, "On average %.2f attackers and %.2f defenders were left.\n", mean(attackersLeft), mean(defendersLeft))
	fmt.Fprintf(out, "The exact figures are %s, %.2f and %.2f.\n", text.Percent(exact.Win), exact.Attackers, exact.Defenders)
	fmt.Fprintln(out, "Seed:", text.Safe(tally.Seed))
	return err
}
