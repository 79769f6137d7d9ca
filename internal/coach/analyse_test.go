package coach

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func configOf(t testing.TB, position, seed string) game.Config {
	t.Helper()
	in, err := positionfile.Open("-", strings.NewReader(position))
	if err != nil {
		t.Fatal(err)
	}
	file, err := positionfile.Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	return file.Config(game.KeyOf(seed))
}

func started(t testing.TB, config game.Config) *game.Game {
	t.Helper()
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func analysed(t testing.TB, v *game.View) *Analysis {
	t.Helper()
	analysis, err := Analyse(t.Context(), v, names)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

// smallMap keeps searches short.
var smallMap, _ = board.Random(16, 3)

// sampleGame is a short game under some rules, between good and bad players.
func sampleGame(t testing.TB, sample ruleset.Sample, rounds int) []byte {
	config := game.Config{Map: smallMap, Players: sample.Players, Rules: sample.Rules, Key: game.KeyOf(sample.String())}
	if config.Rules.MaxRounds = rounds; sample.Rules.Goal == game.GoalMissions {
		config.Map = nil
	}
	return played(t, config, bot.Random, medium, bot.Aggressive)
}

func TestPlansCanBePlayedInEveryPhaseOfEveryVariant(t *testing.T) {
	for i, sample := range ruleset.Samples() {
		t.Run(sample.String(), func(t *testing.T) {
			t.Parallel()
			asked, rounds := map[game.Phase]bool{}, 7
			if sample.Rules.Mode == game.Simultaneous {
				rounds = 2
			}
			_, err := read(t, sampleGame(t, sample, rounds)).Replay(func(g *game.Game, _ record.Entry) error {
				if v := g.View(g.Next()); !asked[v.Phase()] && (v.Round() > i%rounds || v.SettingUp() || v.Phase() == game.PhaseOver) {
					asked[v.Phase()] = true
					checkAnalysis(t, g, v)
					checkAnalysis(t, g, g.View(game.Seat(sample.Players-1-max(int(v.Seat()), 0))))
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func checkAnalysis(t *testing.T, g *game.Game, v *game.View) {
	analysis, byTeam := analysed(t, v), map[int]float64{}
	for seat, chance := range analysis.BySeat {
		byTeam[v.Rules().Team(game.Seat(seat))] = chance
	}
	var sum float64
	for _, chance := range byTeam {
		sum += chance
	}
	if !(math.Abs(sum-1) < 0.002) || (len(analysis.Plans) > 0) != v.MustAct(v.Seat()) || len(analysis.Plans) > mostPlans {
		t.Fatalf("in phase %s: %+v", v.Phase(), analysis)
	}
	for i, plan := range analysis.Plans {
		if i > 0 && plan.Chance > analysis.Plans[i-1].Chance || !strings.HasSuffix(plan.Reason, ".") {
			t.Errorf("in phase %s, plan %d of %+v", v.Phase(), i, analysis)
		}
		trial := g.Clone()
		if v.Phase() == game.PhaseOrders {
			plan.Actions = slices.Concat(wire.Actions{game.ClearOrders()}, plan.Actions)
		}
		for _, action := range plan.Actions {
			if err := trial.Apply(v.Seat(), action); err != nil {
				t.Fatalf("in phase %s, %v of %q: %v", v.Phase(), action, plan.Steps, err)
			}
			if action.Kind() == game.KindBlitz {
				break // the real dice may differ
			}
		}
		exact := v.Rules().Combat != combat.Rolled && v.Rules().Mode == game.Turns && !v.SettingUp()
		if after := trial.Referee(); exact && after.Turn() == v.Seat() && after.Phase() != game.PhaseOver && after.Phase() != game.PhaseTrade {
			t.Errorf("%q does not end the turn", plan.Steps)
		}
	}
}

const killWithinReach = `players: Ann, Bob, Cy
turn: Ann start
sets-traded: 6
[position]
*: Cy 1
Siam: Cy 12
Ural: Cy 12
Ontario: Cy 12
Peru: Bob 1
Argentina: Bob 2
Brazil: Ann 14
Venezuela: Ann 3
North Africa: Ann 9
Ukraine: Ann 9
China: Ann 9
Alberta: Ann 9
Indonesia: Ann 9
[cards]
Bob: infantry, infantry, cavalry, cavalry
Cy: artillery, wild
`

func TestTheBestPlanTakesAKillAndSaysSo(t *testing.T) {
	analysis := analysed(t, started(t, configOf(t, killWithinReach, "")).View(0))
	best, last := analysis.Plans[0], analysis.Plans[len(analysis.Plans)-1]
	if !strings.HasSuffix(best.Reason, "to eliminate Bob and win 4 cards.") || best.Chance <= last.Chance {
		t.Errorf("%+v", analysis)
	}
	if analysis.Chances["Ann"] != best.Chance || analysis.Chances["Bob"] > 0.01 {
		t.Errorf("the chances are %v, and the best plan's %v", analysis.Chances, best.Chance)
	}
}

func TestAnAnalysisKnowsNothingThatTheSeatCannotSee(t *testing.T) {
	for _, rules := range []game.Rules{{}, {Fog: true}, {Goal: game.GoalMissions}, {Mode: game.Simultaneous, Fog: true}} {
		g := started(t, game.Config{Players: 4, Rules: rules, Key: game.KeyOf("secrets")})
		for strategy := bot.Aggressive(); g.Referee().Round() < 4 || g.Next() != 1; {
			action, _ := strategy.Decide(g.View(g.Next()))
			if err := g.Apply(g.Next(), action); err != nil {
				t.Fatal(err)
			}
		}
		other := new(game.Game)
		other.Sample(g.View(1), game.KeyOf("other secrets"))
		if real, guessed := analysed(t, g.View(1)), analysed(t, other.View(1)); !reflect.DeepEqual(real, guessed) {
			t.Errorf("%+v:\n%+v\n%+v", rules, real, guessed)
		}
	}
}

func TestAReasonPromisesNoAttackThatTheFogLeavesOutOfTheSteps(t *testing.T) {
	position := "players: Ann, Bob\nfog: on\nturn: Ann attack\n[position]\n*: Bob 1\nArgentina: Ann 40\n"
	v := started(t, configOf(t, position, "")).View(0)
	plan := analysed(t, v).Plans[0]
	promised, _, goesOn := strings.Cut(plan.Reason, ", then perhaps ")
	if attacked := search.Several(v.Map(), targetsOf(v, plan.Actions)); !goesOn || promised != "Attack "+attacked {
		t.Errorf("%s\n%q", plan.Reason, plan.Steps)
	}
}

func TestVastArmiesAreAnalysedWithoutThrowingTheirDice(t *testing.T) {
	position := "players: Ann, Bob\nturn: Ann start\n[position]\n*: Ann 1\nAlaska: Ann 900000\nAlberta: Bob 2\nKamchatka: Bob 300000\n"
	g := started(t, configOf(t, position, ""))
	plan := analysed(t, g.View(0)).Plans[0]
	if !has(plan.Actions, game.KindBlitz) || g.View(0).Check(plan.Actions[0]) != nil || !(plan.Chance > 0.99) {
		t.Errorf("%+v", plan)
	}
}

func TestEverySeatHasAChanceUnderANameOfItsOwn(t *testing.T) {
	analysis, err := Analyse(t.Context(), started(t, game.Config{Players: 3}).View(game.Nobody), []string{"Ann", "Ann"})
	if err != nil || len(analysis.Chances) != 3 || analysis.Chances["Ann (2)"] == 0 || analysis.Chances["player 3"] == 0 {
		t.Errorf("%+v, and the error %v", analysis, err)
	}
}

func TestNoPlanRestsOnADistantHope(t *testing.T) {
	for deal := range 6 {
		g := started(t, game.Config{Players: 3, Key: game.Key{}.Derive("deal", deal)})
		for player := bot.Aggressive(); g.Referee().Round() < 3; {
			a, err := player.Decide(g.View(g.Next()))
			if err == nil {
				err = g.Apply(g.Next(), a)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		for _, plan := range analysed(t, g.View(g.Next())).Plans {
			if plan.Success < 0.1 {
				t.Errorf("deal %d: only %v for the plan %q", deal, plan.Success, plan.Reason)
			}
		}
	}
}
