package server

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/server/study"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

// variantRules between them use every option of version 2 of the rules.
var variantRules = []wire.Rules{
	{"teams": "2", "fog": "on", "goal": "capitals", "defence-dice": "capitals", "advance": "trench", "fortify": "unlimited", "card-cap": "10"},
	{"teams": "2", "fog": "on", "goal": "share", "share": "80", "mode": "simultaneous"},
	{"fog": "on", "goal": "missions", "cards": "rising"},
}

// followHints has a seat do as its hints say until a round begins, or the game ends.
func (r *rig) followHints(s seat, round int) {
	r.Helper()
	for state := r.state(s); state.Status != "over" && state.Position.Round < round; state = r.state(s) {
		if state.Seats[s.Seat].MustAct {
			hint := fetch[hosted.Hint](r, s.Path("/hint"), s.Secret, nil)
			if state.Position.Phase == "orders" {
				hint.Actions = append(hint.Actions, game.Seal())
			}
			r.play(s, hint.Actions...)
		}
		r.pass(10 * time.Millisecond)
	}
}

// variantGames makes the games of the fixture of version 2 of the rules. In each,
// Ann has played a round by hints, with a program in the third seat, and has paused the game.
func variantGames(r *rig) {
	for _, rules := range variantRules {
		rules = maps.Clone(rules)
		rules["max-rounds"] = "2"
		ann := r.begin("variants", hosted.CreateRequest{Players: []string{"human", "defensive", "mine", "aggressive"}, Rules: rules, Programs: r.config.Programs})[0]
		r.followHints(ann, 2)
		r.must(r.Call(ann.Path("/chat"), ann.Secret, object{"request": "plan", "text": "north", "team": rules["teams"] != ""}, nil))
		r.manage(ann, object{"type": "pause"})
	}
}

func TestGamesOfVariantsOpenAndArePlayedOnWithHintsAndAProgramAndReviewed(t *testing.T) {
	t.Parallel()
	config := new(workshop).config()
	for _, name := range []string{"rules2", "fresh"}[:testenv.Cases(1, 2)] {
		if name == "fresh" {
			config.Data = t.TempDir()
			withServer(t, config, variantGames)
		} else {
			config.Data = fixture(t, name)
		}
		withServer(t, config, func(r *rig) {
			for i, rules := range variantRules {
				ann := r.creator(hostsSecret(i + 1))
				state, chat := r.state(ann), received[rooms.Chat](r, r.follow(ann, ""), "chat")
				if !state.Paused || state.Position.Round != 2 || state.Rules["goal"] != rules["goal"] || len(chat) != 1 || chat[0].Team != (rules["teams"] != "") {
					r.Fatalf("the game is %s with the messages %+v", asJSON(state), chat)
				}
				r.manage(ann, object{"type": "resume"})
				r.followHints(ann, 3)
				if r.record(ann); r.state(ann).Seats[2].Player != "mine" {
					r.Errorf("%v: the program has lost its seat:\n%s", rules, r.sentences(ann))
				}
				seen := fetch[timeline.Replay](r, ann.Path("/replay?seat=0"), "", nil)
				if moment := fetch[study.Look](r, ann.Path(fmt.Sprint("/position?step=", len(seen.Steps)/2)), "", nil); moment.Position.Unseen != nil || moment.You == nil {
					r.Errorf("%v: a moment of the game is %s", rules, asJSON(moment))
				}
			}
			for i, rules := range variantRules[:testenv.Cases(1, len(variantRules))] {
				ann := r.creator(hostsSecret(i + 1))
				if status, err := r.reviewed(ann.Path("/review"), object{}); err != nil || !strings.Contains(string(status.Review), `"round":2`) {
					r.Errorf("%v: the review is %s, %v", rules, status.Review, err)
				}
			}
		})
	}
}

func TestEveryVersionOfTheDatabaseAndOfTheRulesHasAFixture(t *testing.T) {
	migrations, err := os.ReadDir("store/migrations")
	if err != nil {
		t.Fatal(err)
	}
	var wanted []string
	for i := range migrations {
		wanted = append(wanted, fmt.Sprint("schema", i+1))
	}
	for version := 2; version <= game.Version; version++ { // the games of schema1 have version 1
		wanted = append(wanted, fmt.Sprint("rules", version))
	}
	for _, name := range wanted {
		if _, err := os.Stat(filepath.Join("testdata", name, store.FileName)); err != nil {
			t.Errorf("add a fixture, and a test that opens it: %v", err)
		}
	}
}
