package ordertext

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// errUnclear is for words that make no order, when nothing more exact can be said.
var errUnclear = errors.New("unclear")

// clause is the words of one order, sorted by the part that they play.
type clause struct {
	verb          class
	amount, aside *token
	places        []place
	ally          game.Seat
	allyAside     bool
	holder        game.Seat // said to hold the target, as in "attack Bob in Japan"
	plus          bool
}

// place is a territory with the word that stands before it: from, to, on, arrow, a verb, another territory, or none.
type place struct {
	token
	role class
}

// gather sorts the tokens of one order. Any that has no part in it makes it unclear.
func (s *sentence) gather(tokens []token) (c clause, err error) {
	c.ally, c.holder = game.Nobody, game.Nobody
	role := unknown // what the last telling word makes of the next
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		switch t.class {
		case filler, troops, pause, colon:
			if role == territory && t.class == pause && t.text != "," && i+1 < len(tokens) && tokens[i+1].class == territory {
				role = arrow // "Alaska - Kamchatka"
			}
			continue
		case plus:
			c.plus = true
			continue
		case number, all, allBut:
			if t.aside {
				c.aside = t
				continue
			}
			if t.class != number && i+1 < len(tokens) && tokens[i+1].class == number {
				i++
				t = &token{class: t.class, text: tokens[i].text, value: tokens[i].value}
				if t.class == all {
					t.class = number // "all 5" is 5
				}
			} else if t.class == allBut {
				return c, errUnclear
			}
			if c.amount != nil || role.isPointer() {
				return c, errUnclear
			}
			c.amount = t
		case there:
			if s.previous == nil || role != from {
				return c, errUnclear
			}
			c.places = append(c.places, place{token{class: territory, fits: []int{int(s.previous.To)}}, role})
		case territory:
			if role == forAlly {
				return c, errUnclear
			}
			c.places = append(c.places, place{*t, role})
		case player:
			if err := s.gatherPlayer(&c, *t, role); err != nil {
				return c, err
			}
			if role == attackVerb || role == to || role == supportVerb {
				role = to
				if i+1 < len(tokens) && tokens[i+1].class == attackVerb { // "support Bob's attack on"
					i++
				}
				if i+1 == len(tokens) || tokens[i+1].class != territory && tokens[i+1].class != on {
					role = player
				} else if tokens[i+1].class == on {
					i++
				}
				continue
			}
		case from, to, on, arrow, forAlly:
			if role.isPointer() && !(role == arrow && t.class == to) {
				return c, errUnclear
			}
			if t.class == on && role == attackVerb {
				role = to
				continue
			}
		case deployVerb, sendVerb, attackVerb, reinforceVerb, supportVerb, holdVerb, resignVerb:
			if c.verb != unknown && !(movesArmies(c.verb) && movesArmies(t.class)) || role.isPointer() {
				return c, errUnclear
			}
			c.verb = max(c.verb, t.class)
		default:
			return c, s.blame(tokens[i:], role)
		}
		role = t.class
	}
	if role.isPointer() || len(c.places) > 2 {
		return c, errUnclear
	}
	return c, nil
}

func movesArmies(verb class) bool {
	return verb == sendVerb || verb == attackVerb || verb == supportVerb
}

func (s *sentence) gatherPlayer(c *clause, t token, role class) error {
	if len(t.fits) != 1 {
		_, err := Player(t.text, s.Players)
		return err
	}
	switch seat := game.Seat(t.fits[0]); {
	case (role == forAlly || role == supportVerb) && c.ally == game.Nobody:
		c.ally, c.allyAside = seat, t.aside
	case role == attackVerb || role == to:
		c.holder = seat
	case role != unknown:
		return errUnclear
	case seat != s.Seat:
		return fmt.Errorf("%s speaks of what %s does, and these are %s's orders", text.Quote(s.line), s.Players[seat], s.Players[s.Seat])
	}
	return nil
}

// blame names the unknown words at the start of tokens, if a name should stand there.
func (s *sentence) blame(tokens []token, role class) error {
	n := 1
	for n < len(tokens) && (tokens[n].class == unknown || tokens[n].class == territory && !tokens[n].inFull) {
		n++
	}
	typed := spelling(s.line, tokens[:n])
	switch {
	case !plainName.MatchString(typed):
	case role == forAlly:
		return text.Unknown("player", typed, s.Players)
	case role == from, role == arrow, (role == to || role == on) && typed != strings.ToLower(typed), s.Names.Nearest(typed) != "":
		return s.Names.Unknown(typed)
	}
	return errUnclear
}

// order makes sense of one order's tokens.
func (s *sentence) order(tokens []token) (Order, error) {
	c, err := s.gather(tokens)
	if err != nil {
		return Order{}, err
	}
	if c.verb == holdVerb || c.verb == resignVerb {
		return s.standstill(c)
	}
	o, err := s.route(c)
	if err != nil {
		return o, err
	}
	o.Ally = c.ally
	switch {
	case o.Kind == Deploy && (c.ally != game.Nobody || c.verb == supportVerb):
		return o, errDeployFor
	case c.ally == game.Nobody && (c.verb == supportVerb || s.heading == supportVerb && o.Kind == Column && c.verb == unknown):
		return o, fmt.Errorf("%s does not say whom it supports: end it with \"for NAME\"", text.Quote(s.line))
	case c.holder != game.Nobody && s.owner(o.To) != c.holder:
		return o, fmt.Errorf("%s is not %s's: to support a player there, end the order with \"for %[2]s\"", s.Map.Label(o.To), s.Players[c.holder])
	case c.allyAside && s.owner(o.To) == c.ally:
		return o, fmt.Errorf("%s may attack %s or support them: take out the remark, or its brackets", text.Quote(s.line), s.Players[c.ally])
	}
	return o, s.count(&o, c)
}

func (s *sentence) standstill(c clause) (Order, error) {
	moving := slices.ContainsFunc(c.places, func(p place) bool {
		return p.role == from || p.role == to || p.role == arrow || !s.owns(board.Territory(p.fits[0]))
	})
	switch bare := c.amount == nil && len(c.places) == 0; {
	case moving || c.plus || c.ally != game.Nobody || c.verb == resignVerb && !bare:
		return Order{}, errUnclear
	case c.verb == resignVerb:
		return Order{Kind: Resign}, nil
	case bare:
		return Order{Kind: Hold}, nil
	}
	return Order{Kind: Stay}, nil
}

func (s *sentence) count(o *Order, c clause) (err error) {
	amount := c.amount
	if amount == nil {
		amount = c.aside
	}
	if amount == nil {
		return fmt.Errorf("%s does not say how many armies: give a number, or \"all\"", text.Quote(s.line))
	}
	o.All, o.Armies = amount.class != number, amount.value
	if amount.class != all && amount.value == 0 {
		o.Armies, err = text.Whole("the amount", amount.text, 1, combat.MaxArmies)
	}
	standing := func(t board.Territory) bool { return t != board.None && s.Armies != nil && s.Armies[t] == o.Armies }
	if err == nil && amount.aside && (standing(o.From) || standing(o.To)) {
		return fmt.Errorf("in %s the number may be the armies that stand there: write the amount without brackets", text.Quote(s.line))
	}
	return err
}
