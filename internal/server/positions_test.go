package server

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/study"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// Territories of the classic map.
const alaska, peru, kamchatka board.Territory = 0, 10, 37

// lastStand has Ann next to Cy's last territory.
const lastStand = `players: Ann, Bob, Cy
turn: Ann attack
[position]
*: neutral 2
Venezuela: Bob 4
Peru: Bob 2
Brazil: Bob 4
Argentina: Bob 2
Alaska: Ann 10
Kamchatka: Cy 3
[hands]
Ann: cavalry, Peru
Cy: 4
`

func (r *rig) read(file string) *study.Look {
	r.Helper()
	return fetch[*study.Look](r, "/positions/read", "", []byte(file))
}

func (r *rig) look(s study.Study, actions ...game.Action) *study.Look {
	r.Helper()
	return fetch[*study.Look](r, "/positions", "", object{"study": s, "actions": wire.Actions(actions)})
}

func battleOf(s study.Study, from, to board.Territory, lost, killed int) object {
	return object{"study": s, "battle": study.Battle{From: from, To: to, Losses: [2]int{lost, killed}}}
}

// botGame returns a finished game of bots.
func (r *rig) botGame(seed string, rules wire.Rules, players ...string) seat {
	r.Helper()
	watched := r.lobby(seed, hosted.CreateRequest{Players: players, Rules: rules})
	for r.state(watched).Status != "over" {
		r.pass(time.Second)
	}
	return watched
}

func TestRealDiceAreEnteredAndTheRulesDoTheRest(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		start := r.read(lastStand).Study
		held := fetch[*study.Look](r, "/positions", "", battleOf(start, alaska, kamchatka, 2, 1))
		if p := held.Position; p.Phase != "attack" || p.Armies[alaska] != 8 || p.Armies[kamchatka] != 2 || p.Conquered {
			r.Errorf("after a battle that is not over: %s", asJSON(p))
		}
		fell := fetch[*study.Look](r, "/positions", "", battleOf(held.Study, alaska, kamchatka, 1, 2))
		if p := fell.Position; p.Phase != "occupy" || p.Battle.Dice != 3 || p.Armies[alaska] != 7 || !p.Seats[2].Out || p.Seats[0].HiddenCards != 4 {
			r.Errorf("after Cy's fall: %s", asJSON(p))
		}
		if told := asJSON(fell.Events); !strings.Contains(told, "7 against 2, and loses 1; the defender loses 2") || strings.Contains(told, "rolls") || strings.Contains(told, `"cards"`) {
			r.Errorf("the events show dice or cards that nobody has entered: %s", told)
		}
		trading := r.look(fell.Study, game.Occupy(5))
		if trading.Position.Phase != "trade" || len(trading.You.Sets)+len(trading.You.Choices) > 0 {
			r.Errorf("with four unknown cards Ann may do %s", asJSON(trading.You))
		}

		for _, c := range []struct {
			lost, killed int
			words        string
		}{{10, 0, "from 0 to 9"}, {0, 4, "from 0 to 3"}, {-1, 0, "from 0 to 9"}, {9, 3, "cannot lose all"}} {
			r.refused(r.Call("/positions", "", battleOf(start, alaska, kamchatka, c.lost, c.killed), nil), apierror.Illegal, c.words)
		}
		r.refused(r.Call("/positions", "", battleOf(start, alaska, peru, 0, 1), nil), apierror.Illegal, "Peru")
		r.refused(r.Call("/positions", "", battleOf(start, alaska, 999, 0, 1), nil), apierror.Illegal, "999")
		r.refused(r.Call("/positions", "", object{"study": start, "actions": wire.Actions{game.AllIn(alaska, kamchatka)}}, nil), apierror.BadRequest, "no dice are rolled")
	})
}

