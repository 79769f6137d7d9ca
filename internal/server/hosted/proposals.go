package hosted

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
)

// What can be proposed.
const (
	newLink = "link"      // carried by any one other person
	newHost = "take_over" // likewise, or by the host's silence
	draw    = "draw"      // carried by every person still in the game
)

// hostsGrace is the least time, in milliseconds, that a host has to object to being replaced.
const hostsGrace = 5 * 60_000

// proposal is something that one person wants and others must agree to.
type proposal struct {
	number   int
	kind     string
	by, seat game.Seat
	agreed   [game.MaxPlayers]bool
	link     Digest
	made     int64 // as Time.Served counts
	round    int
}

// Proposal is an open proposal, as a viewer is told it.
type Proposal struct {
	Number  int       `json:"number"`
	Type    string    `json:"type"`
	By      game.Seat `json:"by"`
	Seat    game.Seat `json:"seat"`
	Asked   bool      `json:"asked"` // the viewer may agree or decline
	Awaited []int     `json:"awaited"`
	Ripe    int64     `json:"ripe,omitempty"`
}

// people returns those seats that a person's link opens and that pass a test.
func (g *Game) people(test func(game.Seat) bool) (seats []game.Seat) {
	for s := range game.Seat(len(g.seats)) {
		if g.seats[s].reachable() && test(s) {
			seats = append(seats, s)
		}
	}
	return seats
}

// awaited returns who may still answer a proposal.
func (g *Game) awaited(p proposal) []game.Seat {
	if p.kind != draw {
		return g.people(func(s game.Seat) bool { return !p.agreed[s] })
	}
	var seats []game.Seat // also those whose link is being replaced: a host cannot remove an objector
	for s := range game.Seat(len(g.seats)) {
		if g.seats[s].Secret != "" && !p.agreed[s] && g.referee().Alive(s) {
			seats = append(seats, s)
		}
	}
	return seats
}

// ripe returns when a proposal to replace the host can be carried without an answer.
func (g *Game) ripe(p proposal) (served int64) { return p.made + max(hostsGrace, g.turnLength()) }

func (g *Game) proposalsFor(viewer game.Seat, now Time) []Proposal {
	list := []Proposal{}
	if g.Over() {
		return list
	}
	for _, p := range g.proposals {
		told := Proposal{Number: p.number, Type: p.kind, By: p.by, Seat: p.seat, Awaited: []int{}}
		for _, s := range g.awaited(p) {
			told.Awaited, told.Asked = append(told.Awaited, int(s)), told.Asked || s == viewer
		}
		if p.kind == newHost {
			told.Ripe = now.Wall + g.ripe(p) - now.Served
		}
		list = append(list, told)
	}
	return list
}

func (g *Game) proposalThat(test func(proposal) bool) *proposal {
	if i := slices.IndexFunc(g.proposals, test); i >= 0 {
		return new(g.proposals[i])
	}
	return nil
}

func (g *Game) findProposal(kind string, about game.Seat) *proposal {
	return g.proposalThat(func(p proposal) bool { return p.kind == kind && p.seat == about })
}

func (g *Game) numbered(number int) (*proposal, error) {
	if p := g.proposalThat(func(p proposal) bool { return p.number == number }); p != nil {
		return p, nil
	}
	return nil, apierror.Conflict.Because("that proposal is no longer open")
}

func (g *Game) dropProposals(test func(proposal) bool) {
	if slices.ContainsFunc(g.proposals, test) {
		g.proposals = slices.DeleteFunc(slices.Clone(g.proposals), test)
	}
}

// dropLapsed drops what a step has overtaken. An offer of a draw lasts to the end of the
// next round, or until somebody goes out. A host who makes a move has not gone.
func (g *Game) dropLapsed(step Step) {
	if len(g.proposals) == 0 {
		return
	}
	v := g.referee()
	out := slices.ContainsFunc(step.Events, func(e game.Event) bool { return e.Kind == game.EventEliminated || e.Kind == game.EventResign })
	hostMoved := step.Entry.Kind == Played && step.Entry.Request != "" && step.Entry.Seat == g.Setup.Host && v.Alive(g.Setup.Host)
	g.dropProposals(func(p proposal) bool {
		return p.kind == draw && (out || v.Round() > p.round+1) || p.kind == newHost && hostMoved || p.kind == newLink && !v.Alive(p.seat)
	})
}

