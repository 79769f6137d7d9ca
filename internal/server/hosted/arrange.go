package hosted

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
)

// Arrangement is all that can be changed in a lobby, but for the clock.
type Arrangement struct {
	Places       []Place    `json:"places"`
	RulesVersion int        `json:"rules_version"`
	Rules        wire.Rules `json:"rules"`
	Shuffle      bool       `json:"shuffle,omitempty"`
}

// Place is a seat of an [Arrangement].
type Place struct {
	Occupant
	Joined bool `json:"joined,omitempty"`
	Host   bool `json:"host,omitempty"`
}

var errNoLobby = apierror.Conflict.Because("that can be done only in a lobby, before the start")

func (g *Game) inLobby() bool { return g.Setup.Lobby && g.engine == nil }

func occupants(places []Place) []Occupant {
	list := make([]Occupant, len(places))
	for i, p := range places {
		list[i] = p.Occupant
	}
	return list
}

// nameTheRest names the bots and the free seats, so that no two seats share a name.
func nameTheRest(places []Place) {
	var taken []string
	for _, p := range places {
		if p.Secret != "" {
			taken = append(taken, p.Name)
		}
	}
	for i := range places {
		switch p := &places[i]; {
		case p.Secret != "":
			continue
		case p.Player == Human:
			p.Name = unlike(numberedName(game.Seat(i)), taken)
		case p.Colour != nil:
			p.Name = botName(*p.Colour, taken)
		default:
			p.Name = botName(i, taken)
		}
		taken = append(taken, places[i].Name)
	}
}

// arrange applies an [Arranged] entry.
func (g *Game) arrange(a *Arrangement) (err error) {
	if a == nil || g.engine != nil {
		return errors.New("an arrangement is empty, or comes after the start")
	}
	host := game.Seat(slices.IndexFunc(a.Places, func(p Place) bool { return p.Host }))
	g.amend(func(s *Setup) {
		s.Seats, s.Host, s.RulesVersion, s.Rules, s.Shuffle = occupants(a.Places), host, a.RulesVersion, a.Rules, a.Shuffle
	})
	if g.config, err = configOf(g.Setup, g.config.Map); err != nil {
		return apierror.BadRequest.Wrap(err)
	}
	before := g.seats
	g.seats, g.proposals = make([]seat, len(a.Places)), nil
	for i, p := range a.Places {
		if was := slices.IndexFunc(before, func(s seat) bool { return s.Secret == p.Secret }); was >= 0 && p.Secret != "" {
			g.seats[i] = before[was]
		}
		g.seats[i].Occupant, g.seats[i].joined = p.Occupant, p.Joined
	}
	return nil
}

// rearrange adds an edit of the present arrangement, in which everybody has a colour to keep.
func (c *Change) rearrange(edit func(*Arrangement)) error {
	a := &Arrangement{RulesVersion: c.Setup.RulesVersion, Rules: c.Setup.Rules, Shuffle: c.Setup.Shuffle}
	for i, s := range c.seats {
		s.Colour = new(c.colour(game.Seat(i)))
		a.Places = append(a.Places, Place{s.Occupant, s.joined, game.Seat(i) == c.Setup.Host})
	}
	edit(a)
	nameTheRest(a.Places)
	return c.add(Entry{Kind: Arranged, Seat: game.Nobody, Arrangement: a})
}

// vacate leaves a place free, or with a strategy gives it to a bot.
func (p *Place) vacate(player string) {
	*p = Place{Occupant: Occupant{Player: player, Colour: p.Colour}, Joined: player != Human}
}

func (c *Change) rename(by game.Seat, r request) error {
	name, err := readText("name", r.Name, MaxName)
	switch {
	case err != nil:
		return err
	case name == "":
		return apierror.BadRequest.Because("the name is empty")
	}
	for i, other := range c.seats {
		if game.Seat(i) != by && other.Secret != "" && among(name, other.Name) {
			return apierror.Conflict.Because("another player is called %s", other.Name)
		}
	}
	return c.rearrange(func(a *Arrangement) { a.Places[by].Name = unlike(name, nil) })
}

