package delivery_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/pushtest"
)

var seed = []byte(strings.Repeat("\xff", 32)) // too large for the curve

// unplugged is a transport that opens no connection.
type unplugged struct{ asked int }

func (u *unplugged) RoundTrip(*http.Request) (*http.Response, error) {
	u.asked++
	return nil, errors.New("unplugged")
}

func TestOnlyTheBrowsersOwnServicesAndTheHostsAreKnown(t *testing.T) {
	var wire unplugged
	pusher := delivery.NewPusher(seed, []string{"https://push.test:8443"}, &wire)
	to := new(pushtest.Service).Subscribe("").Subscription
	for endpoint, want := range map[string]string{
		"https://fcm.googleapis.com/fcm/send/a":                "google",
		"https://updates.push.services.mozilla.com/wpush/v2/a": "mozilla",
		"https://web.push.apple.com/a":                         "apple",
		"https://wns2-par02p.notify.windows.com/w/?token=a":    "microsoft",
		"https://push.test:8443/a":                             "https://push.test:8443",
	} {
		to.Endpoint = endpoint
		if got, err := pusher.Check(to); got != want {
			t.Errorf("%s: got %q, %v", endpoint, got, err)
		}
	}
	if _, err := pusher.Check(delivery.Subscription{Endpoint: to.Endpoint, P256dh: to.Auth, Auth: to.Auth}); err == nil {
		t.Error("a key that is no point on the curve was taken")
	}
	for _, to.Endpoint = range []string{
		"", "https://made-up.test/a", "https://push.test/a", "https://192.0.2.1/a", "http://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a",
		"https://fcm.googleapis.com.made-up.test/a", "https://fcm.googleapis.com@made-up.test/a", "https://ann@fcm.googleapis.com/a",
		"https://made-up.test/fcm.googleapis.com", "https://made-up.test#.push.apple.com", "https://notpush.apple.com/a", `https://made-up.test\.push.apple.com/a`,
	} {
		if err := pusher.Send(t.Context(), delivery.Push{To: to}); !errors.Is(err, delivery.ErrRefused) || wire.asked != 0 {
			t.Fatalf("%q: got %v after %d requests", to.Endpoint, err, wire.asked)
		}
	}
}

func TestAPushOverTLSIsDecryptedRefusedFailedOrLeftHanging(t *testing.T) {
	var service pushtest.Service
	web := httptest.NewTLSServer(&service)
	defer web.Close()
	service.Origin = web.URL
	pusher := delivery.NewPusher(seed, []string{web.URL}, web.Client().Transport)
	device := service.Subscribe(pusher.PublicKey)
	push := delivery.Push{To: device.Subscription, Payload: []byte(`{"title":"Your turn"}`), Lifetime: time.Hour, Sender: "https://example.org/"}
	if err := pusher.Send(t.Context(), push); err != nil || device.Received()[0].Title != "Your turn" {
		t.Fatal(err, device.Received())
	}
	stranger := delivery.NewPusher([]byte(strings.Repeat("s", 32)), []string{web.URL}, web.Client().Transport)
	if err := stranger.Send(t.Context(), push); !errors.Is(err, delivery.ErrRefused) {
		t.Errorf("with another server's key: %v", err)
	}
	for status, want := range map[int]string{410: "gone", 403: "refused", 307: "refused", 503: "answered 503", pushtest.Hang: "canceled"} {
		device.Answer(status)
		ctx, cancel := context.WithCancel(t.Context())
		before := device.Tried()
		go func() {
			for status == pushtest.Hang && ctx.Err() == nil {
				if time.Sleep(time.Millisecond); device.Tried() > before {
					cancel()
				}
			}
		}()
		if err := pusher.Send(ctx, push); err == nil || !strings.Contains(err.Error(), want) || device.Tried() != before+1 {
			t.Errorf("status %d: got %v after %d requests", status, err, device.Tried()-before)
		}
		cancel()
	}
}

// halfClosing is a transport that stops writing after its request, as a sender does that gives up, but still reads.
type halfClosing struct{ config *tls.Config }

func (h halfClosing) RoundTrip(r *http.Request) (*http.Response, error) {
	conn, err := tls.Dial("tcp", r.URL.Host, h.config)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := errors.Join(r.Write(conn), conn.CloseWrite()); err != nil {
		return nil, err
	}
	return http.ReadResponse(bufio.NewReader(conn), r)
}

func TestAHangingServiceDoesNotAnswerASenderThatGivesUp(t *testing.T) {
	var service pushtest.Service
	web := httptest.NewTLSServer(&service)
	defer web.Close()
	service.Origin = web.URL
	pusher := delivery.NewPusher(seed, []string{web.URL}, halfClosing{web.Client().Transport.(*http.Transport).TLSClientConfig})
	device := service.Subscribe(pusher.PublicKey)
	device.Answer(pushtest.Hang)
	err := pusher.Send(t.Context(), delivery.Push{To: device.Subscription, Payload: []byte("{}"), Sender: "https://example.org/"})
	if err == nil || errors.Is(err, delivery.ErrRefused) || device.Tried() != 1 {
		t.Errorf("got %v after %d requests, want a failure that is worth another try", err, device.Tried())
	}
}

// talk is a mail server that gives one answer to a recipient, or with "" calls hang instead.
func talk(t *testing.T, answer string, hang func()) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, "220 ready\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			switch {
			case !strings.HasPrefix(lines.Text(), "RCPT"):
				fmt.Fprint(conn, "250 fine\r\n")
			case answer == "":
				hang()
			default:
				fmt.Fprint(conn, answer+" <bob@example.org> cannot have it\r\n")
			}
		}
	}()
	return listener.Addr().String()
}

func TestAMailServerThatRefusesFailsHangsOrLacksTLS(t *testing.T) {
	for _, c := range []struct{ scheme, answer, want string }{
		{"", "550", "refused with code 550"}, {"", "451", "failed with code 451"}, {"", "", "failed"}, {"smtp://", "250", "STARTTLS"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		smtp, err := delivery.ReadSMTP(c.scheme + talk(t, c.answer, cancel))
		if err != nil {
			t.Fatal(err)
		}
		smtp.From = &mail.Address{Address: "sortie@example.org"}
		err = smtp.Send(ctx, delivery.Letter{ID: "1", To: "bob@example.org"})
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, delivery.ErrRefused) != (c.answer == "550") || strings.Contains(err.Error(), "bob") {
			t.Errorf("%+v: got %v", c, err)
		}
		cancel()
	}
}

func FuzzAnAddressThatIsTakenIsOnePlainAddress(f *testing.F) {
	for _, typed := range []string{"Ann@example.org ", "o'neil+risk@a.example.org", "a@[192.0.2.1]", "a%b.test@example.org", "Ann <a@example.org>", "a@example.org\nBcc: b", "a@localhost"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		address, err := delivery.ReadAddress(typed)
		if parsed, parseErr := mail.ParseAddress(address); err == nil && (parseErr != nil || parsed.Address != address || strings.ContainsAny(address, "%![ ")) {
			t.Errorf("%q was read as %q", typed, address)
		}
	})
}
