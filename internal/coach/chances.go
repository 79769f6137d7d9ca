package coach

import (
	_ "embed"
	"math"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/table/roundcap"
)

//go:embed weights.json
var weightsFile []byte

// Weights returns the coach's networks, which tools/tune made. They must not be modified.
var Weights = eval.Embedded(weightsFile)

// Oddsmaker gives every seat's chance of winning, in games on one map under one set of rules.
type Oddsmaker struct {
	judge   *eval.Judge
	weights *eval.Weights
}

// NewOddsmaker returns an oddsmaker for games like the one in view.
func NewOddsmaker(v *game.View, weights *eval.Weights) *Oddsmaker {
	return &Oddsmaker{eval.For(v, weights), weights}
}

// Chances returns each seat's chance as a referee has it, who sees all land, cards and missions.
func (o *Oddsmaker) Chances(g *game.Game) eval.Shares {
	if v := g.Referee(); isLastTurn(v) && !v.Rules().Fog {
		// Nothing follows it, so its best plan tells more than any estimate.
		analyst := search.NewAnalyst(o.weights)
		analyst.Begin(g.View(v.Turn()), nil, search.Memory{})
		return withoutResigned(v, analyst.Plans(1)[0].Chances)
	}
	var views []*game.View
	for seat := range game.Seat(g.Referee().Players()) {
		views = append(views, g.View(seat))
	}
	return o.chances(g.Referee(), views...)
}

// chances judges the board in one view, knowing the secrets of some seats' views.
func (o *Oddsmaker) chances(v *game.View, confided ...*game.View) (shares eval.Shares) {
	if v.Result().Ending == game.Won || v.Result().Ending == game.Drawn {
		for seat, won := range v.Result().Winners {
			if won {
				shares[seat] = 1
			}
		}
		return shares
	}
	if result := v.Result(); result.Ending == game.Capped {
		return sharedAmong(v, func(seat game.Seat) bool { return result.Places[seat] == 1 })
	}
	state := search.Guess(v, &o.judge.Geography)
	state.Experts, state.Ready, state.Unmatched = eval.AllSides, false, 0
	pos := v.Position()
	state.Mover, state.Limit = lastToMove(v, pos.MayTrade), eval.LimitOf(v, pos.MayTrade)
	var goals [game.MaxPlayers]eval.Goal
	for _, own := range confided {
		side := eval.Side(own.Seat())
		o.judge.Brief(own)
		goals[side], state.Shown = o.judge.Goals[side], state.Shown|side.Alone()
		for range own.Sets() {
			state.Armed |= side.Alone()
			break
		}
	}
	o.judge.Brief(v)
	for _, own := range confided {
		o.judge.Goals[own.Seat()] = goals[own.Seat()]
	}
	if v.Phase() == game.PhaseClaim && !v.NamingCapitals() || v.Rules().Fog && v.Seat() == game.Nobody && !v.Sees(0) {
		return sharedAmong(v, v.Alive) // all that can be said of a board that is not yet filled, or cannot be seen
	}
	return withoutResigned(v, o.judge.Shares(&state))
}

// withoutResigned leaves those who have resigned no part in their team's win.
func withoutResigned(v *game.View, shares eval.Shares) eval.Shares {
	for seat, own := range v.Position().Seats {
		if own.Resigned {
			shares[seat] = 0
		}
	}
	return shares
}

// isLastTurn reports whether the last turn before a round limit is just beginning.
func isLastTurn(v *game.View) bool {
	if !roundcap.IsLast(v.Round(), v.LastRound()) || v.Rules().Mode != game.Turns || !v.Position().MayTrade {
		return false
	}
	for seat := v.Turn() + 1; int(seat) < v.Players(); seat++ {
		if v.Alive(seat) {
			return false
		}
	}
	return true
}

// lastToMove returns the seat after which the next whole turn begins.
func lastToMove(v *game.View, turnUnplayed bool) eval.Side {
	switch {
	case v.SettingUp() || v.Turn() == game.Nobody || v.Phase() == game.PhaseOver:
		return eval.Unowned - 1
	case turnUnplayed:
		return (eval.Side(v.Turn()) + eval.Unowned - 1) % eval.Unowned
	}
	return eval.Side(v.Turn())
}

// sharedAmong gives even chances to the teams that have such a seat.
func sharedAmong(v *game.View, counts func(game.Seat) bool) (shares eval.Shares) {
	teams := map[int]bool{}
	for seat := range game.Seat(v.Players()) {
		if counts(seat) {
			teams[v.Rules().Team(seat)] = true
		}
	}
	for seat := range game.Seat(v.Players()) {
		if teams[v.Rules().Team(seat)] {
			shares[seat] = 1 / float32(len(teams))
		}
	}
	return withoutResigned(v, shares)
}

// rounded keeps four decimal places, and never gives a negative zero.
func rounded[F float32 | float64](x F) float64 { return math.Round(float64(x)*1e4)/1e4 + 0 }

func bySeat(shares eval.Shares, players int) []float64 {
	list := make([]float64, players)
	for seat := range list {
		list[seat] = rounded(min(shares[seat], 1))
	}
	return list
}
