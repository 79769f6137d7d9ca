package coach

import (
	"math"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

func TestNearARoundLimitLandCountsAndArmiesThatCannotMoveDoNot(t *testing.T) {
	// Bob, to move and the last in a round, has most of the land. Ann has far more armies.
	start := &game.Position{Seats: make([]game.SeatPosition, 2), Round: 20, Turn: 1}
	for territory := range board.Classic().Size() {
		owner, armies := game.Seat(1), 1
		if territory%4 == 0 {
			owner, armies = 0, 40
		}
		start.Owners, start.Armies = append(start.Owners, owner), append(start.Armies, armies)
	}
	for limit, favourite := range map[int]game.Seat{0: 0, 21: 0, 20: 1, 5: 1} {
		g, err := game.New(game.Config{Players: 2, Rules: game.Rules{MaxRounds: limit}, Start: start})
		if err != nil {
			t.Fatal(err)
		}
		if chances := NewOddsmaker(g.Referee(), Weights()).Chances(g); chances[favourite] < 0.9 {
			t.Errorf("with a limit of %d the chances are %v", limit, chances[:2])
		}
	}
}

func TestTheChancesBeforeTheLastTurnAreThoseOfItsAnalysis(t *testing.T) {
	var g *game.Game
	_, err := read(t, played(t, game.Config{Players: 3, Rules: game.Rules{MaxRounds: 3, Combat: combat.Rognlie}}, medium)).Replay(
		func(now *game.Game, _ record.Entry) error {
			if v := now.Referee(); g == nil && v.Round() == 3 && v.Turn() == 2 {
				g = now.Clone()
			}
			return nil
		})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := Analyse(t.Context(), g.View(2), names)
	if chances := bySeat(NewOddsmaker(g.Referee(), Weights()).Chances(g), 3); err != nil || math.Abs(chances[2]-analysis.BySeat[2]) > 0.01 {
		t.Errorf("the chart says %v, and the analysis %+v: %v", chances, analysis, err)
	}
}

func TestTheReviewOfACappedGameEndsWithWhoCameFirst(t *testing.T) {
	for _, rules := range []game.Rules{{MaxRounds: 2}, {MaxRounds: 2, Teams: 2}, {MaxRounds: 1, Mode: game.Simultaneous, Fog: true}} {
		data := played(t, game.Config{Players: 4, Rules: rules}, medium)
		end, err := read(t, data).Replay(nil)
		if err != nil {
			t.Fatal(err)
		}
		result := end.Referee().Result()
		for seat, chance := range reviewed(t, data).Final {
			if first := result.Places[seat] == 1; result.Ending != game.Capped || first && chance != 1 || !first && chance != 0 {
				t.Errorf("%s: seat %d has place %d and the chance %v", result.Ending, seat, result.Places[seat], chance)
			}
		}
	}
}
