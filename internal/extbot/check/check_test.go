package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/testing/testenv"
)

// sound is a correct bot, into which each case puts one mistake.
const sound = `import json, random, sys, time
for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["type"] == "start":
        random.seed(request["seed"])
    if request["type"] == "decide":
        action = random.choice(request["legal"])
        if "to" in action:
            action["to"] = random.choice(action["to"])
        for amount in ("armies", "dice", "stop_at"):
            if amount in action:
                action[amount] = action[amount]["max"]
        reply["action"] = action
    print(json.dumps(reply), flush=True)
`

// check returns the results that are neither passes nor skipped.
func check(t *testing.T, source string, options process.Options, mode game.Mode) (problems []Result) {
	python, path := testenv.Program(t, "python3"), filepath.Join(t.TempDir(), "bot.py")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	// -I keeps PYTHONUNBUFFERED from hiding a missing flush.
	err := Run(t.Context(), process.Program{Command: "'" + python + "' -I -S '" + path + "'"}, options, Scope{Mode: mode}, func(r Result) {
		if r.Status == Failed || r.Status == Warned {
			problems = append(problems, r)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

var ample = process.Options{StartLimit: time.Minute, MoveLimit: time.Minute}

func TestABeginnersMistakeIsNamedAtItsStepWithWhatToMend(t *testing.T) {
	const act = `reply["action"] = action`
	var all sync.WaitGroup
	for _, c := range []struct {
		name, old, new string
		status         Status
		step, says     string // says holds, between bars, parts of the problem, evidence and advice
	}{
		{"no flush", `flush=True`, `flush="action" not in reply`, Failed, "places armies", "no flush|flush=True"},
		{"a debugging print", act, act + `; print("placing")`, Failed, "places armies", "stray output|received: placing|sys.stderr"},
		{"a dict printed as it is", `json.dumps(reply)`, `reply`, Failed, "starts and answers hello", "double quotes|json.dumps"},
		{"pretty printing", `json.dumps(reply)`, `json.dumps(reply, indent=1)`, Failed, "starts and answers hello", "on one line"},
		{"a fixed id", `request["id"]`, `1`, Failed, "takes a seat", `wrong id|copy its "id"`},
		{"a syntax error", `sys.stdin:`, `sys.stdin`, Failed, "starts and answers hello", "crash|SyntaxError|stderr, above"},
		{"no loop", `sys.stdin:`, `[input()]:`, Failed, "takes a seat", "exit status 0|in a loop"},
		{"an exception", `if "to" in action`, `if action["to"]`, Failed, "attacks, or ends the attack|moves in after a conquest", "KeyError: 'to'|An action here"},
		{"a float", `["max"]`, `["max"] / 1`, Failed, "places armies", `"action.armies" must be a whole number|//`},
		{"a range for a number", `action[amount]["max"]`, `action[amount]`, Failed, "places armies", "not an object|one from its range"},
		{"a name for a number", `random.choice(action["to"])`, `"Peru"`, Failed, "places armies", `"action.to" must be a whole number, not a string`},
		{"an action at the top", act, `reply.update(action)`, Failed, "places armies", `no "action"|"action": {`},
		{"one army too many", `["max"]`, `["max"] + 1`, Failed, "places armies", "illegal action|within its range"},
		{"stalling", act, `reply["action"] = {"type": "defend_most", "always": True}`, Failed, "plays a game in turns", "stalling|moves the game on"},
		{"deciding at the end", `== "decide"`, `in ("decide", "end")`, Failed, "plays a game in turns", `KeyError|An "end" request`},
		{"42 territories", act, act + `; [0, *range(41)][len(request["position"]["owners"]) - 1]`, Failed, "plays on another map", `IndexError|each game's "map"`},
		{"unseeded dice", `random.seed(request["seed"])`, `random.seed(request["id"])`, Warned, "repeats itself, given the same seed", "two ways|random.seed"},
		{"not leaving", "True)\n", "True)\ntime.sleep(60)", Warned, "exits when its input ends", "killed|Leave the loop"},
	} {
		try := func(t *testing.T) {
			options := ample
			if c.name == "no flush" {
				options.MoveLimit = time.Second
			}
			problems := check(t, strings.Replace(sound, c.old, c.new, 1), options, game.Turns)
			if len(problems) != 1 || problems[0].Status != c.status || !strings.Contains(c.step, problems[0].Step) {
				t.Fatalf("got %+v", problems)
			}
			said := problems[0].Problem + strings.Join(problems[0].Evidence, "") + problems[0].Advice
			for part := range strings.SplitSeq(c.says, "|") {
				if !strings.Contains(said, part) {
					t.Errorf("%q is not in %+v", part, problems[0])
				}
			}
		}
		if c.name == "no flush" || c.name == "not leaving" { // these mostly wait
			all.Go(func() { t.Run(c.name, try) })
		} else {
			t.Run(c.name, try)
		}
	}
	all.Wait()
}

func TestABotForOneModePassesThatModeAlone(t *testing.T) {
	turnsOnly := strings.Replace(sound, `reply = {`, `assert "simultaneous" not in line; reply = {`, 1)
	if problems := check(t, turnsOnly, ample, game.Turns); problems != nil {
		t.Errorf("in turns: %+v", problems)
	}
	if problems := check(t, turnsOnly, ample, 0); len(problems) != 1 || !strings.Contains(problems[0].Advice, "--mode turns") {
		t.Errorf("in both modes: %+v", problems)
	}
}

func TestABotThatKnowsNothingOfAVariantIsToldWhatItChanges(t *testing.T) {
	blind := strings.Replace(sound, `reply = {`, `assert "unseen" not in line; reply = {`, 1)
	problems := check(t, blind, ample, game.Turns)
	if len(problems) != 1 || !strings.HasSuffix(problems[0].Step, "--fog") || !strings.Contains(problems[0].Advice, "fog on.\nA territory in") {
		t.Errorf("got %+v", problems)
	}
}

func TestEveryPhaseIsReachedOnTheClassicBoardAndTheSearchEndsOnATinyOne(t *testing.T) {
	tiny, err := board.Random(4, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, phase := range []game.Phase{game.PhasePlace, game.PhaseAttack, game.PhaseOccupy, game.PhaseDefend, game.PhaseFortify, game.PhaseTrade} {
		for i := range 3 {
			key := game.KeyOf(fmt.Sprint(phase, i))
			if g, err := reach(nil, phase, key); g == nil {
				t.Errorf("phase %s is not reached: %v", phase, err)
			}
			if _, err := reach(tiny, phase, key); err != nil {
				t.Errorf("phase %s on a tiny map: %v", phase, err)
			}
		}
	}
}

func TestEveryOptionHasAStep(t *testing.T) {
	all := steps()
	for _, option := range game.Options()[1:] { // the modes have steps of their own
		if !slices.ContainsFunc(all, func(s step) bool { return strings.HasSuffix(s.name, " --"+option.Name) }) {
			t.Errorf("no step tries %s", option.Name)
		}
	}
}

func TestAdmissionPlaysTheGamesAskedForAndWaitsOnceForABotThatHangs(t *testing.T) {
	testenv.Program(t, process.Python())
	const act = `reply["action"] = action`
	turnsOnly := strings.Replace(sound, `reply = {`, `assert "simultaneous" not in line; reply = {`, 1)
	for _, c := range []struct {
		name, file, source string
		mode               game.Mode
		problem, advice    string
	}{
		{"sound for these games", "bot.py", turnsOnly, game.Turns, "", ""},
		{"unfit for those", "bot.py", turnsOnly, game.Simultaneous, "crash", "stderr"},
		{"misnamed", "main.py", sound, 0, `rename "main.py" to bot.py`, "sortie bot new"},
		{"hanging", "bot.py", strings.Replace(sound, act, `print(file=open("hangs", "a"), flush=True); time.sleep(60)`, 1), 0, "timeout", "raise the limit"},
	} {
		dir, options := t.TempDir(), ample
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.source), 0o666); err != nil {
			t.Fatal(err)
		}
		if c.name == "hanging" {
			options.MoveLimit = 300 * time.Millisecond
		}
		rules := game.Rules{Mode: c.mode}
		r, err := Admit(t.Context(), dir, options, game.Config{Players: 3, Rules: rules}, game.Config{Players: 2, Rules: rules})
		hangs, _ := os.ReadFile(filepath.Join(dir, "hangs"))
		if err != nil || (r.Status == Passed) != (c.problem == "") || !strings.Contains(r.Problem, c.problem) || !strings.Contains(r.Advice, c.advice) || len(hangs) > 1 {
			t.Errorf("%s: %+v after %d hangs: %v", c.name, r, len(hangs), err)
		}
	}
}

func TestABotThatMissesWhatTheSandboxHidesIsToldOfTheSandbox(t *testing.T) {
	for words, hidden := range map[string]bool{
		"ModuleNotFoundError: No module named 'numpy'":                     true,
		"FileNotFoundError: [Errno 2] No such file or directory: '~/book'": true,
		"Error: Cannot find module 'lodash'":                               true,
		"socket.gaierror: [Errno -3] Temporary failure in name resolution": true,
		"KeyError: 'to'": false,
	} {
		for _, limits := range []*sandbox.Limits{nil, {}} {
			c := checker{options: process.Options{Sandbox: limits}}
			advice := c.judge(step{}, &process.Fault{Kind: process.Crash, Stderr: []string{words}}).Advice
			if strings.Contains(advice, "sandbox") != (hidden && limits != nil) {
				t.Errorf("%s, confined: %v: %s", words, limits != nil, advice)
			}
		}
	}
}
