//go:build release

package compat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const islesMap = `[Continents]
North=2
South=1

[Territories]
Harbour,100,100,North,Hill,Fen
Hill,200,100,North,Harbour,Moor
Moor,200,200,South,Hill,Fen
Fen,100,200,South,Harbour,Moor
`

// hosted are the games that the released server leaves behind.
type hosted struct {
	lobby, shortLobby, turns, rounds, handedOver, timedOut, botsOnly *table
	// lastRequest is the host's last in rounds, which a page may repeat after the upgrade.
	lastRequest object
}

func host(s *server) hosted {
	var h hosted
	newGame := func(players, rules string, more object) object {
		options := object{"max-rounds": "12"}
		for option := range strings.FieldsSeq(rules) {
			name, value, _ := strings.Cut(option, "=")
			options[name] = value
		}
		more["players"], more["rules"] = strings.Fields(players), options
		return more
	}
	const day = 24 * 60 * 60
	h.lobby = s.create(1, newGame("human human human aggressive", "setup=deal cards=fixed", object{"title": "Friday <b>night</b>"}))
	h.shortLobby = s.create(0, newGame("human human", "neutral=off", object{"map": s.upload("isles.map", islesMap)}))
	h.turns = s.create(1, newGame("human easy human random", "fortify=connected", object{"turn_seconds": day}))
	h.rounds = s.create(1, newGame("human human hard defensive", "mode=simultaneous", object{"turn_seconds": day, "map": "random:60:1"}))
	h.handedOver = s.create(1, newGame("human human defensive", "combat=rognlie", object{}))

	chat := func(game *table) {
		s.ask(game.people[0], "/chat", object{"request": "all", "text": "Good luck, ¡amigos!"})
		s.ask(game.people[1], "/chat", object{"request": "one", "text": "A truce?", "to": game.people[0].Seat})
	}
	chat(h.lobby)
	chat(h.turns)
	chat(h.rounds)
	s.act(h.turns.people[1], object{"type": "defend_most", "always": false})
	s.play(h.turns, 20)
	s.play(h.rounds, 4)
	s.settle(h.rounds.people[0])
	s.act(h.rounds.people[1], append(s.advice(h.rounds.people[1]), object{"type": "seal"})...)
	h.lastRequest = s.act(h.rounds.people[0], s.advice(h.rounds.people[0])...)
	s.ask(h.handedOver.people[1], "/handover", object{"player": "medium"})
	s.play(h.handedOver, 12)

	// It is made last, or its clock would run out again and again meanwhile, and bots might finish it.
	h.timedOut = s.create(1, newGame("human human", "", object{"turn_seconds": 5}))
	chat(h.timedOut)
	s.await(h.timedOut.people[0], "a missed turn", func(now state) bool { return now.Seats[0].Misses > 0 })
	s.act(h.timedOut.people[1], object{"type": "resign"})
	s.ask(h.timedOut.people[0], "/rematch", []byte{})
	h.botsOnly = s.create(0, newGame("aggressive defensive easy", "", object{}))
	s.await(h.botsOnly.people[0], "the end", isOver)
	return h
}

func isOver(now state) bool { return now.Status == "over" }

// answers returns all that the server says of a game, to each of its people and to a spectator.
func (s *server) answers(game *table) map[string]string {
	now := s.settle(game.people[0])
	answers := map[string]string{"map": s.call("/maps/"+now.Map, "", nil)}
	for _, who := range append(slices.Clone(game.people), seat{ID: game.people[0].ID, Seat: -1}) {
		answers[fmt.Sprint("state of seat ", who.Seat)] = s.ask(who, "", nil)
		answers[fmt.Sprint("log of seat ", who.Seat)] = s.ask(who, "/log?limit=2000", nil)
		answers[fmt.Sprint("chat of seat ", who.Seat)] = s.chat(who)
	}
	if isOver(now) {
		answers["replay"] = s.ask(game.people[0], "/replay", nil)
		answers["record"] = s.ask(game.people[0], "/record", nil)
	}
	return answers
}

func TestTheReleasedServersGamesGoOn(t *testing.T) {
	released, present := both(t)
	data := t.TempDir()
	old := released.serve(t, data)
	h := host(old)
	games := map[string]*table{
		"lobby": h.lobby, "short lobby": h.shortLobby, "turns": h.turns, "rounds": h.rounds,
		"handed over": h.handedOver, "timed out": h.timedOut, "bots only": h.botsOnly,
	}
	before := map[string]map[string]string{}
	for name, game := range games {
		before[name] = old.answers(game)
	}
	if chat := before["turns"]["chat of seat 0"]; !strings.Contains(chat, "A truce?") {
		t.Fatalf("the release kept no chat to compare: %s", chat)
	}
	clock := old.state(h.rounds.people[0]).Seats[0].Deadline
	cutOff := old.create(0, object{"players": []string{"hard", "hard", "hard"}, "rules": object{"max-rounds": "25"}})
	stopped := time.Now()
	old.stop()

	s := present.serve(t, data)
	// No clock runs while the server is down.
	if moved := s.state(h.rounds.people[0]).Seats[0].Deadline - clock; clock == 0 || moved < 0 || moved > (time.Since(stopped)+time.Minute).Milliseconds() {
		t.Errorf("the deadline %d has moved by %d ms", clock, moved)
	}
	s.ask(h.rounds.people[0], "/actions", h.lastRequest) // must change nothing
	for name, game := range games {
		for what, answer := range s.answers(game) {
			switch was := before[name][what]; {
			case what == "record":
				sameBytes(t, name+": the record", was, answer)
			case strings.HasPrefix(what, "chat"):
				sameFields(t, name+": "+what, was, answer)
			default: // events may be reworded, and maps redrawn
				sameFields(t, name+": "+what, was, answer, "now", "deadline", "text", "geometry")
			}
		}
	}

	s.join(h.lobby)
	s.ask(h.shortLobby.people[0], "/start", object{"player": "random"})
	s.ask(h.handedOver.people[1], "/handover", object{"player": "human"})
	rematch := &table{}
	for _, who := range h.timedOut.people {
		rematch.people = append(rematch.people, decode[seat](t, s.ask(who, "/rematch", []byte{})))
	}
	if offered := s.state(h.timedOut.people[0]).Rematch; rematch.people[1].ID != offered {
		t.Errorf("the rematch is game %s, but %s was offered", rematch.people[1].ID, offered)
	}
	s.act(rematch.people[0], object{"type": "resign"})
	games["rematch"], games["cut off"] = rematch, cutOff

	for name, game := range games {
		if now := s.state(game.people[0]); now.Status == "waiting" {
			t.Fatalf("%s has not begun", name)
		} else if game.people[0].Secret != "" && !isOver(now) {
			s.play(game, 6)
			s.leaveToBots(game)
		}
		end := s.await(game.people[0], "the end of "+name, isOver)
		record := write(t, data, name+".jsonl", s.ask(game.people[0], "/record", nil))
		present.verify(t, record, "--commitment", end.Commitment)
		released.verify(t, record, "--commitment", end.Commitment)
	}
}

// leaveToBots hands over each person's seat that is still in the game.
func (s *server) leaveToBots(game *table) {
	s.t.Helper()
	for _, who := range game.people {
		if now := s.settle(who); !isOver(now) && !now.Position.Seats[who.Seat].Out {
			s.ask(who, "/handover", object{"player": "aggressive"})
		}
	}
}
