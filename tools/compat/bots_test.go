//go:build release

package compat_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// patient keeps a loaded machine from causing faults.
var patient = []string{"--start-limit", "1m", "--move-limit", "1m"}

// serving names a built-in strategy of s as a bot process.
func (s sortie) serving(strategy string) string { return "exec:'" + s.path + "' bot run " + strategy }

// converse returns all that passes between s and the one bot process of a run.
func (s sortie) converse(t *testing.T, dir string, sim []string) string {
	t.Helper()
	stdout, trace := s.feed(t, dir, "", slices.Concat(sim, patient, []string{"--games", "1", "--json", "--trace"})...)
	for _, player := range decode[struct{ Players []struct{ Faults int } }](t, stdout).Players {
		if player.Faults > 0 {
			t.Fatalf("a bot faults under the %s sortie:\n%s", s.name, ending(trace))
		}
	}
	var conversation strings.Builder
	for line := range strings.Lines(trace) {
		// A line begins with the process's number, and then ">" if sent or "<" if received.
		if _, said, _ := strings.Cut(line, " "); strings.HasPrefix(said, ">") || strings.HasPrefix(said, "<") {
			conversation.WriteString(said)
		}
	}
	if !strings.Contains(conversation.String(), `"type":"end"`) {
		t.Fatalf("the %s sortie traced no whole game:\n%s", s.name, ending(trace))
	}
	return conversation.String()
}

func TestTheConversationWithABotIsTheSameBytes(t *testing.T) {
	released, present := both(t)
	eachGame(t, "BOT", func(t *testing.T, sim []string) {
		if !slices.Contains(sim, "--max-rounds") {
			sim = append(sim, "--max-rounds", "15")
		}
		dir, seat := t.TempDir(), slices.Index(sim, "BOT")
		converse := func(referee, bot sortie) string {
			sim[seat] = bot.serving("aggressive")
			return referee.converse(t, dir, sim)
		}
		conversation := converse(released, released)
		sameBytes(t, "the released bot here", conversation, converse(present, released))
		sameBytes(t, "our bot there", conversation, converse(released, present))
	})
}

func TestEveryReleasedStrategyIsServedToTheOther(t *testing.T) {
	released, present := both(t)
	for referee, bot := range map[sortie]sortie{released: present, present: released} {
		for _, strategy := range []string{"defensive", "random", "easy", "medium", "hard", "expert"} {
			for _, mode := range []string{"turns", "simultaneous"} {
				referee.converse(t, t.TempDir(), []string{"sim", bot.serving(strategy), "aggressive", "random", "--mode", mode, "--max-rounds", "5", "--seed", "1"})
			}
		}
	}
}

func TestStarterBotsPlayUnderTheOther(t *testing.T) {
	released, present := both(t)
	for referee, author := range map[sortie]sortie{released: present, present: released} {
		for language, command := range map[string]string{"python": "python3 bot.py", "javascript": "node bot.js", "go": "./bot"} {
			t.Run(author.name+" "+language, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				author.run(t, dir, "bot", "new", language, ".")
				if language != "go" {
					testenv.Program(t, strings.Fields(command)[0])
				} else if err := runIn(dir, "go", "build", "-o", "bot", "bot.go"); err != nil {
					t.Fatal(err)
				}
				referee.run(t, dir, append([]string{"bot", "check", "exec:" + command}, patient...)...)
				referee.converse(t, dir, []string{"sim", "exec:" + command, "aggressive", "defensive", "--seed", "1", "--max-rounds", "25"})
				if referee == present { // its check has tried each variant alone
					for _, variants := range []string{
						"--teams 2 --goal capitals --fog on --defence-dice capitals --fortify unlimited --setup claim",
						"--goal missions --fog on --advance trench --defence-dice 3 --cards rising --card-cap 6",
						"--mode simultaneous --teams 2 --goal capitals --fog on",
					} {
						sim := []string{"sim", "exec:" + command, "aggressive", "defensive", "defensive", "--seed", "1", "--max-rounds", "25"}
						referee.converse(t, dir, append(sim, strings.Fields(variants)...))
					}
				}
			})
		}
	}
}
