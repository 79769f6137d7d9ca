package store

import (
	"database/sql"
	"errors"
)

// collect returns what scan makes of each row of a query.
func collect[T any](s *Store, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := s.reader.Query(query, args...)
	if err != nil {
		return nil, err
	}
	return scanAll(rows, scan)
}

func scanAll[T any](rows *sql.Rows, scan func(*sql.Rows, *T) error) ([]T, error) {
	defer rows.Close()
	var items []T
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

func scanText(rows *sql.Rows, s *string) error { return rows.Scan(s) }

// blob returns the one value that a query finds, or nil.
func (s *Store) blob(query string, args ...any) (data []byte, err error) {
	err = s.reader.QueryRow(query, args...).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}
