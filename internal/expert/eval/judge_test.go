package eval

import (
	"math"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
)

func TestLogarithmsAndPowersAreAsCloseAsPromised(t *testing.T) {
	for x := -50.0; x <= 0; x += 0.013 {
		if got, want := float64(exp2(float32(x))), math.Exp2(x); math.Abs(got/want-1) > 0.0003 {
			t.Fatalf("exp2(%v) = %v, want %v", x, got, want)
		}
		if got := float64(log2(float32(math.Exp2(x + 25)))); math.Abs(got-x-25) > 0.002 {
			t.Fatalf("log2 of 2^%v = %v", x+25, got)
		}
	}
}

// opening returns a judge and a dealt position of four players, seen by the first.
func opening(t *testing.T, rules game.Rules) (*Judge, *State) {
	t.Helper()
	g, err := game.New(game.Config{Players: 4, Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	v, s := g.View(0), new(State)
	s.Load(v)
	return For(v, Tuned()), s
}

func TestMoreArmiesAndFewerRivalsAreBetterUnderEveryFamilyOfRules(t *testing.T) {
	for _, rules := range []game.Rules{{}, {Cards: game.CardsFixed}, {Combat: combat.Rognlie}, {Mode: game.Simultaneous}} {
		j, s := opening(t, rules)
		last := j.Weigh(s, s.Mover).Chance
		if last < 0.05 || last > 0.6 {
			t.Errorf("family %d: one of four has a chance of %v after the deal", FamilyOf(j.Rules, 4), last)
		}
		for step := range Side(4) {
			for t, owner := range s.Owner {
				if step == 0 && owner == s.Mover {
					s.Armies[t] += 2
				} else if owner == step {
					s.Owner[t] = s.Mover
				}
			}
			chance := j.Weigh(s, s.Mover).Chance
			if chance < last || step == 3 && chance != 1 {
				t.Errorf("family %d, step %d: the chance went from %v to %v", FamilyOf(j.Rules, 4), step, last, chance)
			}
			last = chance
		}
	}
}

func TestAJudgeOfFourDoesNotSuitADuel(t *testing.T) {
	rules := game.Rules{Neutral: game.NeutralOff}
	j, _ := opening(t, rules)
	g, err := game.New(game.Config{Players: 2, Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	v := g.View(0)
	if duel := For(v, Tuned()); j.Suits(v) || !duel.Suits(v) || *duel.Net == *j.Net {
		t.Error("a duel is judged as a game of four")
	}
}

func TestATeamsContinentPaysTheMemberWhoHasMostOfIt(t *testing.T) {
	j, s := opening(t, game.Rules{Teams: 2})
	region := &j.Regions[0]
	for _, t := range region.Members {
		s.Owner[t] = 2
	}
	for first, want := range map[Side]Side{0: 2, 1: Unowned, 2: 2} {
		if s.Owner[region.Members[0]] = first; j.Holder(s, region) != want {
			t.Errorf("with one territory of side %d, it pays side %d", first, j.Holder(s, region))
		}
	}
}

func TestAStackIsADangerFromBeyondTheNextTerritory(t *testing.T) {
	j, s := opening(t, game.Rules{})
	last := board.Territory(len(s.Owner) - 1)
	for t := range s.Owner {
		s.Owner[t], s.Armies[t] = 2, 1
	}
	s.Owner[last], s.Armies[last] = s.Mover, 50
	danger := func() float32 { features := j.Measure(s); return features[len(features)-1][fDangerNow] }
	s.Owner[0] = 1
	before := danger()
	s.Armies[0] = 120
	if after := danger(); after < 0.8 || after < before+0.3 {
		t.Errorf("a stack across the world raised the danger from %v to %v", before, after)
	}
}

// The arm64 compiler fuses a product with a sum wherever the source lets it.
func TestNoArithmeticIsFusedOnOtherCPUs(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("compiling for arm64 is slow: set CI=true")
	}
	build := exec.Command("go", "build", "-gcflags=-S", ".", "../search", "../../../tools/tune")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\tFMULS\t`).Match(listing) {
		t.Fatalf("no listing: %v\n%.2000s", err, listing)
	}
	for _, fused := range regexp.MustCompile(`\((.*)\)\tFN?M(ADD|SUB)[SD]\t`).FindAllSubmatch(listing, -1) {
		t.Errorf("%s: wrap the product in Mul", fused[1])
	}
}

func TestAWeakRivalsCardsPutTheNextOneInDanger(t *testing.T) {
	j, s := opening(t, game.Rules{})
	for t := range s.Owner {
		s.Owner[t], s.Armies[t] = 1, 1
	}
	const hunter, own = 0, 2 // in the order of moving
	s.Owner[0], s.Armies[0] = s.Mover, 80
	s.Owner[j.Out[0][0]], s.Armies[j.Out[0][0]] = 2, 1
	s.Armies[j.Out[0][1]], s.Cards[1], s.Traded = 15, 2, 15
	without := [3]Features(j.Measure(s))
	s.Cards[2] = 4
	with := j.Measure(s)
	if before, after := without[own][fDangerSecond], with[own][fDangerSecond]; before > 0.3 || after < 0.8 {
		t.Errorf("the loot took the danger of being second from %v to %v", before, after)
	}
	if before, after := without[hunter][fPreyLast], with[hunter][fPreyLast]; before > 0.3 || after < 0.8 {
		t.Errorf("the loot took the chance of a sweep from %v to %v", before, after)
	}
}
