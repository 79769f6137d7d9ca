package hosted

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// allied reports whether two seats are players on one side.
func (g *Game) allied(a, b game.Seat) bool {
	return g.has(a) && g.has(b) && g.config.Rules.Team(a) == g.config.Rules.Team(b)
}

// Forecast is how a territory would stand if the round were resolved with only a team's drafts.
type Forecast struct {
	To     board.Territory `json:"to"`
	Holder game.Seat       `json:"holder"`
	Armies int             `json:"armies"`
	// Supporters are the members whose columns only support there, by choice or because another leads.
	Supporters []game.Seat `json:"supporters,omitempty"`
}

// forecasts resolves the round in a game made from a team member's view, where rivals have no
// drafts. It returns the hostile territories that the member's columns enter, in map order.
func forecasts(v *game.View) (list []Forecast) {
	var targets []board.Territory
	for _, a := range v.Orders() {
		if a.Kind() != game.KindPlace && v.Hostile(a.To()) {
			targets = append(targets, a.To())
		}
	}
	if v.Rules().Teams == 0 || targets == nil {
		return nil
	}
	start := v.Position()
	for s := range start.Seats {
		start.Seats[s].Sealed = false
	}
	trial, err := game.New(game.Config{Map: v.Map(), Rules: v.Rules(), Players: v.Players(), Start: start})
	if err == nil {
		trial.KeepEvents(true)
	}
	for s := game.Seat(0); err == nil && int(s) < v.Players(); s++ {
		if v.Alive(s) {
			err = trial.Apply(s, game.Seal())
		}
	}
	if err != nil {
		return nil // a state is of use without them
	}
	supporters := map[board.Territory][]game.Seat{}
	for _, e := range trial.Events() {
		for _, f := range e.Forces {
			if e.Kind == game.EventBattle && f.Ally != game.Nobody && v.Allied(v.Seat(), f.Seat) {
				supporters[e.To] = append(supporters[e.To], f.Seat)
			}
		}
	}
	slices.Sort(targets)
	for _, t := range slices.Compact(targets) {
		list = append(list, Forecast{t, trial.Referee().Owner(t), trial.Referee().Armies(t), supporters[t]})
	}
	return list
}
