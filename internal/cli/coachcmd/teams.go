package coachcmd

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
)

// sharedChance says who plays together, and what that means for their chances. It is "" without teams.
func sharedChance(rules game.Rules, names []string) string {
	if rules.Teams == 0 {
		return ""
	}
	var teams []string
	for first := range game.Seat(rules.Teams) {
		teams = append(teams, narrate.Narrator{Rules: rules, Names: names}.Team(first))
	}
	return fmt.Sprintf("Teammates share one chance, their team's (%s).", strings.Join(teams, "; "))
}

const (
	sharedLuck = "Their luck is the team's too, whoever rolled or drew, so do not add it up."
	ownLoss    = "Each one's loss is what their own turns cost the team."
)
