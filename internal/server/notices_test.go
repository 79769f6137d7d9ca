package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/notices"
	"github.com/sortie/sortie/internal/server/pushtest"
	"github.com/sortie/sortie/internal/wire"
)

const yourTurn = "Your turn in the game with Ann"

// byPost begins a game of Ann and Bob with turns of so many days.
func (r *rig) byPost(days int) (ann, bob seat) {
	seats := r.begin("by post", hosted.CreateRequest{Players: two, TurnSeconds: days * 24 * 3600})
	return seats[0], seats[1]
}

func TestATurnOfDaysBringsOneNoticeAndOneReminderByPushAndByMail(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(2)
		key := r.keyring(bob)
		phone := r.subscribe(&p.push, key)
		r.confirm(p, key, "bob@example.org")
		r.confirm(p, r.keyring(bob), "Bob@Example.org") // which must not double the mail
		r.endTurn(ann)
		r.wantPushed(phone, yourTurn)
		link := fmt.Sprintf("#/game/%s/1", bob.ID)
		if n := phone.Received()[0]; n.Body != "Round 1. You have 2 days." || n.Link != link {
			r.Errorf("the push is %s", n.Plain)
		}
		p.find(r, `You have 2 days.\s+(https://example.org/risk/`+link+`)\n`)

		r.pass(day)
		r.play(bob, r.decide(bob, bot.Aggressive()))
		r.restart(func() { time.Sleep(2 * day) })
		r.pass(12*time.Hour - time.Second)
		r.wantPushed(phone, yourTurn)
		r.pass(time.Second)
		const reminder = "12 hours left for your turn in the game with Ann"
		r.wantPushed(phone, yourTurn, reminder)
		p.find(r, `(If time runs out)`)

		r.pass(12 * time.Hour)
		r.endTurn(ann)
		r.wantPushed(phone, yourTurn, reminder, yourTurn)
	})
}

func TestATurnThatIsPlayedInTimeHasNoReminder(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		seats := r.begin("prompt", hosted.CreateRequest{Players: two, TurnSeconds: 3600})
		phone := r.subscribe(&p.push, r.keyring(seats[1]))
		r.endTurn(seats[0])
		r.endTurn(seats[1])
		r.pass(59 * time.Minute)
		r.wantPushed(phone, yourTurn)
	})
}

func TestSomebodyWhoSubscribesInMidTurnIsStillReminded(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann := r.begin("an hour", hosted.CreateRequest{Players: two, TurnSeconds: 3600})[0]
		r.pass(5 * time.Minute)
		phone := r.subscribe(&p.push, r.keyring(ann))
		r.pass(40 * time.Minute)
		r.wantPushed(phone, "15 minutes left for your turn in the game with Bob")
	})
}

func TestSomebodyWithTheGameOpenIsToldOnlyIfTheyDoNotMove(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		phone := r.subscribe(&p.push, r.keyring(bob))
		r.follow(bob, "")
		r.endTurn(ann)
		r.pass(50 * time.Second)
		r.play(bob, r.decide(bob, bot.Aggressive()))
		r.pass(time.Hour)
		r.endTurn(bob)
		r.endTurn(ann)
		r.wantPushed(phone)
		r.pass(time.Minute)
		r.wantPushed(phone, yourTurn)
	})
}

func TestPeopleWhoShareADeviceAreNotToldOfEveryPass(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		phone := r.subscribe(&p.push, r.keyring(ann, bob))
		for _, s := range []seat{ann, bob, ann} {
			r.endTurn(s)
			r.pass(30 * time.Second)
		}
		r.wantPushed(phone)
		r.pass(30 * time.Second)
		r.wantPushed(phone, yourTurn)
	})
}

func TestEachSimultaneousRoundBringsOneNoticeAndUnsealingNone(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		seats := r.begin("rounds", hosted.CreateRequest{Players: two, Rules: simultaneous, Title: "Friday"})
		ann, bob := seats[0], seats[1]
		first, last := r.subscribe(&p.push, r.keyring(ann)), r.subscribe(&p.push, r.keyring(bob))
		for _, a := range []game.Action{game.Seal(), game.Unseal(), game.Seal()} {
			r.play(ann, a)
			r.pass(time.Hour)
		}
		r.play(bob, game.Seal())
		r.pass(time.Hour)
		r.wantPushed(first, "Your turn in Friday")
		r.wantPushed(last, "Your turn in Friday")
	})
}

