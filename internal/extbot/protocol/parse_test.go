package protocol

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

func TestMistakesInAReplyAreWordedForItsAuthor(t *testing.T) {
	for line, want := range map[string]string{
		`{'id': 1}`:                           "double quotes",
		`{"id": 1} done`:                      "nothing after it",
		`[1]`:                                 "not a JSON object",
		`{"id":1,"action":{"all_in":True}}`:   "not a JSON object: invalid character 'T'",
		`{"id":1,"action":"seal"}`:            `"action" must be an object, not a string`,
		`{"id":1,"action":[{"type":"seal"}]}`: `"action" must be an object, not a list`,
		`{"id":1,"action":{"armies":2.0}}`:    `"action.armies" must be a whole number, not 2.0`,
		`{"id":1,"action":{"armies":{}}}`:     `"action.armies" must be a whole number, not an object`,
		`{"id":1,"action":{"to":[4]}}`:        `"action.to" must be a whole number, not a list`,
		`{"id":1,"action":{"to":65540}}`:      `"action.to" is far out of range: 65540`,
		`{"id":1,"action":{"all_in":1}}`:      `"action.all_in" must be true or false, not a number`,
		`{"id":1,"action":{"cards":3}}`:       `"action.cards" must be a list, not a number`,
		`{"id":1,"action":{"type":3}}`:        `"action.type" must be a string, not a number`,
	} {
		if _, err := ParseReply([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %s", line, err, want)
		}
	}
}

func TestHarmlessVariantsOfAReplyAreAccepted(t *testing.T) {
	for _, line := range []string{
		"\ufeff" + `{"id":7,"action":{"type":"seal"}}` + "\r\n",
		` { "action" : {"type":"seal", "to":null, "why":"done"}, "id" : 7.0, "depth": 3 } `,
	} {
		if reply, err := ParseReply([]byte(line)); err != nil || !reply.Answers(7) || reply.Answers(8) || reply.Action.Type != "seal" {
			t.Errorf("%q gives %+v, %v", line, reply, err)
		}
	}
}

func FuzzAReplyIsRefusedOrItsActionCanBeApplied(f *testing.F) {
	for _, action := range []string{
		`"type":"place","to":1,"armies":3`, `"type":"trade","cards":[0,1,2]`, `"type":"send","from":1,"to":2,"armies":1,"for":1`,
		`"type":"attack","from":1,"to":0,"stop_at":0`, `"type":"fortify","from":1,"to":6,"armies":1`, `"type":"occupy","armies":2`,
	} {
		f.Add([]byte(`{"id":3,"action":{` + action + `}}`))
	}
	games := map[game.Phase]game.Config{}
	eachDecision(f, 40, func(v *game.View) {
		if _, seen := games[v.Phase()]; !seen {
			games[v.Phase()] = game.Config{Map: v.Map(), Rules: v.Rules(), Players: v.Players(), Start: v.Position()}
		}
	})
	f.Fuzz(func(t *testing.T, line []byte) {
		reply, err := ParseReply(line)
		if err != nil || reply.Action == nil {
			return
		}
		action, err := reply.Action.Action()
		if err != nil {
			return
		}
		for phase, config := range games {
			g, err := game.New(config)
			if err != nil {
				t.Fatal(err)
			}
			if s := g.Next(); (g.View(s).Check(action) == nil) != (g.Apply(s, action) == nil) {
				t.Errorf("in phase %s, checking and applying %s disagree", phase, line)
			}
		}
	})
}

func FuzzEveryRequestGetsExactlyOneReply(f *testing.F) {
	fixture, err := os.ReadFile("testdata/protocol1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(triangle + triangle))
	for line := range bytes.Lines(fixture) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		requests := 0
		for line := range bytes.Lines(input) {
			if !Blank(line) {
				requests++
			}
		}
		for _, strategy := range []bot.Strategy{watchful{bot.Aggressive()}, bot.Random(), bot.Defensive(2, 3)} {
			if replies, _ := serve(t, strategy, input); len(replies) != requests {
				t.Errorf("%d requests got %d replies", requests, len(replies))
			}
		}
	})
}
