package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// certify writes a certificate for risk.example.org and for loopback, and returns its files and the pool that trusts it.
func certify(t *testing.T) (certificate, key string, trusted *x509.CertPool) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	form := &x509.Certificate{DNSNames: []string{"risk.example.org"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, form, form, private.Public(), private)
	must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	dir, public := t.TempDir(), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	certificate, key, trusted = filepath.Join(dir, "fullchain.pem"), filepath.Join(dir, "privkey.pem"), x509.NewCertPool()
	must(t, os.WriteFile(certificate, public, 0o600))
	must(t, os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600))
	trusted.AppendCertsFromPEM(public)
	return certificate, key, trusted
}

// runUntilEnd starts a program for the rest of the test, and waits until it listens at an address.
func runUntilEnd(t *testing.T, cmd *exec.Cmd, address string) {
	t.Helper()
	var said bytes.Buffer
	cmd.Stdout, cmd.Stderr = &said, &said
	must(t, cmd.Start())
	t.Cleanup(func() {
		if (&served{Cmd: cmd}).kill(); t.Failed() {
			t.Logf("%s said:\n%s", cmd.Path, &said)
		}
	})
	must(t, await(cmd.Path+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}))
}

// playWholeGame has a host and a friend play by their own clients. The friend's stream must bring each step as it is made.
func playWholeGame(t *testing.T, clients ...apitest.Client) {
	seats := make([]apitest.Seat, 2)
	must(t, clients[0].Call("/games", "", hosted.CreateRequest{Players: []string{"human", "human"}, Rules: wire.Rules{"neutral": "off"}}, &seats[0]))
	must(t, clients[1].Call(seats[0].Path("/join"), "", object{"invite": seats[0].State.You.Invite}, &seats[1]))
	stream := bufio.NewScanner((&served{Client: clients[1]}).follow(t, seats[1]))
	stream.Buffer(nil, 1<<20)
	for state := seats[1].State; state.Status != "over"; {
		s, client := seats[state.Position.Turn], clients[state.Position.Turn]
		var own hosted.State
		must(t, client.Call(s.Path(""), s.Secret, nil, &own))
		action, err := apitest.Decide(&own, bot.Aggressive())
		must(t, err)
		var played apitest.Played
		must(t, client.Call(s.Path("/actions"), s.Secret, apitest.NewPlay(own.Version, action), &played))
		state = played.State
		for step := fmt.Sprintf(`data: {"version":%d,`, played.Version); !strings.HasPrefix(stream.Text(), step); {
			if !stream.Scan() {
				t.Fatalf("the stream ended before step %d: %v", played.Version, stream.Err())
			}
		}
	}
	var data []byte
	must(t, clients[1].Call(seats[1].Path("/record"), "", nil, &data))
	r, err := record.Read(bytes.NewReader(data))
	must(t, err)
	must(t, r.Verify())
}

// fromPage sends requests as a browser does from a page of the origin.
type fromPage struct {
	origin string
	next   http.RoundTripper
}

func (p fromPage) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Origin", p.origin)
	return p.next.RoundTrip(r)
}

func TestTheManualsNginxLinesFrontAWholeGameOverTLS(t *testing.T) {
	nginx := testenv.Program(t, "nginx", "/usr/sbin/nginx")
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "hosting.md"))
	must(t, err)
	lines := string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1])
	for _, path := range []string{"/", "/risk/"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			const origin = "https://risk.example.org"
			certificate, _, trusted := certify(t)
			dir, front, s := filepath.Dir(certificate), testenv.FreeAddress(t), serve(t, t.TempDir(), "--public-url", origin+path)
			config := "daemon off; master_process off; pid pid; error_log stderr; events {} http { access_log off;"
			for _, use := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
				config += use + "_temp_path " + use + ";"
			}
			config += strings.NewReplacer("listen 443", "listen "+front, "/etc/ssl/risk.example.org", dir,
				"http://127.0.0.1:7475", strings.TrimSuffix(s.Address, "/"), "location /", "location "+path).Replace(lines) + "}"
			must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
			args := []string{"-p", dir, "-c", "nginx.conf", "-e", "stderr"}
			if said, err := exec.Command(nginx, append(args, "-t")...).CombinedOutput(); err != nil {
				t.Fatalf("nginx refuses the lines: %s", said)
			}
			runUntilEnd(t, exec.Command(nginx, args...), front)

			transport := &http.Transport{
				TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true,
				DialContext: func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", front) },
			}
			client := apitest.Client{Address: origin + path, Transport: fromPage{origin, transport}}
			script, err := (&http.Client{Transport: transport}).Get(client.Address + "sw.js")
			must(t, err)
			script.Body.Close()
			var catalogue struct{ Address string }
			if must(t, client.Call("/catalogue", "", nil, &catalogue)); catalogue.Address != client.Address || script.StatusCode != 200 || script.ProtoMajor != 2 {
				t.Errorf("links begin with %s, and the page's files come with %s %s", catalogue.Address, script.Proto, script.Status)
			}
			playWholeGame(t, client, client)
		})
	}
}

