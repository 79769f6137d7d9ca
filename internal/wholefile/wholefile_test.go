package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// wantOnly checks that a file holds a text, and is alone in its folder.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(got) != want || len(all) != 1 {
		t.Errorf("got %q (%v) among %v, want only %q", got, err, all, want)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := WriteWithFolder(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := replace(path, 0o666, func(draft *os.File) error {
		draft.WriteString("half")
		return full
	})
	if err != full {
		t.Errorf("got %v, want %v", err, full)
	}
	wantOnly(t, path, "old")
}

func TestASecretIsItsOwnersAloneEvenOnceItIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	for i, write := range []func(string, []byte) error{WriteSecret, Write} {
		want := []string{"first", "second"}[i]
		if err := write(path, []byte(want)); err != nil {
			t.Fatal(err)
		}
		wantOnly(t, path, want)
		if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode() != 0o600 {
			t.Errorf("the %s file has mode %v", want, info.Mode())
		}
	}
}
