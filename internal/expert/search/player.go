// Package search plays Risk by search. It plans whole turns, and asks package
// eval what the positions they lead to are worth.
package search

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// Player is a strategy. Its play depends only on its seed and the views it has
// been given, and all that it keeps from one turn to the next [Player.Recall] gives it too.
type Player struct {
	search
	roundPlanner
	weights *eval.Weights
	seed    uint64
	turn    turn
	root    line
	memory  memory
	plan    []step
	// What the plan was made on: its chance then, and the attackers of each step.
	promised float32
	expected []float32
}

// turn tells one turn of a seat from every other in a game. Each set-up move is a turn.
type turn struct {
	round   int
	seat    game.Seat
	reserve int // in set-up, the armies and territories yet to be given out
}

func turnOf(v *game.View) turn {
	t := turn{round: v.Round(), seat: v.Seat()}
	if v.SettingUp() {
		t.reserve = v.ToPlace() + v.Territories(game.Nobody)
		if v.NamingCapitals() {
			t.reserve = -1
		}
	}
	return t
}

// New returns a player who judges by those weights.
func New(style Style, weights *eval.Weights) *Player {
	return &Player{search: search{style: style}, weights: weights}
}

func (p *Player) String() string { return p.style.Name }

// Start forgets any other game.
func (p *Player) Start(_ *game.View, seed game.Key) error {
	p.seed, p.turn = binary.LittleEndian.Uint64(seed[:]), turn{}
	p.memory = memory{}
	p.rehearsable, p.fit = false, [game.MaxPlayers][habits]float32{}
	return nil
}

// Decide returns a legal action for a seat that must act.
func (p *Player) Decide(v *game.View) (game.Action, error) {
	if !v.MustAct(v.Seat()) {
		return game.Action{}, errors.New("this seat has nothing to decide")
	}
	if v.Phase() == game.PhaseDefend {
		return game.Defend(v.DefendingDice(v.Battle().To)), nil
	}
	p.look(v)
	switch v.Phase() {
	case game.PhaseClaim:
		if v.NamingCapitals() {
			return game.Claim(p.strongestBorder(&p.root.State)), nil
		}
		return p.claim(v), nil
	case game.PhaseSetup:
		return p.garrison(), nil
	case game.PhaseTrade, game.PhasePlace:
		return p.reinforce(v), nil
	case game.PhaseAttack:
		return p.advance(v), nil
	case game.PhaseOccupy:
		return p.occupy(v), nil
	case game.PhaseFortify:
		return p.finish(v), nil
	}
	return p.order(v), nil
}

// Recall learns from a decision of the seat's, as if the player had made it.
func (p *Player) Recall(v *game.View, did game.Action) {
	if v.Phase() == game.PhaseDefend {
		return
	}
	p.look(v)
	if did.Kind() == game.KindSeal {
		p.sealed = v.Orders()
	}
}

// look makes the root the position in view, and drops a plan from another turn.
func (p *Player) look(v *game.View) {
	if !p.Suits(v) {
		p.Judge, p.turn = eval.For(v, p.weights), turn{}
		p.Thumb, p.Endless = p.style.thumb(v.Rules()), p.style.Endless
	}
	now := turnOf(v)
	fresh := now != p.turn
	if fresh {
		p.turn, p.plan, p.planned, p.examined = now, nil, false, 0
		p.random = generator(scramble(scramble(p.seed+uint64(now.round)) + uint64(now.reserve)))
		p.lapses = p.drawLapses(v)
	}
	p.impatience, p.restraint, p.Greed = p.style.haste(v), p.style.restraint(v), p.style.greed(v)
	p.lastRound, p.cardCounts = p.style.lastRound(v), CardCounts(v) || p.Endless && p.Rules.Cards != game.CardsNone
	root := &p.root
	*root = line{State: root.State, variance: resized(root.variance, v.Map().Size()), chance: 1, head: -1}
	clear(root.variance)
	root.Load(v)
	p.Brief(v)
	if p.Rules.Fog {
		p.memory.lift(v, &p.Geography, &root.State)
	}
	p.findSources(v)
	p.side, p.effort = root.Mover, p.style.effortOn(v)
	root.pool, root.conquered = float32(min(v.ToPlace(), eval.MostArmies)), v.Conquered()
	if fresh && v.Phase() == game.PhaseOrders {
		p.beginRound(v)
	}
}

// findSources limits where attacks may start. In trenches the rules do. A player who
// attacks on impulse still knows to leave its capitals manned, until one more would win.
func (p *Player) findSources(v *game.View) {
	state := &p.root.State
	trench := p.Rules.Advance == game.AdvanceTrench
	guards := p.Rules.Goal == game.GoalCapitals && p.lapses.impulsive && p.style.late(v) == 0 && len(p.Wanted(nil, state, state.Mover)) > 1
	p.sources = p.sources[:0]
	for t := board.Territory(0); (trench || guards) && int(t) < p.Map.Size(); t++ {
		dugIn := trench && (v.Owner(t) != v.Seat() || !hasTarget(v, t))
		p.sources = append(p.sources, !dugIn && !(guards && slices.Contains(p.Goals[state.Mover].Places, t)))
	}
}

func hasTarget(v *game.View, from board.Territory) bool {
	for range v.Targets(from) {
		return true
	}
	return false
}
