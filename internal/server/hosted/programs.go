package hosted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Program is a bot that the server's host offers. Games, and so clients, know only its name.
type Program struct {
	Name string
	// Start returns a strategy that ends with ctx. If it is an [io.Closer], it is closed.
	Start func(ctx context.Context) (bot.Strategy, error)
}

// Programs are all that a server offers.
type Programs []Program

var programName = regexp.MustCompile(`^[\pL\pN][\pL\pN_. -]{0,29}$`)

// Add offers one more, unless its name could be taken for another player's.
func (ps *Programs) Add(p Program) error {
	_, taken := ps.Find(p.Name)
	switch _, err := roster.ParseName(p.Name); {
	case !programName.MatchString(p.Name):
		return fmt.Errorf("a bot's name is 1 to 30 letters, digits, spaces, dots and dashes, not %s", text.Quote(p.Name))
	case err == nil || taken || p.Name == "me" || p.Name == "here": // the page's words for its own people
		return fmt.Errorf("there is a player named %s already", text.Quote(p.Name))
	}
	*ps = append(*ps, p)
	return nil
}

// Find returns the program of a name.
func (ps Programs) Find(name string) (Program, bool) {
	if i := slices.IndexFunc(ps, func(p Program) bool { return text.Fold(p.Name) == text.Fold(name) }); i >= 0 {
		return ps[i], true
	}
	return Program{}, false
}

// readPlayer is readBuiltinPlayer with the programs too.
func (ps Programs) readPlayer(player string) (string, error) {
	if p, offered := ps.Find(player); offered {
		return p.Name, nil
	}
	return readBuiltinPlayer(player)
}

// isProgram reports whether a seat's player is, or once was, one of the host's programs.
func isProgram(player string) bool {
	_, err := roster.ParseName(player)
	return err != nil && programName.MatchString(player)
}

// AwaitsProgram reports whether the next bot to act is a program. [Game.Think] does not play those.
func (g *Game) AwaitsProgram() bool {
	s := g.NextBot()
	return s != game.Nobody && isProgram(g.seats[s].Player)
}

// Sitter is a program in a seat. It is told only of what has been stored, so it
// never sees a roll that is then thrown away. It is not safe for concurrent use.
type Sitter struct {
	Seat   game.Seat
	player string
	since  int
	config game.Config

	strategy    bot.Strategy
	seated      seatedBot
	engine      *game.Game // nil until it has begun to read
	read, moves int        // entries and their actions
}

// NewSitter returns a sitter for the seat that [Game.AwaitsProgram]. It must be closed.
func (g *Game) NewSitter() *Sitter {
	s := g.NextBot()
	return &Sitter{Seat: s, player: g.seats[s].Player, since: g.seats[s].since, config: g.config}
}

// Holds reports whether the program still has its seat in a game that goes on.
func (p *Sitter) Holds(g *Game) bool {
	return !g.Over() && g.seats[p.Seat].Player == p.player && g.seats[p.Seat].since == p.since
}

var errNotOffered = errors.New("the server no longer offers it")

// Decide returns the program's next action in a copy of a game; log is its history.
func (p *Sitter) Decide(ctx context.Context, g *Game, log []Entry) (m *BotMoves, err error) {
	err = guarded(func() error {
		if p.strategy == nil {
			program, offered := g.Programs.Find(p.player)
			if !offered {
				return errNotOffered
			}
			if p.strategy, err = program.Start(ctx); err != nil {
				return err
			}
		}
		if err := p.catchUp(log); err != nil {
			return err
		}
		a, err := p.seated.decide(p.engine.View(p.Seat))
		m = &BotMoves{minFreshVersion: g.minFreshVersion, entries: []Entry{{Kind: Played, Seat: p.Seat, Player: p.player, Actions: wire.Actions{a}}}}
		return err
	})
	return m, err
}

// catchUp plays the entries that are new, and tells the program of all since it took the seat.
func (p *Sitter) catchUp(log []Entry) (err error) {
	takeSeat := func() {
		if p.moves == p.since {
			p.seated.bot, err = seating.Join(p.strategy, p.engine, p.Seat)
		}
	}
	if p.engine == nil {
		if p.engine, err = game.New(p.config); err != nil {
			return err
		}
		takeSeat()
	}
	for ; err == nil && p.read < len(log); p.read++ {
		for _, a := range log[p.read].Actions {
			if err = cmp.Or(err, p.engine.Apply(log[p.read].Seat, a)); err != nil {
				return err
			}
			p.moves++
			p.seated.bot.Observe(p.engine)
			takeSeat()
		}
	}
	return err
}

// Close ends the program. Given the history of a game that is over, it first tells it how that ended.
func (p *Sitter) Close(finished []Entry) {
	if p.engine != nil && finished != nil {
		_ = guarded(func() error { return p.catchUp(finished) }) // no fault can cost it anything now
	}
	if closer, ok := p.strategy.(io.Closer); ok {
		closer.Close()
	}
}

// Relieve gives a program's seat to the [Substitute] because of a fault. Of that
// the table is told only the kind, since the rest may show commands and paths.
func (c *Change) Relieve(p *Sitter, fault error) error {
	if !p.Holds(c.Game) {
		return nil
	}
	reason := "has failed"
	if f, ok := errors.AsType[*process.Fault](fault); ok {
		reason += " (" + string(f.Kind) + ")"
	} else if errors.Is(fault, errNotOffered) {
		reason = "is no longer offered here"
	}
	stint := c.seats[p.Seat].stint
	return c.add(Entry{Kind: HandedOver, Seat: p.Seat, Player: Substitute, Text: reason, Away: stint.away, Number: stint.turns})
}

// relief returns what the table is told of a handover that [Change.Relieve] made, or "". It comes before the handover.
func (g *Game) relief(e *Entry) string {
	s := &g.seats[e.Seat]
	if e.Text == "" {
		return ""
	}
	return fmt.Sprintf("The bot %s %s, so another (%s) plays on for %s.", s.Player, e.Text, e.Player, s.Name)
}
