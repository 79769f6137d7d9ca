package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// student is a folder's files. An empty one is removed.
type student map[string]string

// BenchmarkATermInSmall takes two copies of a class of 30 through five rounds.
// One is run twice in each round, and the other is killed three times first.
func BenchmarkATermInSmall(b *testing.B) {
	testenv.Program(b, "python3")
	testenv.Program(b, "node")
	const games = 12
	flags := strings.Fields(fmt.Sprint("--map random:16 --max-rounds 30 --tables 4 --mark aggressive --move-limit 5s --games ", games))
	for b.Loop() {
		steady, killed := b.TempDir(), b.TempDir()
		for i, round := range roundsOfATerm(b) {
			for _, dir := range []string{steady, killed} {
				round.handIn(b, dir)
			}
			run, again := runLeague(b, steady, flags...), runLeague(b, steady, flags...)
			for range 3 {
				killInPlay(b, killed, flags...)
			}
			resumed := runLeague(b, killed, flags...)
			b.Logf("round %d: %d new versions, %d rejected, %d games, then %d", i+1, round.versions, len(run.Rejected), run.Played, again.Played)
			if run.Played < games || run.Played > games*round.versions || again.Played > 0 || len(run.Rejected) != round.rejected {
				b.Errorf("round %d played the wrong games, or rejected the wrong bots: %+v", i+1, run.Rejected)
			}
			if !reflect.DeepEqual(run.Players, resumed.Players) {
				b.Errorf("round %d:\nrun through: %+v\nkilled: %+v", i+1, run.Players, resumed.Players)
			}
		}
	}
}

type termRound struct {
	changes            map[int]student
	versions, rejected int // the new versions that can play, marks included; all who cannot
}

func (r termRound) handIn(t testing.TB, dir string) {
	for number, files := range r.changes {
		for name, content := range files {
			path := filepath.Join(dir, fmt.Sprint("student ", number), name)
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			if must(t, os.WriteFile(path, []byte(content), 0o666)); content == "" {
				must(t, os.Remove(path))
			}
		}
	}
}

func roundsOfATerm(t testing.TB) []termRound {
	starter := func(name string) string {
		code, err := os.ReadFile(filepath.Join(testenv.Root(), "internal/extbot/starter/_bots", name))
		must(t, err)
		return string(code)
	}
	edit := func(code, old, new string) string {
		if !strings.Contains(code, old) {
			t.Fatalf("the starter has no %q", old)
		}
		return strings.Replace(code, old, new, 1)
	}
	python := func(lead int) string {
		return edit(starter("bot.py"), "target) > 0:", fmt.Sprintf("target) > %d:", lead))
	}
	deciding := func(line string) student {
		return student{"bot.py": edit(python(9), "    if trades :=", "    "+line+"\n    if trades :=")}
	}
	sound := func(lead int, numbers ...int) map[int]student {
		class := map[int]student{}
		for _, n := range numbers {
			class[n] = student{"bot.py": python(lead + n%5)}
		}
		return class
	}
	first := sound(10, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26)
	for i, s := range []student{
		{"bot.py": `print("hello", flush=True)`}, {"bot.py": "def decide(view)"}, {"bot.py": "import numpyy"},
		deciding("while True: __import__('time').sleep(1)"), {"mybot.py": python(1)}, {"bot/bot.py": python(1)},
		deciding(`return {"type": "place", "to": 0, "armies": 1.5}`),
		deciding(`assert view.request["position"]["round"] <= 12`),
		deciding(`print(view.phase, file=open("log.txt", "a")); open("memory.json", "w").write(str(os.getpid()))`),
		deciding(`print(view.phase, file=open("log.txt", "a")); print("thinking")`),
		{"bot.js": starter("bot.js")}, {"bot.go": starter("bot.go")},
		{"run": "python3 main.py\r\n", "main.py": strings.ReplaceAll(python(2), "\n", "\r\n")},
	} {
		first[1+i] = s
	}
	second, fourth := sound(5, 1, 2, 5, 27, 28), sound(5, 3, 14, 15, 16, 17, 18, 19, 20, 29, 30)
	second[5]["mybot.py"], fourth[21] = "", student{"bot.py": "raise SystemExit"}
	return []termRound{{first, 20, 7}, {second, 5, 4}, {sound(0, 8), 1, 4}, {fourth, 10, 4}, {sound(0, 14, 15, 21, 22, 23, 24), 6, 3}}
}
