// Package notices keeps people's keyrings, and tells them of their turns.
//
// A keyring is one person's seats, with the devices and the mail address that want
// word of them. Its key is in their private link. The seats' secrets are sealed
// under that key, and the addresses under the server's, which is not in the
// database; so the database alone opens no seat and names no person.
package notices

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/limit"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/server/vault"
	"github.com/sortie/sortie/internal/text"
)

// MaxSeats is the most seats on a keyring.
const MaxSeats = 1000

// Config is what a [Service] needs.
type Config struct {
	Store  *store.Store
	Rooms  *rooms.Registry
	Key    vault.Key // the server's
	Pusher *delivery.Pusher
	Mailer delivery.Mailer // nil for no mail
	// Address is the page's URL, for links. Mail needs it.
	Address string
	Log     *slog.Logger
}

// Service is safe for concurrent use, and must be closed.
type Service struct {
	Config
	letters, guesses *limit.Rate // by address
	editing          sync.Mutex  // held while contacts are read in order to be changed
	ctx              context.Context
	stop             context.CancelFunc
	workers          sync.WaitGroup
}

// Start begins to send what is in the outbox.
func Start(config Config) *Service {
	const hour = 3600
	s := &Service{Config: config, letters: limit.NewRate(1.0/hour, 5), guesses: limit.NewRate(1.0/hour, 10)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.workers.Go(s.dispatch)
	return s
}

// Close stops sending. What was on its way stays in the outbox.
func (s *Service) Close() {
	s.stop()
	s.workers.Wait()
}

// Seat is a place in a game. With no secret it is a spectator's.
type Seat struct {
	ID     string    `json:"id"`
	Seat   game.Seat `json:"seat"`
	Secret string    `json:"secret"`
}

func (seat Seat) holder() hosted.Digest { return hosted.DigestOf(seat.Secret) }

// Keyring is a keyring, opened by its key.
type Keyring struct {
	service *Service
	key     vault.Key
	id      string
}

func (s *Service) keyring(key string) *Keyring {
	return &Keyring{s, vault.Key(key), vault.Key(key).Digest("keyring", "")}
}

// Create makes a keyring with a key of the client's choice, unless there is one.
func (s *Service) Create(key string) (*Keyring, error) {
	k := s.keyring(key)
	return k, apierror.NotStored(s.Store.AddKeyring(k.id))
}

// Open returns the keyring that a key opens.
func (s *Service) Open(key string) (*Keyring, error) {
	k := s.keyring(key)
	found, err := s.Store.UseKeyring(k.id)
	if err == nil && !found {
		err = apierror.Unauthorized.Because("this private link opens no list of games: it is cut short, or has been withdrawn")
	}
	return k, err
}

// Delete ends the keyring's link and its notices. The seats' own secrets go on working.
func (k *Keyring) Delete() error { return apierror.NotStored(k.service.Store.DeleteKeyring(k.id)) }

// Edit is what a device tells a keyring of its seats.
type Edit struct {
	Add    []Seat `json:"add"`
	Remove []Seat `json:"remove"`
	// Keep are added unless some device has removed them.
	Keep []Seat `json:"keep"`
}

// Seats is what a keyring answers.
type Seats struct {
	Seats []Seat `json:"seats"`
	// Removed are those of [Edit.Keep] that some device has removed.
	Removed []Seat `json:"removed"`
}

// Sync applies an edit. It neither takes a secret that opens nothing, nor hands one on.
func (k *Keyring) Sync(edit Edit) (Seats, error) {
	answer := Seats{Seats: []Seat{}, Removed: []Seat{}}
	tooMany := apierror.TooMany.Because("a list holds at most %s games; remove some", text.Number(MaxSeats))
	if len(edit.Add)+len(edit.Keep) > MaxSeats {
		return answer, tooMany
	}
	stored, err := k.service.Store.KeptSeats(k.id)
	if err != nil {
		return answer, err
	}
	type place struct{ game, holder string }
	kept, changes, added := map[place][]byte{}, []store.KeptSeat(nil), []Seat(nil)
	for _, s := range stored {
		kept[place{s.Game, s.Holder}] = s.Sealed
	}
	put := func(at place, sealed []byte) {
		kept[at], changes = sealed, append(changes, store.KeptSeat{Game: at.game, Holder: at.holder, Sealed: sealed})
	}
	for _, seat := range edit.Remove {
		if at := (place{seat.ID, string(seat.holder())}); kept[at] != nil {
			put(at, nil)
		}
	}
	held := map[place]bool{} // by the device, so that their games need not be loaded
	for i, seat := range slices.Concat(edit.Add, edit.Keep) {
		at := place{seat.ID, string(seat.holder())}
		held[at] = true
		switch sealed, known := kept[at]; {
		case sealed != nil:
		case known && i >= len(edit.Add):
			answer.Removed = append(answer.Removed, seat)
		case k.service.opens(&seat):
			put(at, k.key.Seal("seat", seat))
			added = append(added, seat)
		}
	}
	for at, sealed := range kept {
		if seat := (Seat{}); k.key.Open("seat", sealed, &seat) && (held[at] || k.service.opens(&seat)) {
			answer.Seats = append(answer.Seats, seat)
		}
	}
	slices.SortFunc(answer.Seats, func(a, b Seat) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Secret, b.Secret)) })
	if len(added) > 0 && len(answer.Seats) > MaxSeats {
		return answer, tooMany
	}
	if len(changes) > 0 {
		err = apierror.NotStored(k.service.Store.PutSeats(k.id, changes))
	}
	k.service.remind(added)
	return answer, err
}

// opens reports whether a seat's secret is good, and sets its number.
func (s *Service) opens(seat *Seat) bool {
	room, err := s.Rooms.Room(seat.ID)
	return err == nil && room.Read(seat.Secret, func(_ *hosted.Game, _ []hosted.Entry, viewer hosted.Viewer) error {
		seat.Seat = viewer.Seat
		return nil
	}) == nil
}

// remind sees to the deadlines of the turns that began before a contact was there to be told.
func (s *Service) remind(seats []Seat) {
	for _, seat := range seats {
		if room, err := s.Rooms.Room(seat.ID); err == nil {
			_ = room.Remind(seat.holder()) // a damaged game and a full store are logged where they are found
		}
	}
}

func (k *Keyring) remindOfAll() error {
	all, err := k.Sync(Edit{})
	k.service.remind(all.Seats)
	return err
}