func TestACardDrawnAtARealTableStaysUnknownAndTheNextIncomeFollowsTheBoard(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		next := r.look(r.read("conquered: yes\n"+lastStand).Study, game.EndTurn())
		if ann := next.Position.Seats[0]; len(ann.Cards) != 2 || ann.HiddenCards != 1 || next.You.Seat != 1 || next.Study.Position.Phase != "start" {
			r.Errorf("after Ann's turn: %s", asJSON(next))
		}
		if again := r.read(next.File); again.Study.Position.Seats[0].HiddenCards != 1 || again.File != r.read(again.File).File || !strings.Contains(again.File, "cavalry") {
			r.Errorf("the file\n%s\nreads back as\n%s", next.File, again.File)
		}
		next.Study.Position.Owners[peru] = 0
		if less := r.look(next.Study).You.ToPlace; less != next.You.ToPlace-2 {
			r.Errorf("without South America Bob places %d, and with it %d", less, next.You.ToPlace)
		}
	})
}

func TestACardGivenByItsSymbolHasNoTerritory(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		s := r.read(strings.Replace(lastStand, "cavalry, Peru", "cavalry", 1)).Study
		s.Position.Owners[board.Classic().Face(s.BySymbol[0]).Territory] = 0
		if look := r.look(s); len(look.You.CardBonuses) > 0 || board.Classic().Face(look.Position.Seats[0].Cards[0]).Symbol != board.Cavalry {
			r.Errorf("Ann holds %v, with the bonuses %v", look.Position.Seats[0].Cards, look.You.CardBonuses)
		}
		set := r.read(strings.NewReplacer("cavalry, Peru", "cavalry, infantry, artillery", "Ann attack", "Ann start").Replace(lastStand))
		advice := asJSON(fetch[object](r, "/positions/advice", "", object{"study": set.Study}))
		told := r.look(set.Study, game.Trade(set.You.Sets[0].Cards)).Events[0].Text
		if told != "Ann trades cavalry, infantry and artillery for 4 armies." || !strings.Contains(advice, "Trade ") || strings.Contains(advice, "(cavalry)") {
			r.Errorf("the trade is told as %q, and advised as %s", told, advice)
		}
	})
}

func TestTheRulesCanBeChangedUnderABoard(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		s := r.read(lastStand).Study
		s.Rules["mode"] = "simultaneous"
		round := r.look(s)
		if round.Position.Phase != "orders" || len(round.Position.Seats[0].Cards) > 0 {
			r.Errorf("as a simultaneous game: %s", asJSON(round.Position))
		}
		sealed := r.look(round.Study, game.Send(alaska, kamchatka, 9), game.Seal())
		if resolved := r.look(r.look(sealed.Study, game.Seal()).Study, game.Seal()); sealed.You.Seat != 1 || resolved.Position.Owners[kamchatka] != 0 {
			r.Errorf("after three seals: %s", asJSON(resolved.Position))
		}
		sealed.Study.Rules = wire.Rules{"mode": "turns"}
		if turns := r.look(sealed.Study); turns.Position.Phase != "place" || turns.You.Seat != 0 {
			r.Errorf("in turns again: %s", asJSON(turns.Position))
		}
	})
}

func TestAFaultyPositionIsRefusedInItsOwnWords(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for words, spoil := range map[string]func(*study.Study){
			"Ann needs a capital":      func(s *study.Study) { s.Rules["goal"] = "capitals" },
			"Alaska has 0 armies":      func(s *study.Study) { s.Position.Armies[alaska] = 0 },
			"more than 100,000 armies": func(s *study.Study) { s.Position.Armies[alaska] = 100_000 },
			"each of 42 territories":   func(s *study.Study) { s.Position.Owners = nil },
			"in two places":            func(s *study.Study) { s.Position.Seats[1].Cards = s.Position.Seats[0].Cards },
			"not in the deck":          func(s *study.Study) { s.Position.Seats[0].Cards[0], s.BySymbol[0] = 900, 900 },
			"3 seats for 2 players":    func(s *study.Study) { s.Names = s.Names[:2] },
			`"colours"`:                func(s *study.Study) { s.Colours = []int{1, 1, 2} },
			"sets traded":              func(s *study.Study) { s.Position.SetsTraded = 5000 },
		} {
			s := r.read(lastStand).Study
			spoil(&s)
			for _, path := range []string{"/positions", "/positions/advice"} {
				r.refused(r.Call(path, "", object{"study": s}, nil), apierror.BadRequest, words)
			}
		}
		r.refused(r.Call("/positions/read", "", []byte(lastStand+"Di: 1\n"), nil), apierror.BadRequest, `position:14: unknown player "Di"`)
		r.refused(r.Call("/positions/read", "", []byte("map: ../../board/testdata/x.map\n"+lastStand), nil), apierror.BadRequest, "does not have the map")
	})
}

