// Package tournament plays many bots against each other over many maps, rule
// sets and table sizes, stores the results as they come, and sums them up.
//
// A tournament is a numbered list of blocks, each of which depends on the plan
// and its number alone. So blocks may be played in any order, on any machine,
// or twice, and the results are the same.
package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/rating"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// The limits of a plan.
const (
	MaxGames    = 5_000_000
	maxEntrants = 100
	maxMaps     = 1000
	maxRuleSets = 100
)

// Plan is everything that decides a tournament's results.
type Plan struct {
	Seed     string    `json:"seed"`
	Entrants []Entrant `json:"players"`
	Maps     []Map     `json:"maps"`
	Rules    []RuleSet `json:"rules"`
	// Tables are the numbers of players in a game.
	Tables []int `json:"tables"`
	// Games is rounded up to whole rounds. A sequential test may need fewer.
	Games int `json:"games"`
	// Sequential, if set, tests the first entrant against the second.
	Sequential *rating.Terms `json:"sequential,omitempty"`
	// StartLimit and MoveLimit bound bot processes; zero is the default.
	StartLimit time.Duration `json:"start_limit_ns,omitempty"`
	MoveLimit  time.Duration `json:"move_limit_ns,omitempty"`
	// TimeBank is what each has in a game for going over MoveLimit.
	TimeBank time.Duration `json:"time_bank_ns,omitempty"`
	// SandboxMemory, if not zero, says that it is played in the sandbox, with so many bytes for each bot.
	SandboxMemory int64 `json:"sandbox_memory,omitempty"`
	// Listed, if set, is all the blocks to play. Bots are started afresh for
	// each, and one that cannot start forfeits its games.
	Listed []Table `json:"listed,omitempty"`
	// Record asks for the record of each game.
	Record bool `json:"record,omitempty"`
}

// Entrant is one bot of a tournament.
type Entrant struct {
	// Label is the name that it was given, if any.
	Label string `json:"label,omitempty"`
	// Player is a built-in strategy or exec:COMMAND.
	Player string `json:"player"`
}

// ParseEntrant reads PLAYER or NAME=PLAYER. An "=" after a colon belongs to the player.
func ParseEntrant(typed string) Entrant {
	label, player, found := strings.Cut(typed, "=")
	if !found || strings.Contains(label, ":") {
		return Entrant{Player: strings.TrimSpace(typed)}
	}
	return Entrant{strings.TrimSpace(label), strings.TrimSpace(player)}
}

// Name returns the label, or else the player.
func (e Entrant) Name() string {
	if e.Label != "" {
		return e.Label
	}
	return e.Player
}

// Map is a whole map, so that neither resuming nor a worker needs its file.
type Map struct {
	Name  string   `json:"name"`
	Board wire.Map `json:"board"`
}

// RuleSet is a named choice of the rules' options.
type RuleSet struct {
	Name    string     `json:"name"`
	Options wire.Rules `json:"options"`
}

// Set sets one option, or says what is wrong with it.
func (r *RuleSet) Set(option, value string) error {
	var rules game.Rules
	if err := rules.Set(option, value); err != nil {
		return err
	}
	if r.Options == nil {
		r.Options = wire.Rules{}
	}
	r.Options[text.Fold(option)] = cmp.Or(rules.Get(option), text.Fold(value))
	return nil
}

// ParseRuleSet reads "combat=rognlie,cards=fixed", or "standard" for no options.
func ParseRuleSet(typed string) (RuleSet, error) {
	set := RuleSet{Name: strings.TrimSpace(typed)}
	if text.Fold(typed) == standardRules {
		return set, nil
	}
	for part := range strings.SplitSeq(typed, ",") {
		option, value, found := strings.Cut(part, "=")
		if !found {
			return set, fmt.Errorf("a rule set is %s, or options such as combat=rognlie,cards=fixed; not %s", standardRules, text.Quote(typed))
		}
		if err := set.Set(option, value); err != nil {
			return set, err
		}
	}
	return set, nil
}

const standardRules = "standard"

// WithCommon returns the rule sets with the common options added where they set
// none of their own. If there are no sets, the common options are the only one.
func WithCommon(sets []RuleSet, common RuleSet) []RuleSet {
	if len(sets) == 0 {
		var parts []string
		for _, option := range slices.Sorted(maps.Keys(common.Options)) {
			parts = append(parts, option+"="+common.Options[option])
		}
		if parts == nil {
			parts = []string{standardRules}
		}
		sets = []RuleSet{{Name: strings.Join(parts, ",")}}
	}
	merged := make([]RuleSet, len(sets))
	for i, set := range sets {
		merged[i] = RuleSet{set.Name, wire.Rules{}}
		maps.Copy(merged[i].Options, common.Options)
		maps.Copy(merged[i].Options, set.Options)
		maps.DeleteFunc(merged[i].Options, unwritten)
	}
	return merged
}

