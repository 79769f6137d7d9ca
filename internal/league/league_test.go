package league

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/record"
)

func TestOnlyTheGamesThatAreNeededArePlayed(t *testing.T) {
	c := newClass(t, 12)
	c.hand("ann aggressive", "bob defensive", "cy random", "dee defensive", "eve random")
	first, _, _ := c.run()
	log := must(os.ReadFile(LogPath(c.dir)))
	if _, played, _ := c.run(); len(played) > 0 || !bytes.Equal(log, must(os.ReadFile(LogPath(c.dir)))) {
		t.Fatalf("a second run played %d games, or wrote to the log", len(played))
	}
	var sum float64
	for _, p := range first.Standings() {
		if sum += p.Rating; p.Games < 12 {
			t.Errorf("%s has %d games", p.Name, p.Games)
		}
	}
	if math.Abs(sum/5-1500) > 0.1 {
		t.Errorf("without marks the average is %v", sum/5)
	}

	c.hand("cy aggressive")
	l, played, _ := c.run()
	if cy := standingOf(l, "cy"); len(played) != 12 || cy.Games != 12 || cy.Version != 2 || cy.Rating <= standingOf(first, "cy").Rating {
		t.Errorf("a change cost %d games, and left %+v", len(played), cy)
	}
	c.hand("cy random")
	if l, played, _ = c.run(); len(played) > 0 || standingOf(l, "cy").Version != 1 || len(l.Rounds) != 3 {
		t.Errorf("going back cost %d games, and left %+v", len(played), standingOf(l, "cy"))
	}
	must(0, os.RemoveAll(filepath.Join(c.dir, "ann")))
	if l, played, _ = c.run(); len(played) > 0 || len(l.Standings()) != 4 {
		t.Errorf("a withdrawal cost %d games, and left %d players", len(played), len(l.Standings()))
	}
	c.settings.Games = 30
	if l, _, _ = c.run(); slices.ContainsFunc(l.Standings(), func(p Standing) bool { return p.Games < 30 }) {
		t.Errorf("after asking for more: %+v", l.Standings())
	}
}

func TestAKillAtAnyMomentChangesNoResult(t *testing.T) {
	c := newClass(t, 6, "defensive")
	c.hand("ann aggressive", "bob defensive", "cy random")
	c.run()
	settled := len(must(os.ReadFile(LogPath(c.dir))))
	c.hand("bob aggressive", "dee random")
	want, _, _ := c.run()
	whole := must(os.ReadFile(LogPath(c.dir)))
	for end := settled; end < len(whole); end += bytes.IndexByte(whole[end:], '\n') + 1 {
		for _, torn := range []int{0, 20} {
			must(0, os.WriteFile(LogPath(c.dir), whole[:end+torn], 0o666))
			got, _, _ := c.run()
			if diff := cmp.Diff([]any{want.Games(), want.Standings(), len(want.Rounds)}, []any{got.Games(), got.Standings(), len(got.Rounds)}); diff != "" {
				t.Fatalf("killed after %d bytes:\n%s", end+torn, diff)
			}
		}
	}
}

func TestABotThatChangesWhileItPlaysKeepsNoneOfTheLaterGames(t *testing.T) {
	c := newClass(t, 30)
	c.hand("ann aggressive", "bob defensive", "cy random", "dee random")
	c.stored = func() { c.hand("ann random") }
	l, _, changed := c.run()
	if ann := l.Standings()[0]; !slices.Equal(changed, []string{"ann"}) || ann.Games > 3 || len(l.Waiting()) > 0 {
		t.Fatalf("changed: %q, with %+v", changed, ann)
	}
	if l, _, _ = c.run(); slices.ContainsFunc(l.Standings(), func(p Standing) bool { return p.Games < 30 }) {
		t.Errorf("the next round leaves %+v", l.Standings())
	}
}

// deserted is a pool whose workers have all been turned away.
type deserted struct{}

func (deserted) Slots() int                             { return 1 }
func (deserted) Submit(context.Context, tournament.Job) {}
func (deserted) Close()                                 {}
func (deserted) Next(ctx context.Context) (tournament.Batch, error) {
	<-ctx.Done()
	return tournament.Batch{}, ctx.Err()
}

func TestARoundDoesNotWaitForAVersionThatIsGone(t *testing.T) {
	c := newClass(t, 3)
	c.hand("ann aggressive", "bob defensive")
	c.pool = func(*tournament.Schedule) (tournament.Pool, error) {
		c.hand("bob random")
		return deserted{}, nil
	}
	if l, _, changed := c.run(); !slices.Equal(changed, []string{"bob"}) || l.Played() > 0 {
		t.Errorf("changed: %q, after %d games", changed, l.Played())
	}
}

