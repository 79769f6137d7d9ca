package tournament

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie/sortie/internal/rating"
)

func doubles(games int, players ...string) Plan {
	plan := planOf(games, players...)
	plan.Tables, plan.Rules = []int{4}, WithCommon(nil, must(ParseRuleSet("teams=2,max-rounds=40")))
	return plan
}

func TestEachPlayerFillsATeamAndCountsEachGameOnce(t *testing.T) {
	s := play(doubles(120, "aggressive", "defensive", "random"), 2)
	wins := 0
	for _, p := range s.Players {
		if wins += p.Wins; p.Games != 80 {
			t.Errorf("%s played %d games", p.Name, p.Games)
		}
	}
	if !s.Teams || s.Games != 120 || wins != s.Games-s.Capped || s.HeadToHead[0].Games != 40 || s.Ranked()[0].Name != "aggressive" {
		t.Errorf("%d wins in %+v", wins, s)
	}
}

func TestASequentialTestPlaysTeamAgainstTeam(t *testing.T) {
	plan := doubles(2000, "aggressive", "random")
	plan.Sequential = new(rating.DefaultTerms())
	if test := play(plan, 2).Sequential; test.Verdict != rating.Better || test.Games > 200 {
		t.Errorf("got %+v", test)
	}
	plan.Entrants = append(plan.Entrants, ParseEntrant("defensive"))
	if _, err := NewSchedule(plan); err == nil || !strings.Contains(err.Error(), "two teams have no room") {
		t.Errorf("a player who would never sit gives %v", err)
	}
}

func TestABlockThatMixesATeamIsRefused(t *testing.T) {
	s := must(NewSchedule(doubles(4, "aggressive", "random")))
	block := func(seats, places []int) Block {
		g := Game{Seats: seats, Places: places}
		return Block{Games: []Game{g, g, g, g}}
	}
	fits := func(b Block) bool { return s.checkBlock(b) == nil }
	if !fits(block([]int{1, 0, 1, 0}, []int{1, 2, 1, 2})) || fits(block([]int{1, 0, 0, 1}, []int{1, 2, 1, 2})) || fits(block([]int{1, 0, 1, 0}, []int{1, 2, 2, 1})) {
		t.Error("a sound block is refused, or an unsound one taken")
	}
}

func TestATournamentOfVariantsIsStoredAsVersionTwoAndStillOpens(t *testing.T) {
	file := must(ReadFile("testdata/tournament-v2.txt"))
	stored := must(os.ReadFile("testdata/results-v2-variants.jsonl"))
	want, games, err := resume(tempFile(t, stored), nil)
	if err != nil || games != 104 || len(want.Rules) != len(file.Rules) {
		t.Fatalf("%d games under %d rule sets: %v", games, len(want.Rules), err)
	}
	header, _, _ := bytes.Cut(stored, []byte("\n"))
	if got, _, err := resume(tempFile(t, append(bytes.Clone(header), '\n')), nil); err != nil || cmp.Diff(want, got) != "" {
		t.Errorf("played again it differs: %v\n%s", err, cmp.Diff(want, got))
	}
	path, plan := tempFile(t, nil), doubles(4, "aggressive", "random")
	if _, _, err := resume(path, &plan); err != nil || !bytes.Contains(must(os.ReadFile(path)), []byte(`"version":2,"rules_version":2`)) {
		t.Errorf("%v: %.100s", err, must(os.ReadFile(path)))
	}
}
