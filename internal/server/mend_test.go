package server

import (
	"bytes"
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func (r *rig) ask(s seat, request object) error {
	request["request"] = rand.Text()
	return r.Call(s.Path("/manage"), s.Secret, request, nil)
}

// manage sends a request twice, as if the first reply were lost, and demands that the second change nothing.
func (r *rig) manage(s seat, request object) *hosted.State {
	r.Helper()
	r.must(r.ask(s, request))
	r.pass(0)
	first := asJSON(r.state(seat{ID: s.ID}))
	state := fetch[*hosted.State](r, s.Path("/manage"), s.Secret, request)
	if second := asJSON(r.state(seat{ID: s.ID})); first != second {
		r.Errorf("a repeat of %v changed\n%s\nto\n%s", request, first, second)
	}
	return state
}

func (r *rig) claim(host seat, name string) seat {
	r.Helper()
	join := object{"invite": r.state(host).You.Links[0].Invite, "name": name, "secret": "a-new-secret-for-the-seat-of-" + name}
	fetch[seat](r, host.Path("/join"), "", join)
	return fetch[seat](r, host.Path("/join"), "", join)
}

func (r *rig) record(s seat) *record.Record {
	r.Helper()
	rec, err := record.Read(bytes.NewReader(fetch[[]byte](r, s.Path("/record"), "", nil)))
	r.must(err)
	r.must(rec.Verify())
	return rec
}

func TestTheHostSwapsABotsStrategyAndEverybodyIsTold(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("swap", hosted.CreateRequest{Players: []string{"human", "human", "easy"}})
		ann, bob := seats[0], seats[1]
		r.refused(r.ask(bob, object{"type": "bot", "seat": 2, "player": "hard"}), apierror.Forbidden, "only the host, Ann")
		r.refused(r.ask(ann, object{"type": "bot", "seat": 2, "player": "defensive:ratio=-1"}), apierror.BadRequest, "ratio")
		r.refused(r.ask(ann, object{"type": "bot", "seat": 3, "player": "hard"}), apierror.BadRequest, "from 0 to 2")
		r.refused(r.ask(ann, object{"type": "bot", "seat": 0, "player": "hard"}), apierror.Conflict, "your own seat")
		r.refused(r.ask(ann, object{"type": "bribe"}), apierror.BadRequest, "one of add_seat, agree")
		swap := object{"type": "bot", "seat": 2, "player": "defensive:ratio=3"}
		r.manage(ann, swap)
		r.manage(ann, object{"type": "bot", "seat": 2, "player": "random"})
		r.restart(func() {})
		if state := fetch[*hosted.State](r, ann.Path("/manage"), ann.Secret, swap); state.Seats[2].Player != "random" {
			r.Error("a late repeat undid a later change")
		}
		swap["player"] = "hard"
		r.refused(r.Call(ann.Path("/manage"), ann.Secret, swap, nil), apierror.BadRequest, "used for something else")
		r.wantTold(seat{ID: ann.ID}, 1, "Ann changes the bot of Yellow from easy to defensive:ratio=3,margin=3.")

		r.manage(ann, object{"type": "bot", "seat": 1, "player": "easy"})
		r.wantTold(bob, 1, "Ann has a bot (easy) play for Bob")
		r.must(r.Call(bob.Path("/handover"), bob.Secret, object{"player": "human"}, nil))
		r.manage(ann, object{"type": "cancel"})
		var players []string
		for _, e := range r.record(ann).Entries {
			if e.Strategy != "" {
				players = append(players, e.Strategy)
			}
		}
		if got := strings.Join(players, " "); got != "defensive:ratio=3,margin=3 random easy human" {
			r.Errorf("the record has the handovers %q", got)
		}
	})
}

