package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	conn *nats.Conn
	js   jetstream.JetStream
	log  func(string)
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
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", s, s.explain(err))
	}
	if l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTime)); err == nil {
		ctx, cancel := context.WithTimeout(ctx, requestTime)
		defer cancel()
		_, err = l.js.AccountInfo(ctx)
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("NATS at %s: %w", s, s.explain(err))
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
		nats.Name("sortie"), nats.MaxReconnects(-1), nats.ReconnectWait(beat / 4), nats.PingInterval(2 * lease),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { l.logf("Lost the NATS server; waiting for it to return.") }),
		nats.ReconnectHandler(func(*nats.Conn) { l.logf("The NATS server is back.") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.logf("NATS: %v", err) }),
		nats.ClosedHandler(func(conn *nats.Conn) {
			l.end(fmt.Errorf("NATS at %s closed the connection: %v", s, conn.LastError()))
		}),
	}
}

func (s Server) explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoServers):
		return errors.New(`nothing answers there; start a server with "nats-server --jetstream"`)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return errors.New(`JetStream is off; start the server with "nats-server --jetstream"`)
	case strings.HasPrefix(err.Error(), "parse "):
		return errors.New("that is no address; one looks like nats://127.0.0.1:4222") // err would repeat the password
	}
	return err
}

func (l *link) logf(format string, args ...any) { l.log(fmt.Sprintf(format, args...)) }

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

// fetch hands handle up to count messages of a consumer as they come, for about a beat.
func fetch(ctx context.Context, consumer jetstream.Consumer, count int, handle func(jetstream.Msg)) (got int, err error) {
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
