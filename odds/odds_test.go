package odds

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/testing/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// vectors returns the rows of a table in testdata, without comments and header.
func vectors(name string) (rows [][]string) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/" + name)))) {
		if line[0] >= '0' && line[0] <= '9' {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	return rows
}

func number(s string) int { return must(strconv.Atoi(s)) }

func near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestOsbornesTableMatchesToItsPrintedDigits(t *testing.T) {
	rows := vectors("osborne.tsv")
	if len(rows) != 100 {
		t.Fatalf("read %d rows", len(rows))
	}
	for _, row := range rows {
		a, d := number(row[0]), number(row[1])
		for _, win := range []float64{must(Battle(a, d, 0)).Win, Lookup(a, d).Win} {
			if got := fmt.Sprintf("%.3f", win); got != row[2] {
				t.Errorf("%d against %d: %s, want %s", a, d, got, row[2])
			}
		}
	}
}

func TestTheReferenceVectorsMatch(t *testing.T) {
	rows := vectors("odds.tsv")
	if len(rows) != 21 {
		t.Fatalf("read %d rows", len(rows))
	}
	for _, row := range rows {
		var path []int
		for d := range strings.FieldsSeq(row[1]) {
			path = append(path, number(d))
		}
		a, stopAt, want := number(row[0]), number(row[2]), must(strconv.ParseFloat(row[3], 64))
		near(t, fmt.Sprint("path ", row), must(Path(a, path, stopAt)).Win, want, 1e-10)
		if len(path) == 1 {
			near(t, fmt.Sprint("battle ", row), must(Battle(a, path[0], stopAt)).Win, want, 1e-10)
		}
	}
}

func checkBattle(t rapid.TB, a, d, stopAt, dice int) {
	t.Helper()
	name := fmt.Sprintf("%d against %d with %d dice, stop at %d: ", a, d, dice, stopAt)
	got := must(BattleAgainst(a, d, stopAt, dice))
	want, ends := plainBattle(a, d, stopAt, dice)
	near(t, name+"the win chance", got.Win, want.Win, min(1e-12, 1e-10*want.Win+1e-270))
	near(t, name+"the attackers left", got.Attackers, want.Attackers, 1e-12*float64(a))
	near(t, name+"the defenders left", got.Defenders, want.Defenders, 1e-12*float64(d))
	for _, o := range got.Outcomes {
		end := state{o.Attackers, o.Defenders}
		if math.Abs(o.P-ends[end]) > 1e-12 || ends[end] == 0 {
			t.Fatalf("%s%v, want %v", name, o, ends[end])
		}
		delete(ends, end)
	}
	for end, p := range ends {
		if p > 2*leastListed {
			t.Fatalf("%s%v with chance %v is missing", name, end, p)
		}
	}
	if !slices.IsSortedFunc(got.Outcomes, func(x, y Outcome) int {
		return cmp.Or(x.Defenders-y.Defenders, y.Attackers-x.Attackers)
	}) {
		t.Fatalf("%soutcomes out of order: %v", name, got.Outcomes)
	}
}

func TestEverySmallBattleAgreesWithThePlainProgramme(t *testing.T) {
	for a := 1; a <= 24; a++ {
		for d := 1; d <= 24; d++ {
			for stopAt := 0; stopAt <= a+1; stopAt++ {
				checkBattle(t, a, d, stopAt, 2)
				checkBattle(t, a, d, stopAt, 3)
			}
		}
	}
}

func drawStopAt(t *rapid.T) int {
	return rapid.OneOf(rapid.Just(0), rapid.IntRange(1, 4), rapid.IntRange(5, 300)).Draw(t, "stopAt")
}

func drawDice(t *rapid.T, path []int) []int {
	return rapid.SliceOfN(rapid.IntRange(2, 3), len(path), len(path)).Draw(t, "dice")
}

func TestCloseBattlesAgreeWithThePlainProgramme(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most := testenv.Cases(800, 2000)
		d, stopAt := most-rapid.IntRange(0, most-1).Draw(t, "fewer defenders"), drawStopAt(t)
		dice := rapid.IntRange(2, 3).Draw(t, "dice")
		breakEven := map[int]int{2: 853, 3: 1710}[dice]
		checkBattle(t, max(1, d*breakEven/1000+stopAt+rapid.IntRange(-150, 150).Draw(t, "lead")), d, stopAt, dice)
	})
}

