package coach

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/record"
)

var names = []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"}

func medium() bot.Strategy { return search.New(search.Medium, eval.Tuned()) }

func expert() bot.Strategy { return search.New(search.Expert(search.DefaultEffort), eval.Tuned()) }

// played returns the record of a game, whose seats take the strategies in turn.
func played(t testing.TB, config game.Config, strategies ...func() bot.Strategy) []byte {
	t.Helper()
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	var table bot.Table
	var seats []record.Seat
	for seat := range config.Players {
		table.Players = append(table.Players, bot.NewPlayer(strategies[seat%len(strategies)]()))
		seats = append(seats, record.Seat{Name: names[seat], Strategy: "test"})
	}
	if table.Watcher, err = record.NewWriter(&out, g, seats); err != nil {
		t.Fatal(err)
	}
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil {
		t.Fatal(faults, err)
	}
	return out.Bytes()
}

func read(t testing.TB, data []byte) *record.Record {
	t.Helper()
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func reviewed(t testing.TB, data []byte) *Review {
	t.Helper()
	review, err := ReviewOf(t.Context(), read(t, data), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func TestEveryVariantIsReviewedAndEveryChangeAccountedFor(t *testing.T) {
	for _, sample := range ruleset.Samples() {
		t.Run(sample.String(), func(t *testing.T) {
			t.Parallel()
			rules, _ := sample.Rules.Complete(sample.Players)
			rounds := 2
			if rules.Mode == game.Simultaneous {
				rounds = 1
			}
			review := reviewed(t, sampleGame(t, sample, rounds))
			if len(review.Turns) == 0 {
				t.Fatalf("%d turns", len(review.Turns))
			}
			for i, turn := range review.Turns {
				after := review.Final
				for _, later := range review.Turns[i+1:] {
					if later.Round > turn.Round || rules.Mode == game.Turns {
						after = later.Chances
						break
					}
				}
				change := after[turn.Seat] - turn.Chances[turn.Seat]
				if !(math.Abs(change-turn.Play-turn.Luck-turn.CardLuck) < 1e-6) || turn.Loss < 0 || rules.Combat != combat.Rolled && turn.Luck != 0 {
					t.Errorf("a change of %.4f in %+v", change, turn)
				}
			}
			var again Review
			data, err := json.Marshal(review)
			if err == nil {
				err = json.Unmarshal(data, &again)
			}
			if err != nil || !reflect.DeepEqual(again.Turns, review.Turns) || bytes.Contains(data, []byte("null")) {
				t.Errorf("error %v in %s", err, data)
			}
		})
	}
}

func TestAReviewIsTheSameOnAnyNumberOfWorkersAndTellsItsProgress(t *testing.T) {
	for _, rules := range []game.Rules{{Fog: true, MaxRounds: 5}, {Mode: game.Simultaneous, Fog: true, MaxRounds: 2}} {
		data := played(t, game.Config{Map: smallMap, Players: 3, Rules: rules}, medium)
		alone, calls := reviewed(t, data), 0
		together, err := ReviewOf(t.Context(), read(t, data), Options{Workers: 3, Progress: func(done, total int) {
			if done != calls || total != len(alone.Turns) {
				t.Errorf("call %d says %d of %d", calls, done, total)
			}
			calls++
		}})
		if err != nil || !reflect.DeepEqual(alone, together) || calls != len(alone.Turns)+1 {
			t.Errorf("error %v after %d calls:\n%+v\n%+v", err, calls, alone, together)
		}
		if first := alone.Turns[0].Chances; slices.Min(first) == slices.Max(first) {
			t.Errorf("the chart is fogged: %v", first)
		}
	}
}

func TestAReviewCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	judged := 0
	review, err := ReviewOf(ctx, read(t, played(t, game.Config{Players: 4}, medium)), Options{Progress: func(done, _ int) {
		if judged = done; done == 2 {
			cancel()
		}
	}})
	if review != nil || !errors.Is(err, context.Canceled) || judged > 3 {
		t.Errorf("error %v after %d turns", err, judged)
	}
}

func TestOnlyASoundAndFinishedRecordIsReviewed(t *testing.T) {
	whole := string(played(t, game.Config{Players: 3, Rules: game.Rules{MaxRounds: 2}}, medium))
	lines := slices.Collect(strings.Lines(whole))
	for want, data := range map[string]string{
		ErrUnfinished.Error():  strings.Join(lines[:9], ""),
		"line 10: damaged":     strings.Join(lines[:9], "") + lines[9][:10],
		"is missing":           strings.Join(lines[:len(lines)-1], ""),
		"cannot have happened": lines[0] + strings.Join(lines[2:], ""),
	} {
		if review, err := ReviewOf(t.Context(), read(t, []byte(data)), Options{}); review != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

// scripted takes some actions as far as they are legal, moves all in, and then ends its turn.
func scripted(actions ...game.Action) func() bot.Strategy {
	return func() bot.Strategy {
		return bot.Func(func(v *game.View) (game.Action, error) {
			for _, a := range slices.Concat(actions, []game.Action{game.EndTurn()}) {
				if v.Check(a) == nil {
					return a, nil
				}
			}
			return bot.Aggressive().Decide(v)
		})
	}
}

var resigns = scripted(game.Resign())

func territory(name string) board.Territory {
	for t := range board.Territory(board.Classic().Size()) {
		if board.Classic().Label(t) == name {
			return t
		}
	}
	panic(name)
}

// Without Cy the attack on India would be sound, since the attacker loses fewer.
const longShot = `players: Ann, Bob, Cy
turn: Ann attack
[position]
*: Bob 1
Indonesia: Ann 1
New Guinea: Ann 1
Western Australia: Ann 1
Eastern Australia: Ann 1
Siam: Ann 17
Brazil: Ann 18
India: Bob 19
Alaska: Cy 20
Ukraine: Cy 20
`

func TestABadAttackIsBlamedHoweverTheDiceFallAndLuckAveragesZero(t *testing.T) {
	siam, india := territory("Siam"), territory("India")
	for name, attack := range map[string][]game.Action{
		"blitz":        {game.AllIn(siam, india)},
		"roll by roll": {game.Attack(siam, india, 3), game.Attack(siam, india, 2), game.Attack(siam, india, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const games = 40
			var sum, squares, luckiest float64
			for i := range games {
				review := reviewed(t, played(t, configOf(t, longShot, fmt.Sprint(i)), scripted(attack...), scripted(game.Defend(2), game.Defend(1), game.Resign()), resigns))
				turn, ann, others := review.Turns[0], review.Seats[0], review.Seats[1].Luck+review.Seats[2].Luck
				sum, squares, luckiest = sum+turn.Luck, squares+turn.Luck*turn.Luck, max(luckiest, turn.Luck)
				if len(ann.Costliest) != 1 || !strings.HasPrefix(ann.Costliest[0].Reason, "Ann attacked India with 16 armies against 19, which had a chance of 4") {
					t.Fatalf("with a luck of %v: %+v", turn.Luck, ann)
				}
				if math.Abs(ann.Luck+others) > 0.001 {
					t.Errorf("the dice gave Ann %v and the others %v", ann.Luck, others)
				}
			}
			if luckiest < 0.03 || math.Abs(sum) > 3*math.Sqrt(squares) {
				t.Errorf("luck is %.4f on average, and %.4f at the most", sum/games, luckiest)
			}
		})
	}
}

func TestALettingOffIsNamedAndTheKillPraised(t *testing.T) {
	config := configOf(t, killWithinReach, "")
	idle := reviewed(t, played(t, config, scripted(), resigns, resigns)).Seats[0]
	if len(idle.Costliest) != 1 || !strings.HasPrefix(idle.Costliest[0].Reason, "Ann let Bob off. Better: attack ") || idle.Best != nil {
		t.Errorf("%+v", idle)
	}
	best := reviewed(t, played(t, config, expert, resigns, resigns)).Seats[0]
	if len(best.Costliest) > 0 || best.Best == nil || !strings.HasPrefix(best.Best.Reason, "Ann went to eliminate Bob, and the coach found nothing better.") {
		t.Errorf("%+v", best)
	}
}

func TestAPlayerIsNotBlamedForWhatTheFogHid(t *testing.T) {
	var turns []Turn
	for _, hidden := range []string{"1", "60"} {
		position := "fog: on\n" + longShot + "Ural: Bob " + hidden + "\n"
		turns = append(turns, reviewed(t, played(t, configOf(t, position, ""), scripted(), resigns, resigns)).Turns[0])
	}
	if turns[0].Loss != turns[1].Loss || turns[0].Loss == 0 || turns[0].Chances[0] <= turns[1].Chances[0] {
		t.Errorf("%+v", turns)
	}
}

func TestOrdersAreJudgedWithoutKnowingTheRivals(t *testing.T) {
	config := game.Config{Map: smallMap, Players: 2, Rules: game.Rules{Mode: game.Simultaneous, MaxRounds: 1}}
	holds := scripted(game.Seal())
	calm, stormy := reviewed(t, played(t, config, holds, holds)), reviewed(t, played(t, config, holds, expert))
	if calm.Turns[0].Loss != stormy.Turns[0].Loss || calm.Turns[0].Play <= stormy.Turns[0].Play || stormy.Turns[1].Loss > calm.Turns[1].Loss/3 {
		t.Errorf("%+v\n%+v", calm.Turns, stormy.Turns)
	}
	if reason := calm.Seats[0].Costliest[0].Reason; !strings.Contains(reason, "undeployed") {
		t.Error(reason)
	}
}

func TestASkippedCardIsNamed(t *testing.T) {
	start := started(t, game.Config{Players: 4}).Position()
	start.SetsTraded, start.Round = 6, 8
	for seat := range start.Seats {
		start.Seats[seat].HiddenCards = 2
	}
	ann := reviewed(t, played(t, game.Config{Players: 4, Start: start}, scripted(), resigns, resigns, resigns)).Seats[0]
	if len(ann.Costliest) != 1 || !strings.HasPrefix(ann.Costliest[0].Reason, "Ann made no attack, and so earned no card. Better: attack ") {
		t.Errorf("%+v", ann)
	}
}
