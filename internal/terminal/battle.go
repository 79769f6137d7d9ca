package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

// Battle is one dice battle, with no board, as it stands.
type Battle struct {
	Attackers, Defenders int
	DefenceDice          int // the most that the rules allow: 2 or 3
	Rolls                []combat.Roll
	Dice                 *combat.Dice
	Console              *Console
}

func (b *Battle) roll(attackDice, defenceDice int) {
	r := b.Dice.RollAgainst(attackDice, defenceDice)
	attackerLoss, defenderLoss := r.Losses()
	b.Attackers, b.Defenders, b.Rolls = b.Attackers-attackerLoss, b.Defenders-defenderLoss, append(b.Rolls, r)
	b.Console.print(fmt.Sprintf("  %s (%s against %s left)",
		b.Console.roll(r, "attacker", "defender"), text.Number(b.Attackers), text.Number(b.Defenders)))
}

// Blitz rolls the most dice until the defenders are gone, or stopAt or fewer attackers are left.
func (b *Battle) Blitz(ctx context.Context, stopAt int) error {
	for b.Attackers > stopAt && b.Defenders > 0 && ctx.Err() == nil {
		b.roll(min(b.Attackers, combat.MaxAttackDice), min(b.Defenders, b.DefenceDice))
	}
	return ctx.Err()
}

// The answers to a question that are no number of dice.
var (
	errStop  = errors.New("stop")
	errAllIn = errors.New("all-in")
)

// Ask fights roll by roll, asking for each side's dice and whether to go on.
// The end of the input stops the attack.
func (b *Battle) Ask(ctx context.Context) error {
	b.Console.sayf(`The chance to win is %s. Enter takes the choice in brackets; "all-in" or "stop" will do at any time.`, b.chance())
	for b.Attackers > 0 && b.Defenders > 0 {
		switch err := b.askRoll(ctx); {
		case errors.Is(err, errAllIn):
			return b.Blitz(ctx, 0)
		case errors.Is(err, errStop), errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
	return nil
}

func (b *Battle) chance() string {
	return text.Percent(odds.LookupAgainst(b.Attackers, b.Defenders, b.DefenceDice).Win)
}

// askRoll asks nothing that has only one answer. A number of dice also answers whether to go on.
func (b *Battle) askRoll(ctx context.Context) error {
	attackDice, defenceDice := min(b.Attackers, combat.MaxAttackDice), min(b.Defenders, b.DefenceDice)
	decided := attackDice == 1
	var err error
	if len(b.Rolls) > 0 {
		err = b.question(ctx, fmt.Sprintf("Go on, with %s to win? yes or no [yes] ", b.chance()), func(answer string) error {
			if strings.HasPrefix("yes", answer) {
				return nil
			}
			if chooseDice("attacker", &attackDice)(answer) != nil {
				return errors.New("answer yes, no, all-in, or with the dice to roll")
			}
			decided = true
			return nil
		})
	}
	if err == nil && !decided {
		err = b.question(ctx, fmt.Sprintf("Attacker's dice, 1 to %d [%[1]d] ", attackDice), chooseDice("attacker", &attackDice))
	}
	if err == nil && defenceDice > 1 {
		prompt := "Defender's dice, 1 or 2 [2] "
		if defenceDice == combat.ThirdDefenceDie {
			prompt = "Defender's dice, 1 to 3 [3] "
		}
		err = b.question(ctx, prompt, chooseDice("defender", &defenceDice))
	}
	if err == nil {
		b.roll(attackDice, defenceDice)
	}
	return err
}

// chooseDice returns what lowers dice, which begin as the most allowed, to an answer.
func chooseDice(side string, dice *int) func(answer string) error {
	return func(answer string) error {
		if answer == "" {
			return nil
		}
		n, _ := strconv.Atoi(answer)
		if n < 1 || n > *dice {
			return fmt.Errorf("the %s rolls at least 1 die and at most %d, not %s", side, *dice, text.Quote(answer))
		}
		*dice = n
		return nil
	}
}

// question asks until accept takes the answer, or that is to stop or to go all-in.
func (b *Battle) question(ctx context.Context, prompt string, accept func(answer string) error) error {
	for {
		answer, err := b.Console.read(ctx, prompt)
		if err != nil {
			return err
		}
		answer = text.Fold(answer)
		means := func(word string) bool { return answer != "" && strings.HasPrefix(word, answer) }
		switch {
		case means("stop") || means("no") || means("quit"):
			return errStop
		case means("all-in") || means("all in") || means("allin"):
			return errAllIn
		}
		if err = accept(answer); err == nil {
			return nil
		}
		b.Console.complain(err)
	}
}