func TestLopsidedBattlesKeepTheirTinyChancesExact(t *testing.T) {
	for _, a := range []int{1, 2, 3, 4, 7, 30, 200, 900, 3000} {
		for _, d := range []int{1, 2, 3, 40, 301, 800, 1506, 2500} {
			for _, stopAt := range []int{0, 3, 1, 2}[:testenv.Cases(2, 4)] {
				checkBattle(t, a, d, stopAt, 2)
				checkBattle(t, a, d, stopAt, 3)
			}
		}
	}
}

func TestPathsAgreeWithThePlainProgramme(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.OneOf(rapid.IntRange(1, 6), rapid.IntRange(endgame-2, endgame+6), rapid.IntRange(100, 500))
		path, stopAt := rapid.SliceOfN(sizes, 1, 6).Draw(t, "path"), drawStopAt(t)
		dice := drawDice(t, path)
		a := max(1, guess(0.5, path, stopAt, dice)+rapid.IntRange(-60, 60).Draw(t, "lead"))
		got, want := must(PathAgainst(a, path, stopAt, dice)), plainPath(a, path, stopAt, dice)
		for i, won := range want {
			var win, survivors float64
			for n, p := range won {
				win, survivors = win+p, survivors+p*float64(n)
			}
			step := got.Steps[i]
			near(t, "a step's chance", step.Win, win, 1e-12)
			near(t, "a step's survivors", step.Survivors*step.Win, survivors, 1e-12*float64(a))
			if possible := a-i > stopAt; possible != (step.Win > 0) {
				t.Fatalf("step %d has chance %v", i, step.Win)
			}
		}
		var listed float64
		for _, o := range got.Outcomes {
			near(t, "an outcome", o.P, want[len(path)-1][o.Attackers], 1e-12)
			listed += o.P
		}
		near(t, "the sum of the outcomes", listed, got.Win, 1e-12)
	})
}

func TestOutcomesSumToOneAtAnySize(t *testing.T) {
	for d := 1; d <= 100_000_000; d *= 10 {
		for _, a := range []int{1, 1 + d/2, 1 + d/10000*8534, d, 3 * d} {
			for _, stopAt := range []int{0, 1, 25} {
				var sum float64
				for _, o := range must(Battle(a, d, stopAt)).Outcomes {
					sum += o.P
				}
				near(t, fmt.Sprintf("the sum for %d against %d, stop at %d,", a, d, stopAt), sum, 1, 1e-11)
			}
		}
	}
}

func TestTheWinChanceIsMonotonicWhereTheMethodChanges(t *testing.T) {
	check := func(win func(a, d int) float64, a, d int) {
		t.Helper()
		if here := win(a, d); win(a+1, d) < here || win(a, d+1) > here || here <= 0 || here >= 1 {
			t.Fatalf("%d against %d: %v; one more attacker %v; one more defender %v", a, d, here, win(a+1, d), win(a, d+1))
		}
	}
	lookup := func(a, d int) float64 { return Lookup(a, d).Win }
	battle := func(a, d int) float64 { return summarise(a, d, 0, 2).Win }
	for n := 1; n <= tableSize+1; n++ {
		for m := 1; max(n, m) < tableSize-1; m++ {
			check(lookup, n, m)
		}
		check(lookup, n, tableSize-1) // the table's borders
		check(lookup, tableSize-1, n)
		for few := 1; few <= 4; few++ { // where full dice begin
			check(battle, few, n)
			check(battle, n, few)
		}
	}
	for d := 1; d < 1700; d++ { // where the recurrence leaves 0, and where it rescales
		check(battle, 1+d*853/1000, d)
		check(battle, 1+d/3, d)
	}
	for d := endgame - 3; d < endgame+6; d++ {
		check(func(a, d int) float64 { return must(Path(a, []int{5, d}, 0)).Win }, 60, d)
	}
}

func TestTheLookupAgreesWithBattle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.OneOf(rapid.IntRange(1, 30), rapid.IntRange(400, 600))
		a, d := sizes.Draw(t, "attackers"), sizes.Draw(t, "defenders")
		got, want := Lookup(a, d), must(Battle(a, d, 0))
		near(t, "the win chance", got.Win, want.Win, 1e-12)
		near(t, "the attackers left", got.Attackers, want.Attackers, 1e-10)
		near(t, "the defenders left", got.Defenders, want.Defenders, 1e-10)
	})
	for sizes, want := range map[state]Summary{
		{0, 0}: {}, {0, 5}: {0, 0, 5}, {5, 0}: {1, 5, 0}, {-1, 5}: {0, 0, 5}, {900, -1}: {1, 900, 0}, {0, 900}: {0, 0, 900},
	} {
		if got := Lookup(sizes.attackers, sizes.defenders); got != want {
			t.Errorf("%v: %v, want %v", sizes, got, want)
		}
	}
}