func TestSomebodyAwayHearsOfTheEndAndOfARematchButNotOfAGameWithBots(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		solo := r.begin("solo", hosted.CreateRequest{Players: []string{"human", "defensive"}})[0]
		phone := r.subscribe(&p.push, r.keyring(bob, solo))
		r.endTurn(solo)
		r.pass(time.Hour)
		r.play(ann, game.Resign())
		r.must(r.Call(ann.Path("/rematch"), ann.Secret, object{}, nil))
		r.wantPushed(phone, "The end of the game with Ann", "A rematch of the game with Ann")
	})
}

func TestAPushServiceThatRefusesFailsOrHangsHarmsNothingElse(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		key := r.keyring(bob)
		devices := map[int]*pushtest.Device{}
		for _, status := range []int{http.StatusGone, http.StatusForbidden, http.StatusTemporaryRedirect, http.StatusTooManyRequests, http.StatusBadGateway, pushtest.Hang} {
			devices[status] = r.subscribe(&p.push, key)
			devices[status].Answer(status)
		}
		for range 40 { // more than can be under way at once
			r.subscribe(&p.push, r.keyring(bob)).Answer(pushtest.Hang)
		}
		sound, began := r.subscribe(&p.otherPush, key), time.Now()
		r.playUntil([]seat{ann}, bot.Aggressive(), inPhase("attack"))
		r.play(ann, game.EndTurn())
		if r.wantPushed(sound, yourTurn); time.Since(began) > time.Second {
			r.Errorf("the move and its notice took %v", time.Since(began))
		}
		r.pass(time.Hour)
		r.restart(func() {})
		for _, device := range devices {
			device.Answer(http.StatusCreated)
		}
		r.pass(2 * time.Hour)
		for status, device := range devices {
			if status >= http.StatusTooManyRequests || status == pushtest.Hang {
				r.wantPushed(device, yourTurn)
			} else if device.Tried() != 1 {
				r.Errorf("after status %d there were %d tries in all", status, device.Tried())
			}
			if device.Tried() > 15 || strings.Contains(r.log.String(), device.Endpoint) {
				r.Errorf("after status %d there were %d tries, or the endpoint was logged", status, device.Tried())
			}
		}
		if left := r.sync(key, notices.Edit{}).Contacts.Devices; left != len(devices) {
			r.Errorf("%d devices are left; only the one that is gone should be dropped", left)
		}
	})
}

func TestMailWaitsForADeadServerUnlessTheTurnIsOver(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		r.confirm(p, r.keyring(ann), "ann@example.org")
		r.confirm(p, r.keyring(bob), "bob@example.org")
		p.setMailDown(true)
		r.endTurn(ann)
		r.endTurn(bob)
		r.pass(2 * day)
		r.restart(func() { p.setMailDown(false) })
		r.pass(day)
		if letters := p.collect(); len(letters) != 1 || letters[0].To != "ann@example.org" {
			r.Errorf("the letters are %+v", letters)
		}
	})
}

func TestOnlyKnownPushServicesAreTakenOrContacted(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		key := r.keyring(bob)
		madeUp := r.subscribe(&p.push, key).Subscription
		madeUp.Endpoint = "https://made-up.test/push"
		r.refused(r.Call("/keyring/push", key, madeUp, nil), apierror.BadRequest, "does not know that browser's push service")
		r.restart(func() { r.config.PushServices = nil })
		r.endTurn(ann)
		if r.pass(time.Hour); p.requests != 0 {
			r.Errorf("%d requests were made", p.requests)
		}
	})
}

func TestNoticesEndWithTheDeviceTheSeatOrTheKeyring(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann := r.begin("an hour", hosted.CreateRequest{Players: two, TurnSeconds: 3600})[0]
		keys, devices := [4]string{}, [4]*pushtest.Device{}
		for i := range keys {
			keys[i] = r.keyring(ann)
			devices[i] = r.subscribe(&p.push, keys[i])
		}
		r.must(r.Call("/keyring/push", keys[0], object{"endpoint": devices[0].Endpoint, "stop": true}, nil))
		r.sync(keys[1], notices.Edit{Remove: listed(ann)})
		r.must(r.Call("/keyring/delete", keys[2], object{}, nil))
		r.must(r.Call("/keyring/push", r.keyring(), devices[3].Subscription, nil))
		if r.pass(3 * time.Hour); p.requests != 0 {
			r.Errorf("%d requests were made", p.requests)
		}
	})
}

