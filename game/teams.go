package game

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

const maxTeams = 4

// Team returns the number of a player's team, from 0. Without teams each player is its own.
// For an owner that may be [Neutral] or [Nobody], ask [View.Allied].
func (r Rules) Team(s Seat) int {
	if r.Teams == 0 {
		return int(s)
	}
	return int(s) % r.Teams
}

// sidesOf returns, by slot, each player's side: itself and its teammates.
func sidesOf(rules Rules, players int) (sides [slots]seatSet) {
	for a := range Seat(players) {
		for b := range Seat(players) {
			if rules.Team(a) == rules.Team(b) {
				sides[a.slot()] |= b.only()
			}
		}
	}
	return sides
}

// allied reports whether two owners are players on one side.
func (p *public) allied(a, b Seat) bool { return p.sides[a.slot()].has(b) }

// sideCount returns how many sides there are. Each has one of the first seats.
func (p *public) sideCount() Seat {
	if p.rules.Teams == 0 {
		return Seat(p.players)
	}
	return Seat(p.rules.Teams)
}

// tallyTeam follows [public.tally] for the owner's team, if it has one.
func (p *public) tallyTeam(owner Seat, z *ground.Zone, bit uint64) {
	if p.rules.Teams > 0 && p.seated(owner) {
		z.Flip(p.held[owner.slot()], bit)
	}
}

// bonusInTeam returns what a member is paid for its team's continents.
func (p *public) bonusInTeam(s Seat) (sum int64) {
	for c := range p.chart.Whole(p.land, p.held[s.slot()]) {
		if p.collects(s, c.Region) {
			sum += int64(c.Bonus)
		}
	}
	return sum
}

// collects reports whether a continent that a team wholly holds pays this member:
// the one with most of it, or the earliest of those.
func (p *public) collects(s Seat, c ground.Region) bool {
	own := c.Count(p.land, s.owned())
	for mate := range (p.sides[s.slot()] &^ s.only()).all() {
		if theirs := c.Count(p.land, mate.owned()); theirs > own || theirs == own && mate < s {
			return false
		}
	}
	return true
}

// unite makes each team's forces in a coalition battle one side, if any of them
// fights for itself. The defender leads it, or else the largest such force.
func (p *public) unite(forces []Force) {
	for team := range p.sideCount() {
		var leader *Force
		for i := range forces {
			f := &forces[i]
			if p.allied(team, f.Seat) && f.Ally == Nobody && (leader == nil || f.Defender || !leader.Defender && f.Armies > leader.Armies) {
				leader = f
			}
		}
		for i := range forces {
			if f := &forces[i]; leader != nil && f != leader && p.allied(team, f.Seat) {
				f.Ally = leader.Seat
			}
		}
	}
}

// HandOf returns the cards of this seat or a teammate, and nil for any other.
func (v *View) HandOf(s Seat) []board.Card {
	if known := v.secretsOf(s); known != nil {
		return known.hand
	}
	return nil
}

// OrdersOf is [View.Orders] for this seat or a teammate, and nil for any other.
func (v *View) OrdersOf(s Seat) []Action {
	if known := v.secretsOf(s); known != nil {
		return v.orders(&known.draft)
	}
	return nil
}

func (v *View) secretsOf(s Seat) *secrets {
	if !v.seated(s) {
		return nil
	}
	return v.side[s]
}
