package store

import (
	"database/sql"
	"errors"
)

// ErrClosed is the result of a write after [Store.Close].
var ErrClosed = errors.New("the store is closed")

// write is statements to be committed together, and where to say how it went.
type write struct {
	statements func(*sql.Tx) error
	result     chan error
}

func (s *Store) write(statements func(*sql.Tx) error) error {
	w := write{statements, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.result
	case <-s.closing:
		return ErrClosed
	}
}

// writeAll commits all the writes that are waiting as one transaction, so that
// many games share each wait for the disk.
func (s *Store) writeAll() {
	defer close(s.done)
	for {
		select {
		case first := <-s.writes:
			group := s.gather(first)
			err := s.commit(group...)
			for _, w := range group {
				if err != nil && len(group) > 1 {
					w.result <- s.commit(w) // one write's fault must not fail the others
				} else {
					w.result <- err
				}
			}
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first write) []write {
	const most = 256
	group := []write{first}
	for len(group) < most {
		select {
		case w := <-s.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

func (s *Store) commit(group ...write) error {
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	for _, w := range group {
		if err := w.statements(tx); err != nil {
			return err
		}
	}
	return tx.Commit()
}
