package server

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func TestAnOutageMovesTheDeadlinesByItsLength(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("post", hosted.CreateRequest{Players: two, TurnSeconds: 24 * 3600})[0]
		r.pass(time.Hour + 30*time.Second)
		r.restart(func() { time.Sleep(30 * time.Hour) })
		r.wantTimeLeft(ann, 23*time.Hour-30*time.Second)
		r.wantTold(ann, 0, "ran out of time")
	})
}

func TestACrashCostsNobodyAnyTime(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("crash", hosted.CreateRequest{Players: two, TurnSeconds: 3600})[0]
		r.pass(30*time.Minute + 59*time.Second)
		crashed := t.TempDir()
		r.must(store.Backup(r.Context(), r.config.Data, filepath.Join(crashed, store.FileName)))
		r.restart(func() {
			r.config.Data = crashed
			time.Sleep(30 * time.Hour)
		})
		r.wantTimeLeft(ann, 30*time.Minute)
	})
}

func TestClocksAndBotsGoOnAfterARestartThoughNobodyLooks(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("unwatched", hosted.CreateRequest{Players: two, TurnSeconds: 3600})[0]
		r.lobby("bots", hosted.CreateRequest{Players: []string{"random", "random", "random"}})
		r.restart(func() {
			if strings.Contains(r.log.String(), "game over") {
				r.Fatal("the bots finished too soon for this test")
			}
		})
		r.pass(2*time.Hour + 10*time.Minute) // long enough for the game to leave memory between its deadlines
		if !strings.Contains(r.log.String(), "game over") {
			r.Error("the bots did not finish their game")
		}
		r.wantTold(ann, 2, "ran out of time")
		r.wantTimeLeft(ann, 50*time.Minute)
	})
}

func TestARestartKeepsDraftsCardsAndTheDiceToCome(t *testing.T) {
	t.Parallel()
	var logs [2]string
	for restarts := range logs {
		withServer(t, Config{}, func(r *rig) {
			for _, request := range []hosted.CreateRequest{{Players: two}, {Players: two, Rules: simultaneous}} {
				seats, actions := r.begin("same", request), 0
				r.playUntil(seats, blitzer, func(before *hosted.State) bool {
					if actions++; restarts == 1 && actions%10 == 0 {
						r.restart(func() {})
						if after := r.state(seats[before.You.Seat]); asJSON(after) != asJSON(before) {
							r.Errorf("a restart changed\n%s\nto\n%s", asJSON(before), asJSON(after))
						}
					}
					return actions == 40
				})
				logs[restarts] += r.sentences(seats[0])
			}
		})
	}
	if logs[0] != logs[1] {
		t.Errorf("without restarts:\n%s\nwith them:\n%s", logs[0], logs[1])
	}
}

func TestADamagedGameDoesNotStopTheOthers(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		damages := map[string]string{
			"its setup":               `UPDATE games SET setup = '{' WHERE id = ?`,
			"version 99 of the rules": `UPDATE games SET setup = json_set(setup, '$.rules_version', 99) WHERE id = ?`,
			"map gone is missing":     `UPDATE games SET setup = json_set(setup, '$.map', 'gone') WHERE id = ?`,
			"change 1 is missing":     `DELETE FROM changes WHERE game = ? AND number = 1`,
			"no seat 7":               `UPDATE changes SET entries = json_set(entries, '$[0].seat', 7) WHERE game = ? AND number = 2`,
			"unknown kind":            `UPDATE changes SET entries = json_set(entries, '$[0].kind', 'new') WHERE game = ? AND number = 2`,
			"not match its checksum":  `UPDATE changes SET entries = json_set(entries, '$[0].actions[0].armies', 1) WHERE game = ? AND number = 2`,
			"change 2: invalid":       `UPDATE changes SET entries = 'noise' WHERE game = ? AND number = 2`,
		}
		sound, games := r.begin("sound", hosted.CreateRequest{Players: two})[0], map[string]seat{}
		for reason := range damages {
			games[reason] = r.begin(reason, hosted.CreateRequest{Players: two, TurnSeconds: 60})[0]
			r.play(games[reason], r.decide(games[reason], bot.Aggressive()))
		}
		r.restart(func() {
			for reason, statement := range damages {
				r.sql(statement, games[reason].ID)
			}
		})
		r.pass(time.Minute)
		for reason, s := range games {
			if r.refused(r.Call(s.Path(""), s.Secret, nil, nil), apierror.Damaged, "cannot be loaded"); !strings.Contains(r.log.String(), reason) {
				r.Errorf("the log does not say %q", reason)
			}
		}
		r.play(sound, r.decide(sound, bot.Aggressive()))
	})
}

