package main

import (
	"math"
	"math/rand/v2"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/table/seating"
)

// match is a game among equals, kept small: the coach learns from tens of thousands.
type match struct {
	Map     int // of [maps]
	Rules   game.Rules
	Players int
	Winner  game.Seat
	Starts  []start
	Owners  []eval.Side // of one start after another
	Armies  []uint16
}

// start is the beginning of a turn or of a simultaneous round, less its board.
type start struct {
	Turn          game.Seat
	Round, Traded uint16
	Cards         [game.MaxPlayers]uint8
	Armed         eval.Sides
	Lapse         bool // the turn was left to a poor strategy
}

// Of a game that drags on, only every so many turns are kept.
const longGame, longStride = 30, 5

// playEquals plays one game at a table where everybody has the same strategy.
func (r *run) playEquals(number int) (*match, error) {
	key := r.seed.Derive("equals", number)
	luck := rand.New(rand.NewChaCha8(key))
	s, mapNumber := r.setting(luck, key)
	m := &match{Map: mapNumber, Players: r.tableFor(s.Rules, luck, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6)}
	diceless := r.family == eval.Diceless || r.family == eval.Simultaneous // their teams have no family of their own
	if s.Rules.MaxRounds = 160; diceless && m.Players%2 == 0 && m.Players > 2 && luck.IntN(16) == 0 {
		s.Rules.Teams = 2
	}
	turns := 0
	return m, m.play(s.Rules, key, r.anyLevel(luck), func(g *game.Game) (standIn bot.Strategy) {
		v := g.Referee()
		if turns++; v.Round() > longGame && turns%longStride != 0 {
			return nil
		}
		if m.note(g); number >= r.games-r.lapsing && v.Rules().Mode == game.Turns {
			standIn = lapse(v, game.Seat(number%m.Players), luck)
			m.Starts[len(m.Starts)-1].Lapse = standIn != nil
		}
		return standIn
	})
}

// lapse now and then returns a poor strategy to play one turn, and in the opening often for
// the careless seat. Equals go on from there, so the network learns what mistakes really cost.
func lapse(v *game.View, careless game.Seat, luck *rand.Rand) bot.Strategy {
	odds := 12
	if v.Turn() == careless && v.Round() <= 6 {
		odds = 2
	}
	if luck.IntN(odds) > 0 {
		return nil
	}
	return pick(luck, bot.Aggressive(), bot.Aggressive(), bot.Random(), bot.Defensive(bot.DefaultRatio, bot.DefaultMargin))
}

// play plays the match on its map. It calls begun at the start of each turn or
// simultaneous round, which may return a strategy to stand in for that turn.
func (m *match) play(rules game.Rules, key game.Key, newStrategy func() bot.Strategy, begun func(*game.Game) bot.Strategy) error {
	g := new(game.Game)
	if err := g.Reset(game.Config{Map: maps()[m.Map], Rules: rules, Players: m.Players, Key: key}); err != nil {
		return err
	}
	var bots []seating.Bot
	for seat := range game.Seat(m.Players) {
		b, err := seating.Join(newStrategy(), g, seat)
		if err != nil {
			return err
		}
		bots = append(bots, b)
	}
	v := g.Referee()
	m.Rules = v.Rules()
	var standIn bot.Strategy
	for round, turn := 0, game.Nobody; g.Next() != game.Nobody; {
		if !v.SettingUp() && (v.Round() != round || v.Turn() != turn) {
			round, turn, standIn = v.Round(), v.Turn(), begun(g)
		}
		seat := g.Next()
		decide := bots[seat].Decide
		if standIn != nil {
			decide = standIn.Decide
		}
		action, err := decide(g.View(seat))
		if err == nil {
			err = g.Apply(seat, action)
		}
		if err != nil {
			return err
		}
	}
	m.Winner = v.Result().Winner
	return nil
}

// anyLevel draws the strategy of a table: mostly those that play as people do, or better.
func (r *run) anyLevel(luck *rand.Rand) func() bot.Strategy {
	style := search.Expert(pick(luck, r.effort/3, r.effort/3, r.effort))
	switch n := luck.IntN(100); {
	case r.family != eval.Simultaneous && luck.IntN(4) == 0:
		style = anyRaider(luck)
	case n < 3:
		return bot.Aggressive
	case n < 6:
		style = search.Easy
	case n < 44:
		style = search.Medium
	case n < 70:
		style = search.Hard
	}
	return func() bot.Strategy { return trainee(style, eval.Tuned()) }
}

func (m *match) note(g *game.Game) {
	v := g.Referee()
	s := start{Turn: v.Turn(), Round: uint16(v.Round()), Traded: uint16(v.SetsTraded())}
	for seat := range game.Seat(m.Players) {
		s.Cards[seat] = uint8(v.HandSize(seat))
		for range g.View(seat).Sets() {
			s.Armed |= eval.Side(seat).Alone()
		}
	}
	for t := range board.Territory(v.Map().Size()) {
		owner := eval.Unowned
		if seat := v.Owner(t); seat >= 0 {
			owner = eval.Side(seat)
		}
		m.Owners, m.Armies = append(m.Owners, owner), append(m.Armies, uint16(min(v.Armies(t), math.MaxUint16)))
	}
	m.Starts = append(m.Starts, s)
}

// load makes a state the i-th start, as one has it who knows the hands of some sides.
func (m *match) load(state *eval.State, i int, shown eval.Sides) {
	s, size := &m.Starts[i], len(m.Owners)/len(m.Starts)
	*state = eval.State{
		Owner: m.Owners[i*size:][:size], Armies: state.Armies[:0], Traded: int(s.Traded),
		Mover: eval.Side(max(s.Turn, 0)+game.MaxPlayers-1) % eval.Unowned, Experts: eval.AllSides, Shown: shown, Armed: s.Armed,
	}
	for _, armies := range m.Armies[i*size:][:size] {
		state.Armies = append(state.Armies, float32(armies))
	}
	for side, cards := range s.Cards {
		state.Cards[side] = int(cards)
	}
}

// won reports whether a side, or its team, won the match.
func (m *match) won(side eval.Side) bool {
	return m.Winner != game.Nobody && m.Rules.Team(m.Winner) == m.Rules.Team(game.Seat(side))
}

// matches returns the run's games. Those that its archive has are read, and the rest are played and added to it.
func (r *run) matches() (all []*match, err error) {
	const batch = 250
	if all, err = readBatches[*match](r.archive); err != nil {
		return nil, err
	}
	for len(all) < r.games {
		played := make([]*match, min(batch, r.games-len(all)))
		err := r.inParallel(len(played), func(i int) (err error) {
			played[i], err = r.playEquals(len(all) + i)
			return err
		})
		if err == nil {
			err = addToArchive(r.archive, played)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, played...)
	}
	return all[:r.games], nil
}
