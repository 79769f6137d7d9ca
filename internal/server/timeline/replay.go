package timeline

import (
	"errors"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// Replay is a whole game, ready for a scrubber and charts. docs/http-api.md describes its fields.
type Replay struct {
	Map        wire.Map      `json:"map"`
	Geometry   any           `json:"geometry"`
	Rules      wire.Rules    `json:"rules"`
	Seats      []record.Seat `json:"seats"`
	Start      wire.Position `json:"start"`
	Standings  []Standing    `json:"standings"` // at the start
	Steps      []Step        `json:"steps"`
	Series     []Sample      `json:"series"`
	Luck       []Luck        `json:"luck"`
	Result     wire.Result   `json:"result"`
	Commitment string        `json:"commitment"`
	Key        *game.Key     `json:"key,omitempty"`
	Colours    []int         `json:"colours,omitempty"` // by seat, if they were chosen in a lobby
	Verified   bool          `json:"verified"`
	Failure    *Failure      `json:"failure,omitempty"`
	Notes      []Note        `json:"notes,omitempty"`

	Board *board.Map `json:"-"`
}

// Failure is why a finished record does not follow from its key.
type Failure struct {
	Message string `json:"message"`
	// Step counts from 1. It and Round are given if one action is at fault.
	Step  int `json:"step,omitempty"`
	Round int `json:"round,omitempty"`
}

// Step is the events of one action.
type Step struct {
	Round  int       `json:"round"`
	Turn   game.Seat `json:"turn"`
	Events []Event   `json:"events"`
	// Standings are given if the step has changed them.
	Standings []Standing `json:"standings,omitempty"`
}

// Sample is each seat's strength after so many steps.
type Sample struct {
	Step        int   `json:"step"`
	Round       int   `json:"round"`
	Armies      []int `json:"armies"`
	Territories []int `json:"territories"`
}

// ReplayOf plays a record through, unless accept refuses its map. It leaves Geometry to the caller.
// See [NewReplayBuilder] for sight.
func ReplayOf(r *record.Record, sight game.Seat, accept func(*board.Map) error) (*Replay, error) {
	var builder *ReplayBuilder
	actions, round := map[int]Failure{}, 0 // by line
	_, err := r.Replay(func(g *game.Game, e record.Entry) error {
		defer func() { round = g.Referee().Round() }()
		if e.Printed+e.Fault != "" && (sight == game.Nobody || sight == e.Seat) {
			builder.replay.note(e, round)
		}
		switch {
		case builder == nil:
			var err error
			if builder, err = NewReplayBuilder(g, r.Seats, sight); err != nil {
				return err
			}
			return accept(builder.replay.Board)
		case e.Strategy != "":
			return builder.Replaced(e.Seat, e.Strategy)
		case e.Fault != "":
			return nil
		}
		actions[e.Line] = Failure{Step: len(builder.replay.Steps) + 1, Round: round}
		return builder.Applied(g, e.Seat, e.Action)
	})
	if err != nil {
		return nil, err
	}
	replay := builder.Finish()
	err = r.Verify()
	replay.Commitment, replay.Verified = r.Commitment, err == nil
	if err != nil && !errors.Is(err, record.ErrUnfinished) {
		var failure Failure
		if at := interface{ Line() int }(nil); errors.As(err, &at) {
			failure = actions[at.Line()]
		}
		failure.Message, replay.Failure = err.Error(), &failure
	}
	return replay, nil
}

// ReplayBuilder makes a replay as it watches a game.
type ReplayBuilder struct {
	replay    *Replay
	game      *game.Game
	sight     game.Seat
	view      *game.View // the referee's
	names     []string
	teller    *Teller
	standings []Standing // the last that were given
}

// NewReplayBuilder begins with a game that has not yet had an action, and that keeps its events.
// The board, events and standings are as the seat sight saw them; with [game.Nobody] nothing is hidden.
// The steps are numbered alike for every sight, and the charts are the same.
func NewReplayBuilder(g *game.Game, seats []record.Seat, sight game.Seat) (*ReplayBuilder, error) {
	if int(sight) >= len(seats) {
		return nil, apierror.BadRequest.Because("the game has no seat %d: its seats are 0 to %d", sight, len(seats)-1)
	}
	v, names := g.Referee(), make([]string, len(seats))
	for s, seat := range seats {
		names[s] = seat.Name
	}
	seen, start := v, g.Position()
	if sight != game.Nobody {
		seen, start = g.View(sight), g.View(sight).Position()
	}
	b := &ReplayBuilder{game: g, sight: sight, view: v, names: names, teller: NewTeller(seen, names), replay: &Replay{
		Board: v.Map(), Map: wire.FromMapUnder(v.Rules(), v.Map()), Rules: wire.FromRules(v.Rules()), Seats: seats,
		Start: wire.FromPosition(start), Steps: []Step{}, Luck: make([]Luck, len(seats)),
	}}
	b.standings = b.standingsNow()
	b.replay.Standings = b.standings
	b.replay.sample(v)
	b.addEvents(g.Events())
	return b, nil
}

func (b *ReplayBuilder) standingsNow() []Standing {
	if b.sight != game.Nobody {
		return Standings(b.game.View(b.sight), b.names)
	}
	standings := make([]Standing, len(b.names))
	for s := range game.Seat(len(standings)) { // only its holder's view knows a mission before the end
		standings[s] = standingOf(b.game.View(s), s, b.names)
	}
	return standings
}

// Applied adds the action that g has just accepted. It never fails.
func (b *ReplayBuilder) Applied(g *game.Game, _ game.Seat, _ game.Action) error {
	b.addEvents(g.Events())
	return nil
}

// Replaced adds that a seat was handed to another player. It never fails.
func (b *ReplayBuilder) Replaced(s game.Seat, player string) error {
	b.add([]Event{b.teller.Handover(s, player)}, true)
	return nil
}

func (b *ReplayBuilder) addEvents(events []game.Event) {
	b.replay.countLuck(events)
	told := slices.Values(events)
	if b.sight != game.Nobody {
		told = b.game.EventsFor(b.sight)
	}
	b.add(b.teller.Tell(told), len(events) > 0)
}

// Finish returns the replay, without its Geometry, Commitment, Key and Verified.
func (b *ReplayBuilder) Finish() *Replay {
	r := b.replay
	if r.Series[len(r.Series)-1].Step != len(r.Steps) {
		r.sample(b.view)
	}
	r.Result = wire.FromResult(b.view)
	return r
}

func (b *ReplayBuilder) add(events []Event, isStep bool) {
	r, v := b.replay, b.view
	if isStep {
		step := Step{Round: v.Round(), Turn: v.Turn(), Events: events}
		if now := b.standingsNow(); !slices.Equal(now, b.standings) {
			step.Standings, b.standings = now, now
		}
		r.Steps = append(r.Steps, step)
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
