// Package store keeps the server's games, maps and notices in one SQLite file. A write
// that has returned nil is on disk. What the games' documents mean is for its callers to know.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/sortie/sortie/internal/filelock"
	"github.com/sortie/sortie/internal/text"
)

// FileName is the database's name in its folder.
const FileName = "sortie.db"

//go:embed migrations
var migrations embed.FS

// Store is an open data folder. It is safe for concurrent use.
type Store struct {
	unlock         func() error
	reader, writer *sql.DB
	writes         chan write
	closing, done  chan struct{}
	space          space
	posted         chan struct{}
	lastChange     atomic.Int64 // nanoseconds since 1970

	// Only writeAll uses these.
	fault error // why writes are refused
	watch func(error)
}

// ErrInUse is the error for a folder that another Store has open.
var ErrInUse = errors.New("another server is using this folder")

// Open opens the folder, or makes it, and brings its database up to date. Only
// one Store at a time can have a folder open. The database and its journal may
// grow to maxBytes, or with 0 until the disk is full.
func Open(dir string, maxBytes int64) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, text.FileError(dir, err)
	}
	unlock, ok := filelock.TryLock(filepath.Join(dir, "lock"))
	if !ok {
		return nil, fmt.Errorf("%s: %w", dir, ErrInUse)
	}
	s := &Store{unlock: unlock, writes: make(chan write), closing: make(chan struct{}), done: make(chan struct{})}
	s.space, s.posted = divide(maxBytes), make(chan struct{}, 1)
	path := filepath.Join(dir, FileName)
	if err := s.connect(path); err != nil {
		return nil, errors.Join(text.FileError(path, err), s.disconnect())
	}
	s.checkRoom()
	go s.writeAll()
	return s, nil
}

func (s *Store) connect(path string) error {
	if err := createPrivate(path, 0); err != nil {
		return err
	}
	pragmas := []string{"journal_mode(WAL)", "synchronous(FULL)", "fullfsync(1)", "foreign_keys(1)"}
	unlimited, err := openDatabase(path, 1, pragmas...) // a full database must still open in a newer program
	if err != nil {
		return err
	}
	if err := errors.Join(migrate(unlimited), unlimited.Close()); err != nil {
		return err
	}
	if s.writer, err = openDatabase(path, 1, append(pragmas, s.space.pragmas...)...); err != nil {
		return err
	}
	s.reader, err = openDatabase(path, 4, "query_only(1)")
	return err
}

// space is how a limit on the size is kept.
type space struct {
	pragmas  []string
	headroom int64 // the bytes that must be free for a full store to take writes again
}

// divide shares a limit between the database and its journal. The journal is
// emptied well before its share is used, since a transaction may run over.
func divide(maxBytes int64) space {
	const page, largestMove, largestJournal = 4096, 256 << 10, 16 << 20
	if maxBytes == 0 {
		return space{headroom: largestMove}
	}
	journal := min(maxBytes/4, largestJournal)
	return space{headroom: min(largestMove, maxBytes/16), pragmas: []string{
		fmt.Sprintf("max_page_count(%d)", max((maxBytes-journal)/page, 1)),
		fmt.Sprintf("wal_autocheckpoint(%d)", max(journal/4/page, 1)),
		fmt.Sprintf("journal_size_limit(%d)", journal/2),
	}}
}

// createPrivate makes a file that only its owner can read, for it will hold the games' keys.
func createPrivate(path string, flags int) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR|flags, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

func openDatabase(path string, connections int, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	name := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": append(pragmas, "busy_timeout(5000)")}.Encode(),
	}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func migrate(db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithTableName("schema_versions"))
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(context.Background())
	if err != nil {
		return fmt.Errorf("the database cannot be read; restore a backup: %w", err)
	}
	if found > known {
		return fmt.Errorf("the database has schema %d, and this program knows only up to %d: use a newer Sortie", found, known)
	}
	_, err = provider.Up(context.Background())
	return err
}

// Close waits for the write under way, and gives up the folder. Later writes fail.
func (s *Store) Close() error {
	close(s.closing)
	<-s.done
	return s.disconnect()
}

func (s *Store) disconnect() (err error) {
	for _, db := range []*sql.DB{s.reader, s.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return errors.Join(err, s.unlock())
}

// Backup writes a consistent copy of the folder's database to a new file. A
// server may be running on the folder.
func Backup(ctx context.Context, dir, file string) error {
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); err != nil {
		return text.FileError(path, err)
	}
	target, err := filepath.Abs(file) // or SQLite could take the name for a URI
	if err != nil {
		return err
	}
	db, err := openDatabase(path, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := createPrivate(target, os.O_EXCL); err != nil {
		return text.FileError(file, err)
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO ?", target); err != nil {
		return errors.Join(fmt.Errorf("copying %s to %s: %w", path, file, err), os.Remove(target))
	}
	return nil
}
