package main

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/testing/testenv"
)

// ruleSets between them have every value of every option.
var ruleSets = []struct {
	players int
	options string
}{
	{3, "mode=turns"},
	{2, "setup=deal cards=fixed fortify=connected"},
	{4, "setup=claim combat=schmittberger cards=none"},
	{2, "combat=rognlie neutral=off"},
	{4, "mode=simultaneous"},
	{3, "mode=simultaneous combat=schmittberger losses=smallest"},
	{2, "mode=simultaneous combat=rognlie build-every=3"},
	{4, "teams=2 goal=capitals fog=on defence-dice=capitals setup=deal fortify=unlimited"},
	{3, "goal=missions defence-dice=3 advance=trench cards=rising card-cap=5"},
	{4, "goal=missions fog=on combat=schmittberger"},
	{6, "teams=3 goal=share share=60"},
	{4, "mode=simultaneous teams=2 goal=capitals"},
	{8, "mode=simultaneous teams=4 goal=share fog=on"},
}

func rulesOf(t *testing.T, options string, rounds int) game.Rules {
	t.Helper()
	rules := game.Rules{MaxRounds: rounds}
	for setting := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(setting, "=")
		if err := rules.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	return rules
}

func TestTheRuleSetsUseEveryOption(t *testing.T) {
	for _, option := range game.Options() {
		used := option.Name == "max-rounds"
		for _, set := range ruleSets {
			used = used || strings.Contains(" "+set.options, " "+option.Name+"=")
		}
		if !used {
			t.Errorf("no rule set has %s", option.Name)
		}
	}
}

// One process plays all the rule sets, so it must also follow changes of map, rules and table.
func TestEveryStrategyPlaysTheSameInsideAndThroughBotRun(t *testing.T) {
	t.Parallel()
	small, err := board.Random(18, 1)
	if err != nil {
		t.Fatal(err)
	}
	games, rounds := testenv.Cases(1, 3), testenv.Cases(7, 15)
	for _, entry := range roster.Catalogue() {
		t.Run(entry.Name, func(t *testing.T) {
			inside, outside := strategyOf(t, entry.Name), strategyOf(t, "exec:sortie bot run "+entry.Name)
			for i, set := range ruleSets {
				schedule := &arena.Schedule{Seed: game.KeyOf(set.options), Rules: rulesOf(t, set.options, rounds)}
				if i > 0 {
					schedule.Map = small
				}
				for number := range games {
					if lastPosition(t, schedule, number, set.players, inside) != lastPosition(t, schedule, number, set.players, outside) {
						t.Errorf("game %d differs under %s", number, set.options)
					}
				}
			}
		})
	}
}

func TestEveryStrategyGivesALegalAnswerToARequestWithNoHistory(t *testing.T) {
	t.Parallel()
	var requests bytes.Buffer
	var views []*game.View
	for _, set := range ruleSets {
		g, err := game.New(game.Config{Players: set.players, Rules: rulesOf(t, set.options, 10)})
		seen := map[game.Phase]int{}
		for random := bot.Random(); err == nil && g.Next() != game.Nobody; {
			v := g.View(g.Next())
			if seen[v.Phase()]++; seen[v.Phase()] == 1 || seen[v.Phase()] == 20 {
				requests.Write(new(protocol.Encoder).Encode(protocol.Request{Type: protocol.Decide}, v))
				views = append(views, g.Clone().View(v.Seat()))
			}
			action, _ := random.Decide(v)
			err = g.Apply(v.Seat(), action)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, entry := range roster.Catalogue() {
		run := exec.Command("sortie", "bot", "run", entry.Name)
		run.Stdin = bytes.NewReader(requests.Bytes())
		output, err := run.Output()
		replies := slices.Collect(bytes.Lines(output))
		if err != nil || len(replies) != len(views) {
			t.Fatalf("%s: %v: %s", entry.Name, err, output)
		}
		for i, line := range replies {
			reply, _ := protocol.ParseReply(line)
			if action, err := reply.Action.Action(); err != nil || views[i].Check(action) != nil {
				t.Errorf("%s answers phase %s with %s", entry.Name, views[i].Phase(), line)
			}
		}
	}
}

func strategyOf(t *testing.T, player string) bot.Strategy {
	t.Helper()
	spec, err := roster.Parse(player)
	if err != nil {
		t.Fatal(err)
	}
	strategy, err := spec.New(t.Context(), roster.Options{StartLimit: time.Minute, MoveLimit: time.Minute})
	if err != nil || bot.Name(strategy) != player {
		t.Fatalf("%s calls itself %s: %v", player, bot.Name(strategy), err)
	}
	return strategy
}

func lastPosition(t *testing.T, schedule *arena.Schedule, number, players int, strategy bot.Strategy) [32]byte {
	t.Helper()
	table := []bot.Strategy{strategy, bot.Random(), bot.Aggressive()}
	for len(table) < players {
		table = append(table, bot.Random())
	}
	table = table[:players]
	outcome, err := arena.NewRunner(table...).Play(t.Context(), schedule, number)
	if err != nil || outcome.Faults != nil {
		t.Fatal(outcome.Faults, err)
	}
	return outcome.Hash
}
