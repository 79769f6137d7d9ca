package rooms

import (
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
)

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
