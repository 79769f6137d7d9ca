package search

import (
	"iter"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// habit is a way in which a rival may write its orders.
type habit int

const (
	varied habit = iota // by a temper drawn at random
	rash                // as the aggressive strategy does
	wary                // as the defensive strategy does
	habits
)

// scenario is a guess at every rival's orders, by seat.
type scenario [game.MaxPlayers]orders

// roundPlanner plans simultaneous rounds, by playing them out in a game of its own.
type roundPlanner struct {
	rehearsal game.Game
	config    game.Config // the round being planned
	outcome   eval.State

	pending orders // of the plan, not yet given
	drafted orders // the draft that should be in view
	sealed  orders // in the last round
	planned bool

	// What each rival would have ordered in each habit, and how well that has foretold the board lately.
	guesses [habits]scenario
	fit     [game.MaxPlayers][habits]float32
}

// order gives the next order of the round's plan, and after the last the seal.
// A plan adds to the draft and never clears it, so that the round ends even if
// every order is asked of a player who remembers nothing.
func (p *Player) order(v *game.View) game.Action {
	if !p.planned || armiesIn(v.Orders()) != armiesIn(p.drafted) {
		p.pending = p.planRound(v)
		p.drafted, p.planned = v.Orders(), true
	}
	for len(p.pending) > 0 {
		a := p.pending[0]
		if p.pending = p.pending[1:]; v.Check(a) == nil {
			p.drafted = append(p.drafted, a)
			return a
		}
	}
	p.planned, p.sealed = false, v.Orders()
	return game.Seal()
}

func armiesIn(o orders) (total int) {
	for _, a := range o {
		total += a.Amount()
	}
	return total
}

// beginRound learns from the last round, and guesses what each rival would order in each habit.
func (p *Player) beginRound(v *game.View) {
	p.study(v)
	position := v.Position()
	rules := v.Rules()
	rules.Goal, rules.Share, rules.Fog = game.GoalConquest, 0, false // a rehearsal only moves the armies
	p.config = game.Config{
		Map: v.Map(), Rules: rules, Players: v.Players(),
		Start: &game.Position{Owners: position.Owners, Armies: position.Armies, Round: v.Round()},
	}
	p.guesses, p.sealed = [habits]scenario{}, nil
	if p.rehearsal.Reset(p.config) != nil {
		return
	}
	for seat := range rivals(v) {
		rival := p.newOrderWriter(p.rehearsal.View(seat), &p.root)
		p.guesses[varied][seat] = rival.write(rival.anyTemper())
		p.guesses[rash][seat] = p.consult(bot.Aggressive(), seat)
		p.guesses[wary][seat] = p.consult(bot.Defensive(bot.DefaultRatio, bot.DefaultMargin), seat)
	}
}

// rivals yields the other seats that are in the game.
func rivals(v *game.View) iter.Seq[game.Seat] {
	return func(yield func(game.Seat) bool) {
		for seat := range game.Seat(v.Players()) {
			if seat != v.Seat() && v.Alive(seat) && !yield(seat) {
				return
			}
		}
	}
}

// planRound weighs sets of orders against the same few scenarios: first whole
// sets by rule of thumb, then changes to the best. Fresh scenarios and fresh
// candidates in every round are what keep its choices from being read.
func (p *Player) planRound(v *game.View) orders {
	own := p.newOrderWriter(v, &p.root)
	best := own.write(own.anyTemper())
	if p.rehearsal.Reset(p.config) != nil { // the armies have outgrown what a position may hold
		return best
	}
	scenarios := p.imagine(v, min(2+p.style.Effort/200, 32))
	draft, bar := v.Orders(), make([]float32, len(scenarios))
	for i := range scenarios {
		bar[i] = p.playOut(v.Seat(), draft, best, &scenarios[i])
	}
	worths := make([]float32, len(scenarios))
	for tries := 0; p.examined < p.style.Effort && tries < p.style.Effort; tries++ {
		var o orders
		if p.examined < p.style.Effort/4 {
			o = own.write(own.anyTemper())
		} else if o = own.vary(best); slices.Equal(o, best) {
			continue
		}
		// A candidate that is behind at half way is not worth the rest.
		var lead float32
		for i := 0; i < len(scenarios) && (lead > 0 || 2*i < len(scenarios)); i++ {
			worths[i] = p.playOut(v.Seat(), draft, o, &scenarios[i])
			lead += worths[i] - bar[i]
		}
		if lead > 0 {
			best, bar, worths = o, worths, bar
		}
	}
	return best
}

// imagine draws scenarios, giving each rival most often the habit that has fitted it best.
func (p *Player) imagine(v *game.View, count int) []scenario {
	scenarios := make([]scenario, count)
	for seat := range rivals(v) {
		rival, fit := p.newOrderWriter(p.rehearsal.View(seat), &p.root), p.fit[seat][:]
		likeliest := habit(slices.Index(fit, slices.Max(fit)))
		for i := range scenarios {
			h := oneOf(&p.random, varied, varied, varied, rash, wary)
			if fit[likeliest] > 0.85 && p.random.below(5) > 0 {
				h = likeliest
			}
			if scenarios[i][seat] = p.guesses[h][seat]; h == varied {
				scenarios[i][seat] = rival.write(rival.anyTemper())
			}
		}
	}
	return scenarios
}

// consult returns the orders that a simple strategy writes for a seat of the rehearsal.
func (p *Player) consult(strategy bot.Strategy, seat game.Seat) orders {
	v := p.rehearsal.View(seat)
	for {
		if a, err := strategy.Decide(v); err != nil || a.Kind() == game.KindSeal || p.rehearsal.Apply(seat, a) != nil {
			break
		}
	}
	o := v.Orders()
	_ = p.rehearsal.Apply(seat, game.ClearOrders()) // a seat that has not sealed always may
	return o
}

// study notes, for each rival and habit, on what share of the territories that
// it held or took the habit foretold the last round's result.
func (p *Player) study(v *game.View) {
	last := p.config
	if last.Map != v.Map() || last.Players != v.Players() || last.Start.Round != v.Round()-1 {
		return
	}
	for h := range habits {
		p.resolve(v.Seat(), p.sealed, nil, &p.guesses[h])
		guess := p.rehearsal.Referee()
		var right, all [game.MaxPlayers]float32
		for t := range board.Territory(v.Map().Size()) {
			if seat := v.Owner(t); v.Alive(seat) {
				if all[seat]++; guess.Owner(t) == seat && guess.Armies(t) == v.Armies(t) {
					right[seat]++
				}
			}
		}
		for seat := range all {
			p.fit[seat][h] += mul(0.5, right[seat]/max(all[seat], 1)-p.fit[seat][h])
		}
	}
}

// resolve plays the round as a rehearsal. An order that conflicts with
// earlier ones is refused there, just as it would be passed over in earnest.
func (p *Player) resolve(own game.Seat, draft, more orders, others *scenario) {
	if p.rehearsal.Reset(p.config) != nil {
		return
	}
	p.rehearsal.KeepEvents(false)
	give := func(seat game.Seat, o orders) {
		for _, a := range o {
			_ = p.rehearsal.Apply(seat, a)
		}
	}
	give(own, draft)
	give(own, more)
	var living []game.Seat
	for seat := range game.Seat(p.config.Players) {
		if give(seat, others[seat]); p.rehearsal.View(seat).MustAct(seat) {
			living = append(living, seat)
		}
	}
	for _, seat := range living {
		give(seat, orders{game.Seal()})
	}
}

// playOut returns the worth of what a round leaves. It costs as much as two positions.
func (p *Player) playOut(own game.Seat, draft, more orders, others *scenario) float32 {
	p.examined += 2
	p.resolve(own, draft, more, others)
	p.outcome.Load(p.rehearsal.View(own))
	return p.worthOf(p.Weigh(&p.outcome))
}