func TestARoundThatIsCalledOffBeforeItsFirstGameIsNoRound(t *testing.T) {
	c := newClass(t, 3)
	c.hand("ann aggressive", "bob defensive", "cy random")
	first, _, _ := c.run()
	k := must(Open(c.dir))
	var field []Version
	for _, p := range first.Standings() {
		field = append(field, p.version())
	}
	must(0, k.Begin(c.terms, Settings{Games: 3000}))
	must(0, k.Enter(field, nil))
	must(0, k.Close())
	for range 2 {
		if l, _, _ := c.run(); len(l.Rounds) != 1 || len(l.Waiting()) > 0 {
			t.Errorf("%d rounds, and %d tables wait", len(l.Rounds), len(l.Waiting()))
		}
	}
	c.hand("bob random")
	if l, played, _ := c.run(); len(l.Rounds) != 2 || len(played) != 3 {
		t.Errorf("after a change: %d rounds, and %d new games", len(l.Rounds), len(played))
	}
}

func TestMarksStandStillWhileTheWholeClassImproves(t *testing.T) {
	c := newClass(t, gamesToFix, "defensive", "chance=random")
	c.hand("ann random 1", "bob random 2")
	before, _, _ := c.run()
	c.hand("ann aggressive 1", "bob aggressive 2")
	after, _, _ := c.run()
	if first := standingOf(after, "defensive"); first.Rating != 1500 || !first.Fixed {
		t.Errorf("the first mark is %+v", first)
	}
	if was, is := standingOf(before, "chance"), standingOf(after, "chance"); !was.Fixed || is.Rating != was.Rating || is.Games == was.Games {
		t.Errorf("the second mark was %+v, and is %+v", was, is)
	}
	for _, name := range []string{"ann", "bob"} {
		if was, is := standingOf(before, name), standingOf(after, name); is.RatingLow <= was.RatingHigh {
			t.Errorf("%s was %+v, and is %+v", name, was, is)
		}
	}
}

func TestADrawGivesEveryNewVersionItsGamesAndTiesItToTheOld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seats, rules := rapid.IntRange(2, 5).Draw(t, "seats"), "standard"
		if seats == 4 && rapid.Bool().Draw(t, "teams") {
			rules = "teams=2"
		}
		l := newLeague("")
		l.Terms, l.Settings.Games = smallTerms(rules, seats), rapid.IntRange(1, 60).Draw(t, "games")
		field := make([]Version, rapid.IntRange(2, 30).Draw(t, "players"))
		for i := range field {
			field[i] = Version{Name: fmt.Sprint(i)}
		}
		play := func() Draw {
			draw := l.DrawFor(slices.Clone(field))
			if !l.applyDraw(&draw) {
				t.Fatalf("%+v is no draw", draw)
			}
			for _, table := range draw.Tables {
				l.blocks[table.Deal] = block{table: table, field: draw.Field, games: make([]tournament.Game, table.Seats)}
			}
			if games := l.GamesByVersion(); slices.ContainsFunc(field, func(v Version) bool { return games[v] < l.Settings.Games }) {
				t.Fatalf("the games are %v", games)
			}
			return draw
		}
		tables := play().Tables
		each, sides := (l.Settings.Games+tables[0].Seats-1)/tables[0].Seats, len(tables[0].Players)
		if least := (len(field)*each + sides - 1) / sides; len(tables) > least+least/5+1 {
			t.Fatalf("%d tables where %d would do", len(tables), least)
		}
		changed := rapid.IntRange(1, len(field)-1).Draw(t, "changed")
		for i := range changed {
			field[i].Content = "new"
		}
		tables = play().Tables
		tied := 0
		for _, table := range tables {
			if table.Players[0] >= changed {
				t.Fatalf("%+v has no new version", table)
			}
			if slices.Max(table.Players) >= changed {
				tied++
			}
		}
		if len(tables) > changed*each || 2*tied < len(tables) {
			t.Fatalf("%d tables, of which %d have an old version", len(tables), tied)
		}
	})
}

func TestTermsAreFixedByTheFirstGameAndOneRunHoldsTheLeague(t *testing.T) {
	c := newClass(t, 3)
	c.hand("ann aggressive")
	c.run()
	c.terms = smallTerms("cards=fixed", 2)
	c.hand("bob random")
	c.run()
	k := must(Open(c.dir))
	defer k.Close()
	if err := k.Begin(smallTerms("standard", 2), c.settings); err == nil || !strings.Contains(err.Error(), "its rules cannot change") {
		t.Errorf("other rules: %v", err)
	}
	if _, err := Open(c.dir); err == nil || !strings.Contains(err.Error(), "still running") {
		t.Errorf("a second run: %v", err)
	}
}

