// Package check walks a bot process through named steps, from starting to
// leaving, and says what to mend. The steps are the same on every run.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
)

// Status is how a step went.
type Status string

// The statuses. After a failure, the rest of the steps are skipped.
const (
	Passed  Status = "ok"
	Warned  Status = "warning" // the bot can play, but should be mended
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Result is one step's outcome.
type Result struct {
	Step     string   `json:"step"`
	Status   Status   `json:"status"`
	Problem  string   `json:"problem,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
	Advice   string   `json:"advice,omitempty"`
}

// warning is a problem that does not fail its step.
type warning struct{ problem, advice string }

func (w warning) Error() string { return w.problem }

// Scope is the games that a bot is meant for. The zero value is all of them.
type Scope struct {
	Mode game.Mode
	Map  *board.Map
}

// holds reports whether a step is for the scope.
func (s Scope) holds(step step) bool {
	return (s.Mode == 0 || step.mode == 0 || step.mode == s.Mode) && (s.Map == nil || step.name != anotherMap)
}

// checker holds the bot from the first step to the last.
type checker struct {
	ctx     context.Context
	program process.Program
	options process.Options
	scope   Scope
	bot     *process.Bot
}

// Run checks a program, and reports each step as it ends. It fails only if ctx
// ends, the sandbox cannot be made, or the scope's map is too small.
func Run(ctx context.Context, program process.Program, options process.Options, scope Scope, report func(Result)) error {
	if _, err := game.New(game.Config{Map: scope.Map, Players: 4}); err != nil {
		return fmt.Errorf("the check plays games of four: %w", err)
	}
	c := checker{ctx: ctx, program: program, options: options, scope: scope}
	return c.walk(slices.DeleteFunc(steps(), func(s step) bool { return !scope.holds(s) }), func(r Result) {
		if strings.HasPrefix(r.Problem, string(process.GaveUp)) && (scope.Map == nil || scope.Mode == 0) {
			r.Advice = narrowerAdvice
		}
		report(r)
	})
}

const narrowerAdvice = "If the bot is meant for one map and mode, as a network exported from Python is,\n" +
	"name them: add --map MAP and --mode turns or --mode simultaneous.\n" +
	`Otherwise answer with an action: a reply with "error" loses the game.`

// Admit is a quick check of the bot in a folder, for the games that it is to
// play. It returns the step that failed, or else one that passed. A bot that
// hangs is waited for once.
func Admit(ctx context.Context, folder string, options process.Options, games ...game.Config) (Result, error) {
	c := checker{ctx: ctx, program: process.Program{Folder: folder}, options: options}
	var verdict Result
	err := c.walk(admissionSteps(games), func(r Result) {
		if verdict.Status != Failed {
			verdict = r
		}
	})
	return verdict, err
}

func (c *checker) walk(steps []step, report func(Result)) error {
	defer func() {
		if c.bot != nil {
			c.bot.Leave()
		}
	}()
	failed := false
	for _, s := range steps {
		result := Result{Step: s.name, Status: Skipped}
		if !failed {
			err := s.try(c)
			if c.ctx.Err() != nil || errors.Is(err, bot.ErrStop) {
				return cmp.Or(c.ctx.Err(), err)
			}
			result = c.judge(s, err)
		}
		failed = failed || result.Status == Failed
		report(result)
	}
	return nil
}

func (c *checker) judge(s step, err error) Result {
	if err == nil {
		return Result{Step: s.name, Status: Passed}
	}
	if w, ok := errors.AsType[warning](err); ok {
		return Result{Step: s.name, Status: Warned, Problem: w.problem, Advice: w.advice}
	}
	lines := strings.Split(err.Error(), "\n")
	result := Result{Step: s.name, Status: Failed, Problem: lines[0], Evidence: lines[1:], Advice: advise(err, s.hint)}
	if fault, ok := errors.AsType[*process.Fault](err); ok && fault.Kind == process.CannotStart && c.program.Folder != "" {
		result.Advice = `A bot's folder holds bot.py, bot.js, bot.go, or a file named "run" with its command; "sortie bot new" writes one.`
		if fault.Stderr != nil {
			result.Advice = `Run "go build" in the folder, and mend what it reports. In a sandbox, modules must be vendored.`
		}
	} else if ok && fault.Kind == process.Crash && c.options.Sandbox != nil && outOfReach.MatchString(strings.Join(fault.Stderr, "\n")) {
		result.Advice = sandboxAdvice
	}
	return result
}

