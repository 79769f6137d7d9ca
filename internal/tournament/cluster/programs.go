package cluster

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

// programs has the versions of a run's bots that are not built in, by their names.
type programs map[string]string

// versionOf returns the version of what this machine would run for a player.
func versionOf(player string) (string, error) {
	spec, err := roster.Parse(player)
	if err != nil || spec.Kind != roster.Process {
		return spec.Name, err
	}
	return spec.ContentVersion()
}

// programsHere returns the versions of those of a plan's bots that this machine has.
func programsHere(plan tournament.Plan) programs {
	here := programs{}
	for _, e := range plan.Entrants {
		if version, err := versionOf(e.Player); err == nil && !isBuiltin(e.Player) {
			here[e.Name()] = version
		}
	}
	return here
}

// unreadable is the version of a bot whose files are not to be seen, such as one in a container.
const unreadable = "unknown"

// listedPrograms returns the versions of a worker's bots, for the entrants of
// the plan as it was sent, and as it is with the worker's commands.
func listedPrograms(sent, listed tournament.Plan, wanted func(entrant int) bool) programs {
	here := programs{}
	for i, e := range sent.Entrants {
		if name, isListed := listedName(e.Player); isListed && wanted(i) {
			var err error
			if here[name], err = versionOf(listed.Entrants[i].Player); err != nil {
				here[name] = unreadable
			}
		}
	}
	return here
}

// differsFrom says which of a worker's bots is not the run's, or is nil.
func (p programs) differsFrom(run programs) error {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if wanted, known := run[name]; known && wanted != p[name] {
			return fmt.Errorf("its bot %s is version %s, and the tournament's is version %s; give both the same files", text.Quote(name), p[name], wanted)
		}
	}
	return nil
}

// within reports whether the run has a version for each of the bots.
func (p programs) within(run programs) bool {
	for name := range p {
		if _, known := run[name]; !known {
			return false
		}
	}
	return true
}