func TestANewLinkEndsTheOldOneAndItsUseIsAnnounced(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("link", hosted.CreateRequest{Players: two, Rules: simultaneous})
		ann, bob := seats[0], seats[1]
		thief := r.follow(bob, "")
		invite := r.manage(ann, object{"type": "link", "seat": 1}).You.Links[0].Invite
		r.refused(r.Call(bob.Path(""), bob.Secret, nil, nil), apierror.Unauthorized, "given a new link")
		r.refused(r.Call(bob.Path(""), invite, nil, nil), apierror.Unauthorized, "opens no seat")
		r.refused(r.Call(bob.Path("/join"), "", object{"invite": invite, "secret": ann.Secret}, nil), apierror.Conflict, "has a seat already")
		heard := thief.String()

		r.restart(func() {})
		di := r.claim(ann, "Di")
		r.refused(r.Call(bob.Path("/join"), "", object{"invite": invite}, nil), apierror.Unauthorized, "has been used")
		r.play(di, r.decide(di, bot.Aggressive()))
		r.play(di, game.Seal())
		r.wantTold(ann, 1, "The old one no longer works")
		r.wantTold(ann, 1, "The new link for the seat of Bob has been used: Di plays it now.")
		r.wantTold(ann, 1, "Di seals")
		if di.Seat != 1 || len(r.state(ann).You.Links) != 0 || strings.Contains(heard, "new link") || strings.Contains(r.log.String(), "stream failed") {
			r.Errorf("Di has seat %d, and the old link heard %s", di.Seat, heard)
		}
	})
}

func TestAmongThreePeopleAnotherMustAgreeToANewLink(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("witness", hosted.CreateRequest{Players: []string{"human", "human", "human", "easy"}})
		ann, bob, cy := seats[0], seats[1], seats[2]
		if state := r.manage(ann, object{"type": "link", "seat": 1}); len(state.You.Links) > 0 || state.Proposals[0].Asked || !r.state(cy).Proposals[0].Asked {
			r.Fatalf("the host alone got %s", asJSON(state))
		}
		r.refused(r.ask(ann, object{"type": "agree", "proposal": 1}), apierror.Forbidden, "for others")
		r.manage(bob, object{"type": "decline", "proposal": 1})
		r.refused(r.ask(cy, object{"type": "agree", "proposal": 1}), apierror.Conflict, "no longer open")

		r.manage(ann, object{"type": "link", "seat": 3})
		r.manage(cy, object{"type": "agree", "proposal": 2})
		invite := r.state(ann).You.Links[0].Invite
		for _, s := range []seat{bob, cy, {ID: ann.ID}} {
			if all := strings.Join(r.everything(s, r.follow(s, "")), ""); strings.Contains(all, invite) || strings.Contains(all, string(hosted.DigestOf(invite))) {
				r.Errorf("seat %d can learn the link", s.Seat)
			}
		}
		if state := r.claim(ann, "Di").State; namesOf(state) != "Ann/human, Bob/human, Cy/human, Di/human" || !state.Seats[3].Person {
			r.Errorf("the latecomer has joined %s", namesOf(state))
		}
	})
}

func TestTheHostFinishesAStalledTurnPausesAndChangesTheClock(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("stalled", hosted.CreateRequest{Players: []string{"human", "human", "easy"}, TurnSeconds: 60})
		ann, bob := seats[0], seats[1]
		r.playUntil(seats, bot.Aggressive(), func(s *hosted.State) bool { return s.You.Seat == 1 })
		stalled := r.state(ann).Version
		r.pass(20 * time.Second)
		r.manage(ann, object{"type": "pause"})
		r.pass(time.Hour)
		r.restart(func() {})
		r.refused(r.try(bob, r.decide(bob, bot.Aggressive())), apierror.Conflict, "paused")
		if brief := fetch[struct{ Games []hosted.Summary }](r, "/summaries", "", object{"games": []object{{"id": bob.ID, "secret": bob.Secret}}}).Games[0]; brief.YourTurn || !brief.Paused {
			r.Errorf("paused, the game is %+v", brief)
		}
		r.manage(ann, object{"type": "resume"})
		if state := r.state(bob); state.Seats[1].Deadline-state.Now > 40_000 || state.Seats[1].Deadline-state.Now < 39_000 {
			r.Errorf("Bob has %d ms left", state.Seats[1].Deadline-state.Now)
		}
		r.refused(r.ask(ann, object{"type": "clock", "turn_seconds": 1}), apierror.BadRequest, "from 5")
		r.manage(ann, object{"type": "clock", "turn_seconds": 86400, "bank_seconds": 7200})
		r.wantTimeLeft(bob, 26*time.Hour)

		r.manage(ann, object{"type": "finish", "seat": 1, "version": stalled})
		if state := r.state(ann); !state.Seats[0].MustAct || state.Position.Round != 2 || state.Seats[1].Misses != 0 {
			r.Errorf("after Bob's turn was finished the game is %s", asJSON(state))
		}
		r.playUntil(seats, bot.Aggressive(), func(s *hosted.State) bool { return s.You.Seat == 1 })
		r.refused(r.ask(ann, object{"type": "finish", "seat": 1, "version": stalled}), apierror.Stale, "moved on")
		for _, words := range []string{"Ann pauses", "Ann lets the game go on", "1 day a turn, and a bank of 2 hours", "finish the turn of Bob"} {
			r.wantTold(bob, 1, words)
		}
	})
}