func TestNoticesDoNotDependOnWhatTheirSeatCannotSee(t *testing.T) {
	t.Parallel()
	var heard [2]string
	for variant := range heard {
		withPost(t, func(r *rig, p *post) {
			request := hosted.CreateRequest{Players: three, TurnSeconds: 3600, Rules: wire.Rules{"mode": "simultaneous", "fog": "on"}}
			seats := r.begin(fmt.Sprint("another board and other cards ", variant), request)
			ann, bob, cy := seats[0], seats[1], seats[2]
			key := r.keyring(ann)
			phone := r.subscribe(&p.push, key)
			r.confirm(p, key, "ann@example.org")
			for range 3 {
				if r.play(ann, game.Seal()); variant == 1 {
					from, to := borderOf(r.state(bob), bob.Seat)
					r.play(bob, game.Place(from, 2), game.Send(from, to, 1))
					r.must(r.Call(bob.Path("/chat"), bob.Secret, object{"request": time.Now().String(), "text": "against Ann?", "to": cy.Seat}, nil))
				}
				r.play(bob, game.Seal())
				r.play(cy, game.Seal())
				for range 5 {
					r.pass(10 * time.Minute)
					for _, letter := range p.collect() {
						words, _, _ := strings.Cut(letter.Body, "#/stop/")
						heard[variant] += fmt.Sprintln(time.Now(), letter.Subject, words)
					}
				}
			}
			for _, n := range phone.Received() {
				heard[variant] += fmt.Sprintln(n.Plain, n.Header.Get("TTL"))
				if strings.Contains(fmt.Sprint(n.Header), ann.ID) {
					r.Errorf("the push service can read the game's id in %v", n.Header)
				}
			}
			if len(phone.Received()) != 6 || strings.Contains(heard[variant], ann.Secret) || strings.Contains(heard[variant], key) {
				r.Errorf("want six notices, and no secret in:\n%s", heard[variant])
			}
		})
	}
	if heard[0] != heard[1] {
		t.Errorf("Ann can tell\n%s\nfrom\n%s", heard[0], heard[1])
	}
}

func TestANewLinkEndsTheOldHoldersNotices(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		seats := r.begin("lost", hosted.CreateRequest{Players: two, TurnSeconds: 3600})
		ann, key := seats[0], r.keyring(seats[1])
		old := r.subscribe(&p.push, key)
		r.confirm(p, key, "bob@example.org")
		p.setMailDown(true)
		r.endTurn(ann)
		r.manage(ann, object{"type": "link", "seat": 1})
		p.setMailDown(false)
		phone := r.subscribe(&p.push, r.keyring(r.claim(ann, "Di")))
		r.pass(time.Hour)
		r.endTurn(ann)
		r.wantPushed(old, yourTurn)
		r.wantKept(key)
		r.wantPushed(phone, "15 minutes left for your turn in the game with Ann", yourTurn)
		if letters := p.collect(); len(letters) != 0 {
			r.Errorf("the old holder was sent %+v", letters)
		}
	})
}

func TestAPausedGameSendsNothingUntilItGoesOn(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		seats := r.begin("paused", hosted.CreateRequest{Players: two, TurnSeconds: 3600})
		ann, phone := seats[0], r.subscribe(&p.push, r.keyring(seats[1]))
		phone.Answer(http.StatusServiceUnavailable)
		r.endTurn(ann)
		r.manage(ann, object{"type": "pause"})
		phone.Answer(http.StatusCreated)
		r.pass(3 * time.Hour)
		r.wantPushed(phone)
		r.manage(ann, object{"type": "resume"})
		r.manage(ann, object{"type": "clock", "turn_seconds": 7200})
		r.pass(89 * time.Minute)
		r.wantPushed(phone, yourTurn)
		r.pass(time.Minute)
		r.wantPushed(phone, yourTurn, "30 minutes left for your turn in the game with Ann")
	})
}

func TestWhoeverAChangeOfClockLeavesLessTimeIsToldAgain(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		waiting, due := r.subscribe(&p.push, r.keyring(ann)), r.subscribe(&p.push, r.keyring(bob))
		r.endTurn(ann)
		for _, seconds := range []int{24 * 3600, 48 * 3600, 0, 3600, 60} {
			r.pass(time.Minute)
			r.manage(ann, object{"type": "clock", "turn_seconds": seconds})
		}
		r.pass(time.Second)
		var told []string
		for _, n := range due.Received() {
			told = append(told, strings.TrimPrefix(n.Body, "Round 1."))
		}
		if got := strings.Join(told, ""); got != " You have 24 hours. You have 60 minutes. You have 1 minute." {
			r.Errorf("Bob is told %q", told)
		}
		r.wantPushed(waiting)
	})
}
