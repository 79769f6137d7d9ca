package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
)

// The bots that are used when none is named.
const (
	// DefaultOpponent suits a newcomer.
	DefaultOpponent = "easy"
	defaultDeputy   = "hard"
)

func (s *session) findSeat(name string) (game.Seat, error) {
	i, err := text.NewNames("player", s.names()).Find(name)
	return game.Seat(i), err
}

func (s *session) auto(v *game.View, words []string) error {
	return s.handOver(v.Seat(), cmp.Or(strings.Join(words, " "), defaultDeputy))
}

// reclaimable returns the first living seat that a person has left to a bot, or Nobody.
func (s *session) reclaimable() game.Seat {
	for i, seat := range s.seats {
		if seat.wasPerson && !seat.isPerson() && s.spectator().Alive(game.Seat(i)) {
			return game.Seat(i)
		}
	}
	return game.Nobody
}

func (s *session) back(_ *game.View, words []string) error {
	who, err := s.reclaimable(), error(nil)
	if len(words) > 0 {
		who, err = s.findSeat(strings.Join(words, " "))
	} else if who == game.Nobody {
		err = errors.New(`no living seat was handed to a bot: name the one to take, as in "back NAME"`)
	}
	if err != nil {
		return err
	}
	return s.handOver(who, "human")
}

func (s *session) replace(_ *game.View, words []string) error {
	if len(words) < 2 {
		return errors.New(`usage: seat NAME PLAYER, as in "seat blue hard" or "seat blue human"`)
	}
	split := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "exec:") })
	if split < 1 {
		split = len(words) - 1
	}
	who, err := s.findSeat(strings.Join(words[:split], " "))
	if err != nil {
		return err
	}
	return s.handOver(who, strings.Join(words[split:], " "))
}

func strategyNames() []string {
	names := []string{"human"}
	for _, entry := range roster.Catalogue() {
		names = append(names, entry.Name)
	}
	return names
}

// parsePlayer is [roster.ParseSeat] with abbreviations and quotes allowed.
func parsePlayer(typed string) (roster.Spec, error) {
	if last := len(typed) - 1; last > 0 && typed[0] == typed[last] && strings.ContainsAny(typed[:1], `"'`) {
		typed = typed[1:last]
	}
	spec, err := roster.ParseSeat(typed)
	name, _, _ := strings.Cut(typed, ":")
	if fits := text.NewNames("strategy", strategyNames()).Matches(name); err != nil && len(fits) == 1 {
		return roster.ParseSeat(strategyNames()[fits[0]] + typed[len(name):])
	}
	return spec, err
}

// handOver gives a seat to another strategy, and stores that before it is told.
func (s *session) handOver(who game.Seat, player string) error {
	seat := &s.seats[who]
	spec, err := parsePlayer(player)
	switch {
	case err != nil:
		return err
	case !s.spectator().Alive(who):
		return fmt.Errorf("%s is out of the game", seat.name)
	case spec.Name == seat.strategy && spec.Kind != roster.Process:
		return fmt.Errorf("%s is played by %s already", seat.name, spec.Name)
	}
	strategy, err := s.hire(who, spec)
	if err == nil {
		err = s.writer.Replaced(who, spec.Name)
	}
	if err != nil {
		return err
	}
	if s.saveRecorded() != nil {
		return bot.ErrStop
	}
	s.assign(who, spec.Name)
	seat.player.SetStrategy(strategy)
	seat.setup, seat.blitz = autoSetup{}, seating.Blitz{}
	s.announce(handoverNews(s.commentary.narrator.Name(who), spec.Name))
	return bot.ErrAskAgain
}

// isPausePoint reports whether events begin a round, or rather the turn of the
// seat that a person is most likely to want back.
func (s *session) isPausePoint(events []game.Event) bool {
	who := s.reclaimable()
	for seat := game.Seat(0); who == game.Nobody && int(seat) < len(s.seats); seat++ {
		if s.spectator().Alive(seat) {
			who = seat
		}
	}
	return slices.ContainsFunc(events, func(e game.Event) bool {
		return e.Kind == game.EventRound || e.Kind == game.EventTurn && e.Seat == who
	})
}

// watch pauses a game that people have left to bots, so that they can come back.
func (s *session) watch() error {
	if s.people() > 0 || !s.hadPeople() {
		return nil
	}
	s.putOnScreen(s.commentary)
	if s.unpaused == 0 {
		s.commentary.flush()
		s.guide(s.spectator())
	}
	for s.unpaused == 0 && s.people() == 0 {
		if err := s.converse(s.spectator()); errors.Is(err, bot.ErrStop) {
			return err
		}
	}
	s.unpaused = max(s.unpaused-1, 0)
	return nil
}

func (s *session) letPlay(_ *game.View, words []string) error {
	rounds, err := amount(words, math.MaxInt)
	switch {
	case err != nil:
		return err
	case rounds < 1:
		return fmt.Errorf("the number of rounds must be at least 1, not %d", rounds)
	case len(words) == 0:
		rounds = 1
	}
	s.unpaused = rounds
	return nil
}
