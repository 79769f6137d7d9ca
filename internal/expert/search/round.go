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

// roundPlanner plans simultaneous rounds, by playing them out in a game of its own.
type roundPlanner struct {
	blank       game.Game // the round being planned, with no orders
	rehearsable bool      // false until blank is set, or if its armies have outgrown what a position may hold
	stage       game.Game
	outcome     eval.State

	pending orders // of the plan, not yet given
	drafted orders // the draft that should be in view
	sealed  orders // in the last round
	planned bool

	// What each rival would have ordered in each habit, and how well that has foretold the board lately.
	guesses [habits]Scenario
	fit     [game.MaxPlayers][habits]float32
}

// order gives the next order of the round's plan, and after the last the seal.
// A plan adds only new columns to the draft and never clears it, so that the round
// soon ends even if every order is asked of a player who remembers nothing.
func (p *Player) order(v *game.View) game.Action {
	if !p.planned || armiesIn(v.Orders()) != armiesIn(p.drafted) {
		p.drafted, p.planned = v.Orders(), true
		p.pending = slices.DeleteFunc(p.planRound(v), p.drafted.hasColumnLike)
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
	for _, t := range position.Unseen {
		position.Owners[t], position.Armies[t] = game.Seat(p.root.Owner[t]), int(p.root.Armies[t])
	}
	rules := v.Rules()
	rules.Goal, rules.Share, rules.Fog = game.GoalConquest, 0, false // a rehearsal only moves the armies
	rules.MaxRounds = v.LastRound()
	config := game.Config{
		Map: v.Map(), Rules: rules, Players: v.Players(),
		Start: &game.Position{Owners: position.Owners, Armies: position.Armies, Round: v.Round()},
	}
	p.guesses, p.sealed = [habits]Scenario{}, nil
	if p.rehearsable = p.blank.Reset(config) == nil; !p.rehearsable {
		return
	}
	p.stage.CopyFrom(&p.blank)
	for seat := range otherSeats(v) {
		rival := p.newOrderWriter(p.blank.View(seat), &p.root)
		p.guesses[varied][seat] = rival.write(rival.anyTemper())
		p.guesses[rash][seat] = p.consult(bot.Aggressive(), seat)
		p.guesses[wary][seat] = p.consult(bot.Defensive(bot.DefaultRatio, bot.DefaultMargin), seat)
	}
}

// otherSeats yields the other seats that are in the game.
func otherSeats(v *game.View) iter.Seq[game.Seat] {
	return func(yield func(game.Seat) bool) {
		for seat := range game.Seat(v.Players()) {
			if seat != v.Seat() && v.Alive(seat) && !yield(seat) {
				return
			}
		}
	}
}

func countOthers(v *game.View) (count int) {
	for range otherSeats(v) {
		count++
	}
	return count
}

// habitOf returns the habit that has best foretold a rival, and whether it has done so well.
func (p *Player) habitOf(seat game.Seat) (likeliest habit, predictable bool) {
	fit := p.fit[seat][:]
	likeliest = habit(slices.Index(fit, slices.Max(fit)))
	return likeliest, likeliest != varied && fit[likeliest] > 0.85
}

// consult returns the orders that a simple strategy writes for a seat of the stage.
func (p *Player) consult(strategy bot.Strategy, seat game.Seat) orders {
	v := p.stage.View(seat)
	for {
		if a, err := strategy.Decide(v); err != nil || a.Kind() == game.KindSeal || p.stage.Apply(seat, a) != nil {
			break
		}
	}
	o := v.Orders()
	_ = p.stage.Apply(seat, game.ClearOrders()) // a seat that has not sealed always may
	return o
}

// study notes, for each rival and habit, on what share of the territories that
// it held or took the habit foretold the last round's result.
func (p *Player) study(v *game.View) {
	if !p.rehearsable {
		return
	}
	if last := p.blank.Referee(); last.Map() != v.Map() || last.Players() != v.Players() || last.Round() != v.Round()-1 {
		return
	}
	for h := range habits {
		p.resolve(v.Seat(), p.sealed, nil, &p.guesses[h])
		guess := p.stage.Referee()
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

// resolve plays the round on the stage. An order that conflicts with
// earlier ones is refused there, just as it would be passed over in earnest.
func (p *Player) resolve(own game.Seat, draft, more orders, others *Scenario) {
	p.stage.CopyFrom(&p.blank)
	give := func(seat game.Seat, o orders) {
		for _, a := range o {
			_ = p.stage.Apply(seat, a)
		}
	}
	give(own, draft)
	give(own, more)
	before := p.blank.Referee()
	for seat := range game.Seat(before.Players()) {
		give(seat, others[seat])
	}
	for seat := range game.Seat(before.Players()) {
		if before.MustAct(seat) {
			_ = p.stage.Apply(seat, game.Seal()) // a seat that must act always may
		}
	}
}
