package main

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/internal/server/apitest"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/reviews"
	"github.com/sortie/sortie/internal/wire"
)

// finishedRecord returns the record of a game of four bots.
func (c *crowd) finishedRecord(b *testing.B) (record []byte) {
	var watched apitest.Seat
	err := c.Call("/games", "", hosted.CreateRequest{Players: slices.Repeat([]string{"medium"}, 4), Rules: wire.Rules{"max-rounds": "6"}}, &watched)
	for ; err == nil && watched.State.Status != "over"; time.Sleep(50 * time.Millisecond) {
		err = c.Call(watched.Path(""), "", nil, watched.State)
	}
	if err == nil {
		err = c.Call(watched.Path("/record"), "", nil, &record)
	}
	if err != nil {
		b.Fatal(err)
	}
	return record
}

// BenchmarkMovesBesideAReview times moves on a real server while it reviews a game, and for as long again while it does not, in turns.
func BenchmarkMovesBesideAReview(b *testing.B) {
	const perSecond, spell, leastMoves = 200, 250 * time.Millisecond, 4000
	c := newCrowd(b, 20)
	record := c.finishedRecord(b)
	var beside, alone crowd
	load := func(into *crowd) {
		c.load(b, perSecond, spell)
		into.latencies, c.latencies = append(into.latencies, c.latencies...), nil
	}
	for b.Loop() {
		for len(beside.latencies) < leastMoves {
			record = append(bytes.Clone(record), '\n') // to the server, another record
			var status reviews.Status
			err := c.Call("/reviews", "", record, &status)
			for ; err == nil && status.Review == nil; err = c.Call("/reviews/"+status.ID, "", nil, &status) {
				load(&beside)
			}
			if err != nil {
				b.Fatal(err)
			}
			for len(alone.latencies) < len(beside.latencies) {
				load(&alone)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(alone.percentile(50), "p50-ms/alone")
	b.ReportMetric(beside.percentile(50), "p50-ms/beside")
	b.ReportMetric(alone.percentile(99), "p99-ms/alone")
	b.ReportMetric(beside.percentile(99), "p99-ms/beside")
}
