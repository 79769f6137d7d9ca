// Package game is the rules of Risk, in turns or in simultaneous rounds.
//
// Three operations serve every use: [Game.Next] says who must act, [Game.View]
// gives a seat what it may see, and [Game.Apply] takes its action. A Game holds
// every secret and is for the referee; players get only views. Neither is safe
// for use by several goroutines at once.
package game

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/ground"
)

// Config says which game to play. Equal configs and equal actions give equal games.
type Config struct {
	Map     *board.Map // nil for the classic board
	Rules   Rules
	Players int
	// Key decides the dice and the cards; see [NewKey] and [KeyOf].
	Key Key
	// Deal decides the opening position, so that games can share one. If it is
	// zero, Key does.
	Deal Key
	// Start, if not nil, is the position to start from instead of a deal.
	Start *Position
}

func (c *Config) dealKey() Key {
	if c.Deal == (Key{}) {
		return c.Key.Derive("deal", 0)
	}
	return c.Deal
}

func (c *Config) diceKey() Key {
	if c.Rules.DefenceDice == DefenceTwo {
		return c.Key.Derive("dice", 0)
	}
	return c.Key.Derive("six dice", 0)
}

// Game is one game in progress. Copy it with [Game.Clone] or [Game.CopyFrom]:
// after an assignment both would play on one board.
//
// The zero Game is ready for [Game.Reset], [Game.CopyFrom] or [Game.Sample], and
// asking it about its game before that panics. It keeps no events until
// [Game.KeepEvents] says so.
type Game struct {
	_            noCopy
	public       *public
	views        [slots]*View
	referee      *View
	sights       []*sight // under fog: the spectators', and then each side's
	sightsBySeat [slots]*sight
	seen         [][]*ground.Zone // for each zone, the sides' copies of it
	keepEvents   bool
	eventsKept   bool // those of the last action were
	events       []Event
	script       *script
	deck         []board.Card
	config       Config
	dice         combat.Dice
	cards        stream
	dealer       stream
	order        []board.Territory // working space, as long as the map
	undealt      []*board.Mission  // the working space of a deal of missions
	completed    Rules             // the working space of Reset
	march        march
	hashed       []byte // the working space of Hash
}

// noCopy makes go vet report a copy by assignment.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

const notStarted = "the Game is empty: make one with game.New, or fill it with Reset, CopyFrom or Sample"

// started returns the public state of a game that must have one.
func (g *Game) started() *public {
	if g.public == nil {
		panic(notStarted)
	}
	return g.public
}

// New starts a game.
func New(config Config) (*Game, error) {
	g := &Game{keepEvents: true}
	if err := g.Reset(config); err != nil {
		return nil, err
	}
	return g, nil
}

// Reset starts another game in g. If the map, the mode, the teams, the fog and the
// number of players stay the same it allocates nothing, and g's views stay valid.
// An error leaves g as it was.
func (g *Game) Reset(config Config) error {
	m := config.Map
	if m == nil {
		m = board.Classic()
	}
	g.completed = config.Rules
	err := g.completed.complete(config.Players)
	if err != nil {
		return err
	}
	rules := g.completed
	g.dealer.seed(config.dealKey())
	start := config.Start
	if start == nil {
		err = checkRoom(m, rules, config.Players)
	} else if start, err = start.withoutFog(m, rules, &g.dealer); err == nil {
		err = start.check(m, rules, config.Players)
	}
	if err != nil {
		return err
	}
	if !g.fits(m, rules, config.Players) {
		g.allocate(m, newTopology(m, rules), rules, config.Players)
	}
	g.public.setRules(rules)
	g.public.empty()
	for s := range Seat(config.Players) {
		v := g.views[s.slot()]
		v.hand, v.assignment = v.hand[:0], assignment{}
		v.draft.reset(0)
	}
	g.config = config
	g.dice.Seed(config.diceKey())
	g.cards.seed(config.Key.Derive("cards", 0))
	g.open(start)
	return nil
}

