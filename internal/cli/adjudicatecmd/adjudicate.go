// Package adjudicatecmd is "sortie adjudicate".
package adjudicatecmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
)

type adjudicateCommand struct {
	orders, players []string
	mapName         string
	seed            cmdline.Seed
	deal, asJSON    bool
}

// New returns the command.
func New() *cobra.Command {
	var adj adjudicateCommand
	cmd := &cobra.Command{
		Use:   "adjudicate FILE [ORDERS...]",
		Short: "Resolve a simultaneous round from a position file",
		Long: `Resolve one simultaneous round, for a game run by mail or on a forum. The output
tells the battles as comments, and is itself the next round's position file.

Orders stand in FILE ("-" is standard input) under [orders NAME], or each player's
in a file of its own, which may be a saved mail. If any order is faulty, all faults
are listed and nothing is resolved.
With --new, the arguments are the players of a new game.`,
		Example: `  sortie adjudicate --new Ann Bob Cy --map classic > round1.txt
  sortie adjudicate round1.txt ann.txt bob.txt cy.txt > round2.txt
  sortie adjudicate round2.txt --orders Ann=mail1.txt --orders Bob=mail2.txt > round3.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if adj.deal {
				return adj.start(cmd, args)
			}
			return adj.resolve(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&adj.orders, "orders", nil, "take a player's orders from `NAME=FILE`; may be repeated")
	flags.BoolVar(&adj.deal, "new", false, "deal the first round of a new game")
	flags.StringSliceVar(&adj.players, "players", nil, "with --new: the players' `NAMES`, with commas between")
	flags.StringVar(&adj.mapName, "map", "classic", "with --new: classic, random:N or a map file")
	adj.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &adj.asJSON)
	cmdline.AddRuleFlags(cmd)
	for _, ofTurns := range []string{"mode", "setup", "cards", "fortify"} {
		cmd.Flag(ofTurns).Hidden = true
	}
	return cmd
}

func (adj *adjudicateCommand) start(cmd *cobra.Command, args []string) error {
	for _, arg := range args {
		adj.players = append(adj.players, strings.Split(arg, ",")...)
	}
	if len(adj.players) == 0 || adj.orders != nil {
		return cmdline.Usagef("--new takes the players' names and no orders, as in: sortie adjudicate --new Ann Bob Cy")
	}
	file := &positionfile.File{MapName: adj.mapName}
	var err error
	if file.Players, err = positionfile.Players(adj.players); err != nil {
		return err
	}
	if file.Rules, err = cmdline.ApplyRuleFlags(cmd, game.Rules{Mode: game.Simultaneous}); err != nil {
		return err
	}
	if file.Rules.Mode != game.Simultaneous {
		return cmdline.Usagef("adjudicate is for simultaneous games only")
	}
	if file.Map, err = cmdline.LoadMap(cmd, adj.mapName, adj.seed.ForMap()); err != nil {
		return err
	}
	if mapsource.IsBuiltin(adj.mapName) {
		file.MapName = file.Map.Name()
	} else if name := " " + adj.mapName; name != text.Safe(name) || strings.Contains(name, " #") {
		return fmt.Errorf("a position file cannot name the map %s: rename it", text.Quote(adj.mapName))
	}
	g, err := game.New(file.Config(adj.seed.Key()))
	if err != nil {
		return err
	}
	if adj.asJSON {
		result := adjudication(file, g, nil)
		result.Seed = adj.seed.String()
		return cmdline.PrintJSON(cmd, result)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "# A new game, dealt with seed %s. Add each player's orders like this:\n"+
		"#   [orders NAME]\n#   3 -> TERRITORY\n#   5 TERRITORY -> NEIGHBOUR\n\n", text.Safe(adj.seed.String()))
	file.WriteRound(cmd.OutOrStdout(), g.Referee())
	return nil
}

func (adj *adjudicateCommand) resolve(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(cmdline.WantArgs(1, -1)(cmd, args), refuseDealFlags(cmd)); err != nil {
		return err
	}
	orders, err := adj.openOrders(cmd, args[1:])
	if err != nil {
		return err
	}
	if err := refuseAsOutput(cmd, args[0]); err != nil {
		return err
	}
	file, err := cmdline.LoadPosition(cmd, args[0], orders...)
	if err != nil {
		return err
	}
	g, err := game.New(file.Config(game.Key{}))
	switch last := file.Rules.MaxRounds; {
	case err != nil:
		return err
	case file.Rules.Mode != game.Simultaneous:
		return fmt.Errorf("%s has a turn line, and only simultaneous rounds are adjudicated: try \"sortie play --position\"", args[0])
	case g.Next() == game.Nobody:
		return fmt.Errorf("%s: the game is over: fewer than two players hold a territory", args[0])
	case last > 0 && file.Start.Round > last:
		return fmt.Errorf("%s: the game is over: it was capped after round %d", args[0], last)
	}
	v, remarks := g.Referee(), remarksOnOrders(file, g)
	for s := range game.Seat(v.Players()) {
		if v.MustAct(s) {
			if len(orders) > 0 && len(g.View(s).Orders()) == 0 {
				cmdline.Warnf(cmd, "%s gives no orders, and holds", file.Players[s])
			}
			if err := g.Apply(s, game.Seal()); err != nil {
				return err
			}
		}
	}
	warnOfHugeStacks(cmd, v)
	if adj.asJSON {
		return cmdline.PrintJSON(cmd, adjudication(file, g, g.Events()))
	}
	tellRound(cmd.OutOrStdout(), file, g, remarks)
	file.WriteRound(cmd.OutOrStdout(), v)
	return nil
}

func refuseDealFlags(cmd *cobra.Command) error {
	names := []string{"map", "players"}
	for _, option := range game.Options() {
		names = append(names, option.Name)
	}
	for _, name := range names {
		if cmd.Flag(name).Changed {
			return cmdline.Usagef("--%s goes with --new; after that it is a line of the position file", name)
		}
	}
	return nil
}

func (adj *adjudicateCommand) openOrders(cmd *cobra.Command, paths []string) ([]positionfile.Input, error) {
	var inputs []positionfile.Input
	for i, path := range append(paths, adj.orders...) {
		player := ""
		if name, rest, named := strings.Cut(path, "="); named && i >= len(paths) {
			player, path = name, rest
		}
		in, err := cmdline.OpenPosition(cmd, path)
		if err = cmp.Or(err, refuseAsOutput(cmd, path)); err != nil {
			return nil, err
		}
		in.Player = player
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// refuseAsOutput catches "adjudicate FILE > FILE", and the same with ">>".
func refuseAsOutput(cmd *cobra.Command, path string) error {
	out, isFile := cmd.OutOrStdout().(interface{ Stat() (os.FileInfo, error) })
	input, err := os.Stat(path)
	if !isFile || err != nil || !input.Mode().IsRegular() {
		return nil
	}
	if output, err := out.Stat(); err != nil || !os.SameFile(input, output) {
		return nil
	}
	if input.Size() == 0 {
		return fmt.Errorf(`%s is also the output, so the shell's ">" emptied it before Sortie started: restore it, and send the next round to a new file`, path)
	}
	return fmt.Errorf("%s is also the output, and is left as it is: send the next round to a new file", path)
}

