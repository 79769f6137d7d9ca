package server

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/notices"
	"github.com/sortie/sortie/internal/server/store"
)

func TestAKeyringCarriesSeatsAndRemovalsBetweenDevices(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		ann, _ := r.byPost(0)
		_, bob := r.byPost(0)
		watching := seat{ID: bob.ID, Seat: game.Nobody}
		key := r.keyring(ann, seat{ID: bob.ID, Secret: "a wrong secret"}, seat{ID: "unknown"})
		r.sync(key, notices.Edit{Keep: listed(ann, bob, watching)})
		r.restart(func() {})
		r.wantKept(key, ann, bob, watching)

		r.sync(key, notices.Edit{Remove: listed(ann, watching)})
		if removed := r.sync(key, notices.Edit{Keep: listed(ann, bob)}).Removed; len(removed) != 1 || removed[0].ID != ann.ID {
			r.Errorf("another device is told to remove %+v", removed)
		}
		r.wantKept(key, bob)
		r.sync(key, notices.Edit{Add: listed(ann)})
		r.must(r.Call("/keyrings", "", object{"key": key}, nil))
		r.wantKept(key, ann, bob)
		r.wantKept(r.keyring())

		r.refused(r.Call("/keyrings", "", object{"key": "short"}, nil), apierror.BadRequest, "22 to 128")
		r.refused(r.Call("/keyring", key, notices.Edit{Add: make([]notices.Seat, notices.MaxSeats+1)}, nil), apierror.TooMany, "1,000 games")
		r.refused(r.Call("/keyring/mail", key, object{"address": "ann@example.org"}, nil), apierror.Conflict, "--smtp")
		r.refused(r.Call(ann.Path(""), key, nil, nil), apierror.Unauthorized, "opens no seat")
		r.must(r.Call("/keyring/delete", key, object{}, nil))
		for _, route := range []string{"/keyring", "/keyring/push", "/keyring/mail", "/keyring/delete"} {
			r.refused(r.Call(route, "", object{}, nil), apierror.Unauthorized, "needs a keyring's key")
			r.refused(r.Call(route, key, object{}, nil), apierror.Unauthorized, "opens no list")
			r.refused(r.Call(route, ann.Secret, object{}, nil), apierror.Unauthorized, "opens no list")
		}
	})
}

func TestAnAddressGetsNothingButItsCodeUntilItIsConfirmed(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(0)
		key, other := r.keyring(bob), r.keyring()
		mail := func(key string, body object) error { return r.Call("/keyring/mail", key, body, nil) }
		offer := func(key string) string {
			r.must(mail(key, object{"address": "bob@example.org"}))
			return p.find(r, `code is (\d{8})`)
		}
		r.refused(mail(key, object{"address": "bob@example.org\r\nBcc: cy@example.org"}), apierror.BadRequest, "not a mail address")
		r.refused(mail(key, object{"address": "bob@example.org", "forget": true}), apierror.BadRequest, "exactly one")
		r.refused(mail(key, object{}), apierror.BadRequest, "exactly one")
		code, othersCode := offer(key), offer(other)
		r.refused(mail(key, object{"notices": true}), apierror.Conflict, "no mail address has been confirmed")
		r.endTurn(ann)
		r.must(r.Call("/mail/recover", "", object{"address": "bob@example.org"}, nil))
		if letters := p.collect(); len(letters) != 0 {
			r.Errorf("an unconfirmed address was sent %+v", letters)
		}
		for range 10 {
			r.refused(mail(key, object{"code": othersCode}), apierror.BadRequest, "not the code")
		}
		r.refused(mail(key, object{"code": code}), apierror.TooMany, "too many codes")
		r.pass(25 * time.Hour)
		r.refused(mail(key, object{"code": code}), apierror.Conflict, "too old")
		for range 5 {
			code = offer(key)
		}
		r.refused(mail(other, object{"address": "bob@example.org"}), apierror.TooMany, "enough mail")
		r.must(mail(key, object{"code": code[:4] + " " + code[4:]}))
		if got := r.sync(key, notices.Edit{}).Contacts; got != (notices.Contacts{Mail: "bob@example.org", MailNotices: true}) {
			r.Errorf("the contacts are %+v", got)
		}
	})
}

