package page_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/pushtest"
)

// mailbox stands in for a mail server.
type mailbox chan delivery.Letter

func (m mailbox) Send(_ context.Context, letter delivery.Letter) error {
	m <- letter
	return nil
}

// read returns the first group of a pattern in the next letter.
func (m mailbox) read(t *testing.T, pattern string) string {
	t.Helper()
	select {
	case letter := <-m:
		if found := regexp.MustCompile(pattern).FindStringSubmatch(letter.Body); found != nil {
			return found[1]
		}
		t.Fatalf("want %s in %+v", pattern, letter)
	case <-time.After(patience):
		t.Fatal("no letter came")
	}
	return ""
}

// passTurn has a seat place its armies and end its turn.
func (s *site) passTurn(in seat) {
	now := s.state(in)
	s.submit(in, placing(now.strongest(), now.You.ToPlace))
	s.submit(in, object{"type": "end_turn"})
}

// held is a seat as a browser or a keyring stores it.
func (s seat) held() object { return object{"id": s.ID, "seat": s.Seat, "secret": s.Secret} }

func (b *browser) visit(path string) {
	b.t.Helper()
	inspect[string](b, "((hash) => location.hash = hash)", path)
}

func TestOnePrivateLinkBringsGamesAndRemovalsToAnotherDevice(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(object{"title": "Friday"})
	month := time.Now().Format("Jan")
	laptop := s.sit(desktop, bob)
	laptop.click("Sortie", "Other devices and notices", "Make my private link")
	laptop.locate("Your private link")
	laptop.accessible("my games on every device")
	private := inspect[string](laptop.browser, "valueOf", "Your private link")

	mobile := s.sit(phone, s.create(object{"players": []string{"human", "easy", "hard", "easy"}}))
	mobile.click("Sortie", "Other devices and notices")
	mobile.fill("Paste a link", private+"\r")
	mobile.sees(".warning", "can play the 1 game on this device")
	mobile.fits("the private link")
	mobile.click("Yes, they are mine")
	mobile.sees(".games", "Friday")
	mobile.sees(".games", "Against 2 easy bots and 1 hard bot")
	mobile.sees(".games small", month)
	laptop.click("Sortie")
	laptop.sees(".games", "Against 2 easy bots")

	laptop.click("Remove from this list", "Yes, remove it")
	eventually(t, "the unfinished game has left both lists", func() bool {
		inspect[bool](mobile.browser, `(() => dispatchEvent(new Event("focus")))`)
		return !strings.Contains(mobile.text(".games")+laptop.text(".games"), "Against")
	})
	mobile.click(".games a")
	mobile.sees(".standings", "you")
}

func TestAnOpenPageFindsASeatThatAnotherDeviceHasTaken(t *testing.T) {
	s := newSite(t)
	key := ask[struct{ Key string }](s, "keyrings", "", object{}).Key
	laptop := s.open(desktop, "#/mine/"+key)
	laptop.click("Yes, they are mine")
	laptop.locate("Played here before?")
	comeBy := func(taken seat, name string) {
		laptop.visit("#/new")
		laptop.locate("Start the game")
		s.fetch("api/v1/keyring", key, object{"add": []object{taken.held()}})
		laptop.visit("#/game/" + taken.ID + "/1")
		laptop.sees(".standings", name+"you")
	}
	ann, bob := s.pair(object{})
	comeBy(bob, "Bob")

	laptop.refusals = true
	issued := ask[struct {
		You struct{ Links []struct{ Invite string } }
	}](s, "games/"+ann.ID+"/manage", ann.Secret, object{"request": "new", "type": "link", "seat": 1})
	comeBy(ask[seat](s, "games/"+ann.ID+"/join", "", object{"invite": issued.You.Links[0].Invite, "name": "Rob"}), "Rob")
}

func TestMyGamesStaysAndSaysSoWhileTheServerIsAway(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(object{"title": "Friday"})
	p := s.sit(desktop, bob)
	p.offline = true
	p.click("Sortie")
	p.sees(".games", "Friday")
	p.click("Odds")
	s.stop()
	p.click("Sortie")
	p.sees(".warning", "The server cannot be reached. This device has not forgotten its 1 game")
	p.sees(".games", "Friday")
	p.accessible("my games, offline")
}