func TestAGameOfEarlierRulesOpensAndOnlyOneOfLaterRulesIsRefused(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.begin("versions", hosted.CreateRequest{Players: two})[0]
		storeAs := func(version int) {
			r.restart(func() { r.sql(`UPDATE games SET setup = json_set(setup, '$.rules_version', ?)`, version) })
		}
		for version := range game.Version + 1 {
			storeAs(version)
			r.play(ann, game.DefendMost(version%2 == 0))
		}
		storeAs(game.Version + 1)
		r.refused(r.Call(ann.Path(""), ann.Secret, nil, nil), apierror.Damaged, "cannot be loaded")
		if !strings.Contains(r.log.String(), "upgrade Sortie") {
			r.Error("the log does not ask for an upgrade")
		}
	})
}

func TestAFullDiskRefusesTheMoveLosesNothingAndStopsTheClocks(t *testing.T) {
	t.Parallel()
	withServer(t, Config{MaxBytes: 256 << 10}, func(r *rig) {
		seats := r.begin("full", hosted.CreateRequest{Players: two, TurnSeconds: 3600, Rules: simultaneous})
		ann, stream := seats[0], r.follow(seats[1], "")
		from, _ := borderOf(r.state(ann), 0)
		var before *hosted.State
		var play apitest.Play
		var err error
		for i := 0; err == nil && i < 999; i++ {
			before = r.state(ann)
			play = apitest.NewPlay(before.Version, game.ClearOrders(), game.Place(from, 1+i%3), game.Seal())
			if i > 0 {
				play.Actions = append(wire.Actions{game.Unseal()}, play.Actions...)
			}
			err = r.Call(ann.Path("/actions"), ann.Secret, play, nil)
		}
		r.refused(err, apierror.Unavailable, "disk may be full")
		r.refused(r.Call(ann.Path("/actions"), ann.Secret, play, nil), apierror.Unavailable, "nothing was changed")
		before.ClocksStopped = true
		if steps := received[hosted.StepView](r, stream, "step"); asJSON(r.state(ann)) != asJSON(before) || steps[len(steps)-1].Version != before.Version {
			r.Error("a move that was not stored was applied or broadcast")
		}
		if status := r.get("/healthz", nil).StatusCode; status != 503 || !strings.Contains(r.log.String(), "disk is full") {
			r.Errorf("the health check says %d, and the log does not have the cause", status)
		}
		r.pass(30 * time.Second)
		r.wantTimeLeft(seats[1], time.Hour)

		r.restart(func() { r.config.MaxBytes = 0 })
		if got := fetch[apitest.Played](r, ann.Path("/actions"), ann.Secret, play).Version; got != before.Version+2 {
			r.Errorf("the repeated move led from version %d to %d", before.Version, got)
		}
	})
}

// The fixture was written by the first release, and must never be written again.
func TestADatabaseOfSchema1StillPlays(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Data: fixture(t, "schema1")}, func(r *rig) {
		finished, drafting, waiting := r.creator(hostsSecret(1)), r.creator(hostsSecret(2)), r.creator(hostsSecret(3))
		rec, err := record.Read(bytes.NewReader(fetch[[]byte](r, finished.Path("/record"), "", nil)))
		r.must(err)
		r.must(rec.Verify())
		r.wantTold(finished, 2, "Ann ran out of time")
		r.wantTold(finished, 1, "now plays for Ann")
		if rematch := r.state(seat{ID: r.state(finished).Rematch, Secret: finished.Secret}); rematch.You.Seat != 1 {
			r.Errorf("the rematch is %s", asJSON(rematch))
		}

		state, chat := r.state(drafting), received[rooms.Chat](r, r.follow(drafting, ""), "chat")
		if state.Map != "random:8:1" || len(state.Position.Seats[0].Orders) != 1 || len(chat) != 1 || chat[0].Text != "a truce?" {
			r.Errorf("the game under way is %s with the messages %+v", asJSON(state), chat)
		}
		r.wantTimeLeft(drafting, 50*time.Minute)
		r.play(drafting, game.Seal())
		r.wantTold(drafting, 1, "Round 2 begins")

		r.must(r.Call(waiting.Path("/join"), "", object{"invite": r.state(waiting).You.Invite}, nil))
	})
}
