package store

import (
	"time"
)

// idle selects the games that have not changed since a time, and in which no clock runs and no bot must move.
const idle = "due IS NULL AND updated < ?"

// IdleGames returns the ids of the games in which nothing has happened since a time, and nothing is due.
func (s *Store) IdleGames(since time.Time) ([]string, error) {
	return collect(s, scanText, "SELECT id FROM games WHERE "+idle, since.Unix())
}

// DeleteIfIdle deletes a game, with all that belongs to it, if it is still one of [Store.IdleGames].
func (s *Store) DeleteIfIdle(id string, since time.Time) (deleted bool, err error) {
	err = s.tidy(affecting(&deleted, "DELETE FROM games WHERE id = ? AND "+idle, id, since.Unix()))
	return deleted && err == nil, err
}

// DeleteIdleKeyrings deletes, with their contacts, the keyrings that hold no seat and have not been used since a time.
func (s *Store) DeleteIdleKeyrings(since time.Time) error {
	return s.tidy(statement(`DELETE FROM keyrings WHERE used < ?
		AND NOT EXISTS (SELECT 1 FROM keyring_seats WHERE keyring = keyrings.id AND sealed NOT NULL)`, since.Unix()))
}
