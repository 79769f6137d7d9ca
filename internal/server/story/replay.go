package story

import (
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/odds"
	"github.com/sortie/sortie/record"
)

// Replay is a whole game, ready for a scrubber and charts. docs/http-api.md describes its fields.
type Replay struct {
	Map        wire.Map      `json:"map"`
	Geometry   any           `json:"geometry"`
	Rules      wire.Rules    `json:"rules"`
	Seats      []record.Seat `json:"seats"`
	Start      wire.Position `json:"start"`
	Steps      []Step        `json:"steps"`
	Series     []Sample      `json:"series"`
	Luck       []Luck        `json:"luck"`
	Result     wire.Result   `json:"result"`
	Commitment string        `json:"commitment"`
	Key        *game.Key     `json:"key,omitempty"`
	Verified   bool          `json:"verified"`

	Board *board.Map `json:"-"`
}

// Step is the events of one action.
type Step struct {
	Round  int       `json:"round"`
	Turn   game.Seat `json:"turn"`
	Events []Event   `json:"events"`
}

// Sample is each seat's strength after so many steps.
type Sample struct {
	Step        int   `json:"step"`
	Round       int   `json:"round"`
	Armies      []int `json:"armies"`
	Territories []int `json:"territories"`
}

// Luck is what the dice cost a seat, beside what they should have.
type Luck struct {
	Rolls     int     `json:"rolls"`
	Lost      int     `json:"lost"`
	Expected  float64 `json:"expected"`
	Deviation float64 `json:"deviation"`
}

// NewReplay plays a record through, unless accept refuses its map. It leaves
// Geometry and Key to the caller.
func NewReplay(r *record.Record, accept func(*board.Map) error) (*Replay, error) {
	replay := &Replay{Seats: r.Seats, Steps: []Step{}, Luck: make([]Luck, len(r.Seats)), Commitment: r.Commitment}
	var teller *Teller
	g, err := r.Replay(func(g *game.Game, e record.Entry) error {
		v, events := g.View(game.Nobody), g.Events()
		switch {
		case teller == nil:
			if err := accept(v.Map()); err != nil {
				return err
			}
			teller = replay.open(g)
		case e.Strategy != "":
			replay.add(v, []Event{teller.Handover(e.Seat, e.Strategy)})
			return nil
		case e.Fault != "":
			return nil
		}
		replay.countLuck(events)
		replay.add(v, teller.Tell(events, func(game.Event) bool { return true }))
		return nil
	})
	if err != nil {
		return nil, err
	}
	v := g.View(game.Nobody)
	if replay.Series[len(replay.Series)-1].Step != len(replay.Steps) {
		replay.sample(v)
	}
	replay.Result = wire.FromResult(v)
	replay.Verified = r.Verify() == nil
	return replay, nil
}

func (r *Replay) open(g *game.Game) *Teller {
	v := g.View(game.Nobody)
	r.Board, r.Map, r.Rules, r.Start = v.Map(), wire.FromMap(v.Map()), wire.FromRules(v.Rules()), wire.FromPosition(g.Position())
	r.sample(v)
	names := make([]string, len(r.Seats))
	for s, seat := range r.Seats {
		names[s] = seat.Name
	}
	return NewTeller(v, names)
}

func (r *Replay) add(v *game.View, events []Event) {
	if len(events) > 0 {
		r.Steps = append(r.Steps, Step{v.Round(), v.Turn(), events})
	}
	if v.Round() != r.Series[len(r.Series)-1].Round {
		r.sample(v)
	}
}

func (r *Replay) sample(v *game.View) {
	sample := Sample{Step: len(r.Steps), Round: v.Round()}
	for s := range game.Seat(v.Players()) {
		sample.Armies, sample.Territories = append(sample.Armies, v.TotalArmies(s)), append(sample.Territories, v.Territories(s))
	}
	r.Series = append(r.Series, sample)
}

func (r *Replay) countLuck(events []game.Event) {
	for _, e := range events {
		for _, roll := range e.Rolls {
			attackDice, defenceDice := roll.Count()
			attackerLost, defenderLost := roll.Losses()
			attackerExpected, defenderExpected := odds.RollLosses(attackDice, defenceDice)
			deviation := rollDeviation(attackDice, defenceDice, attackerExpected)
			r.addLuck(e.Forces[0].Seat, attackerLost, attackerExpected, deviation)
			r.addLuck(e.Forces[1].Seat, defenderLost, defenderExpected, deviation)
		}
	}
}

func (r *Replay) addLuck(s game.Seat, lost int, expected, deviation float64) {
	if s != game.Neutral {
		l := r.Luck[s]
		r.Luck[s] = Luck{l.Rolls + 1, l.Lost + lost, l.Expected + expected, math.Hypot(l.Deviation, deviation)}
	}
}

// rollDeviation is the standard deviation of one roll's losses. It is the same
// for both sides, since together they always lose the same.
func rollDeviation(attackDice, defenceDice int, attackerExpected float64) float64 {
	squares, throws := 0.0, 0
	for lost, ways := range combat.Outcomes(attackDice, defenceDice) {
		off := float64(lost) - attackerExpected
		squares, throws = squares+float64(ways)*off*off, throws+ways
	}
	return math.Sqrt(squares / float64(throws))
}
