package page_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// link returns the path of the link in a field.
func (b *browser) link(field string) string {
	b.t.Helper()
	b.locate(field)
	return strings.TrimPrefix(inspect[string](b, "valueOf", field), b.url(""))
}

func (s *site) join(host seat, name string) seat {
	return ask[seat](s, "games/"+host.ID+"/join", "", object{"invite": s.state(host).You.Invite, "name": name})
}

func (s *site) wantNames(of seat, want string) {
	s.t.Helper()
	eventually(s.t, "the seats are "+want, func() bool {
		var names []string
		for _, seat := range s.state(seat{ID: of.ID}).Seats {
			names = append(names, seat.Name)
		}
		return strings.Join(names, ", ") == want
	})
}

func TestALobbyOutlastsAFriendWhoJoinsTwiceAndOneWhoNeverComes(t *testing.T) {
	s := newSite(t)
	host := s.open(desktop, "#/new/friends")
	host.fill("Your name", "Ann")
	host.click("Create and invite")
	invitation, ann := host.link("Invitation link"), host.seated()
	host.locate(".qr")
	host.accessible("lobby")

	guest := s.open(phone, invitation)
	guest.fill("Your name", "Bob")
	guest.click("Take a seat")
	bob := guest.seated()
	s.join(ann.seat, "Bob")
	late := s.open(phone, invitation)
	late.sees(".warning", "Ask Ann to free or add one")
	ann.sees(".lobby-seats", "Online")
	ann.click("Change who has seat 3", "Unseat Bob 2")
	late.locate("Take a seat")

	bob.click("Name and colour of Bob")
	bob.fill("Name", "by")
	bob.click(".colours label:last-child")
	bob.click("Save", "Sit here")
	s.wantNames(ann.seat, "Ann, Player 2, Bobby")
	bob.fill("Message", "Ready\r")
	ann.click("Move Ann down", "Add a seat")
	s.wantNames(ann.seat, "Player 1, Ann, Bobby, Player 4")
	ann.sees(".said", "Bobby")
	ann.click("Change who has seat 4")
	ann.choose("Who gets it", "Nobody: remove the seat")
	ann.click("Save")
	s.wantNames(ann.seat, "Player 1, Ann, Bobby")
	ann.click("Change the rules")
	ann.choose("Mode", "Simultaneous")
	ann.clickAt(point{X: 2, Y: 2}) // a slip onto the backdrop loses nothing
	ann.click("Save")
	bob.do(chromedp.Reload())
	bob.sees(".facts", "Simultaneous")
	bob.fits("the lobby")

	ann.click("Start now")
	s.wantNames(ann.seat, "Yellow, Ann, Bobby")
	bob.sees(".standings tbody tr:nth-child(3)", "you")
	late.sees(".table-bar", "ask Ann, the host, to give you a bot's seat")
	late.locate("Bring my games")
	late.fits("a latecomer's game")
}

func TestAReloadWhileTakingASeatKeepsIt(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", "human"}, "name": "Ann"})
	// The first request for a seat gets through, and its answer never comes back.
	var lost atomic.Bool
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address})
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/join") && !lost.Swap(true) {
			proxy.ServeHTTP(httptest.NewRecorder(), r)
			<-r.Context().Done()
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	b := (&site{t: t, address: front.Listener.Addr().String()}).open(desktop, "#/join/"+ann.ID+"/"+s.state(ann).You.Invite)
	b.offline = true
	b.fill("Your name", "Bob")
	b.click("Take a seat")
	s.wantNames(ann, "Ann, Bob")
	b.do(chromedp.Reload())
	b.sees(".standings tbody tr:nth-child(2)", "you")
}

func TestARematchsInvitationLeadsToOnesOwnSeatAndAnybodyCanStartIt(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", "human", "human"}, "name": "Ann"})
	bob := s.join(ann, "Bob")
	cy := s.sit(desktop, s.join(ann, "Cy"))
	ask[state](s, "games/"+ann.ID+"/manage", ann.Secret, object{"request": "off", "type": "cancel"})
	cy.sees(".podium", "Cancelled")
	again := ask[seat](s, "games/"+ann.ID+"/rematch", ann.Secret, object{"lobby": true})
	invitation := "#/join/" + again.ID + "/" + s.state(again).You.Invite
	cy.do(chromedp.Navigate(s.url(invitation)))
	cy.sees("h1", "You are invited")
	cy.click("Join the rematch", "Start now")
	cy.sees(".standings tbody tr:nth-child(1)", "Cyyou")
	s.wantNames(again, "Cy, Ann, Bob")

	// Bob comes late, by the rematch's notice, to a browser that has forgotten him.
	late := s.open(phone, "#/game/"+ann.ID+"/1")
	late.sees(".table-bar", "If you are Bob, bring your games to it to join the rematch")
	late.visit("#/seat/" + bob.ID + "/" + bob.Secret)
	late.sees(".podium", "Cancelled")
	late.visit(invitation)
	late.sees(".table-bar", "The rematch has begun")
	late.click("Join the rematch")
	late.locate("Take my seat back")
}

func TestAnInvitationThatIsOpenInTwoTabsGivesOneSeat(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", "human", "human"}, "name": "Ann", "lobby": true})
	invitation := "#/join/" + ann.ID + "/" + s.state(ann).You.Invite
	b := s.open(phone, invitation)
	b.locate("Take a seat")
	b.locate("Joined already?")
	// As the browser tells one tab of what another has stored.
	inspect[bool](b, `((seat) => (localStorage["sortie.seats"] = JSON.stringify([seat]), dispatchEvent(new StorageEvent("storage", {key: "sortie.seats"}))))`, s.join(ann, "Bob").held())
	b.sees(".lobby-seats li:nth-child(2)", "you")
	if strings.Contains(b.text("main"), "Take a seat") {
		t.Error("Bob is offered a second seat")
	}
}

func TestSaveStaysInSightInALongDialog(t *testing.T) {
	s := newSite(t)
	ann := s.sit(phone, s.create(object{"players": []string{"human", "human"}, "name": "Ann", "lobby": true}))
	ann.click("Change the rules")
	ann.locate("Round limit")
	ann.locate("Mode")
	save, dialog := inspect[box](ann.browser, "boxOf", "dialog .primary"), inspect[box](ann.browser, "boxOf", "dialog")
	if form := inspect[box](ann.browser, "boxOf", "dialog form"); form.Bottom <= dialog.Bottom || save.Bottom > dialog.Bottom {
		t.Errorf("Save is at %+v, in a form at %+v and a dialog at %+v", save, form, dialog)
	}
}
