package page_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/chromedp/chromedp"
)

// submit plays through the API, as another device would, and returns once the game waits for a person again.
func (s *site) submit(by seat, actions ...object) state {
	s.t.Helper()
	ask[object](s, "games/"+by.ID+"/actions", by.Secret, object{"request": rand.Text(), "version": s.state(by).Version, "actions": actions})
	return s.atRest(by)
}

func (s *site) atRest(of seat) (now state) {
	s.t.Helper()
	eventually(s.t, "no bot is to act", func() bool {
		now = s.state(of)
		for _, seat := range now.Seats {
			if seat.MustAct && seat.Player != "human" {
				return false
			}
		}
		return true
	})
	return now
}

func placing(to, armies int) object { return object{"type": "place", "to": to, "armies": armies} }

// onHexagon returns a game's settings on the map where every territory borders every other.
func (s *site) onHexagon(rules object) object {
	rules["neutral"] = "off"
	return object{"map": s.uploadMap(hexagon), "rules": rules, "hints": true}
}

// duel starts a game on the hexagon in which Ann is to attack, with some 100 armies on one territory and Bob's
// dealt ones to choose from.
func (s *site) duel(rules object) (ann, bob seat, attack target) {
	ann, bob = s.pair(s.onHexagon(rules))
	now := s.state(ann)
	base, dump := now.strongest(), s.state(bob).strongest()
	for now.Position.Armies[base] < 100 {
		s.submit(ann, placing(base, now.You.ToPlace), object{"type": "end_turn"})
		s.submit(bob, placing(dump, s.state(bob).You.ToPlace), object{"type": "end_turn"})
		now = s.state(ann)
	}
	now = s.submit(ann, placing(base, now.You.ToPlace))
	return ann, bob, target{From: base, To: now.weakest()}
}

// others returns the territories that are not the seat's.
func (s state) others() (found []int) {
	for t, owner := range s.Position.Owners {
		if int(owner) != s.You.Seat {
			found = append(found, t)
		}
	}
	return found
}

// cutOff makes the page's requests fail if their address contains the text, until a reload or a call with "".
func (b *browser) cutOff(text string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`{
		const text = %q, real = (window.realFetch ??= fetch);
		window.fetch = (url, init) => text && url.includes(text) ? Promise.reject(new TypeError("cut off")) : real(url, init);
	}`, text)))
}

func (b *browser) has(selector string) bool {
	b.t.Helper()
	return inspect[bool](b, "((selector) => document.querySelector(selector) !== null)", selector)
}

// retype replaces what a field holds.
func (b *browser) retype(field, text string) {
	b.t.Helper()
	b.click(field)
	b.do(chromedp.Evaluate[chromedp.Void]("void document.activeElement.select()"))
	b.press(text)
}

// uploadMap returns the id that the server gives a map.
func (s *site) uploadMap(content string) string {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "uploaded.map")
	_, _ = io.WriteString(file, content)
	_ = form.Close()
	response, err := http.Post(s.url("api/v1/maps"), form.FormDataContentType(), &body)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var uploaded struct{ ID string }
	if err := json.NewDecoder(response.Body).Decode(&uploaded); err != nil || uploaded.ID == "" {
		s.t.Fatalf("the map is refused: %s %v", response.Status, err)
	}
	return uploaded.ID
}
