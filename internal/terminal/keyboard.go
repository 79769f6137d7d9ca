package terminal

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
)

// openAccounts gives the session the referee's account of the game and, under
// fog, the spectators' and each seat's too.
func (s *session) openAccounts() {
	v := s.spectator()
	witnesses := []*witness{refereeWitness()}
	for who := game.Nobody; v.Rules().Fog && int(who) < v.Players(); who++ {
		witnesses = append(witnesses, &witness{seat: who})
	}
	for _, w := range witnesses {
		s.accounts = append(s.accounts, &commentary{witness: w, console: s.console, narrator: s.console.narrator(v, s.names()), actor: game.Nobody})
	}
	s.commentary = s.accountOf(game.Nobody)
}

// accountOf returns the account that a seat, or with Nobody a spectator, may read.
func (s *session) accountOf(who game.Seat) *commentary {
	for _, c := range s.accounts {
		if c.seat == who && !c.isReferee {
			return c
		}
	}
	return s.accounts[0] // the referee's, which without fog is everybody's
}

// putOnScreen has one account told as the game goes, and the others kept for their readers.
func (s *session) putOnScreen(c *commentary) {
	s.commentary.live = false
	s.commentary, c.live = c, true
}

// chooseFirstAccount shows bots on their own as the referee sees them, and a
// person their own side's game. Rivals at one keyboard are shown nothing yet.
func (s *session) chooseFirstAccount() {
	reader, v := game.Nobody, s.spectator()
	for who := range game.Seat(len(s.seats)) {
		if s.isPerson(who) || s.people() == 0 && s.seats[who].wasPerson {
			if reader != game.Nobody && !v.Allied(reader, who) && foggy(v) {
				return
			}
			reader = who
		}
	}
	if reader == game.Nobody {
		s.putOnScreen(s.accounts[0])
	} else {
		s.putOnScreen(s.accountOf(reader))
	}
}

// coverIfFogFell stops telling the game when fog falls on a screen that rivals have been sharing.
func (s *session) coverIfFogFell() {
	if foggy(s.spectator()) && s.exposed == game.Nobody && s.rivalsPresent() {
		s.commentary.live = false
		s.commentary = s.accountOf(game.Nobody)
	}
}

// wanted returns the accounts that somebody may read.
func (s *session) wanted() []*commentary {
	return slices.DeleteFunc(slices.Clone(s.accounts), func(c *commentary) bool {
		return !c.live && (c.seat == game.Nobody || !s.seats[c.seat].wasPerson)
	})
}

// announce tells everybody.
func (s *session) announce(lines ...string) {
	for _, c := range s.wanted() {
		c.announce(lines...)
	}
}

// sight returns the view to draw for whoever is asked. One who only watches keeps the eyes of the account on the screen.
func (s *session) sight(v *game.View) *game.View {
	if v.Seat() == game.Nobody {
		return s.commentary.view(s.game)
	}
	return v
}

// rivalsPresent reports whether people play on different sides, and so have secrets from each other.
func (s *session) rivalsPresent() bool {
	v, first := s.spectator(), game.Nobody
	for who := range game.Seat(len(s.seats)) {
		switch {
		case !s.isPerson(who):
		case first == game.Nobody:
			first = who
		case !v.Allied(first, who):
			return true
		}
	}
	return false
}

// holdsSecrets reports whether a seat's turn will show what its rivals must not see, fog aside.
func holdsSecrets(v *game.View) bool {
	_, hasMission := v.Mission(v.Seat())
	return hasMission || v.Phase() == game.PhaseOrders || len(v.Hand()) > 0 ||
		slices.ContainsFunc(teammates(v), func(mate game.Seat) bool { return len(v.HandOf(mate)) > 0 })
}

// changePlaces clears away a rival's secrets, and tells a person the news that
// is not on the screen. Under fog it first waits for them to take the keyboard.
func (s *session) changePlaces(v *game.View) error {
	who, last, next := v.Seat(), s.commentary, s.accountOf(v.Seat())
	if foggy(v) && next != last && !v.Allied(last.seat, who) {
		last.live, s.exposed = false, last.seat
		s.hideSecrets()
		if last.seat != game.Nobody || s.rivalsPresent() {
			if err := s.passKeyboard(who); err != nil {
				return err
			}
		}
		next.flush()
		s.console.sayAll(next.unread(who))
	} else if next.flush(); !v.Allied(s.exposed, who) && s.hideSecrets() {
		s.console.sayAll(next.unread(who))
	}
	s.putOnScreen(next)
	next.markRead(who)
	if foggy(v) {
		s.exposed = who
	}
	return nil
}

// passKeyboard waits until a person says that the screen is theirs alone.
func (s *session) passKeyboard(to game.Seat) error {
	if !s.console.Attended() {
		return nil
	}
	s.console.complete = nil
	prompt := fmt.Sprintf("Pass the keyboard to %s, then press Enter. ", s.commentary.narrator.Name(to))
	if _, err := s.console.read(s.ctx, prompt); err != nil {
		return s.leave(err)
	}
	return nil
}

// hideSecrets reports whether it cleared the screen.
func (s *session) hideSecrets() bool {
	exposed := s.exposed != game.Nobody
	s.exposed = game.Nobody
	return exposed && s.console.forget()
}

// showNewCards tells a person of their new cards. Where rivals are watching the
// screen, the cards wait for their holder's next turn.
func (s *session) showNewCards(g *game.Game) {
	for who := range game.Seat(len(s.seats)) {
		for e := range g.EventsFor(who) {
			if e.Kind == game.EventCards && e.Seat == who && s.isPerson(who) && !s.rivalsPresent() && s.accountOf(who).live {
				s.console.say(s.commentary.narrator.Event(e))
				s.exposed = who
			}
		}
	}
}