func TestMailIsConfirmedBringsASeatBackAndIsStopped(t *testing.T) {
	s, box := newSite(t), make(mailbox, 10)
	s.stop()
	s.config.Mailer, s.config.Address = box, s.url("")
	s.start()
	ann, bob := s.pair(object{"title": "Friday"})
	p := s.sit(phone, bob)
	p.click("Game", "Notify me of my turn")
	p.fill("Your mail address", "bob@example.org\r")
	p.locate("The code")
	p.accessible("word of your turn")
	p.fits("word of your turn")
	p.fill("The code", box.read(t, `code is (\d+)`)+"\r")
	p.sees("dialog", "Mail my turns to bob@example.org")
	p.offline = true
	p.do(chromedp.Navigate("about:blank"))
	s.stop() // which ends the stream that the browser may keep for going back
	s.start()

	erased := s.open(desktop, "")
	erased.click("Played here before?")
	erased.fill("Or the address", "bob@example.org\r")
	erased.sees("main", "a link is on its way")
	erased.visit(box.read(t, `(#/recover/\S+)`))
	erased.click("Yes, they are mine")
	erased.sees(".games", "Friday")

	s.passTurn(ann)
	erased.visit(box.read(t, `(#/stop/\S+)`))
	erased.click("Stop the mail", "Change your notices")
	eventually(t, "the page knows that the mail is off", func() bool {
		return inspect[bool](erased, `(() => find("Mail my turns")?.checked === false)`)
	})
}

func TestThePageCanBeInstalledAndItsWorkerShowsAPushedNotice(t *testing.T) {
	var service pushtest.Service
	web := httptest.NewServer(&service)
	defer web.Close()
	service.Origin = web.URL
	s := newSite(t)
	s.stop()
	s.config.PushServices = []string{web.URL}
	s.start()
	ann, bob := s.pair(object{"title": "Friday"})
	p := s.sit(desktop, bob)
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	installing, err := chromedp.Call(p.ctx, page.GetInstallabilityErrors, cdp.Empty{})
	must(nil, err)
	for _, obstacle := range installing.InstallabilityErrors {
		if obstacle.ErrorID != "in-incognito" {
			t.Errorf("the page cannot be installed: %s", obstacle.ErrorID)
		}
	}

	// The browser's own push service is far away, so it is handed a subscription at the stand-in.
	device := service.Subscribe(ask[object](s, "catalogue", "", nil)["push_key"].(string))
	inspect[bool](p.browser, `(({ endpoint, ...keys }) => {
		PushManager.prototype.getSubscription = async () => null;
		PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ endpoint, keys }) });
		return true;
	})`, device.Subscription)
	must(chromedp.CallBrowser(p.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "notifications"}, Setting: cdpbrowser.PermissionSettingGranted,
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	}))
	p.click("Game", "Notify me of my turn")
	p.click("Notify this device")
	p.sees("dialog", "even with the page closed")
	p.visit("#/odds")
	eventually(t, "the game is shut", func() bool { return p.text(".dock") == "" })
	s.stop() // which ends its stream for certain
	p.offline = true
	s.start()

	s.passTurn(ann)
	eventually(t, "the notice is pushed", func() bool { return len(device.Received()) == 1 })
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	registrations := chromedp.Events(ctx, serviceworker.WorkerRegistrationUpdated)
	must(chromedp.Call(ctx, serviceworker.Enable, cdp.Empty{}))
	push := serviceworker.DeliverPushMessageParams{Origin: s.url(""), Data: device.Received()[0].Plain}
	for news, err := range registrations {
		if must(nil, err); len(news.Registrations) > 0 {
			push.RegistrationID = news.Registrations[0].RegistrationID
			break
		}
	}
	var delivered time.Time
	eventually(t, "the worker shows it", func() bool {
		// Now and then Chromium loses a push that is handed over in this way. A second one replaces the first.
		if time.Since(delivered) > 3*time.Second {
			must(chromedp.Call(ctx, serviceworker.DeliverPushMessage, push))
			delivered = time.Now()
		}
		shown := inspect[string](p.browser, `(async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((n) => n.title + " " + n.data).join())`)
		return shown == fmt.Sprintf("Your turn in Friday #/game/%s/1", bob.ID)
	})
}
