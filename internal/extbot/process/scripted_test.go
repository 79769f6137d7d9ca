package process

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
)

// TestMain turns the test binary into the scripted bot when it is run as "BINARY bot SCRIPT [ARG]".
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "bot" {
		os.Exit(m.Run())
	}
	runScript(os.Args[2], strings.Join(os.Args[3:], " "))
}

// scripted returns the command of a bot that follows a script.
func scripted(t testing.TB, script string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return "'" + self + "' bot " + script
}

// moreScripts are those that only some systems have.
var moreScripts = map[string]func(arg string){}

func hang() { time.Sleep(time.Minute) }

func runScript(script, arg string) {
	switch script {
	case "bare":
		answerBarely()
	case "map-once":
		bufio.NewReader(os.Stdin).ReadString('\n')
		fmt.Println(`{"id":1,"map_once":true}`)
		misbehave("say", `{"id":ID,"action":{"type":"resign"}}`)
	case "mute":
		hang()
	case "future":
		fmt.Println(`{"id":1,"protocol":2}`)
		hang()
	case "deaf":
		bufio.NewReader(os.Stdin).ReadString('\n')
		fmt.Println(`{"id":1}`)
		hang()
	case "slow-start":
		time.Sleep(3 * time.Second)
		playAggressively(func(*game.View) { time.Sleep(time.Millisecond) })
	case "sound":
		playAggressively(func(*game.View) {})
	case "chatty":
		playAggressively(func(v *game.View) {
			if v.Phase() == game.PhaseFortify {
				os.Stderr.WriteString(strings.Repeat("thinking\n", 100_000))
			}
		})
	case "late-once": // arg is a file that marks the first process
		playAggressively(func(*game.View) {
			if _, err := os.Stat(arg); err != nil && os.WriteFile(arg, nil, 0o666) == nil {
				os.Stdin.Read(make([]byte, 1)) // the referee sends more only once the limit has passed
			}
		})
	case "musing":
		moves := 0
		playAggressively(func(*game.View) {
			moves++
			fmt.Fprintf(os.Stderr, "move\n%d\n", moves)
		})
	case "slow": // arg is the type of request, and the time that it takes
		kind, duration, _ := strings.Cut(arg, " ")
		delay, _ := time.ParseDuration(duration)
		answerEach(func(request string) {
			if request == kind {
				time.Sleep(delay)
			}
		})
	case "lingering":
		playAggressively(func(*game.View) {})
		hang()
	default:
		if run := moreScripts[script]; run != nil {
			run(arg)
		}
		misbehave(script, arg)
	}
}

func playAggressively(before func(*game.View)) {
	protocol.Serve(delayed{bot.Aggressive(), before}, os.Stdin, os.Stdout)
}

type delayed struct {
	bot.Strategy
	before func(*game.View)
}

func (d delayed) Start(v *game.View, seed game.Key) error {
	return d.Strategy.(bot.Starter).Start(v, seed)
}

func (d delayed) Decide(v *game.View) (game.Action, error) {
	d.before(v)
	return d.Strategy.Decide(v)
}

// answerEach resigns whenever it is asked.
func answerEach(before func(kind string)) {
	for requests := json.NewDecoder(os.Stdin); ; {
		var r protocol.Request
		if requests.Decode(&r) != nil {
			return
		}
		before(r.Type)
		fmt.Printf(`{"id":%s,"action":{"type":"resign"}}`+"\n", r.ID)
	}
}

// misbehave answers all but decisions properly.
func misbehave(script, arg string) {
	buffered := bufio.NewWriter(os.Stdout)
	defer buffered.Flush()
	for requests := json.NewDecoder(os.Stdin); ; {
		var r struct {
			Type string
			ID   int
		}
		if requests.Decode(&r) != nil {
			return
		}
		reply := fmt.Sprintf(`{"id":%d,"action":{"type":"resign"}}`, r.ID)
		if r.Type != protocol.Decide {
			fmt.Println(reply)
			continue
		}
		switch script {
		case "say":
			fmt.Println(strings.ReplaceAll(arg, "ID", fmt.Sprint(r.ID)))
		case "crash":
			fmt.Fprintln(os.Stderr, "\x1b[31mindex out of range")
			os.Exit(3)
		case "close":
			os.Stdout.Close()
			hang()
		case "hang":
			hang()
		case "ignore":
		case "unflushed":
			fmt.Fprintln(buffered, reply)
		case "unended":
			fmt.Print(reply)
		case "twice":
			fmt.Printf("%s\n%[1]s\n", reply)
		case "flood":
			repeat(os.Stdout, "spam\n")
		case "blank-flood":
			repeat(os.Stdout, "\n")
		case "endless-line":
			repeat(os.Stdout, "spam")
		case "stderr-flood":
			repeat(os.Stderr, "spam\n")
		}
	}
}

func repeat(w io.Writer, s string) {
	for block := strings.Repeat(s, 10_000); ; time.Sleep(time.Millisecond) {
		io.WriteString(w, block)
	}
}

// answerBarely is the least that a JSON round trip can do: it finds the id, and sends it back.
func answerBarely() {
	for lines := bufio.NewReaderSize(os.Stdin, 1<<20); ; {
		var message struct {
			ID int `json:"id"`
		}
		line, err := lines.ReadSlice('\n')
		if err != nil || json.Unmarshal(line, &message) != nil {
			return
		}
		json.NewEncoder(os.Stdout).Encode(message)
	}
}