func TestTheLookupIsSharedAndDoesNotAllocate(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if win := Lookup(1, 1).Win; win != 15.0/36 {
				t.Errorf("one against one: %v", win)
			}
		})
	}
	group.Wait()
	if n := testing.AllocsPerRun(100, func() { Lookup(500, 500) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Bots decide by these numbers, so a last bit that differed between CPUs would
// make the same seed play a different game.
func TestResultsAreTheSameOnEveryMachine(t *testing.T) {
	hash := fnv.New64a()
	for a := 1; a < 1200; a += 37 {
		for d := 1; d < 1200; d += 41 {
			fmt.Fprintf(hash, "%x", Lookup(a, d))
		}
	}
	fmt.Fprintf(hash, "%x", must(Path(300, []int{7, 200, 90}, 3)).Steps)
	if got, want := hash.Sum64(), uint64(0x7db96736aba1de18); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

func TestAHundredAgainstOneLoseNothing95TimesIn144(t *testing.T) {
	best := must(Battle(100, 1, 0)).Outcomes[0]
	near(t, "the chance", best.P, 95.0/144, 1e-15)
	near(t, "the survivors", float64(best.Attackers), 100, 0)
}

func TestTheOddsAgreeWithManyBattlesOfTheEngine(t *testing.T) {
	battles := testenv.Cases(200_000, 1_000_000)
	var dice combat.Dice
	dice.Seed([32]byte{1})
	for _, c := range [][4]int{{10, 10, 0, 2}, {12, 9, 4, 2}, {2, 3, 0, 2}, {15, 9, 0, 3}, {14, 7, 4, 3}, {2, 4, 0, 3}} {
		tally := map[state]float64{}
		for range battles {
			a, d := dice.BlitzAgainst(c[0], c[1], c[2], c[3])
			tally[state{a, d}]++
		}
		for _, o := range must(BattleAgainst(c[0], c[1], c[2], c[3])).Outcomes {
			end := state{o.Attackers, o.Defenders}
			near(t, fmt.Sprint(c, end), tally[end]/float64(battles), o.P, 4.5*math.Sqrt(o.P*(1-o.P)/float64(battles)))
			delete(tally, end)
		}
		if len(tally) > 0 {
			t.Errorf("%v: the engine also reached %v", c, tally)
		}
	}
}

func TestNeedFindsTheFewestAttackers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path, stopAt := rapid.SliceOfN(rapid.IntRange(1, 300), 1, 3).Draw(t, "path"), drawStopAt(t)
		p := rapid.Float64Range(1e-9, 1-1e-9).Draw(t, "p")
		dice := drawDice(t, path)
		a, win, err := NeedAgainst(p, path, stopAt, dice)
		if err != nil || win < p || win != must(PathAgainst(a, path, stopAt, dice)).Win {
			t.Fatalf("%d attackers with chance %v, error %v", a, win, err)
		}
		if a > 1 && must(PathAgainst(a-1, path, stopAt, dice)).Win >= p {
			t.Fatalf("%d attackers would do", a-1)
		}
	})
}

func TestOneRollCostsWhatTheDiceTablesSay(t *testing.T) {
	attacker, defender := RollLosses(3, 2)
	near(t, "the attacker's loss", attacker, (2611+2*2275)/7776.0, 1e-15)
	near(t, "the defender's loss", defender, (2611+2*2890)/7776.0, 1e-15)
	attacker, defender = RollLosses(4, 0)
	near(t, "the cost of no roll", attacker+defender, 0, 0)
}

func TestAMillionDefendersTakeLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(Battle(853_400, 1_000_000, 0))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 5<<20 {
		t.Errorf("allocated %d bytes", used)
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	path := func(a int, defenders []int, stopAt int) error { _, err := Path(a, defenders, stopAt); return err }
	need := func(p float64, stopAt int) error { _, _, err := Need(p, []int{5}, stopAt); return err }
	_, tooMany := Battle(1, MaxArmies+1, 0)
	for want, err := range map[string]error{
		"defenders must be from 1 to 1,000,000,000": tooMany,
		"attackers must be from 1":                  path(0, []int{1}, 0),
		"stop-at must be from 0":                    path(1, []int{1}, -1),
		"from 1 to 500, not 0":                      path(1, nil, 0),
		"from 1 to 500, not 501":                    path(1, slices.Repeat([]int{1}, 501), 0),
		"at most 200,000 defenders in all":          path(1, []int{MaxPathDefenders, 1}, 0),
		"below 1, not 1":                            need(1, 0),
		"below 1, not NaN":                          need(math.NaN(), 0),
		"not even 1,000,000,000 attackers":          need(0.5, MaxArmies),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
