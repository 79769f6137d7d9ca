package store

import (
	"database/sql"
	"fmt"
	"time"
)

// Never is the Due of a game that needs nothing of the server until somebody acts.
const Never = -1

// Change is one addition to a game's history.
type Change struct {
	Game   string
	Number int // how many changes came before
	// Setup comes with change 0, which creates the game.
	Setup, Entries []byte
	// Served is the time now, and Due when the game next needs the server, both as [Store.Served] counts.
	Served, Due int64
	Notices     []Notice
}

// Append stores a change, and its notices with it.
func (s *Store) Append(c Change) error {
	due := sql.NullInt64{Int64: c.Due, Valid: c.Due != Never}
	now := time.Now().Unix()
	s.lastChange.Store(time.Now().UnixNano())
	return s.writeAndPost(c.Game, c.Notices, func(tx *sql.Tx) (err error) {
		// Rows are replaced, because a commit that was reported as failed may have reached the disk.
		if c.Number == 0 {
			_, err = tx.Exec("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", c.Game, string(c.Setup), due, now)
		} else {
			_, err = tx.Exec("UPDATE games SET due = ?, updated = ? WHERE id = ?", due, now, c.Game)
		}
		if err != nil {
			return err
		}
		if _, err := tx.Exec("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)", c.Game, c.Number, string(c.Entries)); err != nil {
			return err
		}
		return setServed(tx, c.Served)
	})
}

// LastChange returns when any game last had a change to store.
func (s *Store) LastChange() time.Time { return time.Unix(0, s.lastChange.Load()) }

// Game returns a game's setup and the entries of each of its changes, in order.
func (s *Store) Game(id string) (setup []byte, changes [][]byte, err error) {
	if err := s.reader.QueryRow("SELECT setup FROM games WHERE id = ?", id).Scan(&setup); err != nil {
		return nil, nil, err
	}
	rows, err := s.reader.Query("SELECT number, entries FROM changes WHERE game = ? ORDER BY number", id)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var number int
		var entries []byte
		if err := rows.Scan(&number, &entries); err != nil {
			return nil, nil, err
		}
		if number != len(changes) {
			return nil, nil, fmt.Errorf("change %d is missing", len(changes))
		}
		changes = append(changes, entries)
	}
	return setup, changes, rows.Err()
}

// Games returns every game's Due, by id.
func (s *Store) Games() (map[string]int64, error) {
	rows, err := s.reader.Query("SELECT id, coalesce(due, ?) FROM games", Never)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	games := map[string]int64{}
	for rows.Next() {
		var id string
		var due int64
		if err := rows.Scan(&id, &due); err != nil {
			return nil, err
		}
		games[id] = due
	}
	return games, rows.Err()
}

// Served returns the milliseconds for which servers have run on this database, as last stored.
func (s *Store) Served() (served int64, err error) {
	err = s.reader.QueryRow("SELECT served FROM clock").Scan(&served)
	return served, err
}

// SetServed moves [Store.Served] forward.
func (s *Store) SetServed(served int64) error {
	return s.tidy(func(tx *sql.Tx) error { return setServed(tx, served) })
}

func setServed(tx *sql.Tx, served int64) error {
	_, err := tx.Exec("UPDATE clock SET served = max(served, ?)", served)
	return err
}
