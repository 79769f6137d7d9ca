package notices

import (
	"errors"
	"time"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/store"
)

const (
	// Each service has its own number of deliveries under way, so one that hangs delays no other.
	mailAtOnce, pushAtOnce = 4, 32
	// A failed notice is tried again after a wait that doubles, for some four days in all.
	firstWait, longestWait = 5 * time.Second, time.Hour
	mostAttempts           = 100
	// lookEvery bounds a sleep, since the games' clock may stop and start meanwhile.
	lookEvery = time.Hour
)

// dispatch sends each notice when it is due, until the service is closed.
func (s *Service) dispatch() {
	services := s.Pusher.Services()
	if s.Mailer != nil {
		services = append(services, store.MailService)
	}
	underWay := map[string]map[int64]bool{}
	for _, service := range services {
		underWay[service] = map[int64]bool{}
	}
	finished, sweep := make(chan store.Outgoing), time.NewTicker(codeLife)
	defer sweep.Stop()
	for {
		wait := lookEvery
		for service, busy := range underWay {
			wait = min(wait, s.startDue(service, busy, finished))
		}
		select {
		case o := <-finished:
			delete(underWay[o.To.Service], o.ID)
		case <-s.Store.Posted():
		case <-time.After(wait):
		case <-sweep.C:
			if err := s.Store.DeleteUnconfirmed(time.Now().Add(-codeLife)); err != nil {
				s.Log.Error("unconfirmed addresses could not be deleted", "error", err)
			}
		case <-s.ctx.Done():
			return
		}
	}
}

// startDue starts a service's deliveries that are due, and returns how long it is until the next.
func (s *Service) startDue(service string, busy map[int64]bool, finished chan<- store.Outgoing) time.Duration {
	atOnce := pushAtOnce
	if service == store.MailService {
		atOnce = mailAtOnce
	}
	queue, err := s.Store.Outbox(service, atOnce)
	if err != nil {
		s.Log.Error("the outbox cannot be read", "error", err)
		return time.Minute
	}
	now := s.Rooms.Now().Served
	for _, o := range queue {
		switch {
		case busy[o.ID] || len(busy) == atOnce:
			continue
		case o.Due > now && !s.Rooms.Healthy():
			return firstWait
		case o.Due > now:
			return time.Duration(o.Due-now) * time.Millisecond
		}
		busy[o.ID] = true
		s.workers.Go(func() {
			s.settle(o, s.deliver(o))
			select {
			case finished <- o:
			case <-s.ctx.Done():
			}
		})
	}
	return lookEvery
}

// settle notes how a delivery went. It insists, or a full disk would have the notice sent again and again.
func (s *Service) settle(o store.Outgoing, result error) {
	note := func() error { return s.Store.Discard(o.ID) }
	switch {
	case result == nil:
	case s.ctx.Err() != nil:
		return
	case errors.Is(result, delivery.ErrGone):
		note = func() error { return s.Store.DeleteContacts(o.To) }
	case errors.Is(result, delivery.ErrRefused) || o.Attempts+1 >= mostAttempts:
		s.Log.Warn("a notice is given up", "service", o.To.Service, "game", o.Game, "error", apierror.Cause(result))
	default:
		wait := min(firstWait<<min(o.Attempts, 16), longestWait)
		s.Log.Warn("a notice could not be sent, and will be tried again", "service", o.To.Service, "game", o.Game, "after", wait, "error", apierror.Cause(result))
		note = func() error { return s.Store.Postpone(o.ID, s.Rooms.Now().Served, wait.Milliseconds()) }
	}
	for note() != nil {
		select {
		case <-time.After(firstWait):
		case <-s.ctx.Done():
			return
		}
	}
}
