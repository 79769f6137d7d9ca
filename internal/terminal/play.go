package terminal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/roundcap"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// Player is a seat's name and what decides for it.
type Player struct {
	Name string
	Spec roster.Spec
}

// Options say how a game is played in the terminal.
type Options struct {
	Console *Console
	// SavePath is the file to save to. If it is empty a new game goes to the
	// default folder, and a resumed one stays in its file.
	SavePath  string
	Processes roster.Options
	// Hints allows hints even in a game between people.
	Hints bool
}

// Play plays a new game until it ends or the players leave. The seed, which the
// game's key came from, is told at the end.
func Play(ctx context.Context, options Options, g *game.Game, players []Player, seed string) error {
	var seats []record.Seat
	for _, p := range players {
		seats = append(seats, record.Seat{Name: p.Name, Strategy: p.Spec.Name})
	}
	s := newSession(ctx, options, g, seats, seed)
	defer s.dismissBots()
	err := s.seatAll(players)
	if err != nil {
		return err
	}
	if s.save, err = newSave(options.SavePath); err != nil {
		return err
	}
	if s.writer, err = record.NewSave(s.unsaved, g, seats, seed); err != nil {
		return cmp.Or(s.save.close(), err)
	}
	s.remember(g)
	return s.run()
}

// Resume goes on with a saved game. Given who sat last in each seat, choose
// says who sits there now: a save is never trusted to name a program.
func Resume(ctx context.Context, options Options, path string, choose func(saved []record.Seat) ([]Player, error)) error {
	saved, err := openSave(path, 0)
	if err != nil {
		return err
	}
	s, err := restore(ctx, options, saved)
	if err == nil && s.game.Next() != game.Nobody {
		defer s.dismissBots()
		err = s.reseat(choose)
	}
	if err == nil && options.SavePath != "" && !sameFile(path, options.SavePath) {
		if s.save, err = saved.copyTo(options.SavePath); err == nil {
			saved.close() // it is untouched, and from here on the copy is the game
		}
	}
	if err != nil {
		return cmp.Or(saved.close(), err)
	}
	return s.run()
}

func restore(ctx context.Context, options Options, saved *save) (*session, error) {
	r, err := saved.read()
	if err != nil {
		return nil, err
	}
	var unsaved bytes.Buffer
	g, writer, err := r.Resume(&unsaved)
	if err != nil {
		return nil, text.FileError(saved.path, err)
	}
	s := newSession(ctx, options, g, r.Seats, r.Seed)
	s.save, s.writer, s.unsaved = saved, writer, &unsaved
	_, err = r.Replay(func(past *game.Game, e record.Entry) error {
		if e.Strategy != "" {
			s.assign(e.Seat, e.Strategy)
		} else if e.Fault == "" {
			s.remember(past)
		}
		if e.Action != (game.Action{}) {
			s.history.Moves = append(s.history.Moves, seating.Move{Seat: e.Seat, Action: e.Action})
		}
		return nil
	})
	s.passOver()
	if err == nil && r.TornLine != 0 {
		s.console.sayf("Line %d of the save was cut off, as by a crash. The game goes on from the line before it.", r.TornLine)
		err = saved.cutBack(r.Length)
	}
	return s, err
}

// reseat fills the seats of a restored game, and records any change.
func (s *session) reseat(choose func(saved []record.Seat) ([]Player, error)) error {
	var saved []record.Seat
	for i, seat := range s.seats {
		saved = append(saved, record.Seat{Name: seat.name, Strategy: seat.strategy})
		if !s.spectator().Alive(game.Seat(i)) {
			saved[i].Strategy = standIn
		}
	}
	players, err := choose(saved)
	if err == nil {
		err = s.liftRoundCap(players)
	}
	if err == nil {
		err = s.seatAll(players)
	}
	for i := 0; err == nil && i < len(players); i++ {
		if name := players[i].Spec.Name; name != saved[i].Strategy {
			s.assign(game.Seat(i), name)
			err = s.writer.Replaced(game.Seat(i), name)
		}
	}
	return err
}

// liftRoundCap takes back a cap that an earlier table set for bots on their own.
// The new table would take it for a referee's, and keep it when a person returns.
func (s *session) liftRoundCap(players []Player) error {
	person := s.hadPeople() || slices.ContainsFunc(players, func(p Player) bool { return p.Spec.Kind == roster.Human })
	lift, due := roundcap.Due(s.game.Referee(), true)
	if !person || !due {
		return nil
	}
	if err := s.game.Apply(game.Nobody, lift); err != nil {
		return err
	}
	s.history.Moves = append(s.history.Moves, seating.Move{Seat: game.Nobody, Action: lift})
	return s.writer.Applied(s.game, game.Nobody, lift)
}

// standIn is given the seat of a player who is out, and is never asked.
const standIn = "random"

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// run plays from where the game stands, and closes the save.
func (s *session) run() error {
	err := s.saveRecorded()
	if err == nil && s.game.Next() != game.Nobody {
		s.welcome()
		if err = s.watch(); err == nil {
			table := bot.Table{Players: s.players(), Watcher: s}
			_, err = table.Play(s.ctx, s.game)
		}
	}
	s.commentary.flush()
	if s.rivalsPresent() && s.game.Next() != game.Nobody {
		s.hideSecrets()
	}
	if err = cmp.Or(s.save.close(), s.inputFailure, unlessLeaving(err)); s.save.length == 0 {
		os.Remove(s.save.path)
		return err
	}
	if err == nil && s.game.Next() == game.Nobody {
		s.farewell()
		return nil
	}
	s.console.print("Every move so far is saved. To go on:", "  "+s.resumeCommand())
	return err
}

func unlessLeaving(err error) error {
	if errors.Is(err, bot.ErrStop) || errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *session) welcome() {
	s.chooseFirstAccount()
	c, v := s.console, s.commentary.view(s.game)
	c.say(title(c.style, v))
	c.print(c.faint("Saving as you go, to " + text.Safe(s.save.path)))
	c.print(c.faint("Commitment: " + s.game.Config().Key.Commitment()))
	if s.people() > 0 {
		c.say(c.faint(`Type "help" at any time. Names can be shortened, and Tab completes them.`))
		if v.Rules().Version() > 1 {
			c.say(c.faint(`"rules" explains the options of this game.`))
		}
	} else {
		c.print(s.painter().players(v)...)
	}
	for _, account := range s.wanted() {
		account.begin(v)
	}
	s.passOver()
}

func (s *session) farewell() {
	c, v := s.console, s.spectator()
	c.print("")
	if v.Map().Size() <= mostShownUnasked {
		c.print(s.painter().board(v)...)
	}
	c.sayAll(outcome(s.commentary.narrator, v, s.seed))
	path := text.ShellWord(s.save.path)
	c.print("To learn where the game was won and lost:", "  sortie review "+path)
	c.print("To see the game again and check it:", "  sortie replay "+path+" --verify")
}

func (s *session) resumeCommand() string {
	words := []string{"sortie play --resume", text.ShellWord(s.save.path)}
	for i, seat := range s.seats {
		spec, err := roster.Parse(seat.strategy)
		if word := text.ShellWord(seat.strategy); err == nil && spec.Kind == roster.Process && s.spectator().Alive(game.Seat(i)) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if s.options.Hints {
		words = append(words, "--hints")
	}
	return strings.Join(words, " ")
}
