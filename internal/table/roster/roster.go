// Package roster turns the name of a player, as typed, into strategies.
package roster

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/internal/text"
)

// Kind is what sort of thing makes a player's decisions.
type Kind int

// The kinds of player.
const (
	Builtin Kind = iota
	Human
	Process // exec:COMMAND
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
	builtin func() bot.Strategy
}

// Options are the settings of bot processes. The zero value has the defaults.
type Options struct {
	StartLimit, MoveLimit time.Duration
	Trace                 io.Writer // gets the conversation, if not nil
}

const processPrefix = "exec:"

// Parse reads "human", "NAME[:KEY=VALUE,...]" or "exec:COMMAND". It starts nothing.
func Parse(player string) (Spec, error) {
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
	names := []string{"human"}
	for _, entry := range Catalogue() {
		if entry.Name == text.Fold(name) {
			return entry.configure(list)
		}
		names = append(names, entry.Name)
	}
	if strings.ContainsAny(name, `./\ `) {
		return Spec{}, fmt.Errorf("unknown strategy %s; to run a program, write %s", text.Quote(player), text.Quote(processPrefix+player))
	}
	return Spec{}, text.Unknown("strategy", name, names)
}

// New makes a strategy for a player who is no person. A bot process ends with
// ctx; its strategy is an [io.Closer], and must be closed.
func (s Spec) New(ctx context.Context, options Options) (bot.Strategy, error) {
	switch s.Kind {
	case Human:
		return nil, fmt.Errorf("a human cannot play here: use \"sortie play\" or \"sortie serve\"")
	case Process:
		return startProcess(ctx, strings.TrimPrefix(s.Name, processPrefix), options)
	}
	return s.builtin(), nil
}