func TestOneClientCannotHaveMuchMailSent(t *testing.T) {
	t.Parallel()
	_, config := newPost()
	config.Rate = DefaultRate
	withServer(t, config, func(r *rig) {
		for i := range lettersPerHour {
			r.must(r.Call("/mail/recover", "", object{"address": strings.Repeat("a", i+1) + "@example.org"}, nil))
		}
		r.refused(r.Call("/keyring/mail", r.keyring(), object{"address": "b@example.org"}, nil), apierror.TooMany, "20 an hour")
	})
}

func TestTheLinkInALetterStopsTheNoticesButOpeningItDoesNot(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(1)
		key := r.keyring(bob)
		r.confirm(p, key, "bob@example.org")
		r.endTurn(ann)
		token := p.find(r, `#/stop/(\S+)`)
		opened := r.get("/api/v1/mail/stop/"+token, nil)
		if opened.StatusCode != http.StatusSeeOther || !r.sync(key, notices.Edit{}).Contacts.MailNotices {
			r.Errorf("opening the link gave %d, or stopped the mail", opened.StatusCode)
		}
		r.refused(r.Call("/mail/recover/"+token, "", object{}, nil), apierror.Unauthorized, "not whole")
		r.refused(r.Call("/mail/stop/"+token[1:], "", object{}, nil), apierror.Unauthorized, "not whole")
		r.must(r.Call("/mail/stop/"+token, "", []byte("List-Unsubscribe=One-Click"), nil))
		if r.pass(day); len(p.collect()) != 0 {
			r.Error("mail still comes")
		}
		r.must(r.Call("/keyring/mail", key, object{"notices": true}, nil))
		r.endTurn(ann)
		p.find(r, `(Round 2)`)
	})
}

func TestSeatsComeBackByMailForAnHourAndNobodyLearnsWhoPlays(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		_, old := r.byPost(0)
		_, recent := r.byPost(0)
		r.confirm(p, r.keyring(old), "bob@example.org")
		key := r.keyring(recent)
		r.confirm(p, key, "bob@example.org")
		r.must(r.Call("/keyring/mail", key, object{"notices": false}, nil))
		ask := func(address string) string {
			began := time.Now()
			return string(fetch[[]byte](r, "/mail/recover", "", object{"address": address})) + time.Since(began).String()
		}
		if known, unknown := ask("bob@example.org"), ask("cy@example.org"); known != unknown {
			r.Errorf("the answers are %q and %q", known, unknown)
		}
		link := "/mail/recover/" + p.find(r, `https://example.org/risk/#/recover/(\S+)`)
		r.pass(59 * time.Minute)
		r.wantKept(fetch[struct{ Key string }](r, link, "", object{}).Key, old, recent)
		r.pass(2 * time.Minute)
		r.refused(r.Call(link, "", object{}, nil), apierror.Unauthorized, "run out")
	})
}

