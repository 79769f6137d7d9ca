package layout

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

// mostForPairs is the largest map on which fortifying along paths gets an
// action for every pair of territories. On a larger one it keeps to the borders.
const mostForPairs = 128

type verb uint8

const (
	place verb = iota
	attack
	fortify
	occupy
	send
	support
	trade
	end
)

// size is how many of the armies at hand an action takes.
type size uint8

const (
	all size = iota
	half
	least
)

func (s size) of(fewest, most int) int {
	return [...]int{all: most, half: max((most+1)/2, fewest), least: fewest}[s]
}

// move is what the number of an action stands for.
type move struct {
	verb     verb
	size     size
	ally     int8 // how many seats after the mover
	from, to board.Territory
}

func (m move) kind() string {
	name := [...]string{"place", "attack", "fortify", "occupy", "send", "support", "trade", "end"}[m.verb]
	switch {
	case m.verb >= trade:
		return name
	case m.size == least && m.verb != occupy:
		return name + "_one"
	}
	return name + [...]string{"_all", "_half", "_least"}[m.size]
}

// block is a verb's actions: every place in its first size, then every place in the next.
type block struct{ start, places, sizes int }

func (b block) number(place int, s size) int { return b.start + int(s)*b.places + place }

// actions numbers the moves.
type actions struct {
	moves                                            []move
	place, attack, fortify, occupy, send, trade, end block
	support                                          [game.MaxPlayers]block // by ally
	firstBorder                                      []int                  // by territory
	fortifiesPairs                                   bool
}

func hasSupport(rules game.Rules) bool { return rules.Combat == combat.Coalition }

type route struct{ from, to board.Territory }

func newActions(m *board.Map, rules game.Rules, players int) (a actions) {
	var territories, borders []route
	for from := range board.Territory(m.Size()) {
		territories, a.firstBorder = append(territories, route{board.None, from}), append(a.firstBorder, len(borders))
		for _, to := range m.Neighbours(from) {
			borders = append(borders, route{from, to})
		}
	}
	nowhere := []route{{board.None, board.None}}
	a.place = a.add(move{verb: place}, territories, 3)
	if rules.Mode == game.Turns {
		a.attack = a.add(move{verb: attack}, borders, 2)
		if a.fortifiesPairs = rules.Fortify != game.FortifyAdjacent && m.Size() <= mostForPairs; a.fortifiesPairs {
			borders = pairs(m)
		}
		a.fortify = a.add(move{verb: fortify}, borders, 2)
		a.occupy = a.add(move{verb: occupy}, nowhere, 3)
		a.trade = a.add(move{verb: trade}, nowhere, 1)
	} else {
		a.send = a.add(move{verb: send}, borders, 3)
		for ally := 1; hasSupport(rules) && ally < players; ally++ {
			a.support[ally] = a.add(move{verb: support, ally: int8(ally)}, borders, 3)
		}
	}
	a.end = a.add(move{verb: end}, nowhere, 1)
	return a
}

func pairs(m *board.Map) (routes []route) {
	for from := range board.Territory(m.Size()) {
		for to := range board.Territory(m.Size()) {
			routes = append(routes, route{from, to})
		}
	}
	return routes
}

func (a *actions) add(m move, routes []route, sizes int) block {
	b := block{len(a.moves), len(routes), sizes}
	for m.size = 0; int(m.size) < sizes; m.size++ {
		for _, r := range routes {
			m.from, m.to = r.from, r.to
			a.moves = append(a.moves, m)
		}
	}
	return b
}

// Actions returns how many actions there are.
func (l *Layout) Actions() int { return len(l.moves) }

// End returns the number of the action that ends the attacks, the turn or the draft.
func (l *Layout) End() int { return l.end.start }

// routine makes the choices that the actions leave open: which set to trade,
// and how many dice to defend with. It keeps no state in those phases.
var routine = bot.Aggressive()

// Defence returns the answer to a single roll, which a policy is never asked for: the most dice.
func Defence(v *game.View) game.Action {
	most, _ := routine.Decide(v)
	return most
}

// Action returns what a number stands for in a view. [game.View.Check] accepts
// the result exactly where [Layout.Mask] allows the number.
func (l *Layout) Action(v *game.View, number int64) (action game.Action) {
	if number < 0 || number >= int64(len(l.moves)) {
		return action
	}
	switch m, phase := l.moves[number], v.Phase(); {
	case m.verb == attack && phase == game.PhaseAttack:
		return attackOf(v, m)
	case m.verb == place && phase == game.PhaseClaim:
		return game.Claim(m.to)
	case m.verb == place && phase == game.PhaseSetup:
		return game.Place(m.to, 1)
	case m.verb == place:
		return game.Place(m.to, m.size.of(1, v.ToPlace()))
	case m.verb == fortify && phase == game.PhaseFortify:
		return game.Fortify(m.from, m.to, m.size.of(1, v.Spare(m.from)))
	case m.verb == occupy && phase == game.PhaseOccupy:
		return game.Occupy(m.size.of(v.Battle().Dice, v.Spare(v.Battle().From)))
	case m.verb == send:
		return game.Send(m.from, m.to, m.size.of(1, v.Spare(m.from)))
	case m.verb == support && int(m.ally) < v.Players():
		return game.Support(m.from, m.to, m.size.of(1, v.Spare(m.from)), (v.Seat()+game.Seat(m.ally))%game.Seat(v.Players()))
	case m.verb == trade && canTrade(v):
		action, _ = routine.Decide(v)
	case m.verb == end && phase == game.PhaseAttack:
		return game.EndAttack()
	case m.verb == end && phase == game.PhaseFortify:
		return game.EndTurn()
	case m.verb == end:
		return game.Seal()
	}
	return action
}

func attackOf(v *game.View, m move) game.Action {
	switch spare := v.Spare(m.from); {
	case v.Rules().Combat != combat.Rolled:
		return game.Assault(m.from, m.to, m.size.of(1, spare))
	case m.size == all:
		return game.AllIn(m.from, m.to)
	default:
		return game.Blitz(m.from, m.to, spare/2)
	}
}

func canTrade(v *game.View) bool {
	if v.MayTrade() {
		for range v.Sets() {
			return true
		}
	}
	return false
}
