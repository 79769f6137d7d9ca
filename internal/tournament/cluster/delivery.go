package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sortie/sortie/internal/tournament"
)

// delivery carries results, or a piece of a delivery that is too large for one message.
type delivery struct {
	versions
	tournament.Batch
	Piece *piece `json:"piece,omitempty"`
}

type piece struct {
	Whole string `json:"whole"`
	Index int    `json:"index"`
	Count int    `json:"count"`
	Data  []byte `json:"data"`
}

// send publishes a batch, in parts if it is large.
func (s *shift) send(ctx context.Context, batch tournament.Batch) error {
	data, most := encode(delivery{versions: s.self.versions, Batch: batch}), s.partSize()
	switch half := len(batch.Blocks) / 2; {
	case len(data) <= most:
	case half > 0:
		first, second := batch, batch
		first.Blocks, second.Blocks = batch.Blocks[:half], batch.Blocks[half:]
		if err := s.send(ctx, first); err != nil {
			return err
		}
		return s.send(ctx, second)
	case s.run.Messages >= messagesVersionWithTerms:
		whole, parts := rand.Text(), slices.Collect(slices.Chunk(data, most/2)) // they grow by a third in JSON
		for i, part := range parts {
			if err := s.publish(ctx, encode(delivery{versions: s.self.versions, Piece: &piece{whole, i, len(parts), part}})); err != nil {
				return err
			}
		}
		return nil
	case int64(len(data)) > s.conn.MaxPayload():
		return errors.New("results do not fit the server's max_payload; leave that at 1 MB or more")
	}
	return s.publish(ctx, data)
}

// publish stores one message of results, and waits out any outage.
func (s *shift) publish(ctx context.Context, data []byte) error {
	for {
		if s.conn.IsConnected() {
			attempt, cancel := context.WithTimeout(ctx, requestTime)
			_, err := s.js.Publish(attempt, resultsSubject+s.run.Run, data)
			if cancel(); err == nil {
				return nil
			}
			s.trouble("sending results", err)
		}
		if !pause(ctx) {
			return ctx.Err()
		}
	}
}

// assembly holds the pieces of deliveries until each is whole.
type assembly map[string]unfinished

type unfinished struct {
	pieces map[int][]byte
	began  time.Time
}

// unpack reads a message of results. It returns nil for a piece that completes nothing.
func (a assembly) unpack(message []byte) (*delivery, error) {
	var d delivery
	if err := json.Unmarshal(message, &d); err != nil || d.Piece == nil {
		return &d, err
	}
	// A worker that died in the middle leaves pieces, and its job to another.
	maps.DeleteFunc(a, func(_ string, u unfinished) bool { return time.Since(u.began) > time.Hour })
	p := d.Piece
	if a[p.Whole].pieces == nil {
		a[p.Whole] = unfinished{map[int][]byte{}, time.Now()}
	}
	pieces := a[p.Whole].pieces
	if pieces[p.Index] = p.Data; len(pieces) < p.Count {
		return nil, nil
	}
	delete(a, p.Whole)
	var whole bytes.Buffer
	for i := range p.Count {
		whole.Write(pieces[i])
	}
	d = delivery{}
	return &d, json.Unmarshal(whole.Bytes(), &d)
}
