package terminal

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// standoff is a game in which seat 0 is to attack Alberta's 30 armies with Alaska's 30.
func standoff() game.Config {
	classic := board.Classic()
	start := must(game.New(game.Config{Players: 3})).Referee().Position()
	for t := range board.Territory(classic.Size()) {
		start.Owners[t], start.Armies[t] = 2, 1
		switch classic.Label(t) {
		case "Alaska":
			start.Owners[t], start.Armies[t] = 0, 30
		case "Alberta":
			start.Owners[t], start.Armies[t] = 1, 30
		}
	}
	start.Phase, start.ToPlace, start.MayTrade = game.PhaseAttack, 0, false
	return game.Config{Start: start}
}

func TestAPersonsBlitzLeavesTheDiceToADefenderWhoAsks(t *testing.T) {
	const question = "Red attacks your Alberta"
	const asks = "end\ndefend ask\nplace alberta\nend\nplace kamchatka\nend\nplace alaska\n"
	people := []string{"human", "human", "human"}

	// A roll costs the attacker at most two armies, so from 32 to 27 takes at least three.
	told, _ := play(t, standoff(), asks+"blitz alaska alberta 27\n1\n1\n2\n", people...)
	if strings.Count(told, question) < 3 || !strings.Contains(told, "roll by roll") {
		t.Errorf("the blitz did not go roll by roll:\n%s", told)
	}
	told, _ = play(t, standoff(), asks+"all-in alaska alberta\n", people...)
	if strings.Contains(told, question) || !strings.Contains(told, "so Blue is not asked") {
		t.Errorf("the all-in asked, or did not say that it would not:\n%s", told)
	}
	if told, _ = play(t, standoff(), "blitz alaska alberta 27\n", people...); strings.Contains(told, question) {
		t.Errorf("a defender who had not asked was asked:\n%s", told)
	}
}

func TestALevelLeavesTheDiceToADefenderWhoAsks(t *testing.T) {
	config := game.Config{Rules: game.Rules{MaxRounds: 8}}
	turns := strings.Repeat("follow\n", 150)
	if told, _ := play(t, config, "defend ask\n"+turns, "human", "medium", "medium"); !strings.Contains(told, "attacks your") {
		t.Errorf("the person was never asked:\n%s", told)
	}
}
