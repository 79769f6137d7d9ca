// Package roster turns the name of a player, as typed, into strategies.
package roster

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/text"
)

// Kind is what sort of thing makes a player's decisions.
type Kind int

// The kinds of player.
const (
	Builtin Kind = iota
	Human
	Process // exec:COMMAND, or a folder
)

// Spec is a player that has been named correctly.
type Spec struct {
	Kind Kind
	// Name is the player as [Parse] reads it back, and as its strategy calls itself.
	Name string
	// Parameters are the numbers of a built-in strategy, by name, with the defaults filled in.
	Parameters map[string]float64
	// Version is that of its [Entry].
	Version int
	// Folder is that of a [Process] that was named by its folder.
	Folder  string
	builtin func() bot.Strategy
}

// Options are the settings of bot processes.
type Options = process.Options

const processPrefix = "exec:"

// Parse reads "human", "NAME[:KEY=VALUE,...]", "exec:COMMAND" or the path of a
// bot's folder. It starts nothing. For an unknown name it suggests only bots.
func Parse(player string) (Spec, error) { return parse(player, nil) }

// ParseSeat is [Parse] where a person may play, so it suggests "human" too.
func ParseSeat(player string) (Spec, error) { return parse(player, []string{"human"}) }

// ParseName is [ParseSeat] without folders, for a name from somebody who may not look at this machine's files.
func ParseName(player string) (Spec, error) { return parseName(player, []string{"human"}) }

func parse(player string, suggested []string) (Spec, error) {
	spec, err := parseName(player, suggested)
	if err == nil {
		return spec, nil
	}
	if info, err := os.Stat(player); err == nil && info.IsDir() {
		return Spec{Kind: Process, Name: player, Folder: player}, nil
	}
	if name, _, _ := strings.Cut(player, ":"); strings.ContainsAny(strings.TrimSpace(name), `./\ `) {
		err = fmt.Errorf("unknown strategy %s, and there is no such folder; to run a program, write %s", text.Quote(player), text.Quote(processPrefix+process.CommandFor(player)))
	}
	return spec, err
}

func parseName(player string, suggested []string) (Spec, error) {
	if command, ok := strings.CutPrefix(player, processPrefix); ok {
		if strings.TrimSpace(command) == "" {
			return Spec{}, fmt.Errorf("%s needs a command after it, as in \"exec:python3 bot.py\"", processPrefix)
		}
		return Spec{Kind: Process, Name: player}, nil
	}
	name, list, _ := strings.Cut(player, ":")
	if folded := text.Fold(name); (folded == "human" || folded == "normal") && list == "" {
		return Spec{Kind: Human, Name: "human"}, nil
	}
	for _, entry := range Catalogue() {
		if entry.Name == text.Fold(name) {
			return entry.configure(list)
		}
		suggested = append(suggested, entry.Name)
	}
	return Spec{}, text.Unknown("strategy", name, suggested)
}

// New makes a strategy for a player who is no person. A bot process ends with
// ctx; its strategy is an [io.Closer], and must be closed.
func (s Spec) New(ctx context.Context, options Options) (bot.Strategy, error) {
	switch s.Kind {
	case Human:
		return nil, fmt.Errorf("a human cannot play here: use \"sortie play\" or \"sortie serve\"")
	case Process:
		started, err := process.Start(ctx, s.Program(), options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name, err)
		}
		return started, nil
	}
	return s.builtin(), nil
}

// Program returns what a [Process] runs.
func (s Spec) Program() process.Program {
	if s.Folder != "" {
		return process.Program{Folder: s.Folder}
	}
	return process.Program{Command: strings.TrimPrefix(s.Name, processPrefix)}
}

// ContentVersion returns digits that change when a [Process] does, and "" for any other player.
func (s Spec) ContentVersion() (string, error) {
	if s.Kind != Process {
		return "", nil
	}
	return s.Program().Version()
}
