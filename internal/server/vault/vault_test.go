package vault

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAKeyIsMadeOnceAndAShortOneIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	made, err := Load(path)
	if again, _ := Load(path); err != nil || again != made || len(made) < leastLength {
		t.Fatalf("got %q and then %q: %v", made, again, err)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file has the mode %v", info.Mode())
	}
	if err := os.WriteFile(path, []byte("password\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "at least 22") {
		t.Errorf("a short key gave %v", err)
	}
}

func TestOnlyTheSameKeyAndPurposeOpenAnUnchangedSeal(t *testing.T) {
	sealed := Key("one").Seal("seat", "secret")
	var got string
	if !Key("one").Open("seat", sealed, &got) || got != "secret" {
		t.Errorf("got %q", got)
	}
	if Key("two").Open("seat", sealed, &got) || Key("one").Open("mail", sealed, &got) || Key("one").Open("seat", sealed[1:], &got) || Key("one").Open("seat", nil, &got) {
		t.Error("a seal opened that should not")
	}
}