// The fixture was written by the release of its format version, and is never rewritten.
func TestEveryReleasedFormatStillOpensAndGoesOn(t *testing.T) {
	c := newClass(t, 5, "aggressive")
	must(0, os.CopyFS(filepath.Join(c.dir, Home), os.DirFS("testdata/v1")))
	l := must(Read(c.dir))
	ann, bob := standingOf(l, "ann"), standingOf(l, "bob")
	if l.Played() != 12 || len(l.Rounds) != 2 || ann.Version != 2 || ann.Rating != 1518.3 || bob.Faults != 4 || l.Rejected[0].Name != "cy d" {
		t.Fatalf("%d games, %d rounds, %+v, %+v, %+v", l.Played(), len(l.Rounds), ann, bob, l.Rejected)
	}
	if again := l.standingsOf(l.Games()[11].Field); again[0].Wins != ann.Wins || again[1].Faults != bob.Faults || again[1].Games != bob.Games {
		t.Errorf("its games now give %+v", again)
	}
	if !Opens(c.dir, "ann", "qsr3rbnbpmdelrvs7cfedvtgzh") {
		t.Error("its link no longer opens")
	}
	c.terms = l.Terms
	c.hand("ann aggressive")
	if l, played, _ := c.run(); played[0].Number != 13 || standingOf(l, "ann").Version != 3 {
		t.Errorf("it goes on with game %d and %+v", played[0].Number, standingOf(l, "ann"))
	}
}

func TestALeagueOfVariantsStillOpensWithItsRecordsAndGoesOn(t *testing.T) {
	c := newClass(t, 4, "aggressive")
	must(0, os.CopyFS(filepath.Join(c.dir, Home), os.DirFS("testdata/v1-variants")))
	l := must(Read(c.dir))
	if par := standingOf(l, "par"); l.Played() != 4 || par.Wins != 3 || par.Mark != "easy" || l.Settings.Flags["time-bank"] != "30s" {
		t.Fatalf("%d games, %+v, %+v", l.Played(), par, l.Settings)
	}
	for _, g := range l.Games() {
		data := must(recording.Unpack(must(os.ReadFile(l.RecordPath(g.Number)))))
		if err := must(record.Read(bytes.NewReader(data))).Verify(); err != nil {
			t.Errorf("the record of game %d: %v", g.Number, err)
		}
	}
	c.terms = l.Terms
	c.hand("bob defensive")
	if _, played, _ := c.run(); len(played) != 4 || played[0].Number != 5 || len(played[0].Table.Players) != 2 {
		t.Errorf("it goes on with %+v", played)
	}
}

func TestDamageIsNamedByItsLineAndLeftAlone(t *testing.T) {
	log := string(must(os.ReadFile("testdata/v1/league.jsonl")))
	for _, c := range []struct{ old, new, want string }{
		{`"version":1`, `"version":2`, ":1: this league has format version 2"},
		{`"rules_version":1`, `"rules_version":99`, ":1: this league plays rules version 99"},
		{`sortie-league`, `other`, ":1: this is not a league's log"},
		{`"players":[0,1,2]`, `"players":[0,1,7]`, ":4: this line is damaged"},
		{`"block":4`, `"block":5`, ":5: this line is damaged"},
		{`"block":1,`, `"block":4,`, ":6: this line is damaged"},
		{`"seats":[0,2,1]`, `"seats":[0,2,2]`, ":5: this line is damaged"},
	} {
		dir, damaged := t.TempDir(), strings.Replace(log, c.old, c.new, 1)
		must(0, os.Mkdir(filepath.Join(dir, Home), 0o777))
		must(0, os.WriteFile(LogPath(dir), []byte(damaged), 0o666))
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), c.want) || string(must(os.ReadFile(LogPath(dir)))) != damaged {
			t.Errorf("with %s: %v", c.new, err)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1/league.jsonl")))
	f.Fuzz(func(_ *testing.T, data []byte) {
		l := newLeague("")
		if _, err := l.read(bytes.NewReader(data)); err == nil {
			for _, g := range l.Games() {
				l.Listing(g)
			}
			l.standingsOf(l.versions)
		}
	})
}

func TestALinkOpensOnlyItsOwnEntrantUntilItIsReplaced(t *testing.T) {
	dir := t.TempDir()
	ann, bob := must(Secret(dir, "ann", false)), must(Secret(dir, "bob", false))
	if !Opens(dir, "ann", ann) || must(Secret(dir, "ann", false)) != ann || Opens(dir, "ann", bob) || Opens(dir, "cy", "") || Opens(dir, "../links/ann", ann) {
		t.Error("a link opens the wrong entrant, or not its own")
	}
	if renewed := must(Secret(dir, "ann", true)); Opens(dir, "ann", ann) || !Opens(dir, "ann", renewed) {
		t.Error("a link was not replaced")
	}
	must(0, os.WriteFile(linkPath(dir, "bob"), nil, 0o600))
	if Opens(dir, "bob", "") {
		t.Error("an empty secret opens")
	}
}