func TestAnotherPlayerTakesOverFromAHostWhoHasGone(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		seats := r.begin("gone", hosted.CreateRequest{Players: three})
		ann, bob, cy := seats[0], seats[1], seats[2]
		takeOver := func(s seat) bool { return r.manage(s, object{"type": "take_over"}).You.Host }
		takeOver(bob)
		r.play(ann, r.decide(ann, bot.Aggressive()))
		if r.pass(time.Hour); takeOver(bob) {
			r.Fatal("a host who is playing was replaced")
		}
		if r.pass(4 * time.Minute); takeOver(bob) {
			r.Fatal("the host had no time to object")
		}
		if r.pass(time.Minute); !takeOver(bob) || r.state(ann).You.Host {
			r.Fatal("a silent host was not replaced")
		}
		takeOver(cy)
		r.manage(ann, object{"type": "agree", "proposal": r.state(ann).Proposals[0].Number})
		r.wantTold(ann, 1, "Cy is the host now.")
		r.refused(r.ask(bob, object{"type": "pause"}), apierror.Forbidden, "only the host, Cy")
	})
}

func TestADrawNeedsEveryPersonLeftAndTheRecordSaysSo(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		solo := r.lobby("solo", hosted.CreateRequest{Players: []string{"human", "easy"}})
		r.refused(r.ask(solo, object{"type": "draw"}), apierror.Conflict, "between people")

		seats := r.begin("draw", hosted.CreateRequest{Players: []string{"human", "human", "human", "human"}, Rules: simultaneous})
		ann, bob, cy, di := seats[0], seats[1], seats[2], seats[3]
		r.play(di, game.Resign())
		r.refused(r.ask(di, object{"type": "draw"}), apierror.Conflict, "out of the game")
		r.manage(bob, object{"type": "draw"})
		for range 2 {
			for _, s := range seats[:3] {
				r.play(s, game.Seal())
			}
		}
		r.refused(r.ask(ann, object{"type": "agree", "proposal": 1}), apierror.Conflict, "no longer open")
		r.manage(bob, object{"type": "draw"})
		r.refused(r.ask(di, object{"type": "decline", "proposal": 2}), apierror.Forbidden, "for others")
		r.play(cy, r.decide(cy, bot.Aggressive()))
		if r.manage(ann, object{"type": "agree", "proposal": 2}).Status != "playing" {
			r.Fatal("the game was drawn without Cy")
		}
		if result := r.manage(cy, object{"type": "draw"}).Result; result.Ending != "agreed" || asJSON(result.Places) != "[1,1,1,4]" {
			r.Errorf("the result is %+v", result)
		}
		r.wantTold(di, 1, "drawn by agreement")
		if listed := fetch[struct{ Games []hosted.Summary }](r, "/summaries", "", object{"games": []object{{"id": ann.ID, "secret": ann.Secret}}}); listed.Games[0].Place != 1 {
			r.Errorf("Ann's list has %+v", listed.Games[0])
		}
		if entries := r.record(ann).Entries; entries[len(entries)-1].Action != game.Stop(game.Agreed) {
			r.Error("the record does not end with the agreement")
		}
	})
}

// mendedGames makes the games of the fixture of format 2, which hold every kind of entry.
func mendedGames(r *rig) {
	seats := r.gather("mended", hosted.CreateRequest{Players: []string{"human", "human", "easy"}, Map: "classic", TurnSeconds: 3600, BankSeconds: 600, Wait: true})
	ann, bob := seats[0], seats[1]
	r.must(r.Call(bob.Path("/chat"), bob.Secret, object{"request": "hello", "text": "hello"}, nil))
	r.manage(bob, object{"type": "colour", "colour": 7})
	r.must(r.Call(ann.Path("/start"), ann.Secret, object{}, nil))
	for _, request := range []object{
		{"type": "pause"}, {"type": "resume"}, {"type": "clock", "turn_seconds": 7200}, {"type": "bot", "seat": 2, "player": "defensive"},
		{"type": "draw"}, {"type": "decline", "proposal": 1}, {"type": "link", "seat": 1},
	} {
		r.manage(ann, request)
	}
	di := r.claim(ann, "Di")
	r.manage(di, object{"type": "take_over"})
	r.manage(ann, object{"type": "agree", "proposal": 3})
	r.manage(di, object{"type": "finish", "seat": 0, "version": r.state(di).Version})
	r.must(r.Call(ann.Path("/handover"), ann.Secret, object{"player": "defensive", "paced": true, "turns": 5}, nil))
	r.must(r.Call(ann.Path("/handover"), di.Secret, object{"player": "defensive", "paced": true}, nil))
	r.pass(time.Second)
	r.watch(ann)
	r.manage(di, object{"type": "link", "seat": 2})
	r.manage(ann, object{"type": "agree", "proposal": 4})

	r.manage(r.begin("cancelled", hosted.CreateRequest{Players: two})[0], object{"type": "cancel"})
	r.manage(r.lobby("abandoned", hosted.CreateRequest{Players: two, Lobby: true}), object{"type": "cancel"})
}

