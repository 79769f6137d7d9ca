package botcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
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
teammates' are heeded. FILE may be a side's report from "sortie adjudicate --reports".`,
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
	// Teammates' orders stay, so that the strategy can plan with them.
	for s := range file.Start.Seats {
		other := &file.Start.Seats[s]
		if other.Sealed = false; game.Seat(s) == seat || !g.Referee().Allied(seat, game.Seat(s)) {
			other.Orders = nil
		}
	}
	if err := g.Reset(g.Config()); err != nil {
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
	return ask.print(cmd, file, g.View(seat), action)
}

func (ask *botAsk) seat(file *positionfile.File, g *game.Game) (game.Seat, error) {
	v := g.Referee()
	var due []string // those for whom the file can be asked
	for s := range game.Seat(v.Players()) {
		if file.Shows(s) && (v.MustAct(s) || v.Phase() == game.PhaseOrders && v.Alive(s)) {
			due = append(due, file.Players[s])
		}
	}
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

// namedAction is an action's JSON form with names in place of numbers.
type namedAction struct {
	wire.Action
	From   string         `json:"from,omitempty"`
	To     string         `json:"to,omitempty"`
	For    string         `json:"for,omitempty"`
	Cards  []string       `json:"cards,omitempty"`
	Orders *[]namedAction `json:"orders,omitempty"`
	Seed   string         `json:"seed,omitempty"`
}

func nameAction(file *positionfile.File, a game.Action) namedAction {
	named := namedAction{Action: wire.FromAction(a)}
	if from := named.Action.From; from != nil {
		named.From = file.Map.Label(*from)
	}
	if to := named.Action.To; to != nil {
		named.To = file.Map.Label(*to)
	}
	if ally := named.Action.For; ally != nil {
		named.For = file.Players[*ally]
	}
	for _, card := range named.Action.Cards {
		if face := file.Map.Face(card); face.Territory == board.None || slices.Contains(file.BySymbol, card) {
			named.Cards = append(named.Cards, face.Symbol.String())
		} else {
			named.Cards = append(named.Cards, file.Map.Label(face.Territory))
		}
	}
	return named
}

func (ask *botAsk) print(cmd *cobra.Command, file *positionfile.File, v *game.View, action game.Action) error {
	named := nameAction(file, action)
	switch {
	case ask.asJSON:
		named.Seed = ask.seed.String()
		if action == game.Seal() {
			named.Type, named.Orders = "orders", &[]namedAction{}
			for _, order := range v.Orders() {
				*named.Orders = append(*named.Orders, nameAction(file, order))
			}
		}
		return cmdline.PrintJSON(cmd, named)
	case action == game.Seal():
		fmt.Fprintf(cmd.OutOrStdout(), "round: %d\n", v.Round())
		file.WriteOrders(cmd.OutOrStdout(), v.Seat(), v.Orders())
	default:
		fmt.Fprintf(cmd.OutOrStdout(), "%s would %s.\n", file.Players[v.Seat()], intention(named, v, action))
	}
	return nil
}

func intention(named namedAction, v *game.View, a game.Action) string {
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
