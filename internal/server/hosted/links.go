package hosted

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
)

// revoked stands for the secret of a person's seat whose link has been replaced. No secret has it for a digest.
const revoked Digest = "revoked"

// link is a seat's new link: an invitation that is good once. Whoever uses it brings
// a secret of their own, so the host who passed it on cannot look into the seat unannounced.
type link struct {
	digest Digest
	number int // of the proposal that made it
}

// SeatLink is an unused link, as the host who issued it is told.
type SeatLink struct {
	Seat   game.Seat `json:"seat"`
	Invite string    `json:"invite"`
}

// seatInvitation follows from the host's secret, so the host can be told it again although it is not stored.
func (g *Game) seatInvitation(hostSecret string, number int) string {
	return derive(invitationLength, "seat invitation", g.Setup.ID, hostSecret, strconv.Itoa(number))
}

func (g *Game) linksOf(secret string) (links []SeatLink) {
	for i, s := range g.seats {
		if s.link.digest == "" || g.Over() {
			continue
		}
		if invite := g.seatInvitation(secret, s.link.number); s.link.digest.equals(DigestOf(invite)) {
			links = append(links, SeatLink{game.Seat(i), invite})
		}
	}
	return links
}

func (g *Game) seatLinkedBy(invite string) game.Seat {
	digest := DigestOf(invite)
	return game.Seat(slices.IndexFunc(g.seats, func(s seat) bool { return s.link.digest.equals(digest) }))
}

// proposeLink issues a new link for a seat: at once, unless a third person is playing.
func (c *Change) proposeLink(by game.Seat, r request) error {
	s := *r.Seat
	if err := c.checkTarget(by, s); err != nil || c.findProposal(newLink, s) != nil {
		return err
	}
	number := c.proposed + 1
	digest := DigestOf(c.seatInvitation(r.secret, number))
	if err := c.add(Entry{Kind: Proposed, Seat: by, Text: newLink, To: &s, Secret: digest}); err != nil {
		return err
	}
	if len(c.witnesses(by, s)) > 0 {
		return nil
	}
	return c.add(Entry{Kind: Carried, Seat: by, Number: number})
}

// witnesses returns the people still in the game, other than a host and the person of the seat in question.
func (g *Game) witnesses(host, s game.Seat) []game.Seat {
	return g.people(func(other game.Seat) bool { return other != host && other != s && g.referee().Alive(other) })
}

// issueLink carries a proposal of a new link.
func (g *Game) issueLink(p proposal) (notice string) {
	s := &g.seats[p.seat]
	s.link = link{p.link, p.number}
	if s.Secret == "" {
		return fmt.Sprintf("%s has a link by which a newcomer can take the seat of %s.", g.seats[p.by].Name, s.Name)
	}
	s.Secret = revoked
	g.dropProposals(func(other proposal) bool { return other.by == p.seat })
	return fmt.Sprintf("%s has a new link for the seat of %s. The old one no longer works.", g.seats[p.by].Name, s.Name)
}

// claim seats the holder of a seat's new link.
func (c *Change) claim(s game.Seat, invite, name, secret string) error {
	name, err := readText("name", name, MaxName)
	if _, unseated := c.SeatOf(secret); unseated == nil {
		return apierror.Conflict.Because("that secret has a seat already; each seat needs its own")
	}
	switch {
	case err != nil:
		return err
	case c.Over():
		return errOver
	case name == "" && c.seats[s].Secret == "":
		name = numberedName(s)
	case name == "":
		name = c.seats[s].Name
	}
	claimed := Entry{Kind: Claimed, Seat: s, Text: unlike(name, c.namesBut(s)), Secret: DigestOf(secret)}
	if c.seats[s].Player != Human {
		claimed.Player = Human
	}
	if err := c.add(claimed); err != nil {
		return err
	}
	return c.add(Entry{Kind: Asked, Seat: s, Secret: receiptID(secret, invite)})
}

// seatClaimant applies a [Claimed] entry.
func (g *Game) seatClaimant(e *Entry) (notice string) {
	s := &g.seats[e.Seat]
	notice = fmt.Sprintf("The new link for the seat of %s has been used.", s.Name)
	if e.Text != s.Name {
		notice = fmt.Sprintf("The new link for the seat of %s has been used: %s plays it now.", s.Name, e.Text)
	}
	s.Name, s.Secret, s.link = e.Text, e.Secret, link{}
	g.handOver(&Entry{Seat: e.Seat, Player: Human, Time: e.Time})
	return notice
}