func TestGamesStoredInFormat2Open(t *testing.T) {
	t.Parallel()
	stored, fresh := fixture(t, "format2"), t.TempDir()
	withServer(t, Config{Data: fresh}, mendedGames)
	for _, data := range []string{stored, fresh} {
		withServer(t, Config{Data: data}, func(r *rig) {
			di := seat{ID: r.creator(hostsSecret(1)).ID, Secret: "a-new-secret-for-the-seat-of-Di"}
			if state := r.state(di); !state.Held || !state.You.Host || state.TurnSeconds != 7200 || state.Seats[1].Colour != 7 || state.Seats[0].TurnsLeft != 4 {
				r.Errorf("the mended game is %s", asJSON(state))
			}
			if got := namesOf(r.claim(di, "Ed").State); got != "Ann/defensive, Di/defensive, Ed/human" {
				r.Errorf("it is among %s", got)
			}
			if r.record(r.creator(hostsSecret(2))); r.state(r.creator(hostsSecret(2))).Result.Ending != "cancelled" || !r.state(r.creator(hostsSecret(3))).Cancelled {
				r.Error("a cancelled game is not")
			}
		})
	}
}

func TestAGameOfALaterFormatAsksForAnUpgrade(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann := r.lobby("later", hosted.CreateRequest{Players: two, Wait: true})
		r.restart(func() { r.sql(`UPDATE changes SET entries = replace(entries, '"number":2', '"number":99')`) })
		if r.refused(r.Call(ann.Path(""), "", nil, nil), apierror.Damaged, "cannot be loaded"); !strings.Contains(r.log.String(), "format 99, and this program reads up to 3: upgrade Sortie") {
			r.Errorf("the log says %s", r.log.String())
		}
	})
}

func TestUnderFogNeitherAClockNorTheHostsRemedyTellsWhoIsDefending(t *testing.T) {
	t.Parallel()
	for _, hurried := range []bool{false, true} {
		withServer(t, Config{}, func(r *rig) {
			seats := r.begin("fog", hosted.CreateRequest{Players: slices.Repeat(two, 3), Seat: new(game.Seat(5)), Rules: wire.Rules{"fog": "on"}, TurnSeconds: 60})
			host, attacker := seats[0], seats[1]
			for _, s := range seats {
				r.play(s, game.DefendMost(false))
			}
			r.playUntil(seats, bot.Aggressive(), inPhase("attack"))
			known, board := r.state(host).Position, r.state(attacker)
			i := slices.IndexFunc(board.You.Targets, func(a hosted.Target) bool {
				return known.Owners[a.From] == game.Nobody && known.Owners[a.To] == game.Nobody && board.Position.Armies[a.To] > 1
			})
			attack := board.You.Targets[i]
			defender, before := board.Position.Owners[attack.To], asJSON(r.state(host).Seats)
			if r.play(attacker, game.Attack(attack.From, attack.To, 1)); r.state(attacker).Position.Phase != "defend" {
				r.Fatal("nobody is asked to defend")
			}
			if after := asJSON(r.state(host).Seats); after != before {
				r.Errorf("a battle out of sight changed\n%s\nto\n%s", before, after)
			}
			finish := object{"type": "finish", "seat": defender, "version": r.state(host).Version}
			r.refused(r.ask(host, finish), apierror.Conflict, "not waiting")
			if finish["seat"] = attacker.Seat; !hurried {
				r.pass(61 * time.Second)
				r.wantTold(attacker, 1, "did not choose in time")
				r.wantTold(host, 0, "time")
			} else if state := r.manage(host, finish); state.Position.Turn != attacker.Seat+1 {
				r.Errorf("the turn is still that of seat %d", state.Position.Turn)
			}
		})
	}
}
