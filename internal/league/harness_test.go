package league

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func smallTerms(rules string, tables ...int) *Terms {
	common := must(tournament.ParseRuleSet("max-rounds=12"))
	return &Terms{
		Seed: "1", Maps: []tournament.Map{{Name: "small", Board: wire.FromMap(must(board.Random(12, 1)))}},
		Rules: tournament.WithCommon([]tournament.RuleSet{must(tournament.ParseRuleSet(rules))}, common), Tables: tables,
	}
}

// class is a league whose bots are no processes: each bot.py names the strategy that plays for it.
type class struct {
	*testing.T
	dir      string
	terms    *Terms
	settings Settings
	stored   func() // after each block
	pool     func(*tournament.Schedule) (tournament.Pool, error)
}

func newClass(t *testing.T, games int, marks ...string) *class {
	c := &class{T: t, dir: t.TempDir(), terms: smallTerms("standard", 3), settings: Settings{Games: games, Marks: marks}, stored: func() {}}
	c.pool = c.newPool
	return c
}

// hand writes bots, each given as "name strategy [remark]".
func (c *class) hand(bots ...string) {
	for _, bot := range bots {
		name, code, _ := strings.Cut(bot, " ")
		must(0, os.MkdirAll(filepath.Join(c.dir, name), 0o777))
		must(0, os.WriteFile(filepath.Join(c.dir, name, "bot.py"), []byte(code), 0o666))
	}
}

func (c *class) newPool(s *tournament.Schedule) (tournament.Pool, error) {
	plan := s.Plan
	plan.Entrants = slices.Clone(plan.Entrants)
	for i, e := range plan.Entrants {
		if filepath.IsAbs(e.Player) {
			plan.Entrants[i].Player = strings.Fields(string(must(os.ReadFile(filepath.Join(e.Player, "bot.py")))))[0]
		}
	}
	return tournament.NewLocalPool(c.Context(), must(tournament.NewSchedule(plan)), 2, roster.Options{})
}

// run plays a round, and returns the league as it is then read from the disk, and the new games.
func (c *class) run() (l *League, played []Game, changed []string) {
	k := must(Open(c.dir))
	defer func() { must(0, k.Close()) }()
	before := k.Games()
	names, _, _ := Folders(c.dir, "")
	var field []Version
	for _, name := range names {
		field = append(field, Version{Name: name, Content: must(folder.Version(filepath.Join(c.dir, name)))})
	}
	must(0, k.Begin(c.terms, c.settings))
	must(0, k.Enter(append(field, must(Marks(c.settings.Marks))...), nil))
	changed = must(k.Play(c.Context(), Venue{NewPool: c.pool, Stored: func(int) { c.stored() }}))
	l = must(Read(c.dir))
	return l, slices.DeleteFunc(l.Games(), func(g Game) bool { _, old := Find(before, g.Number); return old }), changed
}

func standingOf(l *League, name string) Standing {
	p, _ := LastStanding(l.Rounds, name)
	return p
}
