package terminal

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/testing/twins"
	"github.com/sortie/sortie/record"
)

// prying returns every command that shows something, and many that are refused.
func prying() string {
	lines := []string{"board", "board asia", "players", "goal", "rules", "cards", "mine", "odds", "log", "orders", "help", "hint"}
	for t := range board.Territory(board.Classic().Size()) {
		label := board.Classic().Label(t)
		lines = append(lines, "look "+label, "odds "+label, "place "+label+" 999", "send "+label+" siam 999", "look "+label[:2])
	}
	return strings.Join(lines, "\n") + "\n"
}

// playTwins returns what is printed in both games, less the paths of their saves, which must differ.
func playTwins(t *testing.T, pair [2]game.Config, input string, strategies ...string) (transcripts [2]string) {
	t.Helper()
	var saves [2]string
	for i, config := range pair {
		transcript, path := play(t, config, input, strategies...)
		transcripts[i], saves[i] = strings.ReplaceAll(transcript, path, "SAVE"), string(must(os.ReadFile(path)))
	}
	if saves[0] == saves[1] {
		t.Fatal("the twins are one game")
	}
	return transcripts
}

func sameText(t *testing.T, texts [2]string) {
	t.Helper()
	a, b := strings.Split(texts[0], "\n"), strings.Split(texts[1], "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Fatalf("line %d differs:\n%s\n%s", i+1, a[i], b[i])
		}
	}
	if len(a) != len(b) {
		t.Fatalf("one has %d lines, and the other %d", len(a), len(b))
	}
}

func TestNoCommandShowsAPersonWhatTheirSeatCannotSee(t *testing.T) {
	for name, rules := range twins.Secretive {
		t.Run(name, func(t *testing.T) {
			pair := twins.Midgame(t, rules, 6)
			sameText(t, playTwins(t, pair, prying()+"follow\n"+prying(), "human", "random", "random", "random"))
			var offered [2]string
			for i, config := range pair {
				g := must(game.New(config))
				s := newSession(context.Background(), Options{Console: NewConsole(nil, new(bytes.Buffer), false)}, g, make([]record.Seat, 4), "")
				for _, c := range commands(g.View(0)) {
					for _, label := range append([]string{""}, s.parser.labels...) {
						if c.offers != nil {
							offered[i] += strings.Join(c.offers(s, g.View(0), splitWords(label)), ",") + "\n"
						}
					}
				}
			}
			sameText(t, offered)
		})
	}
}

func turnsOf(rules game.Rules, n int) string {
	if rules.Mode == game.Simultaneous {
		return strings.Repeat("log\nplayers\nplace indonesia\nseal\n", n)
	}
	return strings.Repeat("log\nplayers\nplace indonesia\nend\n", n)
}

func TestAWarUnderTheFogLeavesNoTraceInWhatAPersonIsTold(t *testing.T) {
	for name, rules := range twins.Secretive {
		t.Run(name, func(t *testing.T) {
			input := turnsOf(rules, 2) + prying() + "auto defensive\n" + prying() + "\nback\n" + prying()
			transcripts := playTwins(t, twins.Walled(rules), input, "human", "aggressive", "defensive", "aggressive")
			if sameText(t, transcripts); !strings.Contains(transcripts[0], "Round 4") {
				t.Errorf("the game did not get far:\n%s", transcripts[0])
			}
		})
	}
}

func TestRivalsAtOneKeyboardAreEachToldTheirOwnGame(t *testing.T) {
	const blue = "place alaska\nlog\nend\n"
	pair := twins.Walled(game.Rules{})
	for _, config := range pair {
		config.Start.Owners[0] = 1
	}
	transcripts := playTwins(t, pair, turnsOf(game.Rules{}, 1)+blue+prying(), "human", "human", "defensive", "aggressive")
	for i, transcript := range transcripts {
		before, rest, _ := strings.Cut(transcript, "Red, attack, fortify or end> end\n")
		blues, after, _ := strings.Cut(rest, "Blue, attack, fortify or end> end\n")
		if strings.Contains(blues, "on Indonesia") || !strings.Contains(blues, "Blue places") {
			t.Errorf("Blue is told of Red's turn, or not of their own:\n%s", blues)
		}
		// Blue keeps the keyboard while the bots play, up to the heading that ends Blue's account.
		_, after, _ = strings.Cut(after, "── Round 2 ──")
		transcripts[i] = before + after
	}
	if sameText(t, transcripts); !strings.Contains(transcripts[0], "Red places 3 armies on Indonesia") {
		t.Errorf("Red is not told of their own turn:\n%s", transcripts[0])
	}
}

func retold(t *testing.T, path string, seat game.Seat) (string, error) {
	var out bytes.Buffer
	_, err := Retell(t.Context(), NewConsole(nil, &out, false), must(record.Read(bytes.NewReader(must(os.ReadFile(path))))), seat)
	return out.String(), err
}

func TestAnUnfinishedRecordKeepsEverySecret(t *testing.T) {
	for name, rules := range twins.Secretive {
		pair := twins.Midgame(t, rules, 6)
		input := ""
		if rules.Fog {
			pair, input = twins.Walled(rules), turnsOf(rules, 3)
		}
		var told [2]string
		for i, config := range pair {
			_, path := play(t, config, input, "human", "aggressive", "defensive", "aggressive")
			told[i] = must(retold(t, path, game.Nobody))
			if _, err := retold(t, path, 1); err == nil || !strings.Contains(err.Error(), "unfinished") {
				t.Errorf("%s: a seat's sight is not refused: %v", name, err)
			}
		}
		if sameText(t, told); strings.Contains(told[0], "secret mission") || strings.Contains(told[0], "on Indonesia") {
			t.Errorf("%s: a secret is told:\n%s", name, told[0])
		}
	}
}

func TestAFinishedRecordIsToldWholeOrAsOneSeatSawIt(t *testing.T) {
	var whole, seen [2]string
	for i, config := range twins.Walled(game.Rules{Goal: game.GoalMissions, MaxRounds: 3}) {
		_, path := play(t, config, turnsOf(config.Rules, 3), "human", "aggressive", "defensive", "aggressive")
		whole[i] = must(retold(t, path, game.Nobody))
		story := must(retold(t, path, 0))
		seen[i] = story[:strings.LastIndex(story, "North America +5")] // the fog has lifted from the last board
		if strings.Count(story, "The mission of") != 4 {
			t.Errorf("the missions are not shown at the end:\n%s", story)
		}
	}
	sameText(t, seen)
	if strings.Count(seen[0], "secret mission") != 1 || !strings.Contains(seen[0], "on Indonesia") || strings.Count(whole[0], "secret mission") != 4 || !strings.Contains(whole[0], "Blue attacks") {
		t.Errorf("as Red saw it:\n%s\nand whole:\n%s", seen[0], whole[0])
	}
}
