package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	mathrand "math/rand/v2"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/pushtest"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// ordeal is a server that keeps being killed, and clients that keep playing.
type ordeal struct {
	server atomic.Pointer[served]
	push   pushtest.Service
	done   atomic.Bool

	moves, lines, orders, notices atomic.Int64 // acknowledged, or received
	repeated                      sync.Map     // by the last part of its route, an *atomic.Int64 of the requests that a kill cut off
}

func (o *ordeal) repeats(route string) *atomic.Int64 {
	count, _ := o.repeated.LoadOrStore(route, new(atomic.Int64))
	return count.(*atomic.Int64)
}

func (o *ordeal) acknowledged() map[string]*atomic.Int64 {
	return map[string]*atomic.Int64{"/actions": &o.moves, "/chat": &o.lines, "/manage": &o.orders}
}

// untried names something that the ordeal has yet to put to the test, or is "".
func (o *ordeal) untried() string {
	for route := range o.acknowledged() {
		if o.repeats(route).Load() == 0 {
			return "no kill interrupted " + route
		}
	}
	if o.notices.Load() == 0 {
		return "no notice was awaited"
	}
	return ""
}

// call repeats a request, as the page does, until some server answers it.
func (o *ordeal) call(path, secret string, body, answer any) error {
	for {
		s := o.server.Load()
		err := s.Call(path, secret, body, answer)
		if _, refused := errors.AsType[*apierror.Error](err); err == nil || refused || o.done.Load() && s == o.server.Load() {
			return err
		}
		<-s.replaced
		o.repeats(path[strings.LastIndex(path, "/"):]).Add(1)
	}
}

// trial is one game of an ordeal, with all that the server has acknowledged in it.
type trial struct {
	*ordeal
	seats   []apitest.Seat
	devices [2]*pushtest.Device
	actions [2][]game.Action
	said    []string
	managed []string // words that everybody must be told

	version   int
	lastActor game.Seat
	heardOf   [2]int // the round of each seat's last turn
}

