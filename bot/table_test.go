package bot_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// notes is a watcher that keeps all but the actions.
type notes []string

func (n *notes) Applied(*game.Game, game.Seat, game.Action) error { return nil }

func (n *notes) Replaced(s game.Seat, strategy string) error {
	*n = append(*n, fmt.Sprint(s, " is ", strategy))
	return nil
}

func (n *notes) Faulted(s game.Seat, reason string) error {
	*n = append(*n, fmt.Sprint(s, " faults: ", reason))
	return nil
}

func seat(t *testing.T, rules game.Rules, strategies ...bot.Strategy) (*bot.Table, *game.Game, *notes) {
	t.Helper()
	g, err := game.New(game.Config{Players: len(strategies), Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	table := &bot.Table{Watcher: new(notes)}
	for _, s := range strategies {
		table.Players = append(table.Players, bot.NewPlayer(s))
	}
	return table, g, table.Watcher.(*notes)
}

func pacifist(v *game.View) (game.Action, error) {
	for t := range v.Own() {
		if v.ToPlace() > 0 {
			return game.Place(t, v.ToPlace()), nil
		}
	}
	return game.EndTurn(), nil
}

func TestAStrategyIsReplacedBetweenAnyTwoDecisions(t *testing.T) {
	table, g, told := seat(t, game.Rules{}, nil, bot.Func(pacifist), bot.Func(pacifist))
	table.Players[0].SetStrategy(bot.Func(func(v *game.View) (game.Action, error) {
		if v.Phase() != game.PhasePlace {
			t.Error("the old strategy was asked again")
		}
		table.Players[0].SetStrategy(bot.Aggressive())
		table.Players[2].SetStrategy(defensive())
		return pacifist(v)
	}))
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil {
		t.Fatal(faults, err)
	}
	if want := (notes{"0 is aggressive", "2 is defensive"}); !slices.Equal(*told, want) || g.View(0).Result().Battles == 0 {
		t.Errorf("the watcher was told %q", *told)
	}
}

func TestStrategiesMayBeReplacedFromAnotherGoroutine(t *testing.T) {
	table, g, _ := seat(t, game.Rules{}, bot.Random(), bot.Random(), bot.Random())
	ctx, stop := context.WithCancel(t.Context())
	var meddler sync.WaitGroup
	meddler.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			table.Players[i%3].SetStrategy([]func() bot.Strategy{bot.Aggressive, bot.Random}[i%2]())
		}
	})
	faults, err := table.Play(t.Context(), g)
	stop()
	meddler.Wait()
	if err != nil || faults != nil || g.Next() != game.Nobody {
		t.Fatal(faults, err)
	}
}

func TestAFaultingSeatResignsAndTheOthersPlayOn(t *testing.T) {
	for want, decide := range map[string]bot.Func{
		"out of ideas":   func(*game.View) (game.Action, error) { return game.Action{}, errors.New("out of ideas") },
		"illegal action": func(*game.View) (game.Action, error) { return game.Seal(), nil },
		"stalling":       func(*game.View) (game.Action, error) { return game.DefendMost(true), nil },
	} {
		table, g, told := seat(t, game.Rules{}, bot.Aggressive(), decide, bot.Aggressive())
		faults, err := table.Play(t.Context(), g)
		if err != nil || len(faults) != 1 || faults[0].Seat != 1 || !strings.HasPrefix((*told)[0], "1 faults: "+want) {
			t.Errorf("%s: faults %v, error %v, told %q", want, faults, err, *told)
		}
		if result := g.View(0).Result(); result.Places[1] != 3 || result.Rounds < 3 {
			t.Errorf("%s: %+v", want, result)
		}
	}
}

func TestAPersonIsToldWhyAndAskedAgainAndMayStopTheGame(t *testing.T) {
	var reason error
	table, g, _ := seat(t, game.Rules{}, bot.Human(func(_ *game.View, refused error) (game.Action, error) {
		if reason = refused; refused != nil {
			return game.Action{}, bot.ErrStop
		}
		return game.EndTurn(), nil
	}), bot.Aggressive())
	faults, err := table.Play(t.Context(), g)
	if !errors.Is(err, bot.ErrStop) || faults != nil || g.Next() != 0 || !strings.Contains(fmt.Sprint(reason), "place your new armies") {
		t.Errorf("faults %v, error %v, reason %v", faults, err, reason)
	}
}

func TestBotsPlayAtMost500RoundsAfterTheLastPersonLeaves(t *testing.T) {
	table, g, _ := seat(t, game.Rules{}, nil, bot.Func(pacifist), bot.Func(pacifist))
	table.Players[0].SetStrategy(bot.Human(func(v *game.View, _ error) (game.Action, error) {
		if v.Round() == 700 {
			return game.Resign(), nil
		}
		return pacifist(v)
	}))
	if _, err := table.Play(t.Context(), g); err != nil {
		t.Fatal(err)
	}
	if result := g.View(0).Result(); result.Ending != game.Capped || result.Rounds != 1199 || result.Winner != game.Nobody {
		t.Errorf("%+v", result)
	}
}

type observer struct {
	bot.Strategy
	events []game.Event
}

func (o *observer) Observe(_ *game.View, e game.Event) { o.events = append(o.events, e) }

