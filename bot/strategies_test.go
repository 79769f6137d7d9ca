package bot_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/bottest"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
)

func defensive() bot.Strategy { return bot.Defensive(bot.DefaultRatio, bot.DefaultMargin) }

func TestTheSimpleStrategiesKeepTheContract(t *testing.T) {
	for _, newStrategy := range []func() bot.Strategy{bot.Aggressive, defensive, bot.Random} {
		if err := bottest.Check(newStrategy); err != nil {
			t.Errorf("%s: %v", bot.Name(newStrategy()), err)
		}
	}
}

// start begins a game of Ann and Bob from header lines and holdings, each with ";" between.
func start(t *testing.T, header, holdings string) *game.Game {
	t.Helper()
	written := strings.ReplaceAll("players: Ann, Bob;"+header+";[position];"+holdings, ";", "\n")
	file, err := positionfile.Parse(positionfile.Input{Path: "case", Data: []byte(written)})
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.New(file.Config(game.Key{}))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const (
	alaska, northwest, alberta             = 0, 1, 2
	china, japan, kamchatka                = 28, 36, 37
	indonesia, newGuinea, easternAustralia = 38, 39, 41
)

func TestEachStrategyDecidesAsItsTemperamentSays(t *testing.T) {
	const attack, australia = "turn: Ann attack", "Indonesia: Ann 1; New Guinea: Ann 1; Western Australia: Ann 2; Eastern Australia: Ann 6; *: Bob 9"
	for _, c := range []struct {
		why              string
		strategy         bot.Strategy
		header, holdings string
		want             game.Action
	}{
		{"the best advantage", bot.Aggressive(), attack, "Alaska: Ann 5; Japan: Ann 9; Kamchatka: Bob 6; Alberta: Bob 1; *: Bob 9", game.AllIn(alaska, alberta)},
		{"ties go to the earlier source and target", bot.Aggressive(), attack, "Alaska: Ann 5; Japan: Ann 5; *: Bob 2", game.AllIn(alaska, northwest)},
		{"an equal enemy is not weaker", bot.Aggressive(), attack, "Alaska: Ann 5; *: Bob 5", game.EndAttack()},
		{"with dice one more is enough", bot.Aggressive(), attack, "Alaska: Ann 2; *: Bob 1", game.AllIn(alaska, northwest)},
		{"without dice one stays", bot.Aggressive(), attack + ";combat: rognlie", "Alaska: Ann 5; *: Bob 4", game.EndAttack()},
		{"an empty territory has no armies", bot.Aggressive(), attack + ";combat: rognlie", "Alaska: Ann 2; Japan: Bob 4", game.Assault(alaska, northwest, 1)},
		{"the strongest border gets everything", bot.Aggressive(), "turn: Ann start", australia + ";Japan: Ann 3", game.Place(japan, 5)},
		{"the strongest inner steps to the border", bot.Aggressive(), "turn: Ann fortify", australia, game.Fortify(easternAustralia, newGuinea, 5)},
		{"in trenches the armies go where they open most attacks", bot.Aggressive(), "turn: Ann start;advance: trench", "Alaska: Ann 9; China: Ann 1; *: Bob 2", game.Place(china, 3)},
		{"and a stack is kept for the other targets", bot.Aggressive(), attack + ";advance: trench", "Alaska: Ann 9; *: Bob 1", game.Blitz(alaska, northwest, 0)},
		{"or shared among them", bot.Aggressive(), attack + ";advance: trench;combat: rognlie", "Alaska: Ann 10; *: Bob 1", game.Assault(alaska, northwest, 3)},
		{"every enemy is weak", defensive(), attack, "Alaska: Ann 8; Kamchatka: Bob 3; *: Bob 4", game.Blitz(alaska, kamchatka, 3)},
		{"one enemy is over the ratio", defensive(), attack, "Alaska: Ann 8; Kamchatka: Bob 5; *: Bob 1", game.EndAttack()},
		{"the margin is not met", defensive(), attack, "Alaska: Ann 4; *: Bob 2", game.EndAttack()},
		{"a smaller margin is", bot.Defensive(2, 2), attack, "Alaska: Ann 4; *: Bob 2", game.Blitz(alaska, northwest, 2)},
		{"a larger ratio is not", bot.Defensive(3, 2), attack, "Alaska: Ann 8; *: Bob 3", game.EndAttack()},
		{"the source stays defended", defensive(), attack + ";combat: schmittberger", "Alaska: Ann 13; Kamchatka: Bob 1; *: Bob 6", game.Assault(alaska, kamchatka, 6)},
		{"the most threatened border", defensive(), "turn: Ann start", "Alaska: Ann 1; Indonesia: Ann 4; Siam: Bob 20; *: Bob 2", game.Place(indonesia, 3)},
	} {
		if got, err := c.strategy.Decide(start(t, c.header, c.holdings).View(0)); got != c.want || err != nil {
			t.Errorf("%s, %s: got %s, %v", bot.Name(c.strategy), c.why, describe(got), err)
		}
	}
}

func describe(a game.Action) string {
	return fmt.Sprintf("kind %d from %d to %d amount %d", a.Kind(), a.From(), a.To(), a.Amount())
}

func TestAggressiveSendsTwiceTheDefendersAndSharesTheRest(t *testing.T) {
	g := start(t, "combat: coalition", "Alaska: Ann 12; Kamchatka: Bob 3; Alberta: Bob 1; *: Bob 50")
	v, strategy := g.View(0), bot.Aggressive()
	for v.MustAct(0) {
		action, _ := strategy.Decide(v)
		if err := g.Apply(0, action); err != nil {
			t.Fatal(err)
		}
	}
	want := []game.Action{game.Place(alaska, 3), game.Send(alaska, alberta, 2+3), game.Send(alaska, kamchatka, 6+3)}
	if got := v.Orders(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRandomTossesAFairCoinAndPicksAttacksUniformly(t *testing.T) {
	v, strategy := start(t, "turn: Ann attack", "Alaska: Ann 9; Japan: Ann 2; *: Bob 1").View(0), bot.Random()
	const decisions, attacks = 50_000, 5
	seen := map[[2]int]float64{}
	for range decisions {
		action, _ := strategy.Decide(v)
		seen[[2]int{int(action.From()), int(action.To())}]++
	}
	for choice, times := range seen {
		want := 0.5 / attacks
		if choice[0] < 0 {
			want = 0.5
		}
		if len(seen) != attacks+1 || math.Abs(times/decisions-want) > 0.01 {
			t.Errorf("%v of %d choices came up %v times", choice, len(seen), times)
		}
	}
}

func TestAggressiveJudgesStacksOfAnySize(t *testing.T) {
	const stack = min(100_000_000_000, math.MaxInt/32) // seven of them make a valid position
	star := board.Spec{Continents: []board.ContinentSpec{{Name: "Star"}}, Territories: []board.TerritorySpec{{Name: "Hub"}}}
	pos := &game.Position{Owners: []game.Seat{0}, Armies: []int{stack}, Phase: game.PhaseAttack}
	for spoke := board.Territory(1); spoke < 8; spoke++ {
		star.Territories[0].Neighbours = append(star.Territories[0].Neighbours, spoke)
		star.Territories = append(star.Territories, board.TerritorySpec{Name: fmt.Sprint(spoke), Neighbours: []board.Territory{0}})
		pos.Owners, pos.Armies = append(pos.Owners, 0), append(pos.Armies, stack)
	}
	const enemy = 7
	pos.Owners[enemy], pos.Armies[enemy] = 1, 50
	m, err := board.New(star)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.New(game.Config{Map: m, Players: 2, Start: pos})
	if err != nil {
		t.Fatal(err)
	}
	apply := func(s game.Seat, actions ...game.Action) {
		for _, a := range actions {
			if err := g.Apply(s, a); err != nil {
				t.Fatal(err)
			}
		}
	}
	for spoke := board.Territory(1); spoke < enemy; spoke++ {
		apply(0, game.Fortify(spoke, 0, stack-1))
		apply(1, game.Place(enemy, 3))
		if got, _ := bot.Aggressive().Decide(g.View(1)); got != game.EndAttack() {
			t.Errorf("against %d armies: %s", g.View(1).Armies(0), describe(got))
		}
		apply(1, game.EndTurn())
		apply(0, game.Place(0, 3))
		if got, _ := bot.Aggressive().Decide(g.View(0)); got != game.AllIn(0, enemy) {
			t.Errorf("with %d armies: %s", g.View(0).Armies(0), describe(got))
		}
	}
}

func TestRandomAskedOutOfTurnSaysSo(t *testing.T) {
	g := start(t, "turn: Ann start", "*: Bob 1;Peru: Ann 3")
	for _, v := range []*game.View{g.View(1), g.Referee()} {
		if _, err := bot.Random().Decide(v); !strings.Contains(fmt.Sprint(err), "nothing to decide") {
			t.Errorf("seat %d: got %v", v.Seat(), err)
		}
	}
}