// recolour gives a person a colour. A bot or a free seat that had it gets theirs.
func (c *Change) recolour(by game.Seat, r request) error {
	if r.Colour == nil || *r.Colour < 0 || *r.Colour >= len(ColourNames) {
		return apierror.BadRequest.Because(`"colour" must be from 0 to %d`, len(ColourNames)-1)
	}
	holder := game.Seat(slices.Index(c.colours(), *r.Colour))
	if holder >= 0 && holder != by && c.seats[holder].Secret != "" {
		return apierror.Conflict.Because("%s has that colour", c.seats[holder].Name)
	}
	return c.rearrange(func(a *Arrangement) {
		if holder >= 0 {
			a.Places[holder].Colour = a.Places[by].Colour
		}
		a.Places[by].Colour = r.Colour
	})
}

// move has two seats change places. The host may move anybody, and a guest themselves to a seat that is no person's.
func (c *Change) move(by game.Seat, r request) error {
	switch {
	case r.To == nil || !c.has(*r.To):
		return apierror.BadRequest.Because(`"to" must be from 0 to %d`, len(c.seats)-1)
	case by != c.Setup.Host && (*r.Seat != by || *r.To != by && c.seats[*r.To].Secret != ""):
		return apierror.Forbidden.Because("only the host can move another person")
	}
	return c.rearrange(func(a *Arrangement) { a.Places[*r.Seat], a.Places[*r.To] = a.Places[*r.To], a.Places[*r.Seat] })
}

// leave frees a person's own seat. A host's duties pass to the first person left; with none the game is cancelled.
func (c *Change) leave(by game.Seat, _ request) error {
	heir := c.Setup.Host
	if by == heir {
		others := c.people(func(s game.Seat) bool { return s != by })
		if len(others) == 0 {
			return c.add(Entry{Kind: Abandoned, Seat: by})
		}
		heir = others[0]
	}
	return c.rearrange(func(a *Arrangement) {
		a.Places[by].vacate(Human)
		a.Places[heir].Host = true
	})
}

var errOwnSeat = apierror.Conflict.Because("that is your own seat")

func (c *Change) free(by game.Seat, r request) error { return c.reassign(by, *r.Seat, Human) }

func (c *Change) reassign(by, s game.Seat, player string) error {
	if s == by {
		return errOwnSeat
	}
	return c.rearrange(func(a *Arrangement) { a.Places[s].vacate(player) })
}

func (c *Change) addSeat(_ game.Seat, r request) error {
	if len(c.seats) == game.MaxPlayers {
		return apierror.Conflict.Because("a game has at most %d seats", game.MaxPlayers)
	}
	colour := 0
	for slices.Contains(c.colours(), colour) {
		colour++
	}
	return c.rearrangeWith(r, func(a *Arrangement) {
		a.Places = append(a.Places, Place{Occupant: Occupant{Player: Human, Colour: &colour}})
	})
}

func (c *Change) removeSeat(by game.Seat, r request) error {
	switch {
	case *r.Seat == by:
		return errOwnSeat
	case len(c.seats) == LeastPlayers:
		return apierror.Conflict.Because("a game has at least %d seats", LeastPlayers)
	}
	return c.rearrangeWith(r, func(a *Arrangement) { a.Places = slices.Delete(a.Places, int(*r.Seat), int(*r.Seat)+1) })
}

func (c *Change) changeRules(_ game.Seat, r request) error {
	return c.rearrangeWith(r, func(a *Arrangement) {
		if r.Shuffle != nil {
			a.Shuffle = *r.Shuffle
		}
	})
}

// rearrangeWith is rearrange with the request's rules, if it has any: another number of seats may need others.
func (c *Change) rearrangeWith(r request, edit func(*Arrangement)) error {
	rules, err := r.Rules.Rules()
	if err != nil {
		return apierror.BadRequest.Wrap(err)
	}
	return c.rearrange(func(a *Arrangement) {
		if edit(a); r.Rules != nil {
			a.Rules, a.RulesVersion = wire.FromRules(rules), rules.Version()
		}
	})
}

// shuffle draws the order of play from the key. Teammates stay teammates.
func (c *Change) shuffle() error {
	random := rand.New(rand.NewChaCha8(c.Setup.Key.Derive("order of play", 0)))
	teams := max(c.config.Rules.Teams, 1)
	return c.rearrange(func(a *Arrangement) {
		before := slices.Clone(a.Places)
		for team, oldTeam := range random.Perm(teams) {
			for member, oldMember := range random.Perm(len(before) / teams) {
				a.Places[member*teams+team] = before[oldMember*teams+oldTeam]
			}
		}
	})
}
