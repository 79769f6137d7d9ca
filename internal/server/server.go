// Package server is the HTTP side of the browser game: the page's files and the
// API that docs/http-api.md describes.
//
// Below it, package rooms runs the games and package hosted holds the state of
// one; boards has the maps, and timeline turns events into steps and replays.
// Package notices tells people of their turns; study and reviews serve the coach.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/leaguesite"
	"github.com/sortie/sortie/internal/server/limit"
	"github.com/sortie/sortie/internal/server/notices"
	"github.com/sortie/sortie/internal/server/reviews"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/server/vault"
)

// The defaults of the limits that a host can change.
const (
	DefaultRate       = 200
	DefaultMaxGames   = 100_000
	DefaultMaxStreams = 5000
)

// KeyFileName is the name of the server's key in its data folder.
const KeyFileName = "sortie.key"

// Config is a server's settings. Only Data is needed.
type Config struct {
	Data string // the folder of the database
	Maps string // a folder of maps to offer
	// League, if set, is the folder of a league to show.
	League string
	// Loopback says that only this computer can connect.
	Loopback bool
	// PublicURL is where a proxy in front offers the server.
	PublicURL *url.URL
	// Address, if known, is the URL at which other computers reach the server.
	Address string
	// Rate is the requests allowed to each address in a second. With 0 no limit applies to an address.
	Rate                 int
	MaxGames, MaxStreams int
	MaxBytes             int64 // of the database; 0 for no limit
	// Expiry is how long a game in which nothing happens is kept; 0 for ever.
	Expiry time.Duration
	// KeyFile holds the key that seals players' addresses. By default it is [KeyFileName] in Data.
	KeyFile string
	// Mailer, if there is one, sends mail whose links begin with Address.
	Mailer delivery.Mailer
	// PushServices are the origins of those to trust besides the browsers' own.
	PushServices []string
	// PushTransport, if there is one, carries the requests to push services.
	PushTransport http.RoundTripper
	// Programs are the bots that the host offers beside the built-in ones.
	Programs hosted.Programs
	// NewKey, if there is one, makes the keys of created games, so that a test is dealt the same every time.
	NewKey func() game.Key
	Log    *slog.Logger
}

// Server is an [http.Handler] that must be closed.
type Server struct {
	http.Handler
	config   Config
	store    *store.Store
	boards   *boards.Collection
	rooms    *rooms.Registry
	notices  *notices.Service
	league   *leaguesite.Site // or nil
	reviews  *reviews.Queue
	stopping context.Context
	stop     context.CancelFunc

	requests, additions *limit.Rate // the second counts new games, maps and keyrings
	letters, reviewing  *limit.Rate
	streams, transfers  limit.Places
	replaying, thinking *limit.Gate
	advising            *limit.Gate // apart from thinking, so that no game's hint waits for the analysis board
}

// Open opens the data folder and takes up its games.
func Open(config Config) (*Server, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{config: config, replaying: limit.NewGate(), thinking: limit.NewGate(), advising: limit.NewGate()}
	s.streams.Most = cmp.Or(config.MaxStreams, DefaultMaxStreams)
	s.streams.MostEach, s.transfers.Most, s.transfers.MostEach = s.streams.Most, maxTransfers, maxTransfers
	if config.Rate > 0 {
		s.requests, s.additions = limit.NewRate(float64(config.Rate), burstSeconds*min(config.Rate, math.MaxInt/burstSeconds)), limit.NewRate(additionsPerSecond, additionsBurst)
		s.letters = limit.NewRate(lettersPerHour/time.Hour.Seconds(), lettersPerHour)
		s.reviewing = limit.NewRate(1/time.Minute.Seconds(), reviewsBurst)
		s.streams.MostEach, s.transfers.MostEach = min(maxStreamsEach, s.streams.Most), maxTransfersEach
	}
	var err error
	if s.Handler, err = s.handler(); err != nil {
		return nil, err
	}
	if config.League != "" {
		if s.league, err = leaguesite.Open(config.League); err != nil {
			return nil, err
		}
	}
	if s.store, err = store.Open(config.Data, config.MaxBytes); err != nil {
		return nil, err
	}
	if err := s.takeUp(); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// takeUp starts the games and the notices that are in the store.
func (s *Server) takeUp() error {
	c := s.config
	key, err := vault.Load(cmp.Or(c.KeyFile, filepath.Join(c.Data, KeyFileName)))
	if err != nil {
		return err
	}
	if s.boards, err = boards.New(s.store, c.Maps); err != nil {
		return err
	}
	s.rooms, err = rooms.Open(rooms.Config{
		Store: s.store, Map: s.boards.Map, ExpireMaps: s.boards.Expire, Log: c.Log, Expiry: c.Expiry,
		Programs: c.Programs, MaxGames: cmp.Or(c.MaxGames, DefaultMaxGames),
	})
	if err != nil {
		return err
	}
	pusher := delivery.NewPusher(key.Derive("push", ""), c.PushServices, c.PushTransport)
	s.notices = notices.Start(notices.Config{Store: s.store, Rooms: s.rooms, Key: key, Pusher: pusher, Mailer: c.Mailer, Address: c.Address, Log: c.Log})
	s.reviews = reviews.Start(reviews.Config{Store: s.store, Log: c.Log, UploadBytes: min(c.MaxBytes/32, reviews.UploadBytes)})
	return nil
}

// Close ends the streams, stops the games and gives up the data folder.
func (s *Server) Close() error {
	s.stop()
	s.notices.Close()
	s.reviews.Close()
	return errors.Join(s.rooms.Close(), s.store.Close())
}

// Serve answers on a listener until ctx is done, and then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s, MaxHeaderBytes: 32 << 10, ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, WriteTimeout: 3 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.stop()
	patience, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if web.Shutdown(patience) != nil {
		return web.Close()
	}
	return nil
}
