package battlecmd

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// runBattle runs "sortie battle ARGS --json", and decodes what it prints.
func runBattle(ctx context.Context, t *testing.T, result any, args ...string) error {
	t.Helper()
	var out bytes.Buffer
	cmd := New()
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetOut(&out)
	cmd.SetArgs(append([]string{"--json"}, args...))
	err := cmd.ExecuteContext(ctx)
	if decodeErr := json.Unmarshal(out.Bytes(), result); decodeErr != nil {
		t.Fatalf("%q printed %q, and returned %v", args, &out, err)
	}
	return err
}

func TestEveryDicelessVectorComesOutOfTheBattleCommand(t *testing.T) {
	for _, row := range testenv.Table(t, "../../../combat/testdata/diceless.tsv") {
		args := []string{"--combat", row["combat"]}
		if row["combat"] == "schmittberger" {
			args = append(args, "--losses", row["losses"])
		}
		var names []string
		for _, force := range strings.Fields(row["forces"]) {
			name, _, _ := strings.Cut(force, "=")
			if names = append(names, name); name == row["defender"] {
				args = append(args, "--defender")
			}
			args = append(args, force)
		}
		for _, support := range strings.Fields(strings.Trim(row["support"], "-")) {
			args = append(args, "--support", support)
		}
		var result struct {
			Holder    *string
			Survivors map[string]int
		}
		if err := runBattle(t.Context(), t, &result, args...); err != nil {
			t.Fatalf("%q: %v", args, err)
		}
		holder, survivors := "-", []string{}
		if result.Holder != nil {
			holder = *result.Holder
		}
		for _, name := range names {
			survivors = append(survivors, fmt.Sprintf("%s=%d", name, result.Survivors[name]))
		}
		if holder != row["holder"] || strings.Join(survivors, " ") != row["survivors"] || len(result.Survivors) != len(names) {
			t.Errorf("%q: got %s and %v, want %s and %s", args, holder, survivors, row["holder"], row["survivors"])
		}
	}
}

func TestTheRollsOfABattleAccountForItsSurvivors(t *testing.T) {
	for seed := range 50 {
		var result struct {
			Holder    string
			Survivors map[string]int
			Rolls     []struct{ Attack, Defence []int }
		}
		stopAt := seed % 5
		if err := runBattle(t.Context(), t, &result, "9", "7", "--stop-at", fmt.Sprint(stopAt), "--seed", fmt.Sprint(seed)); err != nil {
			t.Fatal(err)
		}
		attackers, defenders := 9, 7
		for _, roll := range result.Rolls {
			if attackers <= stopAt || len(roll.Attack) != min(attackers, 3) || len(roll.Defence) != min(defenders, 2) {
				t.Fatalf("seed %d: %d against %d rolled %v", seed, attackers, defenders, roll)
			}
			for i := range min(len(roll.Attack), len(roll.Defence)) {
				if roll.Attack[i] > roll.Defence[i] {
					defenders--
				} else {
					attackers--
				}
			}
		}
		if result.Survivors["attacker"] != attackers || result.Survivors["defender"] != defenders ||
			(result.Holder == "attacker") != (defenders == 0) || attackers > stopAt && defenders > 0 {
			t.Errorf("seed %d: the rolls leave %d and %d, but the result is %+v", seed, attackers, defenders, result)
		}
	}
}

func TestAnInterruptedTallyPrintsWhatWasFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var tally battleTallyJSON
	err := runBattle(ctx, t, &tally, "10", "10", "--all-in", "--repeat", "1000000000")
	if err == nil || !strings.Contains(err.Error(), "interrupted after 1 of 1,000,000,000 battles") || tally.Battles != 1 || !tally.Interrupted {
		t.Errorf("got %+v and %v", tally, err)
	}
}

func TestATallyAveragesMoreSurvivorsThan32BitsHold(t *testing.T) {
	var out bytes.Buffer
	cmd := New()
	cmd.SetOut(&out)
	cmd.SetArgs([]string{"1000000", "1", "--all-in", "--repeat", "5000", "--seed", "1"})
	if err := cmd.Execute(); err != nil || !strings.Contains(out.String(), "On average 999999.") {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}

func TestForcesThatCannotBeAddedUpAreRefused(t *testing.T) {
	var out bytes.Buffer
	cmd := New()
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	cmd.SetArgs([]string{"A=1000000000", "B=1000000000", "C=1000000000", "--defender", "D=1", "--compare"})
	want := map[int]string{32: "this computer can count", 64: "together 3,000,000,000"}[strconv.IntSize]
	if err := cmd.Execute(); !strings.Contains(out.String(), want) {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}
