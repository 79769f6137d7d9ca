package store

import (
	"database/sql"
	"errors"
)

// PutMap stores a map's document, unless that id has one.
func (s *Store) PutMap(id string, board []byte) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO maps VALUES (?, ?)", id, board)
		return err
	})
}

// Map returns a map's document, or nil if there is none.
func (s *Store) Map(id string) (board []byte, err error) {
	err = s.reader.QueryRow("SELECT board FROM maps WHERE id = ?", id).Scan(&board)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return board, err
}

// MapBytes returns the size of all maps' documents together.
func (s *Store) MapBytes() (bytes int64, err error) {
	err = s.reader.QueryRow("SELECT coalesce(sum(length(board)), 0) FROM maps").Scan(&bytes)
	return bytes, err
}
