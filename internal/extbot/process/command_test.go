package process

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestCommandsAreSplitLikeAShellsWords(t *testing.T) {
	home, _ := os.UserHomeDir()
	for command, want := range map[string][]string{
		"  python3 \t bot.py ":           {"python3", "bot.py"},
		`python3 "my bot.py" ''`:         {"python3", "my bot.py", ""},
		`./my\ bot --name='Ann "A"'s`:    {"./my bot", `--name=Ann "A"s`},
		`sh -c "echo \"a | b\" > 'c'"`:   {"sh", "-c", `echo "a | b" > 'c'`},
		`bot $HOME *.py '|' a;b`:         {"bot", "$HOME", "*.py", "|", "a;b"},
		`~/bot '~/x' voilà`:              {home + "/bot", "~/x", "voilà"},
		`C:\bots\new.exe \\server\share`: {`C:\bots\new.exe`, `\\server\share`},
		`"C:\Program Files\py.exe" a\`:   {`C:\Program Files\py.exe`, `a\`},
	} {
		if got, err := split(command, true); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v; want %q", command, got, err, want)
		}
	}
}

func TestOnWindowsABackslashEscapesNothing(t *testing.T) {
	got, err := split(`bot.exe "C:\my bots\" D:\ x`, false)
	if want := []string{"bot.exe", `C:\my bots\`, `D:\`, "x"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestCommandsThatNeedAShellOrAreBrokenAreRefused(t *testing.T) {
	for command, want := range map[string]string{
		"": "empty", `"" x`: "empty", `bot "a`: "quote", "bot | tee log": "no shell", "cd x && bot": "no shell", "bot 2> log": "no shell",
	} {
		if _, err := Split(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", command, err, want)
		}
	}
}

func FuzzQuotingTheWordsOfACommandGivesThemBack(f *testing.F) {
	f.Add(`python3 "my bot.py" it\'s C:\x ~/y`, true)
	f.Fuzz(func(t *testing.T, command string, escapes bool) {
		words, err := split(command, escapes)
		if err != nil {
			return
		}
		quoted := ""
		for _, word := range words {
			quoted += " '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		if again, err := split(quoted, escapes); err != nil || !slices.Equal(again, words) {
			t.Errorf("%q gives %q, but %s gives %q, %v", command, words, quoted, again, err)
		}
	})
}
