package server

import (
	"math"
	"slices"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/odds"
)

func TestTargetsAndLuckCountTheThirdDie(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("luck", hosted.CreateRequest{Players: three, Rules: wire.FromRules(game.Rules{DefenceDice: game.DefenceThree})})
		ann := r.playUntil(seats, bot.Aggressive(), inPhase("attack"))
		state := r.state(ann)
		armies := state.Position.Armies
		target := state.You.Targets[slices.IndexFunc(state.You.Targets, func(t hosted.Target) bool { return armies[t.From] > 3 && armies[t.To] > 2 })]
		if want := odds.LookupAgainst(armies[target.From]-1, armies[target.To], 3).Win; target.Win != want {
			r.Errorf("the target's odds are %v, want %v", target.Win, want)
		}
		r.play(ann, game.Attack(target.From, target.To, 3))
		r.play(seats[1], game.Resign())
		r.play(seats[2], game.Resign())

		luck := fetch[timeline.Replay](r, "/replays", "", fetch[[]byte](r, ann.Path("/record"), "", nil)).Luck[0]
		mean := (10_017 + 2*12_348 + 3*17_871) / 46_656.0
		deviation := math.Sqrt((10_017+4*12_348+9*17_871)/46_656.0 - mean*mean)
		if luck.Rolls != 1 || math.Abs(luck.Expected-mean)+math.Abs(luck.Deviation-deviation) > 1e-9 {
			r.Errorf("luck is %+v", luck)
		}
	})
}

func TestTheCalculatorTakesAThirdDie(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		type answer struct{ Path []float64 }
		if got := fetch[answer](r, "/odds?attackers=10&defenders=10&defence_dice=3", "", nil); math.Abs(got.Path[0]-0.19024758299215) > 1e-12 {
			r.Errorf("10 against 10: %+v", got)
		}
		want, _ := odds.PathAgainst(12, []int{4, 5}, 0, []int{2, 3})
		if got := fetch[answer](r, "/odds?attackers=12&defenders=4,5&defence_dice=2,3", "", nil); got.Path[1] != want.Win {
			r.Errorf("a path: %+v", got)
		}
		r.refused(r.Call("/odds?attackers=3&defenders=3&defence_dice=2,3", "", nil, nil), apierror.BadRequest, "one for each territory")
	})
}
