package terminal

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func playersOf(strategies ...string) (players []Player) {
	for s, strategy := range strategies {
		players = append(players, Player{DefaultName(game.Seat(s)), must(roster.Parse(strategy))})
	}
	return players
}

// play types the input into a new game, and returns the transcript and the save's path.
func play(t *testing.T, config game.Config, input string, strategies ...string) (transcript, path string) {
	t.Helper()
	var out bytes.Buffer
	config.Players, config.Key = len(strategies), game.KeyOf("1")
	options := Options{Console: NewConsole(strings.NewReader(input), &out, false), SavePath: filepath.Join(t.TempDir(), "game.jsonl")}
	if err := Play(context.Background(), options, must(game.New(config)), playersOf(strategies...), "1"); err != nil {
		t.Fatalf("%v, after:\n%s", err, &out)
	}
	return out.String(), options.SavePath
}

func resume(t *testing.T, path, input string) {
	t.Helper()
	options := Options{Console: NewConsole(strings.NewReader(input), new(bytes.Buffer), false)}
	err := Resume(context.Background(), options, path, func(saved []record.Seat) (players []Player, err error) {
		for _, seat := range saved {
			players = append(players, Player{seat.Name, must(roster.Parse(seat.Strategy))})
		}
		return players, nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

var everyKindOfGame = []game.Rules{
	{}, {Setup: game.SetupClaim}, {Combat: combat.Schmittberger, Setup: game.SetupDeal}, {Mode: game.Simultaneous},
	{Fog: true, Goal: game.GoalCapitals, DefenceDice: game.DefenceCapitals, Setup: game.SetupDeal},
	{Goal: game.GoalMissions, Advance: game.AdvanceTrench, Fortify: game.FortifyUnlimited, Cards: game.CardsRising},
	{Mode: game.Simultaneous, Fog: true, Goal: game.GoalShare},
}

func TestLeavingAfterEveryCommandAndResumingPlaysTheSameGame(t *testing.T) {
	for _, rules := range everyKindOfGame {
		config := game.Config{Map: must(board.Random(24, 1)), Rules: rules}
		lines := slices.Repeat([]string{"follow\n"}, 25)
		if rules.Mode == game.Simultaneous {
			lines = slices.Repeat([]string{"follow\n", "seal\n"}, 4)
		}
		_, atOnce := play(t, config, strings.Join(lines, ""), "human", "defensive", "defensive")
		_, inPieces := play(t, config, "", "human", "defensive", "defensive")
		for _, line := range lines {
			resume(t, inPieces, line)
		}
		if want, got := must(os.ReadFile(atOnce)), must(os.ReadFile(inPieces)); !bytes.Equal(got, want) || bytes.Count(want, []byte("\n")) < len(lines) {
			t.Errorf("%+v: the saves differ, or are short:\n%s\n%s", rules, got, want)
		}
	}
}

func TestEveryHintCanBeTypedAsItIsSpelt(t *testing.T) {
	for _, rules := range everyKindOfGame {
		g := must(game.New(game.Config{Map: must(board.Random(12, 1)), Rules: rules, Players: 3, Key: game.KeyOf("1")}))
		s := newSession(context.Background(), Options{Console: NewConsole(nil, new(bytes.Buffer), false)}, g, []record.Seat{{Name: "Ann"}, {Name: "Bob"}, {Name: "Cy"}}, "")
		for n := 0; n < 150 && g.Next() != game.Nobody; n++ {
			v := g.View(g.Next())
			actions := must(s.advise(v))
			if v.Phase() == game.PhaseOrders {
				actions, n = append(actions, game.Seal()), n+10
			}
			for _, a := range actions {
				if s.queue = nil; a != game.Seal() {
					if err := s.obey(v, s.spell(v, a)); err != nil || !slices.Equal(s.queue, []game.Action{a}) {
						t.Fatalf("%q gives %v and %v, not %v", s.spell(v, a), s.queue, err, a)
					}
				}
				if err := g.Apply(v.Seat(), a); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestPeopleAtOneKeyboardAreNotToldOfEachOthersDrawnCards(t *testing.T) {
	const turn = "p eastern aus\nall-in e aus w aus\nend\n"
	if alone, _ := play(t, game.Config{}, turn, "human", "defensive", "defensive", "defensive"); !strings.Contains(alone, "Red receives") {
		t.Errorf("a lone person is not told of the card:\n%s", alone)
	}
	shared, _ := play(t, game.Config{}, turn, "human", "human", "defensive", "defensive")
	if !strings.Contains(shared, "Red draws a card.") || strings.Contains(shared, "receives") {
		t.Errorf("the card is not kept secret:\n%s", shared)
	}
}

func classicSession(names ...string) (*session, *game.View) {
	g := must(game.New(game.Config{Players: len(names), Key: game.KeyOf("1")}))
	var seats []record.Seat
	for _, name := range names {
		seats = append(seats, record.Seat{Name: name})
	}
	return newSession(context.Background(), Options{Console: NewConsole(nil, new(bytes.Buffer), true)}, g, seats, ""), g.View(0)
}

func TestTabCompletesCommandsAndWhatTheyTake(t *testing.T) {
	s, v := classicSession("Red", "Blue", "Yellow", "Green")
	for line, want := range map[string]string{
		"pl":                      "pla|place,players",
		"plac":                    "place |",
		"place eas":               "place Eastern Australia |", // the only own one
		"look eastern ":           "look eastern |Eastern United States,Eastern Australia",
		"look western u":          "look Western United States |",
		"odds Eastern Australia ": "odds Eastern Australia |New Guinea,Western Australia",
		"seat b":                  "seat Blue |",
		"seat Blue ha":            "seat Blue hard |",
		"board no":                "board North America |",
		"3 madag":                 "3 Madagascar |",
		"place zz":                "place zz|",
	} {
		if completed, choices := s.complete(v, line); completed+"|"+strings.Join(choices, ",") != want {
			t.Errorf("%q: got %q and %q, want %q", line, completed, choices, want)
		}
	}
}

func TestTheBoardFitsTheScreenAndShowsEveryTerritoryOnce(t *testing.T) {
	s, v := classicSession("Red", "Blue", "Yellow", "Green")
	for width, height := range map[int]int{30: 48, 60: 30, 80: 18, 120: 13} {
		p := s.painter()
		p.width = width
		lines := p.board(v)
		lines = lines[:slices.Index(lines, "")]
		if len(lines) > height || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > width }) {
			t.Errorf("the board does not fit %d by %d:\n%s", width, height, strings.Join(lines, "\n"))
		}
		for _, label := range s.parser.labels {
			if n := strings.Count(strings.Join(lines, "\n"), label); n != 1 {
				t.Errorf("at width %d, %s is shown %d times", width, label, n)
			}
		}
	}
}

func TestOwnersAreToldApartWithoutColour(t *testing.T) {
	for _, names := range [][]string{{"Ann", "Bob"}, {"Ann", "Abe"}, {"Seat 1", "Seat 2"}, {"~", "-"}, {"安", "Bob"}} {
		marks, distinct := tags(names), map[string]bool{}
		for _, mark := range marks {
			if distinct[mark] = true; ansi.StringWidth(mark) != ansi.StringWidth(marks[0]) {
				t.Errorf("%q: the tags differ in width: %v", names, marks)
			}
		}
		if len(distinct) != len(names)+2 {
			t.Errorf("%q: owners share a tag: %v", names, marks)
		}
	}
}

func TestASaveInUseIsRefusedUntilItIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.jsonl")
	first := must(newSave(path))
	if _, err := openSave(path, 0); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("got %v, want a refusal", err)
	}
	if err := first.close(); err != nil {
		t.Fatal(err)
	}
	must(openSave(path, 0)).close()
}

// FuzzTyping checks that whatever is typed, the game ends well and its save replays.
func FuzzTyping(f *testing.F) {
	for kind := range everyKindOfGame {
		f.Add(uint8(kind), "help\nmine\nodds\nplace 99999999999999999999 o\nquick\nfollow\nfollow\na\n\nblitz -1\nlook\nlog\nend\n\x1b[2J\n")
		f.Add(uint8(kind), "follow\nchange 1 all\ncancel 1 1\nundo\nundo\nundo\ns f for blue\nseal\ny\nauto agg\n2\nback\nseat blue human\nresign\ny\ntrade 1 2 3\n")
	}
	small := must(board.Random(9, 1))
	f.Fuzz(func(t *testing.T, kind uint8, input string) {
		if len(input) >= maxLineBytes || strings.Contains(input, "exec") || strings.Contains(input, ":") {
			t.Skip("too long for a line, or it could name a program")
		}
		rules := everyKindOfGame[int(kind)%len(everyKindOfGame)]
		rules.MaxRounds = 20
		transcript, path := play(t, game.Config{Map: small, Rules: rules}, input, "human", "defensive", "random")
		if strings.ContainsAny(transcript, "\x1b\r") || strings.Contains(transcript, "%!") && !strings.Contains(input, "%") {
			t.Errorf("the transcript is garbled:\n%q", transcript)
		}
		must(must(record.Read(bytes.NewReader(must(os.ReadFile(path))))).Replay(nil))
	})
}

func TestTheRoundCapForBotsAloneIsExplainedInTheGameAndItsReplay(t *testing.T) {
	const why = "Only bots are playing now. Alone they play at most 500 rounds, so the game ends by round 500."
	transcript, path := play(t, game.Config{Map: must(board.Random(9, 1))}, "resign\ny\nwatch all\n", "human", "aggressive", "aggressive")
	for _, told := range []string{transcript, must(retold(t, path, game.Nobody))} {
		if strings.Count(strings.Join(strings.Fields(told), " "), why) != 1 {
			t.Errorf("the cap is not explained once in:\n%s", told)
		}
	}
}
