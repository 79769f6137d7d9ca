// Package arena plays many games between strategies and says, with honest
// intervals, who wins. It is handed its strategies and names none.
//
// Games come in blocks of one game for each seat. A block shares one deal and
// one freshly shuffled order of the entrants, which is rotated; dice and cards
// differ in every game. The block is the statistical unit. In a game of teams
// the entrants are listed in seat order, stay with their teammates, and all count a win.
package arena

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// Schedule is an endless series of games, numbered from 0. Each depends on the
// schedule and its number alone, so any can be played by itself, anywhere.
type Schedule struct {
	Map   *board.Map // nil for the classic board
	Rules game.Rules // with no MaxRounds, games are capped after 500 rounds
	// Start, if not nil, is where every game begins instead of a deal.
	Start *game.Position
	// Seed decides every game's deal, seating, dice and cards.
	Seed game.Key
	// FixedSeats keeps each entrant in the seat of its own index.
	FixedSeats bool
	// Watch, if not nil, is called as each game starts, from the goroutine that
	// plays it, with the entrant in each seat. The game and the seating are reused
	// for the next one. A watcher that is an [io.Closer] is closed after the game.
	Watch func(number int, g *game.Game, seating []int) (bot.Watcher, error)
}

// Outcome is how one game of a schedule went.
type Outcome struct {
	game.Result
	Number  int
	Seating [game.MaxPlayers]int // the entrant in each seat
	Hash    [32]byte             // of the final position
	Faults  []bot.Fault
}

// seating returns the entrant in each seat of a game.
func (s *Schedule) seating(number, entrants int) (seating [game.MaxPlayers]int) {
	key := s.Seed.Derive("seating", number/entrants)
	draws := binary.LittleEndian.Uint64(key[:]) // ample for 8! orders
	shuffled := func(n int) (order [game.MaxPlayers]int) {
		for i := range n {
			j := int(draws % uint64(i+1))
			draws /= uint64(i + 1)
			order[i] = order[j]
			order[j] = i
		}
		return order
	}
	// Teams are shuffled, and then each one's members, so that teammates stay together.
	teams := cmp.Or(s.Rules.Teams, entrants)
	order := shuffled(teams)
	for place, team := range order[:teams] {
		members := shuffled(entrants / teams)
		for i, member := range members[:entrants/teams] {
			order[place+i*teams] = team + member*teams
		}
	}
	for seat := range entrants {
		seating[seat] = seat
		if !s.FixedSeats {
			seating[seat] = order[(seat+number%entrants)%entrants]
		}
	}
	return seating
}

// Runner plays games one at a time, reusing its memory. It is for one goroutine.
type Runner struct {
	entrants []*bot.Player
	table    bot.Table
	game     game.Game
	outcome  Outcome
}

// NewRunner returns a runner for those strategies, one for each entrant.
func NewRunner(strategies ...bot.Strategy) *Runner {
	r := &Runner{table: bot.Table{Players: make([]*bot.Player, len(strategies))}}
	for _, s := range strategies {
		r.entrants = append(r.entrants, bot.NewPlayer(s))
	}
	return r
}

// Play plays the game of that number, from 0. A strategy's failure is no error,
// but one of the outcome's faults.
func (r *Runner) Play(ctx context.Context, s *Schedule, number int) (Outcome, error) {
	if number < 0 {
		return Outcome{}, fmt.Errorf("there is no game number %d", number)
	}
	entrants, o := len(r.entrants), &r.outcome
	err := r.game.Reset(game.Config{
		Map: s.Map, Rules: s.cappedRules(), Players: entrants, Start: s.Start,
		Key: s.Seed.Derive("game", number), Deal: s.Seed.Derive("deal", number/max(entrants, 1)),
	})
	if err != nil {
		return Outcome{}, err
	}
	*o = Outcome{Number: number, Seating: s.seating(number, entrants)}
	for seat := range entrants {
		r.table.Players[seat] = r.entrants[o.Seating[seat]]
	}
	if r.table.Watcher = nil; s.Watch != nil {
		if r.table.Watcher, err = s.Watch(number, &r.game, o.Seating[:entrants]); err != nil {
			return Outcome{}, err
		}
	}
	o.Faults, err = r.table.Play(ctx, &r.game)
	o.Result, o.Hash = r.game.Referee().Result(), r.game.Hash()
	return *o, closeAll(err, r.table.Watcher)
}

func (s *Schedule) cappedRules() game.Rules {
	const usualRounds = 500
	rules := s.Rules
	if rules.MaxRounds == 0 {
		if rules.MaxRounds = usualRounds; s.Start != nil {
			rules.MaxRounds += max(s.Start.Round-1, 0)
		}
	}
	return rules
}
