package server

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

func firstOwned(state *hosted.State) board.Territory {
	return board.Territory(slices.Index(state.Position.Owners, state.You.Seat))
}

func TestALevelAsksAPersonWhoHasAskedToChooseDice(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("dice", hosted.CreateRequest{Players: []string{"human", "medium", "medium"}})
		r.play(seats[0], game.DefendMost(false))
		r.playUntil(seats, bot.Aggressive(), inPhase("defend"))
		r.restart(func() {})
		r.play(seats[0], game.Defend(1))
		r.playUntil(seats, bot.Aggressive(), inPhase("defend"))
	})
}

func TestOrdersMeantForAnOlderDraftAreRefused(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("draft", hosted.CreateRequest{Players: []string{"human", "human"}, Rules: wire.Rules{"mode": "simultaneous"}})
		ann, seen := seats[0], r.state(seats[0])
		seal := func(request string, draft int) error {
			actions := wire.Actions{game.ClearOrders(), game.Seal()}
			return r.Call(ann.Path("/actions"), ann.Secret, object{"request": request, "version": seen.Version, "draft": draft, "actions": actions}, nil)
		}
		r.play(ann, game.Place(firstOwned(seen), 1))
		r.restart(func() {})
		r.refused(seal("old", seen.You.Draft), apierror.Redrafted, "changed elsewhere")
		newer := r.state(ann)
		if len(newer.Position.Seats[0].Orders) != 1 || r.state(seats[1]).You.Draft != seen.You.Draft {
			r.Errorf("the newer orders were lost, or the rival can tell of them: %s", asJSON(newer.Position.Seats))
		}
		r.must(seal("new", newer.You.Draft))
		r.must(seal("new", newer.You.Draft)) // a repeat
	})
}

func TestAHintGoesOnFromArmiesPlacedAndNotSent(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("hint", hosted.CreateRequest{Players: []string{"human", "easy", "easy"}})[0]
		before := r.state(ann)
		hint := func(placed string) string { return ann.Path("/hint?placed=" + placed) }
		advised := 0
		for _, a := range fetch[hosted.Hint](r, hint(fmt.Sprintf("%d:2", firstOwned(before))), ann.Secret, nil).Actions {
			advised += a.Amount()
		}
		if left := r.state(ann).You.ToPlace; advised != before.You.ToPlace-2 || left != before.You.ToPlace {
			r.Errorf("of %d armies with 2 placed, the hint places %d and leaves the game with %d", before.You.ToPlace, advised, left)
		}
		r.refused(r.Call(hint("alaska"), ann.Secret, nil, nil), apierror.BadRequest, "TERRITORY:ARMIES")
		r.refused(r.Call(hint("9999:1"), ann.Secret, nil, nil), apierror.Illegal, "9999")
	})
}