func (g *Game) allocate(m *board.Map, top topology, rules Rules, players int) {
	p := newPublic(m, top, rules, players)
	g.public, g.referee, g.sights, g.views = p, newView(p, Nobody), nil, [slots]*View{}
	g.seen = make([][]*ground.Zone, len(p.land))
	for s := Nobody; rules.Fog && s < p.sideCount(); s++ {
		known := newPublic(m, top, rules, players)
		known.viewer = p.sides[s.slot()]
		g.sights = append(g.sights, &sight{public: known})
		for i := 0; s != Nobody && i < len(g.seen); i++ {
			g.seen[i] = append(g.seen[i], known.land[i])
		}
	}
	for s := Nobody; int(s) < players; s++ {
		known := p
		if rules.Fog {
			g.sightsBySeat[s.slot()] = g.sights[1+rules.Team(s)]
			known = g.sightOf(s).public
		}
		g.views[s.slot()] = newView(known, s)
	}
	for s := range Seat(players) {
		for mate := range p.sides[s.slot()].all() {
			g.View(s).side[mate] = &g.View(mate).secrets
		}
	}
	g.deck = make([]board.Card, 0, m.DeckSize())
	g.order = make([]board.Territory, m.Size())
	g.march = newMarch(p)
	g.hashed = make([]byte, 0, 12*m.Size()+3*m.DeckSize()+256)
}

// Config returns the config that the game was started with, secrets and all.
func (g *Game) Config() Config { return g.config }

// Seed returns the key to a seat's own randomness, which tells nothing of the game's.
func (g *Game) Seed(s Seat) Key { return g.config.Key.Derive("seat", int(s)) }

// View returns a seat's view. For [Nobody], or a seat that the game does not
// have, it is a spectator's.
func (g *Game) View(s Seat) *View {
	if !g.started().seated(s) {
		s = Nobody
	}
	return g.views[s.slot()]
}

// Referee returns a view of the whole board, with no seat's cards or orders.
// Results, records and pictures of the whole game are made from it; a spectator
// gets [Game.View] of [Nobody], which under fog shows no territory.
func (g *Game) Referee() *View {
	g.started()
	return g.referee
}

// Next returns the earliest seat that must act, or [Nobody] once the game is over.
func (g *Game) Next() Seat { return g.started().waiting.first() }

// Apply takes a seat's action, or says why not. A refused action changes nothing.
func (g *Game) Apply(s Seat, a Action) error {
	if (a.Kind() == KindAllIn || a.Kind() == KindBlitz) && g.fightOut(s, a) {
		return nil
	}
	return g.apply(s, a)
}

func (g *Game) apply(s Seat, a Action) error {
	p, v := g.public, g.views[s.slot()]
	if v == nil || v.seat != s {
		if p == nil {
			return errors.New(notStarted)
		}
		return fmt.Errorf("there is no seat %d", s)
	}
	if err := v.Check(a); err != nil {
		return err
	}
	g.events, g.eventsKept = g.events[:0], g.keepEvents
	turn, phase := p.turns, p.phase
	switch a.Kind() {
	case KindAllIn, KindBlitz:
		g.blitz(a)
	case KindAttack:
		g.attack(a.From(), a.To(), a.amount)
	case KindAssault:
		g.assault(a.From(), a.To(), a.amount)
	case KindDefend:
		g.defend(a.amount)
	case KindOccupy:
		g.occupy(a.amount)
	case KindPlace:
		g.place(v, a.To(), a.amount)
	case KindTrade:
		g.trade(v, a.Cards())
	case KindEndAttack:
		p.phase = PhaseFortify
	case KindFortify:
		g.fortify(v, a.From(), a.To(), a.amount)
	case KindEndTurn:
		g.endTurn(v)
	case KindClaim:
		g.claim(s, a.To())
	case KindSend, KindSupport:
		v.addColumn(a)
	case KindClearOrders:
		v.draft.reset(p.incomeThisRound(s))
	case KindSeal:
		g.tellOf(EventSeal, s, 0)
		g.stopWaitingFor(s)
	case KindUnseal:
		g.tellOf(EventUnseal, s, 0)
		p.waiting |= s.only()
	case KindDefendMost:
		g.setDefendMost(s, a.amount != 0)
	case KindResign:
		g.resign(v)
	case KindStop:
		g.stop(Ending(a.amount))
	case KindSetLastRound:
		p.lastRound = a.amount
		g.tellOf(EventLastRound, Nobody, p.capAfter())
	}
	if p.rules.Goal != GoalConquest && p.turns == turn && phase.isMove(a.Kind()) {
		g.endIfGoalMet()
	}
	if g.sights != nil {
		g.updateSights(a)
	}
	return nil
}
