//go:build unix

package process

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const greeter = `read hello; echo mine > state.json; echo '{"id":1}'; read more`

func TestARunFileWorksHoweverItWasSavedAndInItsOwnFolder(t *testing.T) {
	for _, run := range []string{
		"sh main.sh", "sh main.sh\r\n", "\ufeffsh  'main.sh' \n\n", "# mine\nsh main.sh # so\n", "\xff\xfes\x00h\x00 \x00m\x00a\x00i\x00n\x00.\x00s\x00h\x00",
		"#!/bin/sh\nexec sh main.sh\n", "#!/bin/sh\r\nexec sh main.sh\r\n", "#!/usr/bin/env sh\n" + greeter,
		"exec sh main.sh", "LEVEL=3 sh main.sh", "cd . && sh main.sh", "true\r\nsh main.sh 2>errors.log\r\n",
	} {
		program := Program{Folder: writeFiles(t, t.TempDir(), "run", run, "main.sh", greeter)}
		before, _ := program.Version()
		b, err := Start(t.Context(), program, ample)
		if err != nil {
			t.Errorf("%q: %v", run, err)
			continue
		}
		b.Close()
		after, err := program.Version()
		if _, missing := os.Stat(filepath.Join(program.Folder, "state.json")); missing != nil || err != nil || after != before {
			t.Errorf("%q: from version %s to %s: %v, %v", run, before, after, missing, err)
		}
	}
}

func TestAFolderThatCannotStartSaysWhyWithoutItsPath(t *testing.T) {
	for want, files := range map[string][]string{
		"its run file is empty":       {"run", "# later\n"},
		`no program "pyhton"`:         {"run", "pyhton bot.py"},
		`try "python3 main.py"`:       {"run", "main.py", "main.py", ""},
		"stderr:   trouble in lib/x":  {"run", `echo "trouble in $(pwd -P)/lib/x" >&2`},
		"bot.go:2:15: undefined: oop": {"bot.go", "package main\nfunc main() { oops() }"},
	} {
		dir := writeFiles(t, t.TempDir(), files...)
		if _, err := Start(t.Context(), Program{Folder: dir}, ample); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatABotPrintsIsKeptBesideItsMove(t *testing.T) {
	b, v := start(t, scripted(t, "musing"), ample), opening(t, nil)
	for move := 1; move <= 200; move++ {
		_, err := b.Decide(v)
		if printed := b.Printed(); err != nil || printed != fmt.Sprint("move\n", move) {
			t.Fatalf("for move %d it printed %q: %v", move, printed, err)
		}
	}
	b = start(t, scripted(t, "crash"), ample)
	if _, err := b.Decide(v); err == nil || b.Printed() != "\ufffd[31mindex out of range" || b.Printed() != "" {
		t.Error("a crash's last words are not given once")
	}
	long := stderrLog{hide: strings.NewReplacer()}
	fmt.Fprint(&long, "first\n", strings.Repeat("é", 50_000), "\nlast\n")
	if kept := long.take(); len(kept) > 4200 || !strings.HasPrefix(kept, "first\n") || !strings.HasSuffix(kept, "é\nlast") {
		t.Errorf("of a long print, %d bytes are kept: %s", len(kept), kept)
	}
}