func TestAPositionOnAMapOfItsOwnOutlastsARestart(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	const isles = "[Map]\n[Continents]\nSea=2\n[Territories]\nSkye,10,10,Sea,Mull\nMull,90,20,Sea,Skye,Jura\nJura,50,90,Sea,Mull\n"
	if err := os.WriteFile(filepath.Join(folder, "isles.map"), []byte(isles), 0o600); err != nil {
		t.Fatal(err)
	}
	var data []byte
	withServer(t, Config{Maps: folder}, func(r *rig) {
		look := r.read("map: maps/isles.map\nplayers: Ann, Bob\nturn: Ann start\n[position]\n*: Bob 3\nSkye: Ann 4\n")
		r.restart(func() {})
		if again := r.look(look.Study); again.File != r.read(look.File).File {
			r.Errorf("after a restart the position is\n%s", again.File)
		}
		on := fetch[seat](r, "/games", "", object{"players": []string{"aggressive", "aggressive"}, "from": look.Study})
		for r.state(on).Status != "over" {
			r.pass(time.Second)
		}
		data = fetch[[]byte](r, on.Path("/record"), "", nil)
	})
	withServer(t, Config{}, func(r *rig) { // it has the map only from the record
		look := fetch[*study.Look](r, "/replays/position", "", data)
		r.restart(func() {})
		r.refused(r.Call("/positions/read", "", []byte(look.File), nil), apierror.BadRequest, "does not have the map")
		if again := fetch[*study.Look](r, "/positions/read?map="+look.Study.Map, "", []byte(look.File)); again.Position.Armies[0] != 4 {
			r.Errorf("with its map's id the file gives %s", asJSON(again.Position))
		}
	})
}

func TestTheAdviceIsTheCoachs(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		advice := fetch[struct {
			Analysis coach.Analysis
			Caveat   string
		}](r, "/positions/advice", "", object{"study": r.read(lastStand).Study})
		if plans := advice.Analysis.Plans; len(plans) == 0 || !strings.Contains(asJSON(plans[0].Steps), "Kamchatka") || !strings.Contains(advice.Caveat, "equal") {
			r.Errorf("the advice is %s", asJSON(advice))
		}
	})
}

// Under every option, a moment has the board that the replay shows, survives its file, and begins a game whose record verifies.
func TestAnyMomentOfAGameCanBeTakenOutAndPlayedOn(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		samples := ruleset.Samples()
		for i := 0; i < len(samples); i += testenv.Cases(3, 1) {
			sample := samples[i]
			sample.Rules.MaxRounds = 3
			bots := slices.Repeat([]string{"aggressive"}, sample.Players)
			played := r.botGame(fmt.Sprint("moments ", i), wire.FromRules(sample.Rules), bots...)
			replay := fetch[timeline.Replay](r, played.Path("/replay"), "", nil)
			step := (len(replay.Steps) - 1) * (i%7 + 1) / 8
			armies := slices.Clone(replay.Start.Armies)
			for _, s := range replay.Steps[:step] {
				for _, e := range s.Events {
					for _, c := range e.Changes {
						armies[c[0]] = c[2]
					}
				}
			}
			moment := fetch[*study.Look](r, played.Path(fmt.Sprint("/position?step=", step)), "", nil)
			if !slices.Equal(moment.Position.Armies, armies) {
				r.Fatalf("%v: at step %d the replay shows %v, and the position has %v", sample, step, armies, moment.Position.Armies)
			}
			if again := r.read(moment.File); again.File != moment.File {
				r.Errorf("%v: the file\n%s\nreads back as\n%s", sample, moment.File, again.File)
			}
			on := fetch[seat](r, "/games", "", object{"players": bots, "from": moment.Study})
			for r.state(on).Status != "over" {
				r.pass(time.Second)
			}
			rec, err := record.Read(bytes.NewReader(fetch[[]byte](r, on.Path("/record"), "", nil)))
			r.must(err)
			if start := fetch[timeline.Replay](r, on.Path("/replay"), "", nil).Start; rec.Verify() != nil || !slices.Equal(start.Armies, armies) {
				r.Errorf("%v: the game from step %d begins with %v, and its record: %v", sample, step, start.Armies, rec.Verify())
			}
		}
	})
}

