package process

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// BenchmarkDecision plays whole games with one seat in another process, served
// as by "sortie bot run aggressive". After each game it sends the very same
// lines, ready encoded, to a process that only decodes their ids and sends them
// back. "x-bare" is the ratio of the two times, and must stay under 3.
func BenchmarkDecision(b *testing.B) {
	for name, mode := range map[string]game.Mode{"turns": game.Turns, "simultaneous": game.Simultaneous} {
		b.Run(name, func(b *testing.B) {
			benchmarkDecision(b, &arena.Schedule{Rules: game.Rules{Mode: mode, MaxRounds: 30}})
		})
	}
}

func benchmarkDecision(b *testing.B, schedule *arena.Schedule) {
	const games = 6
	play := func(runner *arena.Runner, number int) {
		if outcome, err := runner.Play(b.Context(), schedule, number); err != nil || outcome.Faults != nil {
			b.Fatal(outcome.Faults, err)
		}
	}
	seat := func(options Options) *arena.Runner {
		return arena.NewRunner(start(b, scripted(b, "sound"), options), bot.Aggressive(), bot.Aggressive())
	}
	var lines [games][][]byte
	for number := range lines {
		trace := new(transcript)
		play(seat(Options{Trace: trace}), number)
		for _, line := range trace.marked(">")[1:] {
			lines[number] = append(lines[number], []byte(line+"\n"))
		}
	}
	runner, roundTrip := seat(Options{}), startBare(b)
	var full, bare time.Duration
	var requests, size int
	for i := 0; b.Loop(); i++ {
		begin := time.Now()
		play(runner, i%games)
		middle := time.Now()
		for _, line := range lines[i%games] {
			roundTrip(line)
			requests, size = requests+1, size+len(line)
		}
		full, bare = full+middle.Sub(begin), bare+time.Since(middle)
	}
	b.ReportMetric(float64(full.Microseconds())/float64(requests), "µs/decision")
	b.ReportMetric(float64(bare.Microseconds())/float64(requests), "µs/bare")
	b.ReportMetric(float64(size)/float64(requests), "B/request")
	b.ReportMetric(float64(full)/float64(bare), "x-bare")
	b.ReportMetric(0, "ns/op")
}

func startBare(b *testing.B) (roundTrip func(line []byte)) {
	cmd := exec.Command(os.Args[0], "bot", "bare")
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		input.Close()
		cmd.Wait()
	})
	replies := bufio.NewReader(output)
	return func(line []byte) {
		var reply struct{ ID int }
		input.Write(line)
		if answer, _ := replies.ReadSlice('\n'); json.Unmarshal(answer, &reply) != nil || reply.ID == 0 {
			b.Fatalf("the bare process replied %q", answer)
		}
	}
}
