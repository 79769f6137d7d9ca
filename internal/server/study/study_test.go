package study

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

var names = []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"}

// after returns the study of a game of random players after so many actions.
func after(t *testing.T, sample ruleset.Sample, actions int) Study {
	g, err := game.New(game.Config{Rules: sample.Rules, Players: sample.Players, Key: game.KeyOf(sample.String())})
	for player := bot.Random(); err == nil && actions > 0 && g.Next() != game.Nobody; actions-- {
		var a game.Action
		if a, err = player.Decide(g.View(g.Next())); err == nil {
			err = g.Apply(g.Next(), a)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return Of(boards.Classic, names[:sample.Players], g.Referee().Rules(), g.Position())
}

// checkReopens demands of a table that its study and its file both open again as the same board.
func checkReopens(t *testing.T, table *Table) {
	t.Helper()
	look := table.Look(table.Mover(nil))
	byStudy, err := look.Study.Open(board.Classic())
	if err != nil {
		t.Fatalf("the study of\n%s\ndoes not open: %v", look.File, err)
	}
	if again := byStudy.Look(byStudy.Mover(nil)); again.File != look.File {
		t.Fatalf("the study of\n%s\nopens as\n%s", look.File, again.File)
	}
	byFile, _, err := Read([]byte(look.File), func(string) (*boards.Board, error) {
		return &boards.Board{ID: boards.Classic, Map: board.Classic()}, nil
	})
	if err != nil {
		t.Fatalf("the file\n%s\ndoes not open: %v", look.File, err)
	}
	if again := byFile.Look(byFile.Mover(nil)).Position; !slices.Equal(again.Armies, look.Position.Armies) || again.Phase != look.Position.Phase {
		t.Fatalf("the file\n%s\nopens as %+v", look.File, again)
	}
}

// edit changes a study as the page can.
func edit(r *rand.Rand, s *Study, samples []ruleset.Sample) {
	p := &s.Position
	seat, land := game.Seat(r.IntN(len(s.Names))), r.IntN(len(p.Owners))
	switch r.IntN(8) {
	case 0:
		s.Rules = wire.FromRules(samples[r.IntN(len(samples))].Rules)
	case 1:
		p.Owners[land], p.Armies[land] = game.Nobody, 0
	case 2:
		p.Owners[land], p.Armies[land] = seat, 1+r.IntN(30)
	case 3:
		p.Turn, p.Phase = seat, []string{"start", "attack", "fortify"}[r.IntN(3)]
	case 4:
		p.Seats[seat].HiddenCards = r.IntN(7)
	case 5:
		card := board.Card(r.IntN(44))
		p.Seats[seat].Cards, s.BySymbol = append(p.Seats[seat].Cards, card), append(s.BySymbol, card)
	case 6:
		for t, owner := range p.Owners {
			if owner == seat {
				p.Owners[t] = game.Seat(r.IntN(len(s.Names)))
			}
		}
	case 7:
		p.Seats[seat].Mission = nil
	}
}

func TestWhateverIsEditedIsRefusedOrCanBeSharedAndFoughtOn(t *testing.T) {
	r, samples := rand.New(rand.NewPCG(1, 2)), ruleset.Samples()
	cases, opened, fought := testenv.Cases(160, 400), 0, 0
	for i := range cases {
		s := after(t, samples[i%len(samples)], r.IntN(300))
		for range r.IntN(4) {
			edit(r, &s, samples)
		}
		table, err := s.Open(board.Classic())
		if err != nil {
			continue
		}
		opened++
		checkReopens(t, table)
		look := table.Look(table.Mover(nil))
		if look.Position.Phase != "attack" || len(look.You.Targets) == 0 || look.You.Targets[0].DefenceDice == 0 {
			continue
		}
		target := look.You.Targets[r.IntN(len(look.You.Targets))]
		defenders := look.Position.Armies[target.To]
		losses := [2]int{r.IntN(target.Spare), min(r.IntN(2*defenders+1), defenders)}
		if _, err := table.Fight(look.You.Seat, Battle{target.From, target.To, losses}); err != nil {
			t.Fatalf("%v with the losses %v in\n%s: %v", target, losses, look.File, err)
		}
		fought++
		before, now := look.Position.Armies, table.Study().Position.Armies
		if lost := before[target.From] + before[target.To] - now[target.From] - now[target.To]; lost != losses[0]+losses[1] {
			t.Fatalf("the losses %v took %d armies off the board", losses, lost)
		}
		checkReopens(t, table)
	}
	if opened < cases*5/8 || fought < cases/16 {
		t.Errorf("only %d studies opened, with %d battles", opened, fought)
	}
}

func TestASimultaneousRoundPastTheLimitIsRefused(t *testing.T) {
	s := after(t, ruleset.Sample{Rules: game.Rules{Mode: game.Simultaneous, MaxRounds: 3}, Players: 3}, 0)
	s.Position.Round = 3
	if _, err := s.Open(board.Classic()); err != nil {
		t.Errorf("the last round is refused: %v", err)
	}
	s.Position.Round = 4
	if _, err := s.Open(board.Classic()); err == nil || !strings.Contains(err.Error(), "round 4 is past the round limit of 3") {
		t.Errorf("the round after it gets %v", err)
	}
}

func TestThereIsAdviceUnderEveryOption(t *testing.T) {
	samples := ruleset.Samples()
	for i := 0; i < len(samples); i += testenv.Cases(4, 1) {
		sample := samples[i]
		table, err := after(t, sample, 7*i%40).Open(board.Classic())
		if err != nil {
			t.Fatal(sample, err)
		}
		if analysis, err := table.Analyse(context.Background(), table.Mover(nil)); err != nil || len(analysis.Plans) == 0 {
			t.Errorf("%v: the analysis is %+v, %v", sample, analysis, err)
		}
	}
}

func TestAGameWonBeforeTheWinnerHasClaimedAnythingIsStillWon(t *testing.T) {
	g, err := game.New(game.Config{Players: 2, Rules: game.Rules{Setup: game.SetupClaim}})
	if err != nil || g.Apply(0, game.Resign()) != nil {
		t.Fatal(err)
	}
	study := Of(boards.Classic, names[:2], g.Referee().Rules(), g.Position())
	table, err := study.Open(board.Classic())
	if err != nil {
		t.Fatal(err)
	}
	if file := table.Look(table.Mover(nil)).File; !strings.Contains(file, "won by Bob") {
		t.Error(file)
	}
	checkReopens(t, table)
}
