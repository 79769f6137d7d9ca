package store

import (
	"database/sql"
	"errors"
	"time"
)

// KeptSeat is a seat on a keyring.
type KeptSeat struct {
	Game, Holder string
	Sealed       []byte // nil if it has been removed
}

// AddKeyring stores an empty keyring, unless the id has one.
func (s *Store) AddKeyring(id string) error {
	return s.write(statement("INSERT OR IGNORE INTO keyrings VALUES (?, ?)", id, time.Now().Unix()))
}

// UseKeyring reports whether there is such a keyring, and notes, to the day, that it is in use.
func (s *Store) UseKeyring(id string) (found bool, err error) {
	var used int64
	switch err := s.reader.QueryRow("SELECT used FROM keyrings WHERE id = ?", id).Scan(&used); {
	case errors.Is(err, sql.ErrNoRows):
		return false, nil
	case err != nil:
		return false, err
	case time.Since(time.Unix(used, 0)) > 24*time.Hour:
		_ = s.tidy(statement("UPDATE keyrings SET used = ? WHERE id = ?", time.Now().Unix(), id)) // a failure need not keep anybody from their games
	}
	return true, nil
}

// DeleteKeyring deletes a keyring with its seats, contacts and notices.
func (s *Store) DeleteKeyring(id string) error {
	return s.tidy(statement("DELETE FROM keyrings WHERE id = ?", id))
}

// KeptSeats returns a keyring's seats, and those that it once had.
func (s *Store) KeptSeats(keyring string) ([]KeptSeat, error) {
	return collect(s, func(rows *sql.Rows, k *KeptSeat) error { return rows.Scan(&k.Game, &k.Holder, &k.Sealed) },
		"SELECT game, holder, sealed FROM keyring_seats WHERE keyring = ?", keyring)
}

// PutSeats adds seats to a keyring, or removes them with their unsent notices. It passes over games that are gone.
func (s *Store) PutSeats(keyring string, seats []KeptSeat) error {
	return s.write(func(tx *sql.Tx) error {
		for _, k := range seats {
			_, err := tx.Exec("INSERT OR REPLACE INTO keyring_seats SELECT ?, id, ?, nullif(?, x'') FROM games WHERE id = ?", keyring, k.Holder, k.Sealed, k.Game)
			if err == nil && k.Sealed == nil {
				_, err = tx.Exec("DELETE FROM outbox WHERE game = ? AND holder = ? AND contact IN (SELECT id FROM contacts WHERE keyring = ?)", k.Game, k.Holder, keyring)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
