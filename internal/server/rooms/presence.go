package rooms

import (
	"time"

	"github.com/sortie/sortie/game"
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
