package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// replicas is how many nodes of a cluster hold the stream, so that it outlives any one.
const replicas = 3

// reservations are the sizes tried for the stream where the account demands one.
var reservations = []int64{256 << 20, 64 << 20, 16 << 20, 4 << 20, 1 << 20}

// makeQueues creates whatever is missing on the server, and returns the consumer
// of results. The queues of a coordinator that died expire by themselves.
func (c *Coordinator) makeQueues() (results jetstream.Consumer, err error) {
	ctx, cancel := context.WithTimeout(c.alive, 2*requestTime)
	defer cancel()
	if err := c.makeStream(ctx); err != nil {
		return nil, err
	}
	consumer := func(name, subject string) (jetstream.Consumer, error) {
		return c.js.CreateOrUpdateConsumer(ctx, streamName, jetstream.ConsumerConfig{
			Durable: name, FilterSubject: subject, AckWait: lease, InactiveThreshold: time.Hour,
			MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	if _, err := consumer(jobsConsumer(c.Run), jobsSubject+c.Run); err != nil {
		return nil, err
	}
	return consumer(resultsConsumer(c.Run), resultsSubject+c.Run)
}

// makeStream creates the stream, or spreads one that a single node holds.
func (c *Coordinator) makeStream(ctx context.Context) error {
	clustered := c.conn.ConnectedClusterName() != ""
	stream, err := c.js.Stream(ctx, streamName)
	var unspread error
	switch {
	case errors.Is(err, jetstream.ErrStreamNotFound) && clustered:
		err = c.createStream(ctx, replicas)
		for began := time.Now(); c.isSettling(err) && time.Since(began) < lease && pause(ctx); {
			err = c.createStream(ctx, replicas)
		}
		if err != nil && isRefusal(err) {
			unspread, err = err, c.createStream(ctx, 1)
		}
	case errors.Is(err, jetstream.ErrStreamNotFound):
		err = c.createStream(ctx, 1)
	case err == nil && clustered && stream.CachedInfo().Config.Replicas < replicas:
		config := stream.CachedInfo().Config
		config.Replicas = replicas
		_, unspread = c.js.UpdateStream(ctx, config)
	}
	if err != nil {
		return err
	}
	if unspread == nil {
		c.spreadAt = time.Time{}
		return nil
	}
	if c.spreadAt.IsZero() {
		c.logf("The stream %s cannot be kept on %d nodes just now, so the tournament will wait if its node is lost: %v", streamName, replicas, unspread)
	}
	c.spreadAt = time.Now().Add(patience)
	return nil
}

// spreadIfDue tries again to have three nodes hold the stream: one may have come back.
func (c *Coordinator) spreadIfDue() {
	if !c.spreadAt.IsZero() && time.Now().After(c.spreadAt) {
		ctx, cancel := context.WithTimeout(c.alive, requestTime)
		defer cancel()
		c.spreadAt = time.Now().Add(patience)
		c.trouble("spreading the stream", c.makeStream(ctx))
	}
}

func (c *Coordinator) createStream(ctx context.Context, replicas int) error {
	config := jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobsSubject + "*", resultsSubject + "*"}, Replicas: replicas,
		Retention: jetstream.WorkQueuePolicy, MaxAge: 24 * time.Hour,
	}
	_, err := c.js.CreateStream(ctx, config)
	if codeOf(err) == codeMaxBytesRequired {
		config.Discard = jetstream.DiscardNew // a full stream must say so, and not drop jobs
		for _, config.MaxBytes = range reservations {
			if _, err = c.js.CreateStream(ctx, config); err == nil || !isRefusal(err) {
				break
			}
		}
	}
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) { // by another coordinator, just now
		return nil
	}
	return err
}

// jobsAreMissing reports whether a job was never queued, or the server holds
// neither jobs nor results although the tournament goes on.
func (c *Coordinator) jobsAreMissing() bool {
	if !c.conn.IsConnected() {
		return false
	}
	waiting, inPlay := uint64(0), 0
	for _, name := range []string{jobsConsumer(c.Run), resultsConsumer(c.Run)} {
		consumer, err := c.consumer(c.alive, name)
		if err != nil {
			c.trouble("looking at the queues", err)
			_, err = c.makeQueues()
			c.trouble("making the queues", err)
			return err == nil
		}
		waiting, inPlay = waiting+consumer.CachedInfo().NumPending, inPlay+consumer.CachedInfo().NumAckPending
	}
	if inPlay > 0 || c.roll.slots() == 0 {
		c.lastInPlay = time.Now()
	} else if time.Since(c.lastInPlay) > patience { // a new leader may count jobs that it does not have
		c.lastInPlay, waiting = time.Now(), 0
		c.logf("No worker has been handed a job for %v; offering the jobs again.", patience)
	}
	return c.unsent.Swap(false) || waiting == 0 && inPlay == 0
}

// clearQueues removes the run from the server.
func (c *Coordinator) clearQueues() {
	if !c.conn.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*beat)
	defer cancel()
	stream, err := c.js.Stream(ctx, streamName)
	for _, name := range []string{jobsConsumer(c.Run), resultsConsumer(c.Run)} {
		if err == nil {
			err = stream.DeleteConsumer(ctx, name)
		}
	}
	if err == nil {
		err = stream.Purge(ctx, jetstream.WithPurgeSubject("sortie.*."+c.Run))
	}
	if err != nil {
		c.tellTrouble("clearing the queues, which will expire by themselves", err)
	}
}
