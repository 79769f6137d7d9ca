package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/ruleset"
)

type step struct {
	name string
	mode game.Mode // 0 for either
	try  func(*checker) error
	hint string
}

// gameRounds keeps each game short, even for a bot that takes its time.
const gameRounds, sampleRounds = 12, 5

var greeting = step{"starts and answers hello", 0, (*checker).greet, `The first request is "hello": reply {"id": 1, "protocol": 1}.`}

// admissionSteps has a short game of each kind. Without any, it has one by the standard rules.
func admissionSteps(games []game.Config) []step {
	all := []step{greeting}
	if len(games) == 0 {
		games = []game.Config{{Players: 3}}
	}
	for _, config := range games {
		config.Rules.MaxRounds = min(cmp.Or(config.Rules.MaxRounds, gameRounds), gameRounds)
		all = append(all, step{fmt.Sprintf("plays a short game of %d", config.Players), 0, plays(config), ""})
	}
	return all
}

// steps lists the steps: what every bot needs comes before what only an option does.
func steps() []step {
	const turns, rounds = game.Turns, game.Simultaneous
	return slices.Concat([]step{
		greeting,
		{"takes a seat", 0, (*checker).takeSeat, `A "start" request has no "legal" and needs no action: reply with just its "id".`},
		{"places armies", turns, asked(game.PhasePlace), example(`"place", "to": 4, "armies": 3`)},
		{"attacks, or ends the attack", turns, asked(game.PhaseAttack), example(`"attack", "from": 4, "to": 9, "all_in": true`, `"end_attack"`)},
		{"moves in after a conquest", turns, asked(game.PhaseOccupy), example(`"occupy", "armies": 3`)},
		{"defends", turns, asked(game.PhaseDefend), example(`"defend", "dice": 2`)},
		{"fortifies, or ends the turn", turns, asked(game.PhaseFortify), example(`"fortify", "from": 4, "to": 3, "armies": 2`, `"end_turn"`)},
		{"trades cards", turns, asked(game.PhaseTrade), example(`"trade", "cards": [0, 1, 2]`)},
		{"plays a game in turns", turns, plays(game.Config{Players: 3}), ""},
		{"plays a duel, with neutral armies", turns, plays(game.Config{Players: 2}), "Neutral armies have owner 8, which is no seat."},
		{
			"claims territories and sets up", turns,
			plays(game.Config{Players: 4, Rules: game.Rules{Setup: game.SetupClaim, Cards: game.CardsFixed, Fortify: game.FortifyConnected}}),
			example(`"claim", "to": 4`, `"place", "to": 4, "armies": 1`) + " A free territory has owner -1.",
		},
		{
			"plays without dice", turns, plays(game.Config{Players: 3, Rules: game.Rules{Combat: combat.Schmittberger}}),
			example(`"attack", "from": 4, "to": 9, "armies": 5`),
		},
		{"plays simultaneous rounds", rounds, plays(game.Config{Players: 4, Rules: game.Rules{Mode: rounds}}), ordersHint},
		{
			"plays rounds without income", rounds, plays(game.Config{Players: 3, Rules: game.Rules{Mode: rounds, Combat: combat.Rognlie, BuildEvery: 3}}),
			`With build-every 3, two rounds in three have no "place" choice. An empty territory has owner -1.`,
		},
		{anotherMap, 0, (*checker).playElsewhere, anotherMapHint},
	}, optionSteps(), []step{
		{"repeats itself, given the same seed", 0, (*checker).repeat, ""},
		{"exits when its input ends", 0, (*checker).leave, ""},
	})
}

const (
	anotherMap     = "plays on another map"
	anotherMapHint = `Take the territories and their neighbours from each game's "map".` + "\nFor a bot that is meant only for one map, add --map MAP."
)

// optionHints says what an option, or one of its values, changes for a bot.
var optionHints = map[string]string{
	"teams":         `Seat s is in team s % teams. A teammate cannot be attacked, so take targets from "legal".`,
	"goal capitals": `After the set-up, phase "claim" asks for a capital: one of the bot's own territories, from "legal".`,
	"goal missions": `The bot's mission is in "position.seats". Ignore types of event that the bot does not know.`,
	"fog":           `A territory in "position.unseen" has owner -1 and 0 armies, and events may lack "from" or "to".`,
	"defence-dice":  `A defender may have three dice: take the range from "legal".`,
	"advance":       `A territory taken this turn cannot attack, so take attacks from "legal".`,
	"fortify":       `Under fortify unlimited, phase "fortify" goes on until "end_turn".`,
}

// optionSteps returns a step for each option, which plays every sample game whose last departure it is.
func optionSteps() (all []step) {
	everySample := ruleset.Samples()
	for _, option := range game.Options() {
		var samples []ruleset.Sample
		mode := game.Turns | game.Simultaneous
		for _, sample := range everySample {
			if list := ruleset.Departures(sample.Rules, sample.Players); list != nil && strings.HasPrefix(list[len(list)-1], option.Name+" ") {
				samples, mode = append(samples, sample), mode&sample.Rules.Mode
			}
		}
		if samples != nil && option.Name != "mode" {
			all = append(all, step{"plays every value of --" + option.Name, mode, playsEach(samples), ""})
		}
	}
	return all
}

