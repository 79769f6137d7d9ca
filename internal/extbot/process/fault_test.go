package process

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/testing/testenv"
)

// shortLimit is for replies that are meant to miss it; all others get ample time.
const shortLimit = time.Second

var ample = Options{StartLimit: time.Minute, MoveLimit: time.Minute}

func start(t testing.TB, command string, options Options) *Bot {
	t.Helper()
	b, err := Start(t.Context(), Program{Command: command}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close() })
	return b
}

func writeFiles(t testing.TB, dir string, namesAndContents ...string) string {
	t.Helper()
	for i := 0; i < len(namesAndContents); i += 2 {
		path := filepath.Join(dir, namesAndContents[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(namesAndContents[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func opening(t testing.TB, m *board.Map) *game.View {
	t.Helper()
	g, err := game.New(game.Config{Map: m, Players: 3})
	if err != nil {
		t.Fatal(err)
	}
	return g.View(0)
}

func wantFault(t *testing.T, err error, kind Kind, reason string) *Fault {
	t.Helper()
	fault, ok := errors.AsType[*Fault](err)
	if !ok || fault.Kind != kind || !strings.Contains(fault.Reason, reason) {
		t.Fatalf("got %v\nwant %s: ...%s...", err, kind, reason)
	}
	return fault
}

func TestEachMisbehaviourHasItsOwnNamedFault(t *testing.T) {
	t.Parallel()
	say := func(line string) string { return "say '" + line + "'" }
	act := func(fields string) string { return say(`{"id":ID,"action":{` + fields + `}}`) }
	var all sync.WaitGroup // they mostly wait, so all run at once
	for _, c := range []struct {
		script string
		kind   Kind
		reason string
	}{
		{"crash", Crash, "exit status 3"},
		{"close", Crash, "closed its standard output"},
		{"hang", Timeout, "no reply within 1s (--move-limit)"},
		{"ignore", Timeout, "no reply within 1s (--move-limit)"},
		{"unflushed", NoFlush, "only when its input was closed"},
		{"unended", NoFlush, "no line end"},
		{"deaf", NotReading, "did not read"},
		{"flood", StdoutFlood, "line after line"},
		{"blank-flood", StdoutFlood, "line after line"},
		{"endless-line", StdoutFlood, "without ending the line"},
		{"stderr-flood", StderrFlood, "standard error"},
		{say("my turn"), StrayOutput, "not a JSON object"},
		{say("{"), StrayOutput, "on one line"},
		{say(`{"action":{"type":"resign"}}`), WrongID, `no "id"`},
		{say(`{"id":99}`), WrongID, "not the request's"},
		{say(`{"id":"ID"}`), WrongID, "not a string"},
		{say(`{"id":ID}`), BadReply, `no "action" for phase place`},
		{say(`{"id":ID,"error":"out of ideas"}`), GaveUp, "out of ideas"},
		{act(`"type":"plaice"`), BadReply, "place"},
		{act(`"type":"place","to":1`), BadReply, `needs "armies"`},
		{act(`"type":"place","to":"Alaska","armies":1`), BadReply, `"action.to" must be a whole number, not a string`},
		{act(`"type":"place","to":999,"armies":1`), IllegalAction, "no territory 999"},
		{act(`"type":"set_last_round","round":1`), IllegalAction, "referee"},
	} {
		all.Go(func() {
			t.Run(c.script, func(t *testing.T) {
				options := ample
				if c.kind == Timeout || c.kind == NoFlush || c.kind == NotReading || c.kind == StderrFlood {
					options.MoveLimit = shortLimit
				}
				b := start(t, scripted(t, c.script), options)
				process := b.process
				_, err := b.Decide(opening(t, nil))
				if fault := wantFault(t, err, c.kind, c.reason); !strings.HasPrefix(fault.Sent, `{"type":"decide","id":2,`) {
					t.Errorf("the last request is given as %s", fault.Sent)
				}
				if len(err.Error()) > 2000 || process.cmd.ProcessState == nil {
					t.Errorf("the report has %d bytes, and the process's state is %v", len(err.Error()), process.cmd.ProcessState)
				}
			})
		})
	}
	all.Wait()
}

// laggingTrace holds up the reading of a bot's output at its second line of spam.
type laggingTrace struct{ spam atomic.Int64 }

func (l *laggingTrace) Write(line []byte) (int, error) {
	if strings.HasSuffix(string(line), "< spam\n") && l.spam.Add(1) == 2 {
		time.Sleep(3 * pause)
	}
	return len(line), nil
}

func TestAFloodIsNamedAlthoughTheRefereeLags(t *testing.T) {
	t.Parallel()
	options := ample
	options.Trace = new(laggingTrace)
	_, err := start(t, scripted(t, "flood"), options).Decide(opening(t, nil))
	wantFault(t, err, StdoutFlood, "line after line")
}

func TestABotThatDoesNotReadCannotBlockARequestLargerThanThePipe(t *testing.T) {
	t.Parallel()
	m, err := board.Random(1500, 1)
	if err != nil {
		t.Fatal(err)
	}
	_, err = start(t, scripted(t, "deaf"), Options{StartLimit: time.Minute, MoveLimit: 100 * time.Millisecond}).Decide(opening(t, m))
	wantFault(t, err, NotReading, "100ms")
}

func TestAFaultGivesItsReasonThenTheExchangeThenStderrMadeSafe(t *testing.T) {
	_, err := start(t, scripted(t, "crash"), ample).Decide(opening(t, nil))
	lines := strings.Split(err.Error(), "\n")
	want := []string{"crash: it ended without replying (exit status 3)", "sent:     {", "received: (nothing)", "stderr:   \ufffd[31mindex out of range"}
	for i := range want {
		if len(lines) != len(want) || !strings.HasPrefix(lines[i], want[i]) {
			t.Fatalf("the fault reads:\n%v", err)
		}
	}
}

func TestASecondReplyIsNotTakenForTheNextAnswer(t *testing.T) {
	b, v := start(t, scripted(t, "twice"), ample), opening(t, nil)
	if _, err := b.Decide(v); err != nil {
		t.Fatal(err)
	}
	_, err := b.Decide(v)
	wantFault(t, err, WrongID, "the request before")
}

func TestABotThatCannotStartFailsBeforeTheFirstGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	script := filepath.Join(dir, "bot.py")
	if err := os.WriteFile(script, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command string
		limit   time.Duration
		kind    Kind
		reason  string
	}{
		{"no-such-bot", 0, CannotStart, `no program "no-such-bot" on PATH`},
		{"./no-such-bot", 0, CannotStart, "no-such-bot"},
		{"'" + dir + "'", 0, CannotStart, "is a folder"},
		{"'" + script + "'", 0, CannotStart, "exec:python3"},
		{"DEBUG=1 bot", 0, CannotStart, "env DEBUG=1"},
		{"'bot", 0, CannotStart, "quote"},
		{scripted(t, "future"), time.Minute, WrongVersion, "protocol 2"},
		{scripted(t, "mute"), 100 * time.Millisecond, NotReading, "100ms (--start-limit)"},
	} {
		match := arena.Match{Games: 4, Entrants: []arena.Entrant{builtin(), external(t, c.command, Options{StartLimit: c.limit})}}
		report, err := match.Run(t.Context())
		if wantFault(t, err, c.kind, c.reason); report.Games != 0 {
			t.Errorf("%s played %d games", c.command, report.Games)
		}
	}
}

func builtin() arena.Entrant {
	return arena.Entrant{New: func() (bot.Strategy, error) { return bot.Aggressive(), nil }}
}

func external(t *testing.T, command string, options Options) arena.Entrant {
	return arena.Entrant{New: func() (bot.Strategy, error) { return Start(t.Context(), Program{Command: command}, options) }}
}

// play seats an entrant first at short games of three, on one worker.
func play(t *testing.T, entrant arena.Entrant, games int) (outcomes []arena.Outcome) {
	t.Helper()
	match := arena.Match{
		Schedule: arena.Schedule{Rules: game.Rules{MaxRounds: 4}, FixedSeats: true},
		Entrants: []arena.Entrant{entrant, builtin(), builtin()}, Games: games, Workers: 1,
		Finished: func(o arena.Outcome) { outcomes = append(outcomes, o) },
	}
	if _, err := match.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestALateReplyLosesOneGameAndIsNeverTakenForALaterAnswer(t *testing.T) {
	t.Parallel()
	late := scripted(t, "late-once '"+filepath.Join(t.TempDir(), "mark")+"'")
	got, want := play(t, external(t, late, Options{StartLimit: time.Minute, MoveLimit: shortLimit}), 2), play(t, builtin(), 2)
	if len(got[0].Faults) != 1 || got[0].Places[0] != 3 || got[0].Rounds < 2 {
		t.Fatalf("the late bot should come last while the others play on: %+v", got[0])
	}
	wantFault(t, got[0].Faults[0].Err, Timeout, "within 1s")
	if len(got[1].Faults) != 0 || got[1].Hash != want[1].Hash {
		t.Errorf("the next game was disturbed: %+v", got[1])
	}
}

func TestBotsThatStartSlowlyOrLogMuchPlayNormally(t *testing.T) {
	t.Parallel()
	want := play(t, builtin(), 1)[0]
	for script, options := range map[string]Options{"slow-start": {}, "chatty": ample} {
		if got := play(t, external(t, scripted(t, script), options), 1)[0]; len(got.Faults) != 0 || got.Hash != want.Hash {
			t.Errorf("%s: %+v", script, got)
		}
	}
}

func TestOneProcessServesManyGamesAndAFaultReplacesIt(t *testing.T) {
	for script, want := range map[string]struct{ processes, faults int }{
		"sound": {1, 0},
		"crash": {3, 3},
		`say '{"id":ID,"action":{"type":"resign"}}'`:                    {1, 0},
		`say '{"id":ID,"action":{"type":"defend_most","always":true}}'`: {3, 3}, // the table finds this fault
	} {
		trace, faults := new(transcript), 0
		options := ample
		options.Trace = trace
		for _, outcome := range play(t, external(t, scripted(t, script), options), 3) {
			faults += len(outcome.Faults)
		}
		started, ended := len(trace.marked("# started")), len(trace.marked("# ended"))
		if started != want.processes || ended != started || faults != want.faults {
			t.Errorf("%s: %d processes started and %d ended, with %d faults; want %+v", script, started, ended, faults, want)
		}
	}
}

func TestABotThatOutstaysItsInputIsKilled(t *testing.T) {
	t.Parallel()
	b := start(t, scripted(t, "lingering"), ample)
	if process := b.process; b.Leave() || process.cmd.ProcessState.Success() {
		t.Errorf("it ended with %v", process.cmd.ProcessState)
	}
}

// transcript collects a trace.
type transcript struct {
	mu    sync.Mutex
	lines []string
}

func (tr *transcript) Write(line []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.lines = append(tr.lines, string(line))
	return len(line), nil
}

// marked returns the rest of each line that has a mark.
func (tr *transcript) marked(mark string) (lines []string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for _, line := range tr.lines {
		_, line, _ = strings.Cut(line, "] ")
		if rest, ok := strings.CutPrefix(line, mark); ok {
			lines = append(lines, strings.TrimSpace(rest))
		}
	}
	return lines
}

func TestPrintsBeforeTheFirstReplyAreKeptAsPrintsUnlessNoReplyFollows(t *testing.T) {
	t.Parallel()
	sh := testenv.Program(t, "sh")
	begin := func(script string, limit time.Duration) (*Bot, error) {
		dir := writeFiles(t, t.TempDir(), "bot.sh", "echo loading\n"+script)
		return Start(t.Context(), Program{Command: "'" + sh + "' '" + filepath.Join(dir, "bot.sh") + "'"}, Options{StartLimit: limit})
	}
	b, err := begin(`echo '{ size: 3 }'; read hello; echo '{"id":1}'; read more`, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if printed := b.Printed(); printed != "loading\n{ size: 3 }" {
		t.Errorf("it printed %q", printed)
	}
	for _, c := range []struct {
		script string
		limit  time.Duration
		kind   Kind
		reason string
	}{
		{"", time.Minute, StrayOutput, "not a JSON object"},
		{"while read more; do :; done", shortLimit, StrayOutput, "not a JSON object"},
		{`read hello; echo "{'id': 1}"; read more`, time.Minute, StrayOutput, "not a JSON object"},
		{"echo broken >&2; exit 3", time.Minute, Crash, "exit status 3"},
		{"while echo more; do :; done", time.Minute, StdoutFlood, "line after line"},
	} {
		_, err := begin(c.script, c.limit)
		wantFault(t, err, c.kind, c.reason)
	}
}
