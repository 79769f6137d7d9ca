package game

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// draft is one seat's secret orders for a simultaneous round. It holds sums, so
// the order in which they were given leaves no trace.
type draft struct {
	toDeploy int
	places   []drafted // by territory
	columns  []int     // by directed border
}

type drafted struct {
	deployed, leaving int
	targeted          bool
	ally              Seat // whom columns sent here support, or Nobody
}

func newDraft(p *public) draft {
	return draft{places: make([]drafted, len(p.incoming)), columns: make([]int, len(p.borders))}
}

func (d *draft) reset(income int) {
	d.toDeploy = income
	clear(d.places)
	clear(d.columns)
}

func (d *draft) copyFrom(other *draft) {
	d.toDeploy = other.toDeploy
	copy(d.places, other.places)
	copy(d.columns, other.columns)
}

func (d *draft) deploy(t board.Territory, armies int) {
	d.toDeploy -= armies
	d.places[t].deployed += armies
}

func (v *View) addColumn(a Action) {
	d := &v.draft
	d.columns[v.borderIndex(v.board, a.From(), a.To())] += a.amount
	d.places[a.From()].leaving += a.amount
	d.places[a.To()].targeted, d.places[a.To()].ally = true, a.Ally()
}

// dropSupport withdraws the columns drafted for a player who has left the game.
func (v *View) dropSupport(ally Seat) {
	d := &v.draft
	for i, b := range v.borders {
		if target := &d.places[b.to]; d.columns[i] > 0 && target.ally == ally {
			d.places[b.from].leaving -= d.columns[i]
			d.columns[i], target.targeted = 0, false
		}
	}
}

// incomeThisRound is a seat's income in a round that builds, and 0 in any other.
func (p *public) incomeThisRound(s Seat) int {
	if !p.alive.has(s) || (p.round-1)%p.rules.BuildEvery != 0 {
		return 0
	}
	return p.income(s)
}

// Spare returns how many more armies may leave an own territory: those on it
// and those drafted onto it, less those drafted away and the one that stays.
func (v *View) Spare(t board.Territory) int {
	if v.phase != PhaseOrders {
		return v.spare(t)
	}
	return v.spare(t) + v.draft.places[t].deployed - v.draft.places[t].leaving
}

// Stance reports whether this seat's draft sends a column into t, and whom it
// supports there: [Nobody] if it fights for itself or sends none.
func (v *View) Stance(t board.Territory) (ally Seat, drafted bool) {
	if v.phase != PhaseOrders || !v.draft.places[t].targeted {
		return Nobody, false
	}
	return v.draft.places[t].ally, true
}

// Orders returns this seat's draft with like orders added up: deployments, then
// columns, each in map order. Applied in that order they make the same draft.
func (v *View) Orders() []Action { return v.orders(&v.draft) }

func (p *public) orders(d *draft) []Action {
	if p.phase != PhaseOrders {
		return nil
	}
	var orders []Action
	for t, place := range d.places {
		if place.deployed > 0 {
			orders = append(orders, Place(board.Territory(t), place.deployed))
		}
	}
	for i, armies := range d.columns {
		switch b := p.borders[i]; {
		case armies == 0:
		case d.places[b.to].ally == Nobody:
			orders = append(orders, Send(b.from, b.to, armies))
		default:
			orders = append(orders, Support(b.from, b.to, armies, d.places[b.to].ally))
		}
	}
	return orders
}

func (v *View) checkColumn(a Action) error {
	from, to := a.From(), a.To()
	switch {
	case !v.hasRoute(from, to):
		return v.noRoute(from, to)
	case a.amount < 1:
		return tooFew(a.amount)
	case a.Kind() == KindSupport && a.Ally() == Nobody:
		return v.refuseStance(noSuchAlly, to)
	}
	if fault := v.stanceFault(to, a.Ally()); fault != soundStance {
		return v.refuseStance(fault, to)
	}
	if spare := v.Spare(from); a.amount > spare {
		leaving := v.draft.places[from].leaving
		return fmt.Errorf("overdraft of %s: %s has %s to spare (only those that start or are deployed there may leave, and one must stay), but the orders take %s",
			text.Number(a.amount-spare), v.board.Label(from), text.Armies(spare+leaving), text.Number(leaving+min(a.amount, maxStack)))
	}
	return nil
}

