//go:build release

package main

import (
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// portable lists, by package, the tests that pin digests or go near the limits of an int.
var portable = map[string][]string{
	"./arena":                  {"TestOneSeedGivesOneDigestForAnyNumberOfWorkers"},
	"./bot/expert":             {"TestPlaysTheSameGamesOnEveryCPU"},
	"./board":                  {"TestARandomMapIsTheSameOnEveryMachineAndInEveryVersion"},
	"./game":                   {"TestIncomeNeverMakesArmiesOverflow"},
	"./odds":                   {"TestResultsAreTheSameOnEveryMachine"},
	"./combat":                 {"TestTheLargestNumbersGiveTheRightResultOrAreRefused"},
	"./internal/apportion":     {"TestWhenAllSurviveEachGetsBackWhatItSentHoweverMany"},
	"./internal/tournament":    {"TestResultsOfFormatOneStillOpen"},
	"./internal/cli/battlecmd": {"TestATallyAveragesMoreSurvivorsThan32BitsHold", "TestForcesThatCannotBeAddedUpAreRefused"},
}

// The 386 stands in for 32-bit ARM, since an amd64 machine can run its programs.
func TestGamesAndFiguresAreTheSameWith32Bits(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("only Linux on amd64 is sure to run programs for the 386")
	}
	t.Setenv("GOARCH", "386")
	for pkg, tests := range portable {
		output := run(t, testenv.Root(), "go", "test", "-v", "-run", "^("+strings.Join(tests, "|")+")$", pkg)
		for _, test := range tests {
			if !strings.Contains(output, "--- PASS: "+test+" ") {
				t.Errorf("%s did not run in %s:\n%s", test, pkg, output)
			}
		}
	}
}

func TestEveryPackageAndTestCompilesWith32Bits(t *testing.T) {
	t.Setenv("GOOS", "linux")
	t.Setenv("GOARCH", "386")
	run(t, testenv.Root(), "go", "vet", "./...")
}
