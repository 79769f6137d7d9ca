// Package adjudicatecmd is "sortie adjudicate".
package adjudicatecmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/postal"
	"github.com/sortie/sortie/internal/text"
)

type adjudicateCommand struct {
	orders, players     []string
	mapName, reports    string
	seed                cmdline.Seed
	record, picture     string
	deal, check, asJSON bool
}

const howToOrder = "#   [orders NAME]\n#   3 -> TERRITORY\n#   5 TERRITORY -> NEIGHBOUR\n\n"

// New returns the command.
func New() *cobra.Command {
	var adj adjudicateCommand
	cmd := &cobra.Command{
		Use:   "adjudicate FILE [ORDERS...]",
		Short: "Resolve a simultaneous round from a position file",
		Long: `Resolve one simultaneous round, for a game run by mail or on a forum. The output
tells the battles as comments, and is itself the next round's position file.

Orders stand in FILE ("-" is standard input) under [orders NAME], or each player's
in a file of its own, which may be a saved mail. They may be written like "3 -> Alaska"
and "4 Alaska -> Kamchatka", or in plain words; "hold" and "resign" are orders too.
If any is faulty or unclear, all faults are listed and nothing is resolved. --check
shows how each line is understood, and resolves nothing.
With --new, the arguments are the players of a new game.

Under fog the output is for the game master alone. --reports writes a file for each team,
or each player, with the round and the position as that side may see them.`,
		Example: `  sortie adjudicate --new Ann Bob Cy --map classic > round1.txt
  sortie adjudicate round1.txt ann.eml bob.txt --check
  sortie adjudicate round1.txt ann.eml bob.txt cy.txt --record game.jsonl --picture round1.png > round2.txt
  sortie adjudicate round2.txt --orders Ann=mail1.txt --orders Bob=mail2.txt > round3.txt
  sortie adjudicate --new Ann Bob Cy Di --teams 2 --fog on --reports reports1 > round1.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := adj.checkFileFlags(cmd); err != nil {
				return err
			}
			if adj.deal {
				return adj.start(cmd, args)
			}
			return adj.resolve(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&adj.orders, "orders", nil, "take a player's orders from `NAME=FILE`; may be repeated")
	flags.StringVar(&adj.reports, "reports", "", "write each team or player a report of what it may see into the folder `DIR`")
	flags.BoolVar(&adj.check, "check", false, "show every player's orders as understood, and resolve nothing")
	flags.StringVar(&adj.record, "record", "", "add the round to the game's record in `FILE`, which replay and the page open")
	flags.StringVar(&adj.picture, "picture", "", "draw the round into `FILE`, a PNG or SVG; with --reports, each side's too")
	flags.BoolVar(&adj.deal, "new", false, "deal the first round of a new game")
	flags.StringSliceVar(&adj.players, "players", nil, "with --new: the players' `NAMES`, with commas between")
	flags.StringVar(&adj.mapName, "map", "classic", "with --new: "+cmdline.MapHelp)
	adj.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &adj.asJSON)
	// Options of turns mean nothing here, but the first release took these four.
	cmdline.AddRuleFlags(cmd, "defence-dice", "advance", "card-cap")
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
	if file.Source, err = cmdline.OpenMap(cmd, adj.mapName, adj.seed.ForMap()); err != nil {
		return err
	}
	file.Map = file.Source.Map
	if mapsource.IsBuiltin(adj.mapName) {
		file.MapName = file.Map.Name()
	} else if name := " " + adj.mapName; name != text.Safe(name) || strings.Contains(name, " #") {
		return fmt.Errorf("a position file cannot name the map %s: rename it", text.Quote(adj.mapName))
	}
	g, err := game.New(file.Config(adj.seed.Key()))
	if err != nil {
		return err
	}
	if err := nameCapitals(g); err != nil {
		return err
	}
	dealt := &postal.Round{Game: g, Players: file.Players}
	if err := adj.writeFiles(cmd, file, dealt, beginReports(dealt), nil); err != nil {
		return err
	}
	if file.Rules.Fog && strings.HasSuffix(file.MapName, ":"+adj.seed.String()) {
		cmdline.Warnf(cmd, "the map's name shows the seed, from which a player could deal the whole board again: leave --seed out")
	}
	adj.warnOfSecrets(cmd, g.Referee())
	if adj.asJSON {
		result := adjudication(file, g, nil)
		result.Seed = adj.seed.String()
		return cmdline.PrintJSON(cmd, result)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "# A new game, dealt with seed %s. Add each player's orders like this:\n%s", text.Safe(adj.seed.String()), howToOrder)
	file.WriteRound(cmd.OutOrStdout(), g.Referee())
	return nil
}

func (adj *adjudicateCommand) resolve(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(cmdline.WantArgs(1, -1)(cmd, args), refuseDealFlags(cmd)); err != nil {
		return err
	}
	orders, err := cmdline.OpenOrders(cmd, args[1:], adj.orders)
	if err != nil {
		return err
	}
	inputs := []string{args[0]}
	for _, in := range orders {
		inputs = append(inputs, in.Path)
	}
	for _, path := range append(inputs, adj.record) {
		if err := refuseAsOutput(cmd, path); err != nil {
			return err
		}
	}
	file, err := cmdline.LoadPosition(cmd, args[0], orders...)
	switch {
	case err != nil:
		return err
	case file.Partial && !adj.check:
		return fmt.Errorf("%s: %w", args[0], postal.ErrReport)
	case file.Start.Stopped != 0 && adj.record != "":
		return adj.closeRecord(cmd, file)
	}
	round, err := postal.Begin(file)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if adj.check {
		return adj.printCheck(cmd, file, round)
	}
	g, v := round.Game, round.Game.Referee()
	whole, reports := beginStory(round, v, viewsOf(g, v.Alive)), beginReports(round)
	echo(cmd, file, round, len(orders) > 0)
	if err := round.Resolve(); err != nil {
		return err
	}
	warnOfHugeStacks(cmd, v)
	if err := adj.writeFiles(cmd, file, round, reports, inputs); err != nil {
		return err
	}
	adj.warnOfSecrets(cmd, v)
	if adj.asJSON {
		result := adjudication(file, g, round.Events(game.Nobody))
		result.Orders = ordersByPlayer(file)
		return cmdline.PrintJSON(cmd, result)
	}
	whole.tell(cmd.OutOrStdout(), round.Events(game.Nobody))
	file.WriteRound(cmd.OutOrStdout(), v)
	return nil
}

// warnOfSecrets tells the game master of a game under fog, now and in the output, to keep that private.
func (adj *adjudicateCommand) warnOfSecrets(cmd *cobra.Command, v *game.View) {
	if !v.Rules().Fog || v.Phase() == game.PhaseOver {
		return
	}
	advice := "--reports DIR writes what each side may see"
	if adj.reports != "" {
		advice = "send each side only its own report from " + adj.reports
	}
	cmdline.Warnf(cmd, "the game is under fog, and this output shows all of it: keep it secret; %s", advice)
	if secret := slices.DeleteFunc([]string{adj.picture, adj.record}, func(path string) bool { return path == "" }); len(secret) > 0 {
		cmdline.Warnf(cmd, "keep %s secret too, until the game is over", text.List(secret, "and"))
	}
	if !adj.asJSON {
		fmt.Fprint(cmd.OutOrStdout(), "# SECRET: the game master's file. It shows all that the fog hides.\n#\n")
	}
}

// nameCapitals makes each player's strongest territory its capital, the first in map order of equals.
func nameCapitals(g *game.Game) error {
	for g.Referee().NamingCapitals() {
		v := g.View(g.Next())
		strongest := slices.MaxFunc(slices.Collect(v.Own()), func(a, b board.Territory) int { return cmp.Compare(v.Armies(a), v.Armies(b)) })
		if err := g.Apply(v.Seat(), game.Claim(strongest)); err != nil {
			return err
		}
	}
	return nil
}

func refuseDealFlags(cmd *cobra.Command) error {
	if flag := cmp.Or(cmdline.FirstGiven(cmd, "map", "players"), cmdline.FirstRuleGiven(cmd)); flag != "" {
		return cmdline.Usagef("--%s goes with --new; after that it is a line of the position file", flag)
	}
	return nil
}

func warnOfHugeStacks(cmd *cobra.Command, v *game.View) {
	for t := range board.Territory(v.Map().Size()) {
		if v.Armies(t) > combat.MaxArmies {
			cmdline.Warnf(cmd, "%s now has more than the %s that a position file may give", v.Map().Label(t), text.Armies(combat.MaxArmies))
		}
	}
}
