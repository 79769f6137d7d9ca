package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/wire"
)

// crowd is a server with so many games of two people, each of whom follows a stream.
type crowd struct {
	*served
	tables        []*table
	next          int
	played, heard atomic.Int64 // actions, and the steps that streams have brought

	mu        sync.Mutex
	latencies []time.Duration
}

type table struct {
	sync.Mutex
	seats    []apitest.Seat
	state    *hosted.State // as the seat that last acted saw it
	strategy bot.Strategy
}

func newCrowd(b *testing.B, games int) *crowd {
	c := &crowd{served: serve(b, b.TempDir())}
	for range games {
		// Without cards, random players never finish, and either seat's state is enough to choose a move.
		seats, err := seatPeople(c.Call, hosted.CreateRequest{Players: []string{"human", "human"}, Rules: wire.Rules{"cards": "none"}, TurnSeconds: 3600})
		if err != nil {
			b.Fatal(err)
		}
		c.tables = append(c.tables, &table{seats: seats, state: seats[1].State, strategy: bot.Random()})
		for _, seat := range seats {
			lines := bufio.NewScanner(c.follow(b, seat))
			go func() {
				for lines.Scan() {
					if bytes.Equal(lines.Bytes(), []byte("event: step")) {
						c.heard.Add(1)
					}
				}
			}()
		}
	}
	return c
}

func (c *crowd) act(t *table) error {
	t.Lock()
	defer t.Unlock()
	if t.state.Status == "over" {
		return fmt.Errorf("game %s ended too soon", t.state.ID)
	}
	s := t.seats[t.state.Position.Turn]
	t.state.You.Seat = s.Seat
	action, err := apitest.Decide(t.state, bot.Func(func(v *game.View) (game.Action, error) {
		if v.Phase() == game.PhaseAttack && v.Territories(1-s.Seat) < 5 {
			return game.EndTurn(), nil
		}
		return t.strategy.Decide(v)
	}))
	if err != nil {
		return err
	}
	var answer apitest.Played
	if err := c.Call(s.Path("/actions"), s.Secret, apitest.NewPlay(t.state.Version, action), &answer); err != nil {
		return err
	}
	t.state = answer.State
	c.played.Add(1)
	return nil
}

// load sends actions at a steady rate, game after game. Each is timed from when it
// was due, so a server that falls behind is charged for the queue too.
func (c *crowd) load(b *testing.B, perSecond int, length time.Duration) {
	var requests sync.WaitGroup
	began, gap := time.Now(), time.Second/time.Duration(perSecond)
	for due := began; due.Sub(began) < length; due = due.Add(gap) {
		time.Sleep(time.Until(due))
		t := c.tables[c.next%len(c.tables)]
		c.next++
		requests.Go(func() {
			if err := c.act(t); err != nil {
				b.Error(err)
			}
			c.mu.Lock()
			defer c.mu.Unlock()
			c.latencies = append(c.latencies, time.Since(due))
		})
	}
	requests.Wait()
}

// age gives each game a history of so many actions.
func (c *crowd) age(b *testing.B, actions int) {
	var players sync.WaitGroup
	for tables := range slices.Chunk(c.tables, len(c.tables)/32+1) {
		players.Go(func() {
			for i := range actions * len(tables) {
				if err := c.act(tables[i%len(tables)]); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	players.Wait()
}

func (c *crowd) percentile(p int) float64 {
	slices.Sort(c.latencies)
	return c.latencies[len(c.latencies)*p/100].Seconds() * 1000
}

func (c *crowd) peakMegabytes(b *testing.B) (megabytes float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Process.Pid))
	_, peak, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kilobytes float64
	if _, scanErr := fmt.Sscan(string(peak), &kilobytes); err != nil || scanErr != nil {
		b.Skip("the peak memory of a process is read from Linux's /proc")
	}
	return kilobytes * 1024 / 1e6
}

// BenchmarkServe compares two real servers on loopback, one with 10 games and one
// with 1,000. They take the same load in alternate seconds, and so share any disturbance.
func BenchmarkServe(b *testing.B) {
	const perSecond, seconds, history, mostMegabytes = 200, 20, 100, 500
	few, many := newCrowd(b, 10), newCrowd(b, 1000)
	few.age(b, history)
	many.age(b, history)
	for b.Loop() {
		for range seconds {
			few.load(b, perSecond, time.Second)
			many.load(b, perSecond, time.Second)
		}
	}
	for waited := 0; many.heard.Load() != 2*many.played.Load(); waited++ {
		if time.Sleep(10 * time.Millisecond); waited == 1000 {
			b.Fatalf("the streams brought %d steps of %d", many.heard.Load(), 2*many.played.Load())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(few.percentile(50), "p50-ms/10-games")
	b.ReportMetric(many.percentile(50), "p50-ms/1000-games")
	b.ReportMetric(few.percentile(99), "p99-ms/10-games")
	b.ReportMetric(many.percentile(99), "p99-ms/1000-games")
	b.ReportMetric(many.percentile(99)/few.percentile(99), "p99-ratio")
	b.ReportMetric(few.peakMegabytes(b), "MB/10-games")
	b.ReportMetric(many.peakMegabytes(b), "MB/1000-games")
	if many.peakMegabytes(b) > mostMegabytes {
		b.Errorf("1,000 games took %.0f MB", many.peakMegabytes(b))
	}
}