func TestAStolenDatabaseOpensNoSeatAndNamesNobody(t *testing.T) {
	t.Parallel()
	withPost(t, func(r *rig, p *post) {
		ann, bob := r.byPost(1)
		key := r.keyring(bob)
		phone := r.subscribe(&p.push, key)
		r.confirm(p, key, "bob@example.org")
		p.setMailDown(true)
		r.endTurn(ann)
		r.must(r.Call("/mail/recover", "", object{"address": "bob@example.org"}, nil))

		stolen, kept := t.TempDir(), r.log.String()
		r.must(store.Backup(r.Context(), r.config.Data, filepath.Join(stolen, store.FileName)))
		files, _ := filepath.Glob(filepath.Join(r.config.Data, store.FileName+"*"))
		for _, file := range files {
			data, _ := os.ReadFile(file)
			kept += string(data)
		}
		serverKey, err := os.ReadFile(filepath.Join(r.config.Data, KeyFileName))
		if r.must(err); !strings.Contains(kept, string(hosted.DigestOf(bob.Secret))) || !strings.Contains(kept, "tried again") {
			r.Fatal("the database or the log was not read")
		}
		for _, secret := range []string{bob.Secret, key, "bob@", phone.Endpoint, phone.Auth, phone.P256dh, strings.TrimSpace(string(serverKey))} {
			if strings.Contains(kept, secret) {
				r.Errorf("%s was stored or logged", secret)
			}
		}

		// The thief serves the copy with a mail server of their own, and guesses the address.
		r.restart(func() {
			r.config.Data = stolen
			p.setMailDown(false)
		})
		r.must(r.Call("/mail/recover", "", object{"address": "bob@example.org"}, nil))
		if r.pass(20 * time.Hour); len(p.collect()) != 0 || phone.Tried() != 1 || !strings.Contains(r.log.String(), "another key") {
			r.Error("the copy sent something, or the log does not say why it cannot")
		}
		r.wantKept(key, bob) // a host who has lost the key file has not lost the private links
	})
}

func TestAKeyringExpiresOnlyAfterItsGames(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Expiry: time.Hour}, func(r *rig) {
		abandoned, _ := r.byPost(0)
		slow, _ := r.byPost(7)
		emptied, held := r.keyring(abandoned), r.keyring(abandoned, slow)
		r.pass(3 * time.Hour)
		r.refused(r.Call("/keyring", emptied, object{}, nil), apierror.Unauthorized, "opens no list")
		r.wantKept(held, slow)
	})
}

// The fixture and its key must never be written again.
func TestADatabaseOfSchema2StillOpensItsKeyringAndSendsItsOutbox(t *testing.T) {
	t.Parallel()
	p, config := newPost()
	config.Data = fixture(t, "schema2")
	withServer(t, config, func(r *rig) {
		const key = "the-key-of-the-keyring-of-bob"
		const pushKey = "BNPEOIOnpZtq9JPczlqP2GIKp3_-Qg2M_kV13ZtOwe-_KgARonNAjvWUHjEoGc-fQAmJzWOFzvyKHd2bcyC4SiE"
		held := r.sync(key, notices.Edit{})
		if len(held.Seats.Seats) != 1 || held.Contacts != (notices.Contacts{Mail: "bob@example.org", MailNotices: true, Devices: 1}) {
			r.Fatalf("the keyring is %+v", held)
		}
		if got := fetch[object](r, "/catalogue", "", nil)["push_key"]; got != pushKey {
			r.Errorf("devices subscribed with another key than %s", got)
		}
		r.pass(time.Minute)
		p.find(r, `(You have 60 minutes)`)
		r.pass(45 * time.Minute)
		if p.find(r, `(If time runs out)`); p.requests != 1 {
			r.Errorf("%d pushes were tried", p.requests)
		}
		r.must(r.Call("/mail/recover", "", object{"address": "bob@example.org"}, nil))
		if got := fetch[object](r, "/mail/recover/"+p.find(r, `#/recover/(\S+)`), "", object{})["key"]; got != key {
			r.Errorf("the address gets the key %s", got)
		}
		r.endTurn(seat{ID: held.Seats.Seats[0].ID, Seat: 1, Secret: held.Seats.Seats[0].Secret})
	})
}

func TestAReleasedDatabaseIsMigratedEvenIfFullAndItsGamesGetNotices(t *testing.T) {
	t.Parallel()
	p, config := newPost()
	config.Data, config.MaxBytes = fixture(t, "schema1"), 16<<10
	withServer(t, config, func(r *rig) {
		drafting := r.creator(hostsSecret(2))
		r.wantTimeLeft(drafting, 50*time.Minute)
		r.restart(func() { r.config.MaxBytes = 0 })
		phone := r.subscribe(&p.push, r.keyring(drafting))
		if r.pass(40 * time.Minute); len(phone.Received()) != 1 || phone.Received()[0].Kind != "deadline" {
			r.Errorf("the device has had %+v", phone.Received())
		}
	})
}