func TestNoMomentOfAGameThatIsStillPlayedShowsASecret(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("secret", hosted.CreateRequest{Players: two})[0]
		r.refused(r.Call(ann.Path("/position"), ann.Secret, nil, nil), apierror.Conflict, "not over")
		r.refused(r.Call(ann.Path("/review"), ann.Secret, object{}, nil), apierror.Conflict, "not over")

		unfinished := func(rules wire.Rules) ([]byte, int) {
			whole := fetch[[]byte](r, r.botGame("cut", rules, "aggressive", "aggressive", "aggressive").Path("/record"), "", nil)
			cut := bytes.Join(slices.Collect(bytes.Lines(whole))[:80], nil)
			return cut, len(fetch[timeline.Replay](r, "/replays", "", cut).Steps)
		}
		cut, last := unfinished(wire.Rules{"goal": "missions", "max-rounds": "8"})
		seats := fetch[*study.Look](r, fmt.Sprint("/replays/position?step=", last), "", cut).Position.Seats
		if seats[0].HiddenCards == 0 || slices.ContainsFunc(seats, func(s wire.Seat) bool { return len(s.Cards) > 0 || s.Mission != nil }) {
			r.Errorf("an unfinished record shows %s", asJSON(seats))
		}
		r.refused(r.Call(fmt.Sprint("/replays/position?step=", last+1), "", cut, nil), apierror.BadRequest, "no step")
		cut, _ = unfinished(wire.Rules{"fog": "on", "max-rounds": "8"})
		r.refused(r.Call("/replays/position", "", cut, nil), apierror.Conflict, "secret")
	})
}

func TestAGameFromAPositionKeepsItsPlayersThroughARestartAndARematch(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		from := r.read(strings.Replace(lastStand, "Ann, Bob, Cy", "Ann, Bob, Cy, Di", 1)).Study
		from.Colours = []int{5, 2, 0, 1}
		players := []string{"human", "easy", "easy", "easy"}
		ann := fetch[seat](r, "/games", "", object{"players": players, "from": from})
		r.restart(func() {})
		begun := r.state(ann)
		if namesOf(begun) != "Ann/human, Bob/easy, Cy/easy, Di/easy" || begun.Seats[0].Colour != 5 || begun.Position.Phase != "attack" || begun.Seats[2].Cards != 4 {
			r.Errorf("the game begins as %s", asJSON(begun))
		}
		r.play(ann, game.Resign())
		for r.state(ann).Status != "over" {
			r.pass(time.Second)
		}
		again := fetch[seat](r, ann.Path("/rematch"), ann.Secret, object{"lobby": true}).State
		if namesOf(again) != namesOf(begun) || !slices.Equal(again.Position.Armies, begun.Position.Armies) {
			r.Errorf("the rematch begins as %s", asJSON(again))
		}

		for words, request := range map[string]object{
			"has 4 players": {"players": two},
			"Di is out":     {"players": []string{"easy", "easy", "easy", "human"}},
			`no "map"`:      {"players": players, "lobby": true},
		} {
			request["from"] = from
			r.refused(r.Call("/games", "", request, nil), apierror.BadRequest, words)
		}
		won := r.read("players: Ann, Bob\nturn: Ann attack\n[position]\n*: Ann 1\n").Study
		r.refused(r.Call("/games", "", object{"players": two, "from": won}, nil), apierror.Conflict, "over")
	})
}