func TestAnObserverSeesTheWholeGameButNoOtherSeatsCards(t *testing.T) {
	watching := &observer{Strategy: bot.Aggressive()}
	table, g, _ := seat(t, game.Rules{}, bot.Aggressive(), watching, bot.Aggressive())
	table.Watcher = nil
	if _, err := table.Play(t.Context(), g); err != nil {
		t.Fatal(err)
	}
	turns, cards := 0, 0
	for _, e := range watching.events {
		switch {
		case e.Kind == game.EventTurn:
			turns++
		case e.Kind == game.EventCards && e.Seat != 1:
			t.Errorf("it saw %+v", e)
		case e.Kind == game.EventCards:
			cards++
		}
	}
	if last := watching.events[len(watching.events)-1]; turns != g.View(0).Result().Turns || cards == 0 || last.Kind != game.EventOver {
		t.Errorf("it saw %d turns and %d cards, and last %+v", turns, cards, last)
	}
}

func TestASeatWithoutAStrategyIsAnError(t *testing.T) {
	leaving := bot.NewPlayer(nil)
	leaving.SetStrategy(bot.Func(func(v *game.View) (game.Action, error) {
		leaving.SetStrategy(nil)
		return pacifist(v)
	}))
	for _, player := range []*bot.Player{nil, {}, bot.NewPlayer(nil), leaving} {
		table, g, _ := seat(t, game.Rules{}, bot.Aggressive(), nil)
		table.Players[1] = player
		if _, err := table.Play(t.Context(), g); fmt.Sprint(err) != "seat 1 has no strategy" {
			t.Errorf("got %v", err)
		}
	}
}

type starter struct {
	bot.Strategy
	start func() error
}

func (s starter) Start(*game.View, game.Key) error { return s.start() }

func TestAnInterruptWhileAStrategyStartsGivesNobodyAWin(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	table, g, _ := seat(t, game.Rules{}, bot.Aggressive(), starter{bot.Aggressive(), func() error {
		interrupt()
		return ctx.Err()
	}})
	if faults, err := table.Play(ctx, g); !errors.Is(err, context.Canceled) || faults != nil || g.Next() != 0 {
		t.Errorf("faults %v, error %v, result %+v", faults, err, g.View(0).Result())
	}
}

func TestARefereesLastRoundHoldsWithAPersonAtTheTable(t *testing.T) {
	person := bot.Human(func(v *game.View, _ error) (game.Action, error) {
		if v.Round() > 3 {
			return game.Action{}, bot.ErrStop
		}
		return pacifist(v)
	})
	table, g, _ := seat(t, game.Rules{}, person, bot.Func(pacifist))
	if err := g.Apply(game.Nobody, game.SetLastRound(3)); err != nil {
		t.Fatal(err)
	}
	if _, err := table.Play(t.Context(), g); err != nil || g.Referee().Result().Ending != game.Capped {
		t.Errorf("the game stands as %+v: %v", g.Referee().Result(), err)
	}
}

func TestARefereesLastRoundComesBackWithThePerson(t *testing.T) {
	table, g, _ := seat(t, game.Rules{}, nil, bot.Func(pacifist))
	var caps []int
	person := bot.Human(func(v *game.View, _ error) (game.Action, error) {
		caps = append(caps, v.LastRound())
		return game.Action{}, bot.ErrStop
	})
	table.Players[0].SetStrategy(bot.Func(func(v *game.View) (game.Action, error) {
		caps = append(caps, v.LastRound())
		table.Players[0].SetStrategy(person)
		return pacifist(v)
	}))
	if err := g.Apply(game.Nobody, game.SetLastRound(900)); err != nil {
		t.Fatal(err)
	}
	if _, err := table.Play(t.Context(), g); !errors.Is(err, bot.ErrStop) || !slices.Equal(caps, []int{500, 900}) {
		t.Errorf("the caps were %v: %v", caps, err)
	}
}

func TestOnlyIdleAnswersInARowAreStalling(t *testing.T) {
	answers := 0
	fidget := bot.Func(func(v *game.View) (game.Action, error) {
		if answers++; answers%900 != 0 {
			return game.DefendMost(true), nil
		}
		return pacifist(v)
	})
	table, g, _ := seat(t, game.Rules{MaxRounds: 3}, fidget, bot.Func(pacifist))
	if faults, err := table.Play(t.Context(), g); err != nil || faults != nil {
		t.Errorf("got %v, %v", faults, err)
	}
}

func TestAskingAgainForEverIsStalling(t *testing.T) {
	for _, swaps := range []bool{false, true} {
		table, g, _ := seat(t, game.Rules{}, nil, bot.Func(pacifist))
		var again bot.Func
		again = func(*game.View) (game.Action, error) {
			if swaps {
				table.Players[0].SetStrategy(again)
			}
			return game.Action{}, bot.ErrAskAgain
		}
		table.Players[0].SetStrategy(again)
		if faults, err := table.Play(t.Context(), g); err != nil || len(faults) != 1 || !strings.Contains(faults[0].Err.Error(), "stalling") {
			t.Errorf("got %v, %v", faults, err)
		}
	}
}

func TestATableRefusesAnEmptyGame(t *testing.T) {
	for _, g := range []*game.Game{nil, new(game.Game)} {
		if _, err := new(bot.Table).Play(t.Context(), g); !strings.Contains(fmt.Sprint(err), "no game to play") {
			t.Errorf("got %v", err)
		}
	}
}
