package replaycmd

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// moment is a place in a game, as --position-at gives it.
type moment struct {
	round int       // 0 for where the record ends
	seat  game.Seat // Nobody for the start of the round
}

func parseMoment(typed string, r *record.Record) (at moment, err error) {
	at = moment{seat: game.Nobody}
	if text.Fold(typed) == "end" {
		return at, nil
	}
	round, seat, hasSeat := strings.Cut(typed, ":")
	if at.round, err = text.Whole("the round", strings.TrimSpace(round), 1, combat.MaxArmies); err != nil {
		return at, fmt.Errorf("%w (write ROUND:SEAT, such as 7:Ann, or ROUND, or end)", err)
	}
	if !hasSeat {
		return at, nil
	}
	at.seat, err = cmdline.RecordSeat(r, seat)
	return at, err
}

func (at moment) hasCome(v *game.View) bool {
	return v.Round() == at.round && !v.SettingUp() && v.Phase() != game.PhaseOver &&
		(at.seat == game.Nobody || v.Turn() == at.seat || v.Phase() == game.PhaseOrders)
}

// printPosition prints one moment of a record, all of which must follow the rules.
func (replay *replayCommand) printPosition(cmd *cobra.Command, r *record.Record) error {
	file := cmdline.RecordPlayers(r)
	at, err := parseMoment(replay.positionAt, r)
	if err != nil {
		return fmt.Errorf("--position-at: %w", err)
	}
	var out bytes.Buffer
	g, err := r.Replay(func(g *game.Game, _ record.Entry) error {
		if out.Len() == 0 && at.hasCome(g.Referee()) {
			writeMoment(&out, file, g, replay.viewer, r.Finished())
		}
		return cmd.Context().Err()
	})
	if err != nil {
		return err
	}
	if at.round == 0 {
		writeMoment(&out, file, g, replay.viewer, r.Finished())
	}
	switch v := g.Referee(); {
	case !r.Finished() && v.Rules().Fog:
		return errors.New("the game is under fog and unfinished, so its positions are secret")
	case out.Len() > 0:
	case at.round > v.Round():
		return fmt.Errorf("the record ends in round %d, before round %d", v.Round(), at.round)
	case at.seat != game.Nobody:
		return fmt.Errorf("the record has no turn of %s in round %d", file.Players[at.seat], at.round)
	default:
		return fmt.Errorf("the record does not have the start of round %d", at.round)
	}
	if r.TornLine != 0 {
		cmdline.Warnf(cmd, "line %d of the record is cut off, and left out", r.TornLine)
	}
	if !r.Finished() {
		fmt.Fprint(cmd.OutOrStdout(), "# The game is unfinished, so no cards, missions or orders are shown.\n")
	}
	if !mapsource.IsBuiltin(file.MapName) {
		cmdline.Warnf(cmd, "a position file only names its map: put %s beside it, or correct its line \"map:\"", text.Quote(file.MapName))
	}
	_, err = out.WriteTo(cmd.OutOrStdout())
	return err
}

func writeMoment(out *bytes.Buffer, file *positionfile.File, g *game.Game, viewer game.Seat, finished bool) {
	v := g.Referee()
	file.Map, file.MapName = v.Map(), mapsource.NameOf(v.Map())
	switch {
	case !finished:
		file.WriteView(out, g.View(game.Nobody))
	case viewer != game.Nobody:
		file.WriteView(out, g.View(viewer))
	default:
		file.WriteGame(out, g)
	}
}