// outOfReach matches how programs say that a file, a package or the network is not to be had.
var outOfReach = regexp.MustCompile(`(?i)no such file|no module named|cannot find (module|package)|read-only file system|` +
	`network is unreachable|ENETUNREACH|name resolution|EAI_AGAIN`)

const sandboxAdvice = "It runs in a sandbox, without the network or anybody's home folder: see its last words on stderr, above.\n" +
	`Put the files and packages that it needs in its own folder, and open them by paths such as "data/book.txt".`

// advise says what to mend. hint is the step's own account of what it wants.
func advise(err error, hint string) string {
	if e, ok := errors.AsType[sampleError](err); ok {
		return advise(e.error, "") + "\n" + e.hint()
	}
	if end, ok := errors.AsType[endError](err); ok {
		return advise(end.error, `An "end" request has no "legal" and needs no action: reply with just its "id", and wait for the next game.`)
	}
	fault, ok := errors.AsType[*process.Fault](err)
	if !ok {
		return `Answer with one of the choices in "legal": each of them moves the game on.`
	}
	if fault.Loading && len(fault.Stderr) > 0 {
		return "It failed as it was loading: mend the error that it gives on stderr, above."
	}
	if fault.Kind == process.Crash && len(fault.Stderr) > 0 {
		return strings.TrimSpace("Its last words on stderr, above, should say what went wrong.\n" + hint)
	}
	switch fault.Kind {
	case process.Crash, process.Timeout, process.BadReply, process.IllegalAction, process.GaveUp:
		return strings.TrimSpace(remedies[fault.Kind] + "\n" + hint)
	}
	return remedies[fault.Kind]
}

var remedies = map[process.Kind]string{
	process.CannotStart:  `Give the command as you would type it in this folder, as in "exec:python3 bot.py".`,
	process.WrongVersion: `Reply to "hello" with "protocol": 1, or use the release of Sortie that the bot was written for.`,
	process.Crash:        "Keep reading requests in a loop until the input ends: one process plays many games.",
	process.Timeout: "Look for a loop that never ends. Reply to every request, and flush standard output after each reply.\n" +
		"If the bot just needs more time, raise the limit with the flag named above.",
	process.NoFlush: "End each reply with a line end, and flush: in Python, print(..., flush=True).\n" +
		"Read one line at a time, not the whole input.",
	process.NotReading: "Read each request, one whole line, from standard input before replying to it.\n" +
		"If the bot just needs more time, raise the limit with the flag named above.",
	process.StdoutFlood: "Print exactly one line for each request. Look for a loop that prints and never ends.",
	process.StderrFlood: "Look for a loop that logs and never ends; stderr, above, shows what it writes.",
	process.StrayOutput: "Standard output is for replies alone, each one line of JSON: in Python, json.dumps(reply).\n" +
		"Print all else to standard error: print(..., file=sys.stderr), or console.error(...).",
	process.WrongID: `Reply exactly once to each request, and copy its "id" unchanged: {"id": request["id"], ...}.`,
	process.BadReply: `A decision is {"id": 7, "action": {"type": ...}}. Territories and amounts are single whole numbers:` + "\n" +
		`one from the choice's "to" list, and one from its range. In Python, divide with // and not /.`,
	process.IllegalAction: `Pick one of the choices in "legal", one territory from its "to", and an amount within its range.`,
	process.OverLimit:     "Look for a list or a cache that only grows, and empty it as each game starts.",
	process.GaveUp: `A reply with "error" loses the game: mend what it says, above.` + "\n" +
		"A network exported from Python plays only the map and mode that it was trained on.",
}