func playsEach(samples []ruleset.Sample) func(*checker) error {
	return func(c *checker) error {
		small, err := board.Random(18, 1)
		if err != nil {
			return err
		}
		for _, sample := range samples {
			sample.Rules.MaxRounds = cmp.Or(sample.Rules.MaxRounds, sampleRounds)
			config := game.Config{Map: cmp.Or(c.scope.Map, small), Players: sample.Players, Rules: sample.Rules}
			if c.scope.Mode != 0 && c.scope.Mode != sample.Rules.Mode || c.scope.Map != nil && !playable(config) {
				continue
			}
			if _, err := c.play(config); err != nil {
				return sampleError{err, sample}
			}
		}
		return nil
	}
}

func playable(config game.Config) bool {
	_, err := game.New(config)
	return err == nil
}

// sampleError is a fault in one of an option's games.
type sampleError struct {
	error
	sample ruleset.Sample
}

func (e sampleError) hint() string {
	hints := []string{"The game was: " + e.sample.String() + "."}
	for _, departure := range ruleset.Departures(e.sample.Rules, e.sample.Players) {
		option, _, _ := strings.Cut(departure, " ")
		if hint := cmp.Or(optionHints[departure], optionHints[option]); hint != "" {
			hints = append(hints, hint)
		}
	}
	return strings.Join(hints, "\n")
}

var ordersHint = example(`"place", "to": 4, "armies": 3`, `"send", "from": 4, "to": 9, "armies": 5`, `"seal"`) +
	"\nFor a bot that is meant only for games in turns, add --mode turns."

func example(actions ...string) string {
	return `An action here looks like {"type": ` + strings.Join(actions, `} or {"type": `) + "}."
}

func (c *checker) greet() (err error) {
	c.bot, err = process.Start(c.ctx, c.program, c.options)
	return err
}

func (c *checker) takeSeat() error {
	g, err := game.New(game.Config{Map: c.scope.Map, Players: 3, Rules: game.Rules{Mode: c.scope.Mode}})
	if err != nil {
		return err
	}
	return c.bot.Start(g.View(0), g.Seed(0))
}

// asked returns a step that hands the bot a few positions in one phase, taken from games between others.
func asked(phase game.Phase) func(*checker) error {
	return func(c *checker) error {
		for i := range 3 {
			g, err := reach(c.scope.Map, phase, game.KeyOf(fmt.Sprint(phase, i)))
			if err != nil || g == nil {
				return err
			}
			v := g.View(g.Next())
			if err := c.bot.Start(v, g.Seed(v.Seat())); err != nil {
				return err
			}
			if _, err := c.bot.Decide(v); err != nil {
				return err
			}
		}
		return nil
	}
}

// reach plays at random, but keeps its cards, until the game is in that phase.
// It returns no game if every one ends or is capped first, as on a tiny map.
func reach(m *board.Map, phase game.Phase, key game.Key) (*game.Game, error) {
	const mostGames, mostRounds = 20, 200 // uncapped, a game at random may never end
	for range mostGames {
		g, err := game.New(game.Config{Map: m, Players: 3, Key: key, Rules: game.Rules{MaxRounds: mostRounds}})
		for random := bot.Random(); err == nil && g.Next() != game.Nobody; {
			v := g.View(g.Next())
			if v.Phase() == phase {
				return g, nil
			}
			action, _ := random.Decide(v) // it never fails
			if action.Kind() != game.KindTrade || v.Phase() == game.PhaseTrade {
				err = g.Apply(v.Seat(), action)
			}
		}
		if err != nil {
			return nil, err
		}
		key = key.Derive("again", 0)
	}
	return nil, nil
}

func plays(config game.Config) func(*checker) error {
	return func(c *checker) error {
		_, err := c.play(config)
		return err
	}
}

// play seats the bot second at a short game, and returns the hash of its last position.
func (c *checker) play(config game.Config) (hash [32]byte, err error) {
	config.Key, config.Rules.MaxRounds = game.KeyOf("check"), cmp.Or(config.Rules.MaxRounds, gameRounds)
	config.Map, config.Rules.Mode = cmp.Or(config.Map, c.scope.Map), cmp.Or(config.Rules.Mode, c.scope.Mode)
	g, err := game.New(config)
	if err != nil {
		return hash, err
	}
	var table bot.Table
	strategies := []bot.Strategy{bot.Random(), c.bot, bot.Defensive(bot.DefaultRatio, bot.DefaultMargin)}
	for len(strategies) < config.Players {
		strategies = append(strategies, bot.Random())
	}
	for _, s := range strategies[:config.Players] {
		table.Players = append(table.Players, bot.NewPlayer(s))
	}
	faults, err := table.Play(c.ctx, g)
	switch {
	case len(faults) > 0:
		err = faults[0].Err
	case err == nil && c.bot.EndFault() != nil:
		err = endError{c.bot.EndFault()}
	}
	return g.Hash(), err
}

// endError is a fault in answering the request that says a game is over.
type endError struct{ error }

func (c *checker) playElsewhere() error {
	m, err := board.Random(70, 1)
	if err == nil {
		_, err = c.play(game.Config{Map: m, Players: 3})
	}
	return err
}

func (c *checker) repeat() error {
	first, err := c.play(game.Config{Players: 3})
	if err != nil {
		return err
	}
	second, err := c.play(game.Config{Players: 3})
	if err == nil && first != second {
		err = warning{
			"it played the same game in two ways, so --seed cannot repeat its results",
			`Seed all randomness from the "seed" of each "start" request: in Python, random.seed(request["seed"]).` +
				"\nForget the last game there too, and do not decide by the clock.",
		}
	}
	return err
}

func (c *checker) leave() error {
	if c.bot.Leave() {
		return nil
	}
	return warning{"it was still running a second after its input ended, and was killed", "Leave the loop when there is no line to read."}
}