// remarksOnOrders notes what is legal but may be an oversight.
func remarksOnOrders(file *positionfile.File, g *game.Game) (remarks []string) {
	for s, name := range file.Players {
		v := g.View(game.Seat(s))
		if v.MustAct(v.Seat()) && len(v.Orders()) == 0 {
			remarks = append(remarks, name+" gives no orders, and holds.")
		}
		if lost := v.ToPlace(); lost > 0 {
			remarks = append(remarks, fmt.Sprintf("%s does not deploy %s of income, which is lost.", name, text.Armies(lost)))
		}
	}
	return remarks
}

func warnOfHugeStacks(cmd *cobra.Command, v *game.View) {
	for t := range board.Territory(v.Map().Size()) {
		if v.Armies(t) > combat.MaxArmies {
			cmdline.Warnf(cmd, "%s now has more than the %s that a position file may give", v.Map().Label(t), text.Armies(combat.MaxArmies))
		}
	}
}

// tellRound writes the round just resolved as comments: everybody's orders, then what came of them.
func tellRound(w io.Writer, file *positionfile.File, g *game.Game, remarks []string) {
	narrator := narrate.Narrator{Map: file.Map, Rules: g.Referee().Rules(), Names: file.Players}
	orders := make([][]string, len(file.Players))
	var outcomes []string
	for _, e := range g.Events() {
		switch e.Kind {
		case game.EventSeal, game.EventRound:
		case game.EventPlace, game.EventMarch:
			orders[e.Seat] = append(orders[e.Seat], narrator.Event(e))
		default:
			outcomes = append(outcomes, narrator.Event(e))
		}
	}
	if outcomes == nil {
		outcomes = []string{"There is no battle."}
	}
	fmt.Fprintf(w, "# Round %d\n", file.Start.Round)
	for _, paragraph := range append(orders, remarks, outcomes) {
		if len(paragraph) > 0 {
			fmt.Fprintf(w, "#\n# %s\n", strings.Join(paragraph, "\n# "))
		}
	}
	fmt.Fprintln(w)
}
