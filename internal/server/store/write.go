package store

import (
	"database/sql"
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrClosed is the result of a write after [Store.Close].
var ErrClosed = errors.New("the store is closed")

// write is statements to be committed together, and where to say how it went.
type write struct {
	statements func(*sql.Tx) error
	needsRoom  bool
	result     chan error
}

// write commits statements. A full store refuses them all, even those that would
// fit in some corner, so that no player can move while another cannot.
func (s *Store) write(statements func(*sql.Tx) error) error {
	return s.submit(write{statements: statements, needsRoom: true})
}

// tidy is write for statements that add nothing, which a full store still tries.
func (s *Store) tidy(statements func(*sql.Tx) error) error {
	return s.submit(write{statements: statements})
}

func (s *Store) submit(w write) error {
	w.result = make(chan error, 1)
	select {
	case s.writes <- w:
		return <-w.result
	case <-s.closing:
		return ErrClosed
	}
}

// statement returns the statements that are just this one.
func statement(query string, args ...any) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}
}

// affecting is statement, and notes in changed whether it touched any row.
func affecting(changed *bool, query string, args ...any) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		result, err := tx.Exec(query, args...)
		if err != nil {
			return err
		}
		rows, err := result.RowsAffected()
		*changed = rows > 0
		return err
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
			together := len(group) > 1 && s.fault == nil && s.commit(group...) == nil
			for _, w := range group {
				if together {
					w.result <- nil
				} else {
					w.result <- s.commitAlone(w) // one write's fault must not fail the others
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

func (s *Store) commitAlone(w write) error {
	if s.fault != nil && w.needsRoom {
		if s.checkRoom(); s.fault != nil {
			return s.fault
		}
	}
	err := s.commit(w)
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code()&0xff != sqlite3.SQLITE_CONSTRAINT {
		s.checkRoom()
	}
	return err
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

// checkRoom sets s.fault by whether a large move could be stored now.
func (s *Store) checkRoom() {
	_, err := s.writer.Exec("INSERT INTO ballast VALUES (zeroblob(?))", s.space.headroom)
	if _, emptying := s.writer.Exec("DELETE FROM ballast"); err == nil {
		err = emptying
	}
	if s.watch != nil && (err == nil) != (s.fault == nil) {
		s.watch(err)
	}
	s.fault = err
}

// Watch has tell called with the cause when the store stops taking writes, and
// with nil when it takes them again. tell must not wait for the store.
func (s *Store) Watch(tell func(fault error)) {
	_ = s.tidy(func(*sql.Tx) error { // in the writer's turn, so that no change is missed
		if s.watch = tell; s.fault != nil {
			tell(s.fault)
		}
		return nil
	})
}

// Probe has a store that has stopped taking writes look for room again.
func (s *Store) Probe() { _ = s.write(func(*sql.Tx) error { return nil }) }
