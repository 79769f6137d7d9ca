package ordertext

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

func (r *Reader) owner(t board.Territory) game.Seat {
	if r.Owners == nil {
		return game.Nobody
	}
	return r.Owners[t]
}

func (r *Reader) owns(t board.Territory) bool { return r.owner(t) == r.Seat }

// route decides whether a clause deploys or marches, and from where to where.
func (s *sentence) route(c clause) (Order, error) {
	switch len(c.places) {
	case 0:
		return Order{}, errUnclear
	case 1:
		return s.routeTo(c)
	}
	source, target := c.places[0], c.places[1]
	leadsTo := func(p place) bool { return p.role == to || p.role == arrow }
	switch {
	case c.verb == deployVerb || c.plus || source.role == from && target.role == from:
		return Order{}, errUnclear
	case target.role == from:
		source, target = target, source
	case leadsTo(source):
		return Order{}, errUnclear
	case source.role == from, leadsTo(target), target.role == attackVerb, target.role == reinforceVerb:
	case target.role == territory && movesArmies(c.verb) && source.role != on: // the terminal's "send Alaska Kamchatka 4"
	default:
		return Order{}, errUnclear
	}
	from, err := s.choose(source.token, s.owns)
	if err != nil {
		return Order{}, err
	}
	to, err := s.choose(target.token, func(t board.Territory) bool { return s.Map.Borders(from, t) })
	return Order{Kind: Column, From: from, To: to}, err
}

// routeTo is route for a clause with one territory.
func (s *sentence) routeTo(c clause) (Order, error) {
	p := c.places[0]
	if p.role == from && c.verb == unknown && s.sameSentence && s.previous != nil && s.previous.Kind == Column && s.previous.Ally == game.Nobody {
		source, err := s.choose(p.token, s.owns) // "attack Alberta with 2 from Alaska and 2 from Ontario"
		return Order{Kind: Column, From: source, To: s.previous.To}, err
	} else if p.role == from {
		return Order{}, fmt.Errorf("%s does not say where the armies go", text.Quote(s.line))
	}
	pointed := p.role == to || p.role == arrow || p.role == on
	// In "2 from Ontario to Alberta and 2 to Quebec" the second may be a column too.
	follows := s.previous != nil && s.previous.Kind == Column && s.sameSentence && c.verb == unknown && p.role == to
	target, err := s.choose(p.token, func(t board.Territory) bool { return s.owns(t) || movesArmies(c.verb) || follows })
	if err != nil {
		return Order{}, err
	}
	label := s.Map.Label(target)
	twoWays := fmt.Errorf("%s could deploy armies or move them: write \"N -> %s\" to deploy, or say where they come from", text.Quote(s.line), label)
	follows = follows && s.Map.Borders(s.previous.From, target)
	switch {
	case c.verb == deployVerb || c.plus && !movesArmies(c.verb):
	case follows && !s.owns(target):
		return Order{Kind: Column, From: s.previous.From, To: target}, nil
	case follows, s.owns(target) && (movesArmies(c.verb) || c.verb == unknown && p.role == to && s.heading == sendVerb):
		return Order{}, twoWays
	case movesArmies(c.verb) && (pointed || p.role == attackVerb), c.verb == unknown && s.heading == attackVerb && pointed && !s.owns(target):
		return s.onlySource(target)
	case c.verb == reinforceVerb:
	case c.verb != unknown, !pointed && s.heading != deployVerb:
		return Order{}, errUnclear
	}
	return Order{Kind: Deploy, From: board.None, To: target}, nil
}

// onlySource completes "attack Japan with 4" if a single territory of the player's borders the target.
func (s *sentence) onlySource(target board.Territory) (Order, error) {
	var sources []board.Territory
	var labels []string
	for t := range board.Territory(s.Map.Size()) {
		if s.owns(t) && s.Map.Borders(t, target) {
			sources, labels = append(sources, t), append(labels, s.Map.Label(t))
		}
	}
	switch len(sources) {
	case 0:
		return Order{}, fmt.Errorf("none of your territories borders %s", s.Map.Label(target))
	case 1:
		return Order{Kind: Column, From: sources[0], To: target}, nil
	}
	return Order{}, fmt.Errorf("%s does not say where the armies come from: it could be %s", text.Quote(s.line), text.List(labels, "or"))
}

// choose returns the territory that a token means. Where it is one's usual name
// and another's abbreviation, as "UK" is, only one of the two may be possible.
func (s *sentence) choose(t token, possible func(board.Territory) bool) (board.Territory, error) {
	if len(t.fits) != 1 {
		_, err := s.Names.Find(t.text)
		if err == nil {
			err = errUnclear
		}
		return board.None, err
	}
	named, short := board.Territory(t.fits[0]), s.Names.Matches(t.text)
	if len(short) != 1 || slices.Equal(short, t.fits) || !possible(board.Territory(short[0])) {
		return named, nil
	}
	if !possible(named) {
		return board.Territory(short[0]), nil
	}
	return board.None, fmt.Errorf("territory %s is ambiguous: it could be %s or %s", text.Quote(t.text), s.Map.Label(named), s.Map.Label(board.Territory(short[0])))
}
