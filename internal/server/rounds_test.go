package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

func TestEachResolvedRoundLeadsFromItsPositionToTheNext(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		rules := wire.Rules{"mode": "simultaneous", "max-rounds": "3"}
		game := fetch[struct{ ID string }](r, "/games", "", object{"players": []string{"aggressive", "aggressive", "aggressive"}, "rules": rules})
		path := "/games/" + game.ID
		r.pass(time.Minute)
		for number := 1; number <= 3; number++ {
			round := fetch[hosted.Round](r, fmt.Sprint(path, "/rounds/", number), "", nil)
			armies := slices.Clone(round.Before.Position.Armies)
			for _, e := range round.Resolved.Events {
				for _, change := range e.Changes {
					armies[change[0]] = change[2]
				}
			}
			if round.Before.Position.Round != number || slices.Equal(armies, round.Before.Position.Armies) || !slices.Equal(armies, round.Resolved.Position.Armies) {
				r.Errorf("round %d: its events lead from %+v to %v, not to %+v", number, round.Before.Position, armies, round.Resolved.Position)
			}
		}
		r.refused(r.Call(path+"/rounds/4", "", nil, nil), apierror.NotFound, "round 4 has not been played")
		r.refused(r.Call(path+"/rounds/last", "", nil, nil), apierror.BadRequest, "the round")
		ann := r.begin("turns", hosted.CreateRequest{Players: two})[0]
		r.refused(r.Call(ann.Path("/rounds/1"), ann.Secret, nil, nil), apierror.Conflict, "simultaneous")
	})
}
