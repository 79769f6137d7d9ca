package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/record"
)

// session is one sitting at one game. As the table's watcher it stores each
// action and only then shows it.
type session struct {
	ctx        context.Context
	options    Options
	console    *Console
	game       *game.Game
	history    seating.History
	seed       string
	seats      []seat
	accounts   []*commentary
	commentary *commentary // the account on the screen
	parser     phraseParser

	save    *save
	writer  *record.Writer
	unsaved *bytes.Buffer // what writer has written, until it is stored

	// queue holds the actions of the last command that the table has yet to take.
	queue    []game.Action
	prompted promptState
	// exposed is the seat whose secrets are on the screen, or Nobody.
	exposed game.Seat
	// unpaused counts the rounds that bots may still play without a pause.
	unpaused     int
	inputFailure error
}

type seat struct {
	name, strategy string
	wasPerson      bool
	since          int // the moves that had been made when the strategy took the seat
	player         *bot.Player
	// programs are the seat's bot processes; all but the last have been replaced.
	programs []io.Closer
	setup    autoSetup
	blitz    seating.Blitz
	// held is what a person owned when last asked in a turn of their own.
	held []board.Territory
}

func (s *seat) isPerson() bool { return s.strategy == "human" }

// assign notes that a strategy has the seat from now on.
func (s *session) assign(who game.Seat, strategy string) {
	seat := &s.seats[who]
	seat.strategy, seat.since = strategy, len(s.history.Moves)
	seat.wasPerson = seat.wasPerson || seat.isPerson()
}

// hadPeople reports whether a person has ever had a seat.
func (s *session) hadPeople() bool {
	return slices.ContainsFunc(s.seats, func(seat seat) bool { return seat.wasPerson })
}

func newSession(ctx context.Context, options Options, g *game.Game, seats []record.Seat, seed string) *session {
	s := &session{
		ctx: ctx, options: options, console: options.Console, game: g, history: seating.History{Config: g.Config()}, seed: seed,
		seats: make([]seat, len(seats)), unsaved: new(bytes.Buffer), prompted: promptState{moved: true}, exposed: game.Nobody,
	}
	for i, given := range seats {
		s.seats[i].name = given.Name
		s.assign(game.Seat(i), given.Strategy)
	}
	s.parser = newPhraseParser(s.spectator().Map())
	s.openAccounts()
	return s
}

func (s *session) spectator() *game.View { return s.game.View(game.Nobody) }

func (s *session) names() []string {
	var names []string
	for _, seat := range s.seats {
		names = append(names, seat.name)
	}
	return names
}

func (s *session) players() []*bot.Player {
	var players []*bot.Player
	for _, seat := range s.seats {
		players = append(players, seat.player)
	}
	return players
}

func (s *session) isPerson(who game.Seat) bool {
	return s.spectator().Alive(who) && s.seats[who].isPerson()
}

// people counts the living seats that people play.
func (s *session) people() int {
	n := 0
	for who := range game.Seat(len(s.seats)) {
		if s.isPerson(who) {
			n++
		}
	}
	return n
}

func (s *session) seatAll(players []Player) error {
	for i, p := range players {
		strategy, err := s.hire(game.Seat(i), p.Spec)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		if seat := &s.seats[i]; p.Spec.Kind == roster.Builtin {
			since := len(s.history.Moves)
			if p.Spec.Name == seat.strategy {
				since = seat.since
			}
			strategy = seating.Returning{Strategy: strategy, History: s.history, Since: since}
		}
		s.seats[i].player = bot.NewPlayer(strategy)
	}
	return nil
}

func (s *session) hire(who game.Seat, spec roster.Spec) (bot.Strategy, error) {
	if spec.Kind == roster.Human {
		return bot.Human(s.ask), nil
	}
	strategy, err := spec.New(s.ctx, s.options.Processes)
	if program, ok := strategy.(io.Closer); ok && err == nil {
		s.seats[who].programs = append(s.seats[who].programs, program)
	}
	return strategy, err
}

// dismiss ends all of a seat's bot processes but the latest so many.
func (s *seat) dismiss(keep int) {
	for ; len(s.programs) > keep; s.programs = s.programs[1:] {
		s.programs[0].Close()
	}
}

func (s *session) dismissBots() {
	for i := range s.seats {
		s.seats[i].dismiss(0)
	}
}

// saveRecorded moves what has been recorded into the save.
func (s *session) saveRecorded() error {
	defer s.unsaved.Reset()
	return s.save.add(s.unsaved.Bytes())
}

// Applied stores the actions of one command together, so that a crash cannot
// leave an edited draft half rewritten.
func (s *session) Applied(g *game.Game, who game.Seat, a game.Action) error {
	s.history.Moves = append(s.history.Moves, seating.Move{Seat: who, Action: a})
	s.remember(g)
	if err := s.writer.Applied(g, who, a); err != nil || len(s.queue) > 0 {
		return err
	}
	// A bot's answer to a person's attack counts as the person's move.
	err, byPerson := s.saveRecorded(), s.isPerson(who) || s.isPerson(s.commentary.actor)
	if err == nil && byPerson {
		err = s.save.sync()
	}
	if err != nil {
		return err
	}
	s.prompted.moved = true
	s.coverIfFogFell()
	for _, c := range s.wanted() {
		v := c.view(g)
		c.tell(byPerson && (c.isReferee || v.Allied(c.seat, who) || v.Allied(c.seat, c.actor)))
	}
	s.passOver()
	s.showNewCards(g)
	if s.isPausePoint(g.Events()) {
		return s.watch()
	}
	return nil
}

func (s *session) remember(g *game.Game) {
	for _, c := range s.accounts {
		c.remember(g)
	}
}

// passOver drops what is yet to be told, from the accounts that nobody reads or of a game's past.
func (s *session) passOver() {
	v := s.spectator()
	for _, c := range s.accounts {
		if c.fresh = nil; !v.SettingUp() {
			c.actor, c.round = v.Turn(), v.Round()
		}
	}
}

// Replaced follows a handover that is already recorded, once the table has let
// go of the old strategy.
func (s *session) Replaced(who game.Seat, _ string) error {
	keep := 0
	if _, isProgram := s.seats[who].player.Strategy().(io.Closer); isProgram {
		keep = 1
	}
	s.seats[who].dismiss(keep)
	return nil
}

// Faulted holds no bot to blame for being interrupted. The fault is stored with
// the resignation that follows it.
func (s *session) Faulted(who game.Seat, reason string) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	lines := strings.Split(reason, "\n")
	if s.hadPeople() && keepsSecrets(s.spectator().Rules()) {
		lines = faultKind(lines)
	}
	s.announce(faultNews(s.commentary.narrator.Name(who), lines)...)
	return s.writer.Faulted(who, reason)
}
