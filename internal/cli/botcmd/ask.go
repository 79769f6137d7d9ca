package botcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
)

type botAsk struct {
	as             string
	seed           cmdline.Seed
	asJSON         bool
	processOptions func() (roster.Options, error)
}

func newBotAskCommand() *cobra.Command {
	var ask botAsk
	cmd := &cobra.Command{
		Use:   "ask PLAYER FILE",
		Short: "Ask what a strategy would do next in a position file",
		Long: `Ask what a strategy would do next in a position file. In a simultaneous one the
answer is a whole set of orders, ready to paste; of the orders already in the file only
teammates' are heeded. FILE may be a side's report from "sortie adjudicate --reports".
The expert and the levels also give the rest of their turn, and why.`,
		Example: `  sortie bot ask aggressive position.txt
  sortie bot ask expert round3.txt --as Ann > ann.txt`,
		Args: cmdline.WantArgs(2, 2),
		RunE: ask.run,
	}
	cmd.Flags().StringVar(&ask.as, "as", "", "the player to decide for, in a simultaneous position")
	ask.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &ask.asJSON)
	ask.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (ask *botAsk) run(cmd *cobra.Command, args []string) error {
	spec, specErr := roster.Parse(args[0])
	options, optionsErr := ask.processOptions()
	file, fileErr := cmdline.LoadPosition(cmd, args[1])
	if err := errors.Join(specErr, optionsErr, fileErr); err != nil {
		return err
	}
	g, err := game.New(file.Config(ask.seed.Key()))
	if err != nil {
		return err
	}
	seat, err := ask.seat(file, g)
	if err != nil {
		return err
	}
	if err := cmdline.Reopen(g, seat); err != nil {
		return err
	}
	strategy, err := spec.New(cmd.Context(), options)
	if err != nil {
		return err
	}
	if closer, ok := strategy.(io.Closer); ok {
		defer closer.Close()
	}
	action, err := consult(strategy, g, seat)
	if err != nil {
		return fmt.Errorf("%s: %w", spec.Name, err)
	}
	if !ask.asJSON && !cmd.Flag("seed").Changed {
		cmd.PrintErrf("Seed: %s\n", ask.seed.String())
	}
	return ask.print(cmd, file, g.View(seat), action, coach.Intention(strategy, g.View(seat), file.Players, action))
}

func (ask *botAsk) seat(file *positionfile.File, g *game.Game) (game.Seat, error) {
	due := cmdline.Deciders(file, g)
	switch {
	case g.Next() == game.Nobody:
		return game.Nobody, errors.New("the game is over in this position")
	case due == nil:
		return game.Nobody, errors.New("the file holds only the view of a side that has nothing to decide")
	case ask.as == "" && len(due) > 1:
		return game.Nobody, cmdline.Usagef("this position is simultaneous: say with --as which of %s to decide for", text.List(due, "or"))
	}
	seat, err := file.Player(cmp.Or(ask.as, due[0]))
	switch {
	case err != nil:
	case !file.Shows(seat):
		err = fmt.Errorf("the file holds only another side's view, not what %s sees: ask for %s", file.Players[seat], text.List(due, "or"))
	case !slices.Contains(due, file.Players[seat]):
		err = fmt.Errorf("%s has nothing to decide in this position", file.Players[seat])
	}
	return seat, err
}

// consult returns a strategy's next action, without applying it. In a
// simultaneous round it first lets the strategy write its draft.
func consult(strategy bot.Strategy, g *game.Game, seat game.Seat) (game.Action, error) {
	const mostOrders = 100_000
	v := g.View(seat)
	seated, err := seating.Start(strategy, v, g.Seed(seat))
	if err != nil {
		return game.Action{}, err
	}
	for range mostOrders {
		action, err := seated.Decide(v)
		if err != nil {
			return action, err
		}
		if v.Phase() != game.PhaseOrders || action == game.Seal() || action == game.Resign() {
			if err = v.Check(action); err == nil {
				return action, nil
			}
		}
		if err := g.Apply(seat, action); err != nil {
			return action, seating.Illegal(err)
		}
	}
	return game.Action{}, fmt.Errorf("it did not seal after %s orders", text.Number(mostOrders))
}

// answer is the JSON form of what a strategy would do.
type answer struct {
	cmdline.NamedAction
	Orders *[]cmdline.NamedAction `json:"orders,omitempty"`
	Seed   string                 `json:"seed"`
	Plan   []cmdline.NamedAction  `json:"plan,omitempty"`
	Reason string                 `json:"reason,omitempty"`
}

func (ask *botAsk) print(cmd *cobra.Command, file *positionfile.File, v *game.View, action game.Action, plan coach.Plan) error {
	named, out := cmdline.NameAction(file, action), cmd.OutOrStdout()
	switch {
	case ask.asJSON && action == game.Seal():
		named.Type = "orders"
		return cmdline.PrintJSON(cmd, answer{named, new(cmdline.NameActions(file, v.Orders())), ask.seed.String(), nil, plan.Reason})
	case ask.asJSON:
		return cmdline.PrintJSON(cmd, answer{named, nil, ask.seed.String(), cmdline.NameActions(file, plan.Actions), plan.Reason})
	case action == game.Seal():
		fmt.Fprintf(out, "round: %d\n", v.Round())
		if file.WriteOrders(out, v.Seat(), v.Orders()); plan.Reason != "" {
			fmt.Fprintln(out, "#", text.Safe(plan.Reason))
		}
	default:
		fmt.Fprintf(out, "%s would %s.\n", file.Players[v.Seat()], intention(named, v, action))
		if plan.Reason != "" {
			fmt.Fprintf(out, "\nThe whole turn, if the attacks go as expected:\n%s", cmdline.PlanLines(plan, "  "))
		}
	}
	return nil
}

func intention(named cmdline.NamedAction, v *game.View, a game.Action) string {
	attack, armies := fmt.Sprintf("attack %s from %s", named.To, named.From), text.Armies(a.Amount())
	switch a.Kind() {
	case game.KindAttack:
		return attack + " with " + text.Count(a.Amount(), "die", "dice")
	case game.KindAllIn:
		return attack + ", all-in"
	case game.KindBlitz:
		return fmt.Sprintf("%s in a blitz, stopping at %s", attack, text.Count(a.Amount(), "attacker", "attackers"))
	case game.KindAssault:
		return attack + " with " + armies
	case game.KindPlace:
		return fmt.Sprintf("place %s on %s", armies, named.To)
	case game.KindClaim:
		if v.NamingCapitals() {
			return "name " + named.To + " as a capital"
		}
		return "claim " + named.To
	case game.KindDefend:
		return "defend with " + text.Count(a.Amount(), "die", "dice")
	case game.KindOccupy:
		return fmt.Sprintf("move %s into %s", armies, v.Map().Label(v.Battle().To))
	case game.KindTrade:
		return "trade " + text.List(named.Cards, "and")
	case game.KindFortify:
		return fmt.Sprintf("move %s from %s to %s", armies, named.From, named.To)
	case game.KindEndAttack:
		return "stop attacking"
	case game.KindEndTurn:
		return "end the turn"
	}
	return text.Fold(named.Type)
}
