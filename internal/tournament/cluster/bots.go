package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// listedBot, before a name, stands in a plan for whatever each worker has listed under that name.
const listedBot = "listed:"

func listedName(player string) (string, bool) { return strings.CutPrefix(player, listedBot) }

// isBuiltin reports whether a player is one of Sortie's own, which runs no command.
func isBuiltin(player string) bool {
	spec, err := roster.ParseName(player)
	return err == nil && spec.Kind == roster.Builtin
}

// withoutCommands leaves of each bot process only its name.
func withoutCommands(plan tournament.Plan) tournament.Plan {
	plan.Entrants = slices.Clone(plan.Entrants)
	for i, e := range plan.Entrants {
		if !isBuiltin(e.Player) {
			plan.Entrants[i].Player = listedBot + e.Name()
		}
	}
	return plan
}

// withListed fills in the commands that a worker's operator listed. Nothing
// else that came over the network is ever run.
func withListed(plan tournament.Plan, listed []tournament.Entrant) (tournament.Plan, error) {
	plan.Entrants = slices.Clone(plan.Entrants)
	for i, e := range plan.Entrants {
		if isBuiltin(e.Player) {
			continue
		}
		name, named := listedName(e.Player)
		at := slices.IndexFunc(listed, func(bot tournament.Entrant) bool { return bot.Name() == name })
		switch {
		case !named:
			return plan, fmt.Errorf("it has no built-in strategy %s", text.Quote(e.Player))
		case at < 0 && e.Label != "":
			return plan, fmt.Errorf("it has no bot %s; its operator can add --bot %s", text.Quote(name), text.Quote(name+"=exec:COMMAND"))
		case at < 0:
			return plan, fmt.Errorf("it has no such bot; its operator can add --bot %s", text.Quote(name))
		}
		plan.Entrants[i].Player = listed[at].Player
	}
	return plan, nil
}
