package rooms

import (
	"slices"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/store"
)

const (
	// presentFor is how long word of a turn is held back from somebody who has the game open. If they move, it is never sent.
	presentFor = time.Minute
	// A reminder comes when a quarter of the turn is left, but within these bounds. Shorter turns have none.
	leastWarning, mostWarning = 2 * time.Minute, 24 * time.Hour
)

// notices returns what a change adds to the outbox and withdraws from it. For
// each person that depends only on what their seat may see.
func (r *Room) notices(c *hosted.Change, now hosted.Time) (notices []store.Notice) {
	before, waits := r.game.Waits(), c.Waits()
	for _, w := range waits {
		if len(waits) == 1 && w.TurnLength == 0 {
			break // bots can wait
		}
		var was hosted.Wait
		if i := slices.IndexFunc(before, func(b hosted.Wait) bool { return b.Holder == w.Holder }); i >= 0 {
			was = before[i]
		}
		post := func(kind store.NoticeKind, due int64) {
			notices = append(notices, store.Notice{Holder: string(w.Holder), Kind: kind, Due: due})
		}
		acted := slices.ContainsFunc(c.Entries, func(e hosted.Entry) bool { return e.Seat == w.Seat && e.Kind == hosted.Played && e.Request != "" })
		present := acted || r.followed(w.Seat)
		// A new clock that leaves less time makes the last notice untrue.
		hastened := has(c, hosted.Retimed) && w.Deadline != 0 && (was.Deadline == 0 || w.Deadline < was.Deadline)
		// Unsealing one's orders begins no turn.
		begins := w.Due && (w.Round != was.Round || !was.Due && !acted || hastened)
		switch {
		case begins && present:
			post(store.TurnNotice, now.Served+presentFor.Milliseconds())
		case begins:
			notices = append(notices, store.Notice{Holder: string(w.Holder), Kind: store.TurnNotice, Due: now.Served, SharedDelay: presentFor.Milliseconds()})
		case was.Due && (acted || !w.Due):
			post(store.TurnNotice, store.Never)
		}
		if at, wanted := reminder(w, now); wanted && w.Deadline != was.Deadline {
			post(store.DeadlineNotice, at)
		} else if was.Deadline != 0 && (w.Deadline == 0 || begins) {
			post(store.DeadlineNotice, store.Never)
		}
		if c.Over() && !r.game.Over() && !present {
			post(store.OverNotice, now.Served)
		}
		if has(c, hosted.Rematched) && !present {
			post(store.RematchNotice, now.Served)
		}
	}
	return notices
}

func has(c *hosted.Change, kind hosted.EntryKind) bool {
	return slices.ContainsFunc(c.Entries, func(e hosted.Entry) bool { return e.Kind == kind })
}

// reminder returns when to warn of a deadline, if that is still to come.
func reminder(w hosted.Wait, now hosted.Time) (served int64, wanted bool) {
	warning := min(w.TurnLength/4, mostWarning.Milliseconds())
	served = w.Deadline - warning
	return served, w.Due && w.Deadline != 0 && warning >= leastWarning.Milliseconds() && served > now.Served
}

func (r *Room) followed(s game.Seat) bool {
	for f := range r.feeds {
		if f.viewer.Seat == s {
			return true
		}
	}
	return false
}

// Remind posts the warning of a seat's present deadline, for contacts that were added after the turn began.
func (r *Room) Remind(holder hosted.Digest) error {
	return r.enter(func() error {
		w, _ := r.game.WaitOf(holder)
		if at, wanted := reminder(w, r.registry.Now()); wanted {
			return r.registry.Store.Post(r.id, []store.Notice{{Holder: string(holder), Kind: store.DeadlineNotice, Due: at}})
		}
		return nil
	})
}

// Brief returns the game in brief as the holder of a secret may see it, if that still opens a seat.
func (r *Room) Brief(holder hosted.Digest) (brief hosted.Summary, seated bool, err error) {
	err = r.enter(func() error {
		var w hosted.Wait
		if w, seated = r.game.WaitOf(holder); seated {
			brief = r.game.Summary(w.Seat, r.registry.Now())
		}
		return nil
	})
	return brief, seated, err
}
