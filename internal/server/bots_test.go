package server

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

var strengthGames = flag.Int("strength-games", 4, "how many games hard plays against three defensive")

// moveList is a game's moves. As a watcher it notes a table's.
type moveList []seating.Move

func (list *moveList) Applied(_ *game.Game, s game.Seat, a game.Action) error {
	*list = append(*list, seating.Move{Seat: s, Action: a})
	return nil
}
func (*moveList) Replaced(game.Seat, string) error { return nil }
func (*moveList) Faulted(game.Seat, string) error  { return nil }

// by returns one seat's moves. In a simultaneous round only these have an order.
func (list moveList) by(s game.Seat) moveList {
	return slices.DeleteFunc(slices.Clone(list), func(m seating.Move) bool { return m.Seat != s })
}

func (r *rig) strategy(player string) bot.Strategy {
	spec, err := roster.Parse(player)
	r.must(err)
	strategy, err := spec.New(r.Context(), roster.Options{})
	r.must(err)
	return strategy
}

// atTable plays a game at a table, with the standing defence that a server gives every seat.
func (r *rig) atTable(seed string, options wire.Rules, players []*bot.Player) (moves moveList) {
	rules, err := options.Rules()
	r.must(err)
	g, err := game.New(game.Config{Rules: rules, Players: len(players), Key: game.KeyOf(seed)})
	r.must(err)
	for s := range game.Seat(len(players)) {
		if g.Referee().Rules().Combat == combat.Rolled {
			r.must(g.Apply(s, game.DefendMost(true)))
			r.must(moves.Applied(g, s, game.DefendMost(true)))
		}
	}
	faults, err := (&bot.Table{Players: players, Watcher: &moves}).Play(r.Context(), g)
	if err != nil || faults != nil {
		r.Fatal(err, faults)
	}
	return moves
}

func (r *rig) wantMoves(s seat, players int, want moveList) {
	r.Helper()
	rec, err := record.Read(bytes.NewReader(fetch[[]byte](r, s.Path("/record"), "", nil)))
	r.must(err)
	var got moveList
	for _, e := range rec.Entries {
		if e.Action != (game.Action{}) {
			got = append(got, seating.Move{Seat: e.Seat, Action: e.Action})
		}
	}
	for s := game.Nobody; int(s) < players; s++ {
		if !slices.Equal(got.by(s), want.by(s)) {
			r.Errorf("seat %d made %d moves on the server, and %d others at a table", s, len(got.by(s)), len(want.by(s)))
		}
	}
}

// finish lets a game of bots run to its end, and restarts the server once the game has reached a round.
func (r *rig) finish(s seat, restartAt int) *hosted.State {
	state := r.state(s)
	for ; state.Status != "over"; state = r.state(s) {
		if restartAt > 0 && state.Position.Round >= restartAt {
			r.restart(func() {})
			restartAt = 0
		}
		r.pass(5 * time.Millisecond)
	}
	if restartAt > 0 {
		r.Error("the game was over before the restart")
	}
	return state
}

func TestAGameOfBotsMakesTheMovesOfATable(t *testing.T) {
	t.Parallel()
	names := []string{"random", "hard", "defensive", "easy", "aggressive"}
	for _, rules := range []wire.Rules{{}, {"setup": "claim", "combat": "rognlie", "max-rounds": "25"}, {"mode": "simultaneous", "max-rounds": "12"}} {
		withServer(t, Config{}, func(r *rig) {
			var players []*bot.Player
			for _, name := range names {
				players = append(players, bot.NewPlayer(r.strategy(name)))
			}
			want := r.atTable("bots", rules, players)
			for _, restartAt := range []int{0, 2} {
				watched := r.lobby("bots", hosted.CreateRequest{Players: names, Rules: rules})
				r.finish(watched, restartAt)
				r.wantMoves(watched, len(names), want)
			}
		})
	}
}

func TestBotsBesideAPersonMakeTheMovesOfATableThroughRestartsEvictionsAndAHandover(t *testing.T) {
	t.Parallel()
	const handOverAt = 6
	for _, rules := range []wire.Rules{{"max-rounds": "12"}, {"mode": "simultaneous", "max-rounds": "9"}} {
		withServer(t, Config{}, func(r *rig) {
			script, person := r.strategy("defensive"), new(bot.Player)
			person.SetStrategy(bot.Func(func(v *game.View) (game.Action, error) {
				if v.Round() == handOverAt {
					person.SetStrategy(r.strategy("hard"))
					return game.Action{}, bot.ErrAskAgain
				}
				return script.Decide(v)
			}))
			want := r.atTable("person", rules, []*bot.Player{
				bot.NewPlayer(r.strategy("random")), person, bot.NewPlayer(r.strategy("medium")), bot.NewPlayer(r.strategy("defensive")),
			})

			seats, decisions := r.begin("person", hosted.CreateRequest{Players: []string{"random", "human", "medium", "defensive"}, Rules: rules}), 0
			ann := r.playUntil(seats, script, func(s *hosted.State) bool {
				switch decisions++; decisions % 5 {
				case 1:
					r.restart(func() {})
				case 3:
					r.pass(10 * time.Minute) // the game leaves memory
				}
				return s.Position.Round == handOverAt
			})
			r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "hard"}, nil))
			r.finish(ann, 0)
			r.wantMoves(ann, 4, want)
		})
	}
}

func TestHardBeatsThreeDefensiveOnAServerThoughItRestarts(t *testing.T) {
	t.Parallel()
	for _, restartAt := range []int{0, 8} {
		withServer(t, Config{}, func(r *rig) {
			wins := 0
			for n := range *strengthGames {
				players, hard := strings.Fields("defensive defensive defensive defensive"), game.Seat(n%4)
				players[hard] = "hard"
				watched := r.lobby(fmt.Sprint("strength ", n), hosted.CreateRequest{Players: players, Rules: wire.Rules{"max-rounds": "90"}})
				if r.finish(watched, restartAt).Result.Winner == hard {
					wins++
				}
			}
			r.Logf("with a restart from round %d (0 for none), hard won %d of %d", restartAt, wins, *strengthGames)
			if 10*wins < 9**strengthGames {
				r.Fail()
			}
		})
	}
}
