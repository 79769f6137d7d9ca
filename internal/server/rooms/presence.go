package rooms

import (
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
)

// lingerFor is how long a person counts as online after a feed closes, so that a reload or a poll shows no gap.
const lingerFor = 4 * time.Second

// arrive notes a viewer's new feed. Only a game with a lobby tells who is online.
func (r *Room) arrive(viewer hosted.Viewer) {
	if viewer.Secret == "" || !r.game.Setup.Lobby {
		return
	}
	if r.online == nil {
		r.online = map[string]int{}
	}
	if r.online[viewer.Secret]++; r.online[viewer.Secret] == 1 {
		r.tellPresence()
	}
}

func (r *Room) depart(viewer hosted.Viewer) {
	if r.online[viewer.Secret] == 0 {
		return
	}
	time.AfterFunc(lingerFor, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.online[viewer.Secret]--; r.online[viewer.Secret] == 0 {
			delete(r.online, viewer.Secret)
			r.tellPresence()
		}
	})
}

func (r *Room) tellPresence() {
	for f := range r.feeds {
		f.Restate()
	}
}

// markOnline fills in who is online in a state of g. The room's lock is held.
func (r *Room) markOnline(g *hosted.Game, state *hosted.State) {
	for secret := range r.online {
		if s, _ := g.SeatOf(secret); s != game.Nobody {
			state.Seats[s].Online = true
		}
	}
}

// state returns the viewer's state, as far as the feed has come.
func (f *Feed) state() *hosted.State {
	state := f.room.registry.state(f.follower.Game, f.viewer)
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	f.room.markOnline(f.follower.Game, state)
	return state
}

// ErrUnseated ends the feed of a secret that has lost its seat.
var ErrUnseated = apierror.Unauthorized.Because("that secret no longer opens a seat in this game")

// history returns the room's log, once the feed has followed its secret to the seat that it opens now.
func (f *Feed) history() ([]hosted.Entry, error) {
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	s, err := f.room.game.SeatOf(f.viewer.Secret)
	if err != nil {
		return nil, ErrUnseated
	}
	f.viewer.Seat = s
	f.follower.Reseat(s)
	return f.room.log, nil
}
