package store

import (
	"database/sql"
	"time"
)

// StoredMap is a map as it is kept. Maps that have the same picture share it.
type StoredMap struct {
	ID, Name  string
	Document  []byte
	PictureID string // "" if it has none
	Picture   []byte
}

// PutMap stores a map, unless its id is taken.
func (s *Store) PutMap(m StoredMap) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO maps VALUES (?, ?)", m.ID, m.Document)
		if err == nil {
			_, err = tx.Exec("INSERT OR IGNORE INTO map_uses VALUES (?, ?, nullif(?, ''), ?)", m.ID, m.Name, m.PictureID, time.Now().Unix())
		}
		if err == nil && m.PictureID != "" {
			_, err = tx.Exec("INSERT OR IGNORE INTO pictures VALUES (?, ?)", m.PictureID, m.Picture)
		}
		return err
	})
}

// UseMap puts off a map's expiry, and reports whether it is stored.
func (s *Store) UseMap(id string) (stored bool, err error) {
	err = s.write(affecting(&stored, "UPDATE map_uses SET used = ? WHERE map = ?", time.Now().Unix(), id))
	return stored && err == nil, err
}

// Map returns a map's document, or nil if there is none.
func (s *Store) Map(id string) ([]byte, error) {
	return s.blob("SELECT board FROM maps WHERE id = ?", id)
}

// Picture returns a map's picture, or nil if there is none.
func (s *Store) Picture(id string) ([]byte, error) {
	return s.blob("SELECT data FROM pictures WHERE id = ?", id)
}

// MapBytes returns the size of all maps' documents and pictures together.
func (s *Store) MapBytes() (bytes int64, err error) {
	err = s.reader.QueryRow(`SELECT (SELECT coalesce(sum(length(board)), 0) FROM maps) +
		(SELECT coalesce(sum(length(data)), 0) FROM pictures)`).Scan(&bytes)
	return bytes, err
}

// MapsNamed returns the ids of some maps of that name: those with a picture first, and then the oldest.
func (s *Store) MapsNamed(name string, most int) ([]string, error) {
	return collect(s, scanText, "SELECT map FROM map_uses WHERE name = ? ORDER BY picture IS NULL, rowid LIMIT ?", name, most)
}

// SetupsOnMapsNamed returns the setups of the games on any stored map of that name.
func (s *Store) SetupsOnMapsNamed(name string) ([]string, error) {
	return collect(s, scanText, "SELECT setup FROM games WHERE setup ->> 'map' IN (SELECT map FROM map_uses WHERE name = ?)", name)
}

// DeleteIdleMaps deletes, with their pictures, the maps that no game is on and that have
// not been used since a time. It returns their ids.
func (s *Store) DeleteIdleMaps(since time.Time) (deleted []string, err error) {
	err = s.tidy(func(tx *sql.Tx) error {
		rows, err := tx.Query(`DELETE FROM maps WHERE id IN (SELECT map FROM map_uses WHERE used < ?
			EXCEPT SELECT setup ->> 'map' FROM games) RETURNING id`, since.Unix())
		if err == nil {
			deleted, err = scanAll(rows, scanText)
		}
		if err == nil {
			_, err = tx.Exec("DELETE FROM pictures WHERE id IN (SELECT id FROM pictures EXCEPT SELECT picture FROM map_uses)")
		}
		return err
	})
	return deleted, err
}
