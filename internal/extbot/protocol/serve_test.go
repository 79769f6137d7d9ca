package protocol

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// serve returns a strategy's replies to some input.
func serve(t *testing.T, strategy bot.Strategy, input []byte) (replies []Reply, refused error) {
	t.Helper()
	var output bytes.Buffer
	refused = Serve(strategy, bytes.NewReader(input), &output)
	for line := range bytes.Lines(output.Bytes()) {
		reply, err := ParseReply(line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		replies = append(replies, reply)
	}
	return replies, refused
}

func wantLegal(t *testing.T, reply Reply, v *game.View) {
	t.Helper()
	if reply.Action == nil {
		t.Fatalf("phase %s: no action, but %q", v.Phase(), reply.Error)
	}
	if action, err := reply.Action.Action(); err != nil || v.Check(action) != nil {
		t.Fatalf("phase %s: %s: %v, %v", v.Phase(), encode(reply), err, v.Check(action))
	}
}

func decision(v *game.View) []byte {
	return new(Encoder).Encode(Request{Type: Decide, Legal: Legal(v)}, v)
}

func TestAnyRequestIsEnoughByItself(t *testing.T) {
	eachDecision(t, 10, func(v *game.View) {
		replies, _ := serve(t, bot.Aggressive(), decision(v))
		wantLegal(t, replies[0], v)
	})
}

// planner decides once for each start, as a strategy with a plan does.
type planner struct{ plan game.Action }

func (p *planner) Start(v *game.View, _ game.Key) (err error) {
	p.plan, err = bot.Aggressive().Decide(v)
	return err
}

func (p *planner) Decide(*game.View) (game.Action, error) { return p.plan, nil }

func TestAPlanIsDroppedWhenAPositionDoesNotFollowFromTheLast(t *testing.T) {
	g, _ := game.New(game.Config{Players: 3})
	v := g.View(0)
	input := new(Encoder).Encode(Request{Type: Start, Seed: new(game.Key)}, v)
	action, _ := bot.Aggressive().Decide(v)
	if err := g.Apply(0, action); err != nil {
		t.Fatal(err)
	}
	replies, _ := serve(t, new(planner), append(input, decision(v)...))
	wantLegal(t, replies[1], v)
}

func TestRequestsAreASCIIWhateverTheMapsNames(t *testing.T) {
	spec := smallMap(t).Spec()
	spec.Territories[0].Name = "Île 日本 🏰"
	m, err := board.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	g, _ := game.New(game.Config{Map: m, Players: 3})
	line := decision(g.View(0))
	var r struct {
		Map struct{ Territories []struct{ Name string } }
	}
	if err := json.Unmarshal(line, &r); err != nil || r.Map.Territories[0].Name != "Île 日本 🏰" || bytes.ContainsFunc(line, func(r rune) bool { return r > 127 }) {
		t.Errorf("%v: %s", err, line)
	}
}

const triangle = `{"type":"decide","id":"q","seat":0,"position":{"phase":"attack","owners":[0,1,1],"armies":[6,4,2],"seats":[{},{}]},` +
	`"events":[{"type":"draw","seat":1}],"rules":{},"map":{"continents":[{"name":"All"}],"territories":[` +
	`{"name":"A","neighbours":[1,2]},{"name":"B","neighbours":[0,2]},{"name":"C","neighbours":[0,1]}]}}` + "\n"

// watchful uses every event's numbers as indexes.
type watchful struct{ bot.Strategy }

func (watchful) Observe(v *game.View, e game.Event) {
	v.Territories(e.Seat)
	if e.To != board.None {
		v.Armies(e.To)
	}
}

func TestABadRequestGetsAnErrorAndTheNextAnAnswer(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`{"type"`, `hello {"type"`, "not a JSON object"},
		{`"type":"decide",`, ``, `needs a "type"`},
		{`"seat":0`, `"protocol":2,"seat":0`, "protocol 2"},
		{`"seat":0`, `"seat":"Ann"`, `"seat" must be a whole number, not a string`},
		{`"seat":0`, `"seat":5`, "no seat 5"},
		{`"seat":0`, `"seat":1`, "nothing to decide"},
		{`"map"`, `"atlas"`, `needs "seat", "position", "rules" and "map"`},
		{`[1,2]`, `[1,7]`, "map: "},
		{`"rules":{}`, `"rules":{"mode":"turn"}`, "turns"},
		{`[6,4,2]`, `[6,4]`, "position: "},
		{`"seat":1}`, `"to":3}`, "event 1: "},
	} {
		input := triangle + strings.Replace(triangle, c.old, c.new, 1) + "\r\n" + triangle
		replies, err := serve(t, watchful{bot.Aggressive()}, []byte(input))
		if len(replies) != 3 || !strings.Contains(replies[1].Error, c.want) || err == nil || !strings.HasPrefix(err.Error(), "line 2 ") {
			t.Errorf("%s: got %s and %v; want %q", c.new, encode(replies), err, c.want)
		} else if got := string(encode(replies[2])); got != `{"id":"q","action":{"type":"attack","from":0,"to":2,"all_in":true}}` {
			t.Errorf("%s: the next reply is %s", c.new, got)
		}
	}
}

// The fixture is protocol 1 as bots know it, with a decision in each phase. It must never change.
func TestRequestsAreWrittenAndAnsweredAsInTheFixture(t *testing.T) {
	fixture, err := os.ReadFile("testdata/protocol1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	replies, err := serve(t, bot.Aggressive(), fixture)
	if err != nil || len(replies) != 11 || *replies[0].Protocol != 1 {
		t.Fatalf("%s: %v", encode(replies), err)
	}
	var e Encoder
	for line := range bytes.Lines(fixture) {
		var r Request
		var v *game.View
		if err = parse(line, &r); err == nil && r.Type != Hello {
			v, err = new(server).view(&r)
		}
		if err != nil {
			t.Fatal(err)
		}
		again := Request{Type: r.Type, RulesVersion: r.RulesVersion, MoveLimit: r.MoveLimit, Seed: r.Seed}
		if r.Type == Decide {
			again.Legal = Legal(v)
			wantLegal(t, replies[e.ID()], v)
		}
		if got := e.Encode(again, v); !bytes.Equal(got, line) {
			t.Errorf("got  %swant %s", got, line)
		}
	}
}