func (o *ordeal) newTrial(request hosted.CreateRequest) (t *trial, err error) {
	t = &trial{ordeal: o, heardOf: [2]int{1, 1}} // the first round begins before anybody subscribes
	if t.seats, err = seatPeople(o.call, request); err != nil {
		return nil, err
	}
	var catalogue struct {
		PushKey string `json:"push_key"`
	}
	if err := o.call("/catalogue", "", nil, &catalogue); err != nil {
		return nil, err
	}
	for i, s := range t.seats {
		t.devices[i] = o.push.Subscribe(catalogue.PushKey)
		key, err := newKeyring(o.call, s)
		if err := errors.Join(err, o.call("/keyring/push", key, t.devices[i].Subscription, nil)); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// play plays both people's seats for a while, and then has them resign.
func (t *trial) play() error {
	for n := 0; ; n++ {
		s := t.seats[n%2]
		var state hosted.State
		err := t.call(s.Path(""), s.Secret, nil, &state)
		switch {
		case err != nil || state.Status == "over":
			return err
		case state.Version < t.version:
			return fmt.Errorf("version %d was acknowledged, and now it is %d", t.version, state.Version)
		case state.Position.Seats[s.Seat].Out:
		case n > 300 || t.done.Load():
			if err = t.act(s, &state, game.Resign()); apitest.Refused(err, apierror.Conflict) || apitest.Refused(err, apierror.Illegal) {
				err = nil // a bot was quicker
			}
		case state.Seats[s.Seat].MustAct:
			err = t.takeTurn(s, &state)
		}
		if err != nil {
			return err
		}
	}
}

func (t *trial) takeTurn(s apitest.Seat, state *hosted.State) error {
	if err := t.awaitNotice(s, state); err != nil {
		return err
	}
	switch mathrand.N(8) {
	case 0, 1:
		line := rand.Text()
		t.said = append(t.said, line)
		t.lines.Add(1)
		return t.call(s.Path("/chat"), s.Secret, object{"request": line, "text": line}, nil)
	case 2:
		days := len(t.managed)%25 + 2
		return t.manage(object{"type": "clock", "turn_seconds": days * 24 * 3600}, fmt.Sprintf("to %d days", days))
	case 3:
		if state.Position.Phase == "attack" { // when no bot is thinking, whose moves a pause would throw away
			return errors.Join(t.manage(object{"type": "pause"}, "pauses"), t.manage(object{"type": "resume"}, "go on"))
		}
	}
	action, err := apitest.Decide(state, bot.Aggressive())
	if err != nil {
		return err
	}
	return t.act(s, state, action)
}

// awaitNotice has a person wait for word of a new turn. Whoever resolved a round is present, and is not told at once.
func (t *trial) awaitNotice(s apitest.Seat, state *hosted.State) error {
	round := state.Position.Round
	known := round == t.heardOf[s.Seat] || state.Position.Phase == "orders" && t.lastActor == s.Seat
	if t.heardOf[s.Seat] = round; known {
		return nil
	}
	defer t.notices.Add(1)
	return await(fmt.Sprintf("seat %d is told of round %d", s.Seat, round), func() bool {
		return slices.ContainsFunc(t.devices[s.Seat].Received(), func(n pushtest.Notice) bool { return n.Kind == "turn" && n.Round == round })
	})
}

func (t *trial) act(s apitest.Seat, state *hosted.State, action game.Action) error {
	var played apitest.Played
	if err := t.call(s.Path("/actions"), s.Secret, apitest.NewPlay(state.Version, action), &played); err != nil {
		return err
	}
	if t.actions[s.Seat], t.version = append(t.actions[s.Seat], action), played.Version; action == game.Seal() {
		t.lastActor = s.Seat
	}
	t.moves.Add(1)
	return nil
}

func (t *trial) manage(request object, words string) error {
	request["request"] = rand.Text()
	t.managed = append(t.managed, words)
	t.orders.Add(1)
	return t.call(t.seats[0].Path("/manage"), t.seats[0].Secret, request, nil)
}

// checkRecord demands that the game's record hold each acknowledged action once, in order, and no other.
func (t *trial) checkRecord() error {
	var data []byte
	if err := t.call(t.seats[0].Path("/record"), "", nil, &data); err != nil {
		return err
	}
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	for seat, want := range t.actions {
		var got []game.Action
		for _, e := range r.Entries {
			if int(e.Seat) == seat && e.Action != game.DefendMost(true) {
				got = append(got, e.Action)
			}
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("seat %d had these actions acknowledged:\n%v\nand the record has:\n%v", seat, want, got)
		}
	}
	return r.Verify()
}

func (t *trial) checkChat() error {
	var poll struct {
		Events []struct {
			Event string
			Data  struct{ Text string }
		}
	}
	err := t.call(t.seats[0].Path("/poll"), "", nil, &poll)
	var got []string
	for _, e := range poll.Events {
		if e.Event == "chat" {
			got = append(got, e.Data.Text)
		}
	}
	if err == nil && !slices.Equal(got, t.said) {
		return fmt.Errorf("these lines were acknowledged:\n%v\nand the chat has:\n%v", t.said, got)
	}
	return err
}

func (t *trial) checkManagement() error {
	var got []string
	for before := math.MaxInt32; before > 1; {
		var log struct{ Steps []hosted.StepView }
		if err := t.call(t.seats[0].Path(fmt.Sprintf("/log?limit=2000&before=%d", before)), "", nil, &log); err != nil {
			return err
		}
		var told []string
		for _, step := range log.Steps {
			for _, e := range step.Events {
				if e.Type == "table" {
					told = append(told, e.Text)
				}
			}
		}
		got, before = append(told, got...), log.Steps[0].Version
	}
	if !slices.EqualFunc(got, t.managed, strings.Contains) {
		return fmt.Errorf("the host had these acknowledged:\n%q\nand the log has:\n%q", t.managed, got)
	}
	return nil
}

func (o *ordeal) playGames(request hosted.CreateRequest) error {
	for !o.done.Load() {
		t, err := o.newTrial(request)
		if err == nil {
			err = t.play()
		}
		if err == nil {
			err = errors.Join(t.checkRecord(), t.checkChat(), t.checkManagement())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestNoAcknowledgedMoveLineOrActOfTheHostIsLostOrDoubledAndNoNoticeLostWhenTheServerIsKilled(t *testing.T) {
	data := t.TempDir()
	var o ordeal
	web := httptest.NewServer(&o.push)
	defer web.Close()
	o.push.Origin = web.URL
	o.server.Store(serve(t, data, "--push-service", web.URL))
	var clients sync.WaitGroup
	for i := range 8 {
		request := hosted.CreateRequest{
			Players: []string{"human", "human", "aggressive"}[:2+i%2],
			Rules:   wire.Rules{"mode": []string{"turns", "simultaneous"}[i/2%2]},
		}
		clients.Go(func() {
			if err := o.playGames(request); err != nil {
				t.Error(err)
			}
		})
	}
	const mostKills = 200
	kills := 0
	for ; kills < mostKills && !t.Failed() && (kills < testenv.Cases(10, mostKills) || o.untried() != ""); kills++ {
		loaded := o.moves.Load() + 20
		if err := await("the clients have played", func() bool { return o.moves.Load() >= loaded || t.Failed() }); err != nil {
			t.Error(err)
		}
		time.Sleep(mathrand.N(20 * time.Millisecond))
		old := o.server.Load()
		if old.kill(); strings.Contains(old.log.String(), "ERROR") || strings.Contains(old.log.String(), "DATA RACE") {
			t.Error(old.log.String())
		}
		o.server.Store(serve(t, data, "--push-service", web.URL))
		close(old.replaced)
	}
	o.done.Store(true)
	clients.Wait()
	t.Logf("%d kills; %d notices awaited and received", kills, o.notices.Load())
	for route, acknowledged := range o.acknowledged() {
		t.Logf("%s: %d acknowledged, %d after a kill", route, acknowledged.Load(), o.repeats(route).Load())
	}
	if lack := o.untried(); lack != "" {
		t.Error(lack)
	}
}