// unwritten reports a later release's option at its default, which a plan
// leaves out so that earlier releases can play it.
func unwritten(option, value string) bool {
	var rules game.Rules
	return rules.Set(option, value) == nil && rules.Get(option) == ""
}

// UsualTable returns the table size for so many entrants where none is given:
// all of them up to 4, or with teams the least that every rule set can play.
func UsualTable(entrants int, sets []RuleSet) int {
	size := 0
	for _, set := range sets {
		rules, _ := set.Options.Rules() // a schedule refuses what is wrong
		size = max(size, 2*rules.Teams)
	}
	return cmp.Or(size, min(entrants, 4))
}

// check refuses a plan of the wrong shape or size.
func (p Plan) check() error {
	most := maxEntrants
	if p.Listed != nil {
		most = MaxListedEntrants
	}
	switch {
	case len(p.Entrants) < 2 || len(p.Entrants) > most:
		return fmt.Errorf("a tournament takes 2 to %d players, not %d", most, len(p.Entrants))
	case len(p.Maps) < 1 || len(p.Maps) > maxMaps:
		return fmt.Errorf("a tournament takes 1 to %s maps, not %d", text.Number(maxMaps), len(p.Maps))
	case len(p.Rules) < 1 || len(p.Rules) > maxRuleSets:
		return fmt.Errorf("a tournament takes 1 to %d rule sets, not %d", maxRuleSets, len(p.Rules))
	case p.Games < 1 || p.Games > MaxGames:
		return fmt.Errorf("games must be from 1 to %s, not %s", text.Number(MaxGames), text.Number(p.Games))
	case len(p.Tables) == 0:
		return errors.New("a tournament needs a table size")
	}
	for i, size := range p.Tables {
		switch {
		case size < 2 || size > game.MaxPlayers:
			return fmt.Errorf("a table seats 2 to %d players, not %d", game.MaxPlayers, size)
		case slices.Contains(p.Tables[:i], size):
			return fmt.Errorf("table size %d is listed twice", size)
		}
	}
	for i, e := range p.Entrants {
		if e.Label != "" && slices.ContainsFunc(p.Entrants[:i], func(o Entrant) bool { return o.Label == e.Label }) {
			return fmt.Errorf("two players are named %s", text.Quote(e.Label))
		}
	}
	switch {
	case p.Sequential == nil:
		return nil
	case len(p.Entrants) > 2 && slices.Max(p.Tables) == 2:
		return errors.New("a sequential test seats its first two players at every table, so tables of 2 have no room for more")
	}
	return p.Sequential.Check()
}

// RulesVersion returns the earliest [game.Version] that plays every rule set.
func (p Plan) RulesVersion() (int, error) {
	version := game.Rules{}.Version()
	for _, set := range p.Rules {
		rules, err := set.Options.Rules()
		if err != nil {
			return 0, fmt.Errorf("rules %s: %w", set.Name, err)
		}
		version = max(version, rules.Version())
	}
	return version, nil
}

// BotsVersion returns the version of the levels and the expert in this program, or 0 if none of them plays.
func (p Plan) BotsVersion() (version int) {
	for _, e := range p.Entrants {
		if spec, err := roster.Parse(e.Player); err == nil {
			version = max(version, spec.Version)
		}
	}
	return version
}

// Difference names the first thing, other than the number of games and the
// time limits, in which the plans differ. It is "" if results of one serve the other.
func (p Plan) Difference(other Plan) string {
	for _, part := range []struct {
		name string
		a, b any
	}{
		{"players", p.Entrants, other.Entrants},
		{"seed", p.Seed, other.Seed},
		{"maps", p.Maps, other.Maps},
		{"rules", p.Rules, other.Rules},
		{"table sizes", p.Tables, other.Tables},
		{"sequential test", p.Sequential, other.Sequential},
	} {
		if !reflect.DeepEqual(part.a, part.b) {
			return part.name
		}
	}
	return ""
}

// distinct makes names printable, and numbers those that repeat: "random", "random #2".
func distinct[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		base := text.Safe(name(item))
		names[i] = base
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s #%d", base, n)
		}
	}
	return names
}
