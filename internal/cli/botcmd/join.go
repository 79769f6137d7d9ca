package botcmd

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/extbot/remote"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

type botJoin struct {
	name           string
	seed           cmdline.Seed
	asJSON         bool
	processOptions func() (roster.Options, error)
}

func newBotJoinCommand() *cobra.Command {
	var join botJoin
	cmd := &cobra.Command{
		Use:   "join SEAT-LINK PLAYER",
		Short: "Have a bot on this machine play a seat on a server",
		Long: `Have a bot on this machine play a seat on any Sortie server, until the game is over.
SEAT-LINK is a seat's private link, or an invitation, by which it takes a free seat.
It waits out a lost connection. If the bot fails, or on Ctrl-C, the seat stays yours.`,
		Example: `  sortie bot join "http://127.0.0.1:7475/#/seat/GAME/SECRET" "exec:python3 bot.py"
  sortie bot join "https://risk.example.org/#/join/GAME/CODE" mybot --name Robbie`,
		Args: cmdline.WantArgs(2, 2),
		RunE: join.run,
	}
	cmd.Flags().StringVar(&join.name, "name", "", "the `NAME` to take a seat under, with an invitation")
	join.seed.AddFlag(cmd)
	cmdline.JSONFlag(cmd, &join.asJSON)
	join.processOptions = cmdline.AddProcessFlags(cmd)
	return cmd
}

func (join *botJoin) run(cmd *cobra.Command, args []string) error {
	link, err := remote.ParseLink(args[0])
	if _, notLink := remote.ParseLink(args[1]); notLink == nil {
		return cmdline.Usagef("the link comes first, and then the player")
	} else if err != nil {
		return err
	}
	spec, specErr := roster.Parse(args[1])
	options, optionsErr := join.processOptions()
	if err := errors.Join(specErr, optionsErr); err != nil {
		return err
	}
	strategy, err := spec.New(cmd.Context(), options) // first, so that a broken bot takes no seat
	if err != nil {
		return err
	}
	if closer, ok := strategy.(io.Closer); ok {
		defer closer.Close()
	}
	var printing sync.Mutex
	player := remote.Player{Strategy: strategy, Seed: join.seed.Key(), Name: join.name, Log: func(line string) {
		printing.Lock()
		defer printing.Unlock()
		cmd.PrintErrln(text.Safe(line))
	}}
	outcome, err := player.Play(cmd.Context(), link)
	switch {
	case errors.Is(err, remote.ErrStrategy):
		return fmt.Errorf("%w\nthe seat is still yours: mend the bot and join again with the seat's link", err)
	case err != nil:
		return err
	case join.asJSON:
		return cmdline.PrintJSON(cmd, outcome)
	}
	fmt.Fprintln(cmd.OutOrStdout(), ending(outcome))
	return nil
}

func ending(o remote.Outcome) string {
	r := o.Result
	switch {
	case r == nil || r.Ending == game.Cancelled.String() || int(o.Seat) >= len(r.Places):
		return "The game was cancelled."
	case r.Winner == o.Seat || slices.Contains(r.Winners, o.Seat):
		return fmt.Sprintf("The game is over: %s won, in round %d.", o.Names[o.Seat], r.Rounds)
	}
	return fmt.Sprintf("The game is over: %s took place %d of %d, in round %d.", o.Names[o.Seat], r.Places[o.Seat], len(r.Places), r.Rounds)
}
