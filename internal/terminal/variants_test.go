package terminal

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
	"github.com/sortie/sortie/record"
)

type holding struct {
	name   string
	owner  game.Seat
	armies int
}

func territory(name string) board.Territory {
	return board.Territory(slices.Index(newPhraseParser(board.Classic()).labels, name))
}

// australia is a game of four for that continent, with 99 neutral armies on all that is not listed.
func australia(rules game.Rules, more ...holding) game.Config {
	start := &game.Position{Owners: slices.Repeat([]game.Seat{game.Neutral}, 42), Armies: slices.Repeat([]int{99}, 42), Seats: make([]game.SeatPosition, 4)}
	for _, h := range append([]holding{
		{"Eastern Australia", 0, 40}, {"New Guinea", 1, 1}, {"Western Australia", 2, 5}, {"Indonesia", 3, 4},
		{"Japan", 1, 1}, {"Peru", 3, 1},
	}, more...) {
		start.Owners[territory(h.name)], start.Armies[territory(h.name)] = h.owner, h.armies
	}
	return game.Config{Rules: rules, Players: 4, Start: start}
}

func TestEachVariantIsShownAndTyped(t *testing.T) {
	withCards := australia(game.Rules{Teams: 2, Cards: game.CardsRising, CardCap: 5})
	withCards.Start.Seats[2].Cards, withCards.Start.SetsTraded = []board.Card{0}, 3
	drafted := func(rule combat.Rule) game.Config {
		config := australia(game.Rules{Teams: 2, Mode: game.Simultaneous, Combat: rule})
		config.Start.Seats[2].Orders = []game.Action{game.Send(territory("Western Australia"), territory("New Guinea"), 3)}
		return config
	}
	capitals := australia(game.Rules{Teams: 2, Goal: game.GoalCapitals, DefenceDice: game.DefenceCapitals})
	for _, name := range []string{"Eastern Australia", "New Guinea", "Western Australia", "Indonesia"} {
		capitals.Start.Capitals = append(capitals.Start.Capitals, territory(name))
	}
	missions := australia(game.Rules{Goal: game.GoalMissions})
	for s := range missions.Start.Seats {
		missions.Start.Seats[s].Mission = &board.Mission{Territories: 2 + 10*s, Armies: 1}
	}
	for name, c := range map[string]struct {
		config       game.Config
		second       string
		input, wants string // lines of each, between bars
	}{
		"teams": {withCards, "", "players|cards|place w aus 2|place e aus|attack w aus|fortify e aus w aus 7",
			"Team 1 is Red and Yellow. Team 2 is Blue and Green.|1Y  5 Western Australia|Yellow holds Alaska|pays 5, and no set pays more|" +
				"Red places 2 armies on Western Australia|Western Australia is your teammate's|Red moves 7 armies from Eastern Australia to Western Australia"},
		"a joint attack": {drafted(combat.Coalition), "", "send e aus new g 2|send e aus w aus 1",
			"The orders of Yellow: send 3 from Western Australia to New Guinea.|with your team's 3, 5 against 1 wins|(they become Yellow's)"},
		"teammates who would collide": {drafted(combat.Rognlie), "", "send e aus new g 2", "under rognlie you would fight each other"},
		"naming a capital": {game.Config{Rules: game.Rules{Goal: game.GoalCapitals, Setup: game.SetupDeal}}, "", "quick|alaska|capital e aus|goal",
			"Red, name your capital>|Alaska is not yours: a capital|Red names Eastern Australia as a capital.|Eastern Australia*|hold all 4 capitals (*): Red 1, Blue 1"},
		"winning by capitals": {capitals, "", "look indo|place e aus|all-in e aus new g|all-in new g indo",
			"the capital that Green named. It defends with up to 3 dice.|Team 1 2, Team 2 2.|Australia +2 [Team 1]|Team 1 (Red and Yellow) wins the game in round 1.|Team 1 holds every capital."},
		"a mission": {missions, "", "place e aus|all-in e aus new g",
			"Your mission: hold 2 territories (1 of 2).|The mission of Red: hold 2 territories (done).|The mission of Green: hold 32 territories (2 of 32)."},
		"a share": {australia(game.Rules{Goal: game.GoalShare}), "", "players", "To win, hold 30 territories (70%): Red 1, Blue 2, Yellow 1, Green 2."},
		"the third die": {australia(game.Rules{DefenceDice: game.DefenceThree}, holding{"New Guinea", 1, 30}), "human", "place e aus|odds new g|attack e aus new g 3|4||help defend",
			text.Percent(odds.LookupAgainst(42, 30, 3).Win) + " to win against 3 dice|Blue, defend with 1, 2 or 3 dice [3]>|rolls 1, 2 or 3 dice, not 4|defend 1|2|3|always"},
		"a trench": {australia(game.Rules{Advance: game.AdvanceTrench}), "", "place e aus|all-in e aus new g|attack new g indo|mine|rules",
			"must wait for the next.|under advance trench cannot attack|unable to attack until the next: New Guinea|advance trench: You attack only"},
		"unlimited fortifying": {australia(game.Rules{Fortify: game.FortifyUnlimited}, holding{"New Guinea", 0, 1}, holding{"Indonesia", 0, 1}), "",
			"place e aus|fortify e aus indo 5|indo new g 2", "as often as you like|Red moves 5 armies from Eastern Australia to Indonesia|Red moves 2 armies from Indonesia to New Guinea"},
		"what was last seen": {australia(game.Rules{Fog: true}, holding{"Siam", 0, 1}, holding{"India", 1, 60}, holding{"Eastern Australia", 0, 1}), "aggressive",
			"defend always|place e aus|end|look china|look peru|players", "When you last saw it, in round 1, Neutral held it with 99 armies.|B  1? India|Peru, in South America, is under fog, and you have never|in sight"},
	} {
		second := c.second
		if second == "" {
			second = "defensive"
		}
		transcript, _ := play(t, c.config, strings.ReplaceAll(c.input, "|", "\n")+"\n", "human", second, "defensive", "defensive")
		for want := range strings.SplitSeq(c.wants, "|") {
			if !strings.Contains(transcript, want) {
				t.Errorf("%s: %q is not in:\n%s", name, want, transcript)
				break
			}
		}
	}
}