// takeOver asks for the host's duties. They pass at once if the host has missed
// turns until a bot took over, and else when asked for again after the host's time to object.
func (c *Change) takeOver(by game.Seat, _ request) error {
	if by == c.Setup.Host {
		return nil
	}
	p := c.findProposal(newHost, by)
	if p == nil {
		if err := c.add(Entry{Kind: Proposed, Seat: by, Text: newHost, To: &by}); err != nil {
			return err
		}
		p = c.findProposal(newHost, by)
	}
	if c.seats[c.Setup.Host].misses < wire.MissesToLoseASeat && c.now.Served < c.ripe(*p) {
		return nil
	}
	return c.add(Entry{Kind: Carried, Seat: by, Number: p.number})
}

// offerDraw offers a draw, or agrees to the one on offer. Bots have no say.
func (c *Change) offerDraw(by game.Seat, r request) error {
	if p := c.findProposal(draw, game.Nobody); p != nil {
		r.Proposal = p.number
		return c.agree(by, r)
	}
	switch {
	case !c.referee().Alive(by):
		return errOut
	case len(c.awaited(proposal{kind: draw})) < 2:
		return apierror.Conflict.Because("a draw is agreed between people, and no other is left in the game")
	}
	return c.add(Entry{Kind: Proposed, Seat: by, Text: draw})
}

var errNotAsked = apierror.Forbidden.Because("that is for others to decide")

func (c *Change) agree(by game.Seat, r request) error {
	p, err := c.numbered(r.Proposal)
	switch {
	case err != nil:
		return err
	case p.agreed[by] && p.kind == draw:
		return nil
	case !slices.Contains(c.awaited(*p), by):
		return errNotAsked
	}
	last := p.kind != draw || len(c.awaited(*p)) == 1
	if err := c.add(Entry{Kind: Agreed, Seat: by, Number: p.number}); err != nil || !last {
		return err
	}
	if p.kind == draw {
		return c.add(Entry{Kind: Played, Seat: game.Nobody, Actions: wire.Actions{game.Stop(game.Agreed)}})
	}
	return c.add(Entry{Kind: Carried, Seat: p.by, Number: p.number})
}

func (c *Change) decline(by game.Seat, r request) error {
	p, err := c.numbered(r.Proposal)
	switch {
	case err != nil:
		return err
	case !p.agreed[by] && !slices.Contains(c.awaited(*p), by):
		return errNotAsked
	}
	return c.add(Entry{Kind: Declined, Seat: by, Number: p.number})
}

// deliberate applies an entry about a proposal, and returns what everybody is told of it.
func (g *Game) deliberate(e *Entry) (notice string, err error) {
	if e.Kind == Proposed {
		return g.propose(e)
	}
	p, err := g.numbered(e.Number)
	if err != nil {
		return "", err
	}
	g.dropProposals(func(other proposal) bool { return other.number == p.number })
	name := g.seats[e.Seat].Name
	switch {
	case e.Kind == Agreed:
		p.agreed[e.Seat] = true
		g.proposals = append(slices.Clip(g.proposals), *p)
		return fmt.Sprintf("%s agrees to %s.", name, g.subject(*p)), nil
	case e.Kind == Declined && e.Seat == p.by:
		return fmt.Sprintf("%s no longer asks for %s.", name, g.subject(*p)), nil
	case e.Kind == Declined:
		return fmt.Sprintf("%s says no to %s.", name, g.subject(*p)), nil
	case p.kind == newLink:
		return g.issueLink(*p), nil
	}
	g.amend(func(s *Setup) { s.Host = p.by })
	g.dropProposals(func(other proposal) bool { return other.kind != draw })
	return name + " is the host now.", nil
}

func (g *Game) propose(e *Entry) (notice string, err error) {
	g.proposed++
	p := proposal{number: g.proposed, kind: e.Text, by: e.Seat, seat: game.Nobody, link: e.Secret, made: e.Served}
	if p.agreed[p.by] = true; e.To != nil {
		p.seat = *e.To
	}
	if p.kind != draw && !g.has(p.seat) || p.kind != newHost && g.engine == nil {
		return "", fmt.Errorf("the proposal %q cannot be made there", p.kind)
	}
	if g.engine != nil {
		p.round = g.referee().Round()
	}
	g.proposals = append(slices.Clip(g.proposals), p)
	switch name := g.seats[p.by].Name; {
	case p.kind == draw:
		return name + " offers a draw.", nil
	case p.kind == newHost:
		return name + " asks to take over as host.", nil
	case len(g.witnesses(p.by, p.seat)) > 0:
		return fmt.Sprintf("%s asks for %s. Another player must agree.", name, g.subject(p)), nil
	}
	return "", nil
}

func (g *Game) subject(p proposal) string {
	switch p.kind {
	case newLink:
		return "a new link for the seat of " + g.seats[p.seat].Name
	case newHost:
		return "a change of host"
	}
	return "a draw"
}
