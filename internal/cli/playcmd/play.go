// Package playcmd is "sortie play".
package playcmd

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/record"
)

type playCommand struct {
	options                           terminal.Options
	mapName, positionPath, resumePath string
	seed                              cmdline.Seed
	processOptions                    func() (roster.Options, error)
}

// New returns the command.
func New() *cobra.Command {
	var play playCommand
	cmd := &cobra.Command{
		Use:   "play [PLAYER...]",
		Short: "Play a game in the terminal",
		Long: `Play a game in the terminal: with no arguments, you against three easy bots.
A PLAYER is human, easy, medium, hard, expert, any other strategy from "sortie bot list",
or exec:COMMAND. NAME=PLAYER names the seat. Type "help" in the game for its commands.

Every move is saved as it is made, so Ctrl-C loses nothing and --resume goes on.`,
		Example: `  sortie play
  sortie play --resume last
  sortie play human hard hard --map random:30
  sortie play Ann=human Bob=human medium --mode simultaneous --save friday.jsonl
  sortie play --teams 2 --goal capitals --fog on
  sortie play --position round3.txt Bob=human`,
		ValidArgsFunction: cmdline.CompletePlayers,
		RunE:              play.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&play.mapName, "map", "classic", cmdline.MapHelp)
	flags.StringVar(&play.options.SavePath, "save", "", "save to `FILE`, which must be new (default: a new file in your folder of saves)")
	flags.StringVar(&play.resumePath, "resume", "", "go on with the game in `FILE`; \"last\" is the latest in your folder of saves")
	flags.StringVar(&play.positionPath, "position", "", "start from the position in `FILE`")
	flags.BoolVar(&play.options.Hints, "hints", false, "allow hints in a game between people too")
	play.seed.AddFlag(cmd)
	cmdline.AddRuleFlags(cmd)
	play.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (play *playCommand) run(cmd *cobra.Command, args []string) (err error) {
	play.options.Console = cmdline.NewConsole(cmd, cmd.OutOrStdout())
	if play.options.Processes, err = play.processOptions(); err != nil {
		return err
	}
	if cmd.Flag("resume").Changed {
		return play.resume(cmd, args)
	}
	config, players, err := play.arrange(cmd, args)
	if err != nil {
		return err
	}
	if config.Rules, err = cmdline.ApplyRuleFlags(cmd, config.Rules); err != nil {
		return err
	}
	g, err := game.New(config)
	if err != nil {
		return err
	}
	return terminal.Play(cmd.Context(), play.options, g, players, play.seed.String())
}

// arrange chooses the board and who sits at it.
func (play *playCommand) arrange(cmd *cobra.Command, args []string) (config game.Config, players []terminal.Player, err error) {
	if play.positionPath == "" {
		if players, err = newPlayers(args); err != nil {
			return config, nil, err
		}
		config = game.Config{Players: len(players), Key: play.seed.Key()}
		config.Map, err = cmdline.LoadMap(cmd, play.mapName, play.seed.ForMap())
		return config, players, err
	}
	if play.positionPath == "-" {
		return config, nil, errors.New("the position must be in a file: standard input is where the moves come from")
	}
	file, err := cmdline.LoadStart(cmd, play.positionPath)
	if err != nil {
		return config, nil, err
	}
	players, err = positionPlayers(file, args)
	return file.Config(play.seed.Key()), players, err
}

func (play *playCommand) resume(cmd *cobra.Command, args []string) error {
	if flag := cmp.Or(cmdline.FirstGiven(cmd, "map", "position", "seed"), cmdline.FirstRuleGiven(cmd)); flag != "" {
		return cmdline.Usagef("--%s does not go with --resume: a saved game keeps its map, rules and dice", flag)
	}
	path, err := terminal.FindSave(play.resumePath)
	if err != nil {
		return err
	}
	return terminal.Resume(cmd.Context(), play.options, path, func(saved []record.Seat) ([]terminal.Player, error) {
		return resumedPlayers(cmd, play.options.Console, saved, args)
	})
}
