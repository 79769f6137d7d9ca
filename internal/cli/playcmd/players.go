package playcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/terminal"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// parseSeats reads arguments of the form [NAME=]PLAYER.
func parseSeats(args []string) ([]terminal.Player, error) {
	players := make([]terminal.Player, len(args))
	for i, arg := range args {
		if name, player, named := strings.Cut(arg, "="); named && !strings.Contains(name, ":") {
			players[i].Name, arg = name, player
		}
		var err error
		if players[i].Spec, err = roster.ParseSeat(arg); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// newPlayers seats a new game. A seat without a name gets its colour's.
func newPlayers(args []string) ([]terminal.Player, error) {
	if len(args) == 0 {
		args = append([]string{"human"}, slices.Repeat([]string{terminal.DefaultOpponent}, 3)...)
	}
	players, err := parseSeats(args)
	if err == nil {
		_, err = game.Rules{}.Complete(len(players))
	}
	if err != nil {
		return nil, err
	}
	names := make([]string, len(players))
	for i, p := range players {
		names[i] = p.Name
	}
	for i := range names {
		if names[i] != "" {
			continue
		}
		colour := terminal.DefaultName(game.Seat(i))
		names[i] = colour
		if slices.ContainsFunc(players, func(p terminal.Player) bool { return text.Fold(p.Name) == text.Fold(colour) }) {
			names[i] = fmt.Sprintf("Player%d", i+1)
		}
	}
	if names, err = positionfile.Players(names); err != nil {
		return nil, err
	}
	for i := range players {
		players[i].Name = names[i]
	}
	return players, nil
}

// assign returns, for seats that have their names already, the players that
// arguments give them by name or, if there is one for every seat, by order.
// A seat that is given none has no Spec. The unnamed players that are left over follow.
func assign(names, args []string) (players []terminal.Player, left []roster.Spec, err error) {
	given, err := parseSeats(args)
	if err != nil {
		return nil, nil, err
	}
	players = make([]terminal.Player, len(names))
	for i, name := range names {
		players[i].Name = name
	}
	for seat, p := range given {
		if p.Name != "" {
			if seat, err = text.NewNames("player", names).Find(p.Name); err != nil {
				return nil, nil, err
			}
		} else if len(given) != len(names) {
			left = append(left, p.Spec)
			continue
		}
		if players[seat].Spec.Name != "" {
			return nil, nil, fmt.Errorf("%s is given two players", names[seat])
		}
		players[seat].Spec = p.Spec
	}
	return players, left, nil
}

func errSeatCount(names []string) error {
	return fmt.Errorf("the game has %d seats (%s): give a PLAYER for each, or NAME=PLAYER for some", len(names), text.List(names, "and"))
}

// positionPlayers seats a position. Unless the arguments say who is a person,
// it is whoever is first to act; seats that they leave out get bots.
func positionPlayers(file *positionfile.File, args []string) ([]terminal.Player, error) {
	players, left, err := assign(file.Players, args)
	if err != nil {
		return nil, err
	}
	if len(left) > 0 {
		return nil, errSeatCount(file.Players)
	}
	hasPerson := slices.ContainsFunc(players, func(p terminal.Player) bool { return p.Spec.Kind == roster.Human })
	for i := range players {
		next := (i + max(int(file.Start.Turn), 0)) % len(players)
		seat, player := &players[next], terminal.DefaultOpponent
		if seat.Spec.Name != "" {
			continue
		}
		if !hasPerson && slices.Contains(file.Start.Owners, game.Seat(next)) {
			player, hasPerson = "human", true
		}
		if seat.Spec, err = roster.ParseSeat(player); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// resumedPlayers seats a saved game. A command in the save is run only if the
// arguments repeat it, or the person at the keyboard agrees.
func resumedPlayers(cmd *cobra.Command, console *terminal.Console, saved []record.Seat, args []string) ([]terminal.Player, error) {
	var names []string
	for _, seat := range saved {
		names = append(names, seat.Name)
	}
	players, allowed, err := assign(names, args)
	if err != nil {
		return nil, err
	}
	for _, spec := range allowed {
		if spec.Kind != roster.Process {
			return nil, errSeatCount(names)
		}
	}
	for i, seat := range saved {
		if players[i].Spec.Name != "" {
			continue
		}
		spec, err := roster.ParseSeat(seat.Strategy)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; give the seat to another with %s=PLAYER", seat.Name, err, seat.Name)
		}
		if spec.Kind == roster.Process && !slices.ContainsFunc(allowed, func(other roster.Spec) bool { return other.Name == spec.Name }) {
			if err := allowProgram(cmd.Context(), console, seat); err != nil {
				return nil, err
			}
			allowed = append(allowed, spec)
		}
		players[i].Spec = spec
	}
	for _, spec := range allowed {
		if !slices.ContainsFunc(players, func(p terminal.Player) bool { return p.Spec.Name == spec.Name }) {
			cmdline.Warnf(cmd, "no seat in play has %q, so it is not run; NAME=PLAYER gives it one", spec.Name)
		}
	}
	return players, nil
}

func allowProgram(ctx context.Context, console *terminal.Console, seat record.Seat) error {
	if console.Attended() {
		if yes, _ := console.Confirm(ctx, fmt.Sprintf("The save has %q play %q. Run that command?", seat.Strategy, seat.Name)); yes {
			return nil
		}
	}
	return fmt.Errorf("the save has %q play %s, and a save alone never starts a program\n"+
		"if you trust it, add it as an argument; or give the seat to another with %s=PLAYER", seat.Strategy, seat.Name, seat.Name)
}