// mailpit is the address of a running Mailpit's API.
type mailpit string

func (m mailpit) get(t *testing.T, path string, answer any) {
	response, err := http.Get("http://" + string(m) + "/api/v1/" + path)
	must(t, err)
	defer response.Body.Close()
	must(t, json.NewDecoder(response.Body).Decode(answer))
}

type letter struct {
	Subject, Text   string
	To              []struct{ Address string }
	ListUnsubscribe struct {
		Links      []string
		HeaderPost string
	}
}

// letter waits for the nth letter to come.
func (m mailpit) letter(t *testing.T, n int) (l letter) {
	var box struct{ Total int }
	must(t, await(fmt.Sprint("letter ", n, " has come"), func() bool {
		m.get(t, "messages", &box)
		return box.Total == n
	}))
	m.get(t, "message/latest", &l)
	return l
}

func TestMailpitReceivesTheCodeTheNoticeAndTheLinkToGetSeatsBack(t *testing.T) {
	program := testenv.Program(t, "mailpit")
	certificate, key, _ := certify(t)
	t.Setenv("SSL_CERT_FILE", certificate)
	t.Setenv("SORTIE_SMTP_USER", "sortie")
	t.Setenv("SORTIE_SMTP_PASSWORD", "a-password")
	t.Setenv("MP_SMTP_AUTH", "sortie:a-password")
	for scheme, demand := range map[string]string{"smtp://": "--smtp-require-starttls", "smtps://": "--smtp-require-tls"} {
		t.Run(demand, func(t *testing.T) {
			const public = "https://risk.example.org/play/"
			smtp, box := testenv.FreeAddress(t), mailpit(testenv.FreeAddress(t))
			runUntilEnd(t, exec.Command(program, "--smtp", smtp, "--listen", string(box), "--database", filepath.Join(t.TempDir(), "mail.db"),
				"--disable-version-check", "--smtp-disable-rdns", "--smtp-tls-cert", certificate, "--smtp-tls-key", key, demand), string(box))
			s := serve(t, t.TempDir(), "--public-url", public, "--smtp", scheme+smtp, "--mail-from", "sortie@example.org")
			seats, err := seatPeople(s.Call, hosted.CreateRequest{Players: []string{"human", "human"}, Title: "Ünï <b>\r\nBcc: cy@example.org"})
			must(t, err)
			ann, bob := seats[0], seats[1]
			keyring, err := newKeyring(s.Call, bob)
			must(t, err)
			must(t, s.Call("/keyring/mail", keyring, object{"address": "bob@example.org"}, nil))
			must(t, s.Call("/keyring/mail", keyring, object{"code": regexp.MustCompile(`\d{8}`).FindString(box.letter(t, 1).Text)}, nil))

			var state hosted.State
			must(t, s.Call(ann.Path(""), ann.Secret, nil, &state))
			place, err := apitest.Decide(&state, bot.Aggressive())
			must(t, err)
			must(t, s.Call(ann.Path("/actions"), ann.Secret, apitest.NewPlay(state.Version, game.Place(place.To(), state.You.ToPlace), game.EndTurn()), nil))
			notice := box.letter(t, 2)
			if notice.Subject != "Your turn in Ünï <b> Bcc: cy@example.org" || len(notice.To) != 1 || notice.To[0].Address != "bob@example.org" ||
				!strings.Contains(notice.Text, public+"#/game/"+bob.ID) || len(notice.ListUnsubscribe.Links) != 1 || notice.ListUnsubscribe.HeaderPost == "" {
				t.Fatalf("the notice is %+v", notice)
			}
			must(t, s.Call(strings.TrimPrefix(notice.ListUnsubscribe.Links[0], public+"api/v1"), "", []byte(notice.ListUnsubscribe.HeaderPost), nil))

			must(t, s.Call("/mail/recover", "", object{"address": "bob@example.org"}, nil))
			var found struct{ Key string }
			must(t, s.Call("/mail"+regexp.MustCompile(`/recover/\S+`).FindString(box.letter(t, 3).Text), "", object{}, &found))
			var held struct {
				Seats    []apitest.Seat
				Contacts object
			}
			if must(t, s.Call("/keyring", found.Key, object{}, &held)); len(held.Seats) != 1 || held.Seats[0].Secret != bob.Secret || held.Contacts["mail_notices"] != false {
				t.Errorf("the keyring is %+v", held)
			}
		})
	}
}
