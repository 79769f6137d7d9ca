package store

import (
	"database/sql"
)

// Review is the coach's review of a record.
type Review struct {
	ID string
	// Game is the game that it lasts as long as, or "" for an uploaded record.
	Game     string
	Version  int
	Document []byte
}

// PutReview stores a review. Those of uploaded records are kept, newest first, up to uploadBytes in all.
func (s *Store) PutReview(r Review, uploadBytes int64) error {
	return s.write(func(tx *sql.Tx) error {
		game := sql.NullString{String: r.Game, Valid: r.Game != ""}
		if _, err := tx.Exec("INSERT OR REPLACE INTO reviews VALUES (?, (SELECT id FROM games WHERE id = ?), ?, ?)", r.ID, game, r.Version, r.Document); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM reviews WHERE rowid IN (SELECT rowid FROM
			(SELECT rowid, sum(length(review)) OVER (ORDER BY rowid DESC) AS bytes FROM reviews WHERE game IS NULL) WHERE bytes > ?)`, uploadBytes)
		return err
	})
}

// Review returns the document of a review by a coach of that version, or nil if there is none.
func (s *Store) Review(id string, version int) ([]byte, error) {
	return s.blob("SELECT review FROM reviews WHERE id = ? AND version = ?", id, version)
}
