package starter

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/check"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/testing/testenv"
)

var ample = process.Options{StartLimit: time.Minute, MoveLimit: time.Minute}

func TestTheStarterBotsPassTheCheckAndWinTheSameGamesInBothModes(t *testing.T) {
	var first []string
	for _, language := range Languages() {
		t.Run(language.Name, func(t *testing.T) {
			install(t, language)
			err := check.Run(t.Context(), process.Program{Command: language.Run}, ample, check.Scope{}, func(r check.Result) {
				if r.Status != check.Passed {
					t.Errorf("%+v", r)
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			digests := []string{
				beatRandom(t, language, game.Rules{}), beatRandom(t, language, game.Rules{Mode: game.Simultaneous}),
				beatRandom(t, language, game.Rules{Teams: 2, Goal: game.GoalCapitals, Fog: true}),
				beatRandom(t, language, game.Rules{Teams: 2, Mode: game.Simultaneous, Goal: game.GoalShare}),
			}
			if first == nil {
				first = digests
			} else if !slices.Equal(digests, first) {
				t.Errorf("its digests are %v, and the first language's %v", digests, first)
			}
		})
	}
}

// install writes and builds a bot in a new working folder.
func install(t *testing.T, language Language) {
	t.Chdir(t.TempDir())
	if _, err := language.Write("."); err != nil {
		t.Fatal(err)
	}
	build := strings.Fields(language.Build)
	if len(build) == 0 {
		testenv.Program(t, strings.Fields(language.Run)[0])
	} else if output, err := exec.Command(testenv.Program(t, build[0]), build[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func beatRandom(t *testing.T, language Language, rules game.Rules) (digest string) {
	match := arena.Match{
		Schedule: arena.Schedule{Rules: rules}, Games: 2, Workers: 1,
		Entrants: []arena.Entrant{
			{New: func() (bot.Strategy, error) {
				return process.Start(t.Context(), process.Program{Command: language.Run}, ample)
			}},
			{New: func() (bot.Strategy, error) { return bot.Random(), nil }},
		},
	}
	match.Entrants = slices.Repeat(match.Entrants, max(rules.Teams, 1))
	report, err := match.Run(t.Context())
	if err != nil || report.Entrants[0].Wins != match.Games {
		t.Fatalf("%+v: %v", report, err)
	}
	return report.Digest
}

func TestNothingIsOverwrittenAndNoHalfOfABotIsLeft(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "go.mod")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	language, _ := Find("Golang")
	_, err := language.Write(dir)
	files, _ := os.ReadDir(dir)
	if content, _ := os.ReadFile(mine); err == nil || len(files) != 1 || string(content) != "mine" {
		t.Errorf("the folder holds %v, with %q: %v", files, content, err)
	}
}

func TestAStarterRunsAsAFolderAsksForTheMapOnceAndSurvivesAPrintAtImport(t *testing.T) {
	additions := map[string][2]string{
		"python":     {"import json\n", "import json\nprint('loading')\n"},
		"javascript": {"// A Sortie bot.", "console.log({ above: 'the redirect' });\nconsole.log('loading');\n//"},
		"go":         {"\t\"slices\"\n)", "\t\"slices\"\n\"fmt\")\nfunc init() { fmt.Println(\"loading\") }"},
	}
	t.Setenv("PYTHONUNBUFFERED", "")
	for _, language := range Languages() {
		t.Run(language.Name, func(t *testing.T) {
			testenv.Program(t, strings.Fields(cmp.Or(language.Build, language.Run))[0])
			dir, addition := t.TempDir(), additions[language.Name]
			language.files[0].content = strings.Replace(language.files[0].content, addition[0], addition[1], 1)
			if _, err := language.Write(dir); err != nil {
				t.Fatal(err)
			}
			trace, err := os.Create(filepath.Join(t.TempDir(), "trace"))
			if err != nil {
				t.Fatal(err)
			}
			defer trace.Close()
			options := ample
			options.Trace = trace
			if r, err := check.Admit(t.Context(), dir, options); err != nil || r.Status != check.Passed {
				t.Fatalf("%+v: %v", r, err)
			}
			said, _ := os.ReadFile(trace.Name())
			if maps := strings.Count(string(said), `"map":`); maps != 1 || !strings.Contains(string(said), " loading\n") {
				t.Errorf("it was sent the map %d times, in:\n%.500s", maps, said)
			}
		})
	}
}

func TestASyntaxErrorIsShownWithItsPlaceAndNoWordOfHello(t *testing.T) {
	for _, language := range Languages()[:2] { // Go's is found by its build
		t.Run(language.Name, func(t *testing.T) {
			testenv.Program(t, strings.Fields(language.Run)[0])
			dir := t.TempDir()
			language.files[0].content = "oops(]\n" + language.files[0].content
			if _, err := language.Write(dir); err != nil {
				t.Fatal(err)
			}
			r, err := check.Admit(t.Context(), dir, ample)
			said := strings.Join(append(r.Evidence, r.Problem, r.Advice), "\n")
			if err != nil || !strings.Contains(said, "SyntaxError") || !strings.Contains(said, "oops(]") || !strings.Contains(said, language.files[0].name) ||
				strings.Contains(said, "hello") || strings.Contains(said, "node:internal") {
				t.Errorf("%s\n%v", said, err)
			}
		})
	}
}
