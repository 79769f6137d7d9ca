package store

import (
	"database/sql"
)

// NoticeKind says what a notice is to tell.
type NoticeKind string

// The kinds of notice. The last two belong to no game.
const (
	TurnNotice     NoticeKind = "turn"
	DeadlineNotice NoticeKind = "deadline"
	OverNotice     NoticeKind = "over"
	RematchNotice  NoticeKind = "rematch"
	CodeNotice     NoticeKind = "code"
	RecoveryNotice NoticeKind = "recovery"
)

// Notice is word for whoever holds a seat's secret. It goes to each contact of
// each keyring that has the seat, and replaces any of its kind that is still unsent.
type Notice struct {
	Holder string // the secret's digest
	Kind   NoticeKind
	Due    int64 // as [Store.Served] counts; with Never, it only withdraws
	// SharedDelay is added for a keyring with several seats in the game, whose people may be passing one device around.
	SharedDelay int64
}

// Post stores notices that come with no change to their game.
func (s *Store) Post(game string, notices []Notice) error {
	return s.writeAndPost(game, notices, func(*sql.Tx) error { return nil })
}

func (s *Store) writeAndPost(game string, notices []Notice, statements func(*sql.Tx) error) error {
	var posted bool
	err := s.write(func(tx *sql.Tx) (err error) {
		if err = statements(tx); err == nil {
			posted, err = post(tx, game, notices)
		}
		return err
	})
	if posted {
		s.announce()
	}
	return err
}

func post(tx *sql.Tx, game string, notices []Notice) (posted bool, err error) {
	for _, n := range notices {
		if n.Due == Never {
			_, err = tx.Exec("DELETE FROM outbox WHERE game = ? AND holder = ? AND kind = ?", game, n.Holder, n.Kind)
		} else {
			var result sql.Result
			result, err = tx.Exec(`INSERT OR REPLACE INTO outbox (contact, service, address, game, holder, kind, due)
				SELECT id, service, address, game, holder, ?, ? + ? * EXISTS (
					SELECT 1 FROM keyring_seats WHERE keyring = seat.keyring AND game = seat.game AND holder != seat.holder AND sealed NOT NULL)
				FROM keyring_seats AS seat JOIN contacts USING (keyring)
				WHERE game = ? AND holder = ? AND seat.sealed NOT NULL AND state = 'on'`, n.Kind, n.Due, n.SharedDelay, game, n.Holder)
			if err == nil {
				rows, _ := result.RowsAffected() // the driver always knows
				posted = posted || rows > 0
			}
		}
		if err != nil {
			return false, err
		}
	}
	return posted, nil
}

// PostTo stores a notice for one contact, to be sent at once.
func (s *Store) PostTo(contact int64, kind NoticeKind) error {
	defer s.announce()
	return s.write(func(tx *sql.Tx) error { return postTo(tx, contact, kind) })
}

func postTo(tx *sql.Tx, contact int64, kind NoticeKind) error {
	_, err := tx.Exec("INSERT INTO outbox (contact, service, address, kind, due) SELECT id, service, address, ?, 0 FROM contacts WHERE id = ?", kind, contact)
	return err
}

func (s *Store) announce() {
	select {
	case s.posted <- struct{}{}:
	default:
	}
}

// Posted has a token after something has been added to the outbox.
func (s *Store) Posted() <-chan struct{} { return s.posted }

// Outgoing is a notice on its way to one contact.
type Outgoing struct {
	Notice
	ID       int64
	Game     string
	Attempts int // that have failed
	To       Contact
}

// Outbox returns the first so many notices for a service, in the order in which they are due.
func (s *Store) Outbox(service string, most int) ([]Outgoing, error) {
	return collect(s, func(rows *sql.Rows, o *Outgoing) error {
		return rows.Scan(append(o.To.fields(), &o.ID, &o.Game, &o.Holder, &o.Kind, &o.Due, &o.Attempts)...)
	}, `SELECT `+contactColumns+`, outbox.id, coalesce(game, ''), coalesce(holder, ''), kind, due, attempts
		FROM outbox JOIN contacts ON contacts.id = contact WHERE outbox.service = ? ORDER BY due, outbox.id LIMIT ?`, service, most)
}

// Discard takes a notice out of the outbox.
func (s *Store) Discard(id int64) error {
	return s.tidy(statement("DELETE FROM outbox WHERE id = ?", id))
}

// Postpone counts a failed attempt, and has the next wait for so many milliseconds
// from now. It stores the time too, or a crash could set the clock far back from the notice.
func (s *Store) Postpone(id, now, wait int64) error {
	return s.tidy(func(tx *sql.Tx) error {
		if _, err := tx.Exec("UPDATE outbox SET due = ?, attempts = attempts + 1 WHERE id = ?", now+wait, id); err != nil {
			return err
		}
		return setServed(tx, now)
	})
}
