package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// prices are the rules of thumb by which a [sketch] judges a round's result for one seat.
type prices struct {
	territories []price
	continents  [][]int64 // by how many members its side holds
}

// price is what one territory is worth, and each army of the seat's or of an enemy's that is left on it.
type price struct{ land, army, enemy int64 }

// armyPrice is the price of an army on a border.
const armyPrice = 1024

// These are in armies. Dearer land loses games, since thinly held land is retaken for nothing.
const (
	landWorth     = 0.2
	lastLandWorth = 4   // what any territory gains in the last round
	goalWorth     = 5   // a territory that its goal names
	bonusWorth    = 2   // each army that a continent pays
	stakeWorth    = 3   // times a continent's worth, and the cube of the share held
	inlandLoss    = 0.3 // what an army far from any border lacks
	interestWorth = 0.1 // what an army gains by standing where a continent is at stake
)

func inPrice(armies float32) int64 { return int64(mul(armies, armyPrice)) }

func (w *orderWriter) newPrices() prices {
	side, rivalry := eval.Side(w.view.Seat()), w.rivalry()
	p := prices{make([]price, w.Map.Size()), make([][]int64, w.Map.Continents())}
	for t := range board.Territory(w.Map.Size()) {
		owner := w.state.Owner[t]
		enemy, depth, interest := rivalry[owner], float32(1), float32(0)
		if w.Allied(owner, side) {
			depth = float32(w.depth[t])
			for _, from := range w.In[t] {
				enemy = max(enemy, rivalry[w.state.Owner[from]])
			}
		}
		for _, to := range w.Out[t] {
			if !w.Allied(w.state.Owner[to], side) {
				depth, interest = 0, max(interest, w.interest(w.state, side, to), w.interest(w.state, side, t))
			}
		}
		land := mul(landWorth+w.impatience, 1+enemy)
		if w.lastRound {
			land += mul(lastLandWorth, 1+enemy)
		}
		if slices.Contains(w.Goals[side].Places, t) {
			land += goalWorth
		}
		p.territories[t] = price{inPrice(land), inPrice(1 - mul(inlandLoss, depth/(depth+3)) + mul(interestWorth, interest-0.75)), inPrice(enemy)}
	}
	for c := range p.continents {
		p.continents[c] = make([]int64, len(w.Map.Members(board.Continent(c)))+1)
	}
	for i := range w.Regions {
		w.priceRegion(p.continents[w.Regions[i].Continent], &w.Regions[i], &rivalry)
	}
	return p
}

// rivalry shares out the seat's enmity among its rivals, by their armies. Teammates each have their team's share.
func (w *orderWriter) rivalry() (shares [eval.Unowned + 1]float32) {
	var total float32
	var armies [eval.Unowned + 1]float32
	for t, owner := range w.state.Owner {
		if owner != eval.Unowned && !w.Allied(owner, eval.Side(w.view.Seat())) {
			armies[owner] += w.state.Armies[t]
			total += w.state.Armies[t]
		}
	}
	for side := range shares {
		for mate, force := range armies {
			if w.Allied(eval.Side(mate), eval.Side(side)) {
				shares[side] += force / max(total, 1)
			}
		}
	}
	return shares
}

// priceRegion takes each member that the seat wins or loses to pass from or to the rival with most of them.
func (w *orderWriter) priceRegion(worths []int64, r *eval.Region, rivalry *[eval.Unowned + 1]float32) {
	var own, theirs int
	var enmity float32
	for side, share := range rivalry {
		count := 0
		for _, t := range r.Members {
			if w.Allied(w.state.Owner[t], eval.Side(side)) {
				count++
			}
		}
		if side == int(w.view.Seat()) {
			own = count
		} else if share > 0 && count > theirs {
			theirs, enmity = count, share
		}
	}
	stake := func(count int) float32 {
		share := float32(max(count, 0)) / float32(len(r.Members))
		worth := mul(stakeWorth*share*share*share, r.Worth)
		if count == len(r.Members) {
			worth += mul(bonusWorth, r.Bonus)
		}
		return worth
	}
	for count := range worths {
		worths[count] = inPrice(stake(count) - mul(enmity, stake(own+theirs-count)))
	}
}