func TestTabOffersWhatTheVariantsAllow(t *testing.T) {
	g := must(game.New(australia(game.Rules{Teams: 2, Fortify: game.FortifyUnlimited}, holding{"New Guinea", 0, 1}, holding{"Indonesia", 0, 1})))
	s := newSession(context.Background(), Options{Console: NewConsole(nil, new(bytes.Buffer), false)}, g, make([]record.Seat, 4), "")
	check := func(line, want string) {
		if got := strings.Join(s.offer(g.View(0), splitWords(line)), ","); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	check("place", "Indonesia,New Guinea,Western Australia,Eastern Australia")
	must(0, g.Apply(0, game.Place(territory("Indonesia"), g.View(0).ToPlace())))
	check("attack", "Indonesia")
	check("attack indonesia", "Siam")
	check("fortify e aus", "Indonesia,New Guinea,Western Australia")
}

func TestEveryOptionIsToldInWholeSentences(t *testing.T) {
	small := must(board.Random(18, 1))
	for _, sample := range ruleset.Samples() {
		for _, fog := range []bool{false, true} {
			sample.Rules.Fog, sample.Rules.MaxRounds = fog, 6
			players := append([]string{"human"}, slices.Repeat([]string{"random"}, sample.Players-1)...)
			transcript, path := play(t, game.Config{Map: small, Rules: sample.Rules}, "auto random\n\n\nlog\nboard\nwatch all\n", players...)
			transcript += must(retold(t, path, 0))
			for _, gap := range []string{"%!", " to .", " to ;", " from .", "from  to", "on .", "attacks ;", "attacks .", "takes ;", "takes .", " and ;", "loses -", "nobody attacks"} {
				if i := strings.Index(transcript, gap); i >= 0 {
					t.Fatalf("%s: %q in %q", sample, gap, transcript[max(0, i-80):min(len(transcript), i+80)])
				}
			}
		}
	}
}
