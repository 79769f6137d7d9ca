package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Server says where a NATS server is and how to be let in.
type Server struct {
	URL                   string
	User, Password, Token string
	// These are paths: of a credentials file, of the authority that signed the
	// server's certificate, and of our own certificate and its key.
	Credentials, Authority, Certificate, Key string
}

var userInfo = regexp.MustCompile(`(^|,)(\s*\w+://)?[^@]*@`)

// String returns the address without any password or token in it.
func (s Server) String() string { return userInfo.ReplaceAllString(s.URL, "$1$2") }

// link is a connection that comes back by itself after any outage.
type link struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	log      func(string)
	troubles troubles
	// alive ends with the caller's context, with close, or when the server shuts us out for good.
	alive context.Context
	end   context.CancelCauseFunc
}

func (s Server) connect(ctx context.Context, log func(string)) (*link, error) {
	if strings.Trim(s.URL, " ,") == "" {
		return nil, errors.New("the NATS address is empty; it looks like nats://127.0.0.1:4222")
	}
	l := &link{log: log}
	l.alive, l.end = context.WithCancelCause(ctx)
	var err error
	if l.conn, err = nats.Connect(s.URL, append(s.access(), l.options(s)...)...); err != nil {
		l.end(nil)
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", s, explain(err))
	}
	if l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTime)); err == nil {
		err = l.persist("asking for JetStream", func() error {
			ctx, cancel := context.WithTimeout(ctx, requestTime)
			defer cancel()
			_, err := l.js.AccountInfo(ctx)
			return err
		})
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("NATS at %s: %w", s, explain(err))
	}
	return l, nil
}

func (s Server) access() (options []nats.Option) {
	if s.User != "" {
		options = append(options, nats.UserInfo(s.User, s.Password))
	}
	if s.Token != "" {
		options = append(options, nats.Token(s.Token))
	}
	if s.Credentials != "" {
		options = append(options, nats.UserCredentials(s.Credentials))
	}
	if s.Authority != "" {
		options = append(options, nats.RootCAs(s.Authority))
	}
	if s.Certificate != "" {
		options = append(options, nats.ClientCert(s.Certificate, cmp.Or(s.Key, s.Certificate)))
	}
	return options
}

func (l *link) options(s Server) []nats.Option {
	return []nats.Option{
		nats.Name("sortie"), nats.MaxReconnects(-1), nats.ReconnectWait(beat / 4), nats.PingInterval(lease),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			l.logf("Lost the NATS server (%v); waiting for it to return, or for another of its cluster.", cmp.Or(err, io.EOF))
		}),
		nats.ReconnectHandler(func(*nats.Conn) { l.logf("The NATS server is back.") }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) {
			if _, unreachable := errors.AsType[net.Error](err); !unreachable && !errors.Is(err, nats.ErrNoServers) {
				l.tellTrouble("connecting again", err)
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.tellTrouble("the connection", err) }),
		nats.ClosedHandler(func(conn *nats.Conn) {
			l.end(fmt.Errorf("NATS at %s closed the connection: %v", s, conn.LastError()))
		}),
	}
}

// logf writes a notice, whose lines after the first are indented.
func (l *link) logf(format string, args ...any) {
	for line := range strings.Lines(strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "\n  ")) {
		l.log(strings.TrimSuffix(line, "\n"))
	}
}

// tell publishes a message that is repeated every beat, so that a lost one does no harm.
func (l *link) tell(subject string, message any) {
	if l.conn.IsConnected() {
		l.trouble("publishing to "+subject, l.conn.Publish(subject, encode(message)))
	}
}

// partSize is the most that goes into one message.
func (l *link) partSize() int { return int(min(partSize, l.conn.MaxPayload())) }

// persist repeats a request for as long as a cluster may take to choose a leader.
func (l *link) persist(doing string, request func() error) error {
	for began := time.Now(); ; {
		err := request()
		if denied := l.conn.LastError(); err != nil && errors.Is(denied, nats.ErrPermissionViolation) {
			return denied // the request only timed out
		}
		if err == nil || !isSilence(err) && !l.isSettling(err) || time.Since(began) > patience || !pause(l.alive) {
			return err
		}
		if time.Since(began) > 2*beat {
			l.trouble(doing, err)
		}
	}
}

func (l *link) close() {
	l.end(nil)
	if l.conn.IsConnected() {
		l.conn.FlushTimeout(beat) // what is still unsent will be missed and made up for
	}
	l.conn.Close()
}

// pause waits a little before a retry, and reports whether ctx is still going.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(beat / 4):
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *link) consumer(ctx context.Context, name string) (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	return l.js.Consumer(ctx, streamName, name)
}

// fetch hands handle up to count messages of a consumer as they come, for about a beat.
func fetch(ctx context.Context, consumer jetstream.Consumer, count int, handle func(jetstream.Msg)) (got int, err error) {
	if most := consumer.CachedInfo().Config.MaxRequestBatch; most > 0 { // the server's max_request_batch
		count = min(count, most)
	}
	batch, err := consumer.Fetch(count, jetstream.FetchMaxWait(beat))
	if err != nil {
		return 0, err
	}
	for {
		select {
		case message, open := <-batch.Messages():
			if !open {
				return got, batch.Error()
			}
			got++
			handle(message)
		case <-ctx.Done():
			return got, ctx.Err()
		}
	}
}