// MaySupport reports whether this seat's columns may fight for another seat, outside its own territories.
func (v *View) MaySupport(ally Seat) bool { return ally != Nobody && v.allyFault(ally) == soundStance }

// stanceFault is why a column may not fight for someone in a territory.
type stanceFault uint8

const (
	soundStance stanceFault = iota
	noSupportRule
	ownAlly
	noSuchAlly
	allyIsOut
	allyIsRival
	supportAtHome
	twoStances
)

// stanceFault judges a column that would fight for an ally, or with [Nobody] for itself.
func (v *View) stanceFault(in board.Territory, ally Seat) stanceFault {
	if ally != Nobody {
		if fault := v.allyFault(ally); fault != soundStance {
			return fault
		}
		if v.owns(in) {
			return supportAtHome
		}
	}
	if earlier, drafted := v.Stance(in); drafted && earlier != ally {
		return twoStances
	}
	return soundStance
}

func (v *View) allyFault(ally Seat) stanceFault {
	switch {
	case v.rules.Combat != combat.Coalition:
		return noSupportRule
	case ally == v.seat:
		return ownAlly
	case !v.seated(ally):
		return noSuchAlly
	case !v.Alive(ally):
		return allyIsOut
	case v.rules.Teams > 0 && !v.allied(v.seat, ally):
		return allyIsRival
	}
	return soundStance
}

func (v *View) refuseStance(fault stanceFault, in board.Territory) error {
	switch fault {
	case noSupportRule:
		return fmt.Errorf("support needs combat coalition, and this game has %s", v.rules.Combat)
	case ownAlly:
		return errors.New("you cannot support yourself")
	case noSuchAlly:
		return errors.New("support must be for another player")
	case allyIsOut:
		return errors.New("you cannot support a player who is out")
	case allyIsRival:
		return errors.New("in a game of teams you can support only a teammate")
	case supportAtHome:
		return fmt.Errorf("you cannot support in your own territory, %s", v.board.Label(in))
	}
	return fmt.Errorf("two stances in %s: all your columns there must fight for the same player", v.board.Label(in))
}

// CheckOrders checks a whole set of [Place], [Send] and [Support] orders, in any
// order, as a replacement for this seat's draft, sealed or not. It returns nil
// if the set is sound, and else each order's fault at that order's index.
//
// To submit a sound set, apply its deployments before its columns.
func (v *View) CheckOrders(orders []Action) []error {
	open := *v.public
	open.waiting |= v.seat.only() & v.alive
	trial := &View{public: &open, seat: v.seat, handle: v.handle, secrets: secrets{draft: newDraft(v.public)}}
	trial.draft.toDeploy = open.incomeThisRound(v.seat)
	var faults []error
	for _, deployments := range []bool{true, false} {
		for i, a := range orders {
			if (a.Kind() == KindPlace) != deployments {
				continue
			}
			if err := trial.tryOrder(a); err != nil {
				if faults == nil {
					faults = make([]error, len(orders))
				}
				faults[i] = err
			}
		}
	}
	return faults
}

// tryOrder adds an order to the draft if it is sound.
func (v *View) tryOrder(a Action) error {
	kind := a.Kind()
	if v.rules.Mode != Simultaneous || v.namingCapitals || kind != KindPlace && kind != KindSend && kind != KindSupport {
		return errors.New("that is no order for a simultaneous round")
	}
	err := v.Check(a)
	switch {
	case kind == KindPlace && v.owns(a.To()) && a.amount > 0:
		// Past the income the armies still count as there, so that one fault is
		// not reported again as an overdraft.
		v.draft.deploy(a.To(), min(a.amount, maxStack))
		v.draft.toDeploy = max(v.draft.toDeploy, 0)
	case err == nil:
		v.addColumn(a)
	}
	return err
}
