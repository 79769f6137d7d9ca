package servecmd

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// botFlags are the flags by which the host offers programs as players.
type botFlags struct {
	typed   []string
	options func() (roster.Options, error)
}

func (f *botFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.typed, "bot", nil, "offer a `BOT` of your own as a player: NAME=exec:COMMAND or NAME=FOLDER; repeat for several")
	cmdline.SetApart(cmd, cmdline.ProgramsHeading, "bot")
	f.options = cmdline.AddProcessFlags(cmd)
}

func (f *botFlags) programs() (programs hosted.Programs, err error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	for _, typed := range f.typed {
		name, spec, err := readBot(typed)
		if err == nil {
			err = programs.Add(hosted.Program{Name: name, Start: func(ctx context.Context) (bot.Strategy, error) { return spec.New(ctx, options) }})
		}
		if err != nil {
			return nil, fmt.Errorf("--bot %s: %w", text.Quote(typed), err)
		}
	}
	return programs, nil
}

// readBot reads NAME=PLAYER. A folder may go by its own name.
func readBot(typed string) (name string, spec roster.Spec, err error) {
	entrant := tournament.ParseEntrant(typed)
	switch spec, err = roster.Parse(entrant.Player); {
	case err != nil:
		return "", spec, err
	case spec.Kind != roster.Process:
		return "", spec, fmt.Errorf("%s is offered already; name a program, as in \"mine=exec:python3 bot.py\"", spec.Name)
	case entrant.Label != "":
		return entrant.Label, spec, nil
	case spec.Folder == "":
		return "", spec, fmt.Errorf("it needs a name for the page, as in %s", text.Quote("mine="+spec.Name))
	}
	folder, err := filepath.Abs(spec.Folder)
	return filepath.Base(folder), spec, err
}

// tryPrograms starts each program once, so that the host hears of a broken one
// before a player does. It is still offered: every game starts it afresh.
func tryPrograms(ctx context.Context, programs hosted.Programs, log *slog.Logger) {
	for _, program := range programs {
		strategy, err := program.Start(ctx)
		if closer, ok := strategy.(io.Closer); ok {
			closer.Close()
		}
		if err != nil && ctx.Err() == nil {
			log.Warn(`a bot does not start; "sortie bot check" says what to mend`, "bot", program.Name, "error", err)
		}
	}
}
