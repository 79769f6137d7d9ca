// Package adjudicatecmd is "sortie adjudicate".
package adjudicatecmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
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
	orders, players  []string
	mapName, reports string
	seed             cmdline.Seed
	deal, asJSON     bool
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
in a file of its own, which may be a saved mail. If any order is faulty, all faults
are listed and nothing is resolved.
With --new, the arguments are the players of a new game.

Under fog the output is for the game master alone. --reports writes a file for each team,
or each player, with the round and the position as that side may see them.`,
		Example: `  sortie adjudicate --new Ann Bob Cy --map classic > round1.txt
  sortie adjudicate round1.txt ann.txt bob.txt cy.txt > round2.txt
  sortie adjudicate round2.txt --orders Ann=mail1.txt --orders Bob=mail2.txt > round3.txt
  sortie adjudicate --new Ann Bob Cy Di --teams 2 --fog on --reports reports1 > round1.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flag("reports").Changed && adj.reports == "" {
				return cmdline.Usagef("--reports takes the name of a folder")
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
	flags.BoolVar(&adj.deal, "new", false, "deal the first round of a new game")
	flags.StringSliceVar(&adj.players, "players", nil, "with --new: the players' `NAMES`, with commas between")
	flags.StringVar(&adj.mapName, "map", "classic", "with --new: classic, random:N or a map file")
	adj.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &adj.asJSON)
	cmdline.AddRuleFlags(cmd)
	for _, ofTurns := range []string{"mode", "setup", "cards", "fortify", "defence-dice", "advance", "card-cap"} {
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
	if err := nameCapitals(g); err != nil {
		return err
	}
	if err := adj.send(cmd, beginReports(file.Players, g), func(r report) []byte { return r.content(file, g, false) }, nil); err != nil {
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
	if err != nil {
		return err
	}
	if err := checkRoundIsDue(file, g); err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	v := g.Referee()
	whole := beginStory(file.Players, v, viewsOf(g, v.Alive))
	reports := beginReports(file.Players, g)
	for _, draft := range viewsOf(g, v.MustAct) {
		if len(orders) > 0 && len(draft.Orders()) == 0 {
			cmdline.Warnf(cmd, "%s gives no orders, and holds", file.Players[draft.Seat()])
		}
		if err := g.Apply(draft.Seat(), game.Seal()); err != nil {
			return err
		}
	}
	warnOfHugeStacks(cmd, v)
	inputs := []string{args[0]}
	for _, in := range orders {
		inputs = append(inputs, in.Path)
	}
	if err := adj.send(cmd, reports, func(r report) []byte { return r.content(file, g, true) }, inputs); err != nil {
		return err
	}
	adj.warnOfSecrets(cmd, v)
	if adj.asJSON {
		return cmdline.PrintJSON(cmd, adjudication(file, g, g.Events()))
	}
	whole.tell(cmd.OutOrStdout(), g.Events())
	file.WriteRound(cmd.OutOrStdout(), v)
	return nil
}

func checkRoundIsDue(file *positionfile.File, g *game.Game) error {
	v := g.Referee()
	switch last, result := v.LastRound(), v.Result(); {
	case file.Partial:
		return errors.New(`this is a report, which holds only what one side may see (its line "seen-by" says whose): ` +
			"give the game master's file, which is what adjudicate printed")
	case file.Rules.Mode != game.Simultaneous:
		return errors.New(`it has a turn line, and only simultaneous rounds are adjudicated: try "sortie play --position"`)
	case v.NamingCapitals():
		return errors.New("the capitals are still being named: list them all under [capitals], and take out the turn line")
	case result.Ending == game.Won && file.Rules.Version() > 1:
		narrator := narrate.Narrator{Rules: v.Rules(), Names: file.Players}
		return fmt.Errorf("the game is over: it was won by %s", narrator.Team(result.Winner))
	case result.Ending == game.Capped || result.Ending == game.Agreed || result.Ending == game.Cancelled:
		return fmt.Errorf("the game is over: it ended with round %d", v.Round())
	case result.Ending != 0:
		return errors.New("the game is over: fewer than two players hold a territory")
	case last > 0 && v.Round() > last:
		return fmt.Errorf("the game is over: it was capped after round %d", last)
	}
	return nil
}

// send writes the reports, if they were asked for.
func (adj *adjudicateCommand) send(cmd *cobra.Command, reports []report, content func(report) []byte, inputs []string) error {
	if !cmd.Flag("reports").Changed {
		return nil
	}
	var inUse []os.FileInfo
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil {
			inUse = append(inUse, info)
		}
	}
	if output := outputFile(cmd); output != nil {
		inUse = append(inUse, output)
	}
	return writeReports(adj.reports, reports, content, inUse)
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

// outputFile describes the standard output, or is nil if that is no file.
func outputFile(cmd *cobra.Command) (info os.FileInfo) {
	if out, isFile := cmd.OutOrStdout().(interface{ Stat() (os.FileInfo, error) }); isFile {
		info, _ = out.Stat()
	}
	return info
}

// refuseAsOutput catches "adjudicate FILE > FILE", and the same with ">>".
func refuseAsOutput(cmd *cobra.Command, path string) error {
	input, err := os.Stat(path)
	if err != nil || !input.Mode().IsRegular() || !os.SameFile(input, outputFile(cmd)) {
		return nil
	}
	if input.Size() == 0 {
		return fmt.Errorf(`%s is also the output, so the shell's ">" emptied it before Sortie started: restore it, and send the next round to a new file`, path)
	}
	return fmt.Errorf("%s is also the output, and is left as it is: send the next round to a new file", path)
}

func warnOfHugeStacks(cmd *cobra.Command, v *game.View) {
	for t := range board.Territory(v.Map().Size()) {
		if v.Armies(t) > combat.MaxArmies {
			cmdline.Warnf(cmd, "%s now has more than the %s that a position file may give", v.Map().Label(t), text.Armies(combat.MaxArmies))
		}
	}
}
