package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantRefused(t *testing.T, dir, words string) {
	t.Helper()
	if _, err := Open(dir, 0); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error saying %q", err, words)
	}
}

func TestAFolderHasOneStoreAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "an odd #name, 100%")
	s := open(t, dir)
	wantRefused(t, dir, "another server is using this folder")
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if err := s.SetServed(1); !errors.Is(err, ErrClosed) {
		t.Errorf("a write after Close gave %v", err)
	}
	open(t, dir).Close()
}

func TestEveryCommitWaitsForTheDisk(t *testing.T) {
	s := open(t, t.TempDir())
	defer s.Close()
	const full = 2
	var synchronous int
	if err := s.writer.QueryRow("PRAGMA synchronous").Scan(&synchronous); err != nil || synchronous != full {
		t.Errorf("synchronous is %d, %v", synchronous, err)
	}
}

func TestANewerOrUnreadableDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	if _, err := s.writer.Exec("INSERT INTO schema_versions (version_id, is_applied) VALUES (99, 1)"); err != nil {
		t.Fatal(err)
	}
	s.Close()
	wantRefused(t, dir, "schema 99")

	path, noise := filepath.Join(dir, FileName), strings.Repeat("noise", 1000)
	if err := os.WriteFile(path, []byte(noise), 0o600); err != nil {
		t.Fatal(err)
	}
	wantRefused(t, dir, "restore a backup")
	if data, _ := os.ReadFile(path); string(data) != noise {
		t.Error("the file was changed")
	}
}

func TestOneFailedWriteDoesNotFailThoseCommittedWithIt(t *testing.T) {
	s := open(t, t.TempDir())
	defer s.Close()
	var writers sync.WaitGroup
	for i := range 100 {
		writers.Go(func() {
			orphan := i % 2 // a second change to a game that has no first
			err := s.Append(Change{Game: fmt.Sprint(i), Number: orphan, Entries: []byte("[]"), Served: int64(i), Due: Never})
			if (err != nil) != (orphan == 1) {
				t.Errorf("write %d gave %v", i, err)
			}
		})
	}
	writers.Wait()
	games, _ := s.Games()
	if served, err := s.Served(); len(games) != 50 || games["0"] != Never || served != 98 {
		t.Errorf("%d games are stored, and the clock is at %d, %v", len(games), served, err)
	}
}
