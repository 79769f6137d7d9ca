package tournament

import "github.com/sortie/sortie/internal/table/roster"

// programs has the versions of a plan's bots that are not built in, by their commands or folders.
type programs map[string]string

// programsNow returns the versions of the bots' files as they are. A bot whose files
// cannot be read here, as when only workers have them, keeps the version that it had.
func (p Plan) programsNow(before programs) programs {
	now := programs{}
	for _, e := range p.Entrants {
		var version string
		spec, err := roster.Parse(e.Player)
		if err == nil {
			version, err = spec.ContentVersion()
		}
		if err != nil {
			version = before[e.Player]
		}
		if version != "" {
			now[e.Player] = version
		}
	}
	return now
}

// Edited is a player whose files changed between the games of a tournament.
type Edited struct {
	Name     string   `json:"name"`
	Versions []string `json:"versions"` // in the order that they played
}

// edited returns the players that have several versions among those that played.
func (p Plan) edited(played []programs) (list []Edited) {
	for i, name := range distinct(p.Entrants, Entrant.Name) {
		var versions []string
		for _, then := range played {
			if version := then[p.Entrants[i].Player]; version != "" {
				versions = including(versions, version)
			}
		}
		if len(versions) > 1 {
			list = append(list, Edited{name, versions})
		}
	}
	return list
}
