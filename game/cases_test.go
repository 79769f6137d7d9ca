package game_test

import (
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
)

func TestRuleCases(t *testing.T) {
	runCases(t, "testdata/cases.txt")
	runCases(t, "testdata/variants.txt")
}

func runCases(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, written := range strings.Split(string(data), "\n=== ")[1:] {
		name, rest, _ := strings.Cut(written, "\n")
		start, steps, _ := strings.Cut(rest, "---\n")
		t.Run(name, func(t *testing.T) {
			file, err := positionfile.Parse(positionfile.Input{Path: "case", Data: []byte(start)})
			if err != nil {
				t.Fatal(err)
			}
			c := ruleCase{T: t, file: file, game: mustStart(t, file.Config(game.Key{}))}
			for step := range strings.SplitSeq(strings.TrimSpace(steps), "\n") {
				if question, ok := strings.CutPrefix(step, "? "); ok {
					c.ask(question)
				} else {
					c.act(step)
				}
			}
		})
	}
}

type ruleCase struct {
	*testing.T
	file *positionfile.File
	game *game.Game
}

func (c ruleCase) seat(name string) game.Seat {
	s, err := c.file.Seat(name)
	if err != nil {
		c.Fatal(err)
	}
	return s
}

func (c ruleCase) territory(name string) board.Territory {
	var labels []string
	for t := range board.Territory(c.file.Map.Size()) {
		labels = append(labels, c.file.Map.Label(t))
	}
	t, err := text.NewNames("territory", labels).Find(name)
	if err != nil {
		c.Fatal(err)
	}
	return board.Territory(t)
}

func (c ruleCase) act(step string) {
	order, refusal, refused := strings.Cut(step, " ! ")
	order, drawn, draws := strings.Cut(order, " draw ")
	order, rolls, _ := strings.Cut(order, " roll ")
	var luck game.Luck
	if card, _ := strconv.Atoi(drawn); draws {
		luck.Drawn = []board.Card{board.Card(card)}
	}
	for _, written := range strings.Fields(rolls) {
		var roll combat.Roll
		attack, defence, _ := strings.Cut(written, "/")
		for i := range attack {
			roll.Attack[i] = attack[i] - '0'
		}
		for i := range defence {
			roll.Defence[i] = defence[i] - '0'
		}
		luck.Rolls = append(luck.Rolls, roll)
	}
	words, before := strings.Fields(order), c.game.Position()
	err := c.game.Replay(c.seat(words[0]), c.action(words[1], words[2:]), luck)
	switch {
	case !refused && err != nil, refused && (err == nil || !strings.Contains(err.Error(), refusal)):
		c.Fatalf("%s: got %v", step, err)
	case refused && !reflect.DeepEqual(before, c.game.Position()):
		c.Fatalf("%s: the refused action changed the game", step)
	}
}

func (c ruleCase) action(verb string, operands []string) game.Action {
	at := func(i int) board.Territory { return c.territory(operands[i]) }
	n := func(i int) int { number, _ := strconv.Atoi(operands[i]); return number }
	return map[string]func() game.Action{
		"place": func() game.Action { return game.Place(at(0), n(1)) },
		"trade": func() game.Action {
			return game.Trade([3]board.Card{board.Card(n(0)), board.Card(n(1)), board.Card(n(2))})
		},
		"attack":  func() game.Action { return game.Attack(at(0), at(1), n(2)) },
		"allin":   func() game.Action { return game.AllIn(at(0), at(1)) },
		"blitz":   func() game.Action { return game.Blitz(at(0), at(1), n(2)) },
		"assault": func() game.Action { return game.Assault(at(0), at(1), n(2)) },
		"defend":  func() game.Action { return game.Defend(n(0)) },
		"most":    func() game.Action { return game.DefendMost(n(0) == 1) },
		"occupy":  func() game.Action { return game.Occupy(n(0)) },
		"fortify": func() game.Action { return game.Fortify(at(0), at(1), n(2)) },
		"send":    func() game.Action { return game.Send(at(0), at(1), n(2)) },
		"support": func() game.Action { return game.Support(at(0), at(1), n(2), c.seat(operands[3])) },

		"endattack": game.EndAttack, "endturn": game.EndTurn, "resign": game.Resign,
		"clear": game.ClearOrders, "seal": game.Seal, "unseal": game.Unseal,
	}[verb]()
}

func (c ruleCase) ask(question string) {
	what, want, _ := strings.Cut(question, " = ")
	v := c.game.View(c.game.Next())
	var got any
	switch topic, name, _ := strings.Cut(what, " "); topic {
	case "to":
		got = v.ToPlace()
	case "phase":
		got = v.Phase()
	case "round":
		got = v.Round()
	case "next":
		got = c.file.Owner(c.game.Next())
	case "hand":
		got = v.HandSize(c.seat(name))
	case "income":
		got = c.game.Referee().Income(c.seat(name))
	case "progress":
		have, need := c.game.View(c.seat(name)).Progress(c.seat(name))
		got = fmt.Sprint(have, " of ", need)
	case "winners":
		var names []string
		for s, won := range v.Result().Winners {
			if won {
				names = append(names, c.file.Players[s])
			}
		}
		got = names
	case "result":
		r := v.Result()
		ending := r.Ending.String()
		if r.Winner != game.Nobody {
			ending += " by " + c.file.Owner(r.Winner)
		}
		got = fmt.Sprintf("%s, places %v", ending, r.Places[:v.Players()])
	default:
		if name == "hears" {
			got = c.heard(c.seat(topic))
		} else if place, sees := strings.CutPrefix(name, "sees "); sees {
			got = c.holding(c.game.View(c.seat(topic)), place)
		} else {
			got = c.holding(c.game.Referee(), what)
		}
	}
	if fmt.Sprint(got) != want {
		c.Fatalf("%s: got %v", question, got)
	}
}

func (c ruleCase) holding(v *game.View, territory string) string {
	t := c.territory(territory)
	if !v.Sees(t) {
		return "fog"
	}
	return fmt.Sprint(c.file.Owner(v.Owner(t)), " ", v.Armies(t))
}

func (c ruleCase) heard(s game.Seat) string {
	narrator := narrate.Narrator{Map: c.file.Map, Rules: c.game.Referee().Rules(), Names: c.file.Players}
	var sentences []string
	for e := range c.game.EventsFor(s) {
		sentences = append(sentences, narrator.Event(e))
	}
	return strings.Join(sentences, " ")
}
