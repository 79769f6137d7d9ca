// Package replaycmd is "sortie replay".
package replaycmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

type replayCommand struct {
	verify     bool
	commitment string
	seat       string
	positionAt string
	asJSON     bool

	viewer game.Seat // whom --seat names, or Nobody
}

// New returns the command.
func New() *cobra.Command {
	var replay replayCommand
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Tell a recorded game, and check that it was fair",
		Long: `Tell a record or a save move by move, with all its dice. FILE may be - for standard input,
or "last" for the latest game in your folder of saves.
Every move is checked against the rules; a damaged record is reported with its line.
An unfinished game keeps its secrets, so its dice cannot be checked.

With --position-at it prints one moment as a position file instead: the start of a round,
of a player's turn in it (by name, or by seat from 1), or the end of the record.
With --json it prints a finished game as a data set: every decision, with the view before it.`,
		Example: `  sortie replay game.jsonl
  sortie replay game.jsonl --seat Ann
  sortie replay game.jsonl --position-at 7:Ann > turn.txt
  sortie replay game.jsonl --json | jq -c '.decisions[]'
  sortie replay game.jsonl --verify | tail -n 1
  sortie replay game.jsonl --verify --commitment "$(cat noted-at-the-start.txt)"`,
		Args: cmdline.WantArgs(1, 1),
		RunE: replay.run,
	}
	cmd.Flags().BoolVar(&replay.verify, "verify", false, "derive the deal, every roll and every card again from the game's key")
	cmd.Flags().StringVar(&replay.commitment, "commitment", "", "verify, and demand that the key has this `HASH`, noted when the game began")
	cmd.Flags().StringVar(&replay.seat, "seat", "", "tell a finished game as one `PLAYER` saw it: a name, or a seat's number from 1")
	cmd.Flags().StringVar(&replay.positionAt, "position-at", "", "print the position file of the moment `ROUND[:SEAT]`, or of the end")
	cmdline.JSONFlag(cmd, &replay.asJSON)
	return cmd
}

func (replay *replayCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flag("commitment").Changed {
		replay.commitment = strings.ToLower(strings.TrimSpace(replay.commitment))
		if len(replay.commitment) != 64 || strings.Trim(replay.commitment, "0123456789abcdef") != "" {
			return fmt.Errorf("--commitment must be 64 hexadecimal digits, not %s", text.Quote(replay.commitment))
		}
	}
	taking := cmd.Flag("position-at").Changed
	if flag := cmdline.FirstGiven(cmd, "verify", "commitment", "json"); taking && flag != "" {
		return cmdline.Usagef("--position-at prints only a position: run --%s by itself", flag)
	}
	r, err := cmdline.ReadRecord(cmd, args[0])
	if err != nil {
		return text.FileError(args[0], err)
	}
	if replay.viewer = game.Nobody; replay.seat != "" {
		if replay.viewer, err = cmdline.RecordSeat(r, replay.seat); err != nil {
			return fmt.Errorf("--seat: %w", err)
		}
	}
	if taking {
		return text.FileError(args[0], replay.printPosition(cmd, r))
	}
	if replay.asJSON {
		return text.FileError(args[0], replay.printDecisions(cmd, r))
	}
	verdict, err := replay.tell(cmd, r)
	if err != nil {
		return text.FileError(args[0], err)
	}
	fmt.Fprintln(cmd.OutOrStdout(), verdict)
	return nil
}

func (replay *replayCommand) tell(cmd *cobra.Command, r *record.Record) (verdict string, err error) {
	console, flush := cmdline.BufferedConsole(cmd, cmd.OutOrStdout())
	defer flush()
	g, err := terminal.Retell(cmd.Context(), console, r, replay.viewer)
	if err != nil {
		return "", err
	}
	return replay.judge(r, g)
}

// judge says how far a record that has replayed can be trusted.
func (replay *replayCommand) judge(r *record.Record, g *game.Game) (verdict string, err error) {
	const unpublished = "the game is unfinished, so its key is not published"
	chance, unchecked := "the dice", "its dice were not checked"
	if g.Referee().Rules().Combat != combat.Rolled {
		chance, unchecked = "the deal", "its deal was not checked"
	}
	switch {
	case r.TornLine != 0:
		return "", fmt.Errorf("line %d: damaged: the line is cut off; what comes before it follows the rules, but %s", r.TornLine, unchecked)
	case !r.Finished() && g.Next() == game.Nobody && len(r.Entries) > 0:
		return "", fmt.Errorf("line %d: damaged: the game ends, but the result and the key are missing, so %s", r.Entries[len(r.Entries)-1].Line+1, unchecked)
	case !r.Finished() && replay.commitment != "":
		return "", errors.New("the commitment cannot be checked: " + unpublished)
	case !r.Finished():
		return "Every move so far follows the rules, but " + unpublished + " and " + unchecked + ".", nil
	case !replay.verify && replay.commitment == "":
		return "Every move follows the rules. Add --verify to check " + chance + " too.", nil
	}
	switch err := r.Verify(); {
	case err != nil:
		return "", err
	case replay.commitment == "":
		return "Verified: every position follows from the moves, and every roll and card from the key, whose hash is " + r.Commitment + ".", nil
	case replay.commitment != r.Commitment:
		return "", errors.New("the game's key does not match the commitment given: its hash is " + r.Commitment)
	}
	return "Verified: every position follows from the moves, and every roll and card from the key, which matches the commitment given.", nil
}
