package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// put writes files, each given as "name=content".
func put(t *testing.T, dir string, files ...string) string {
	t.Helper()
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func version(t *testing.T, dir string) string {
	t.Helper()
	v, err := Version(dir)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func sample(t *testing.T) string {
	return put(t, t.TempDir(), "bot.py=import helper\n", "helper.py=x", "weights.json=[1]")
}

func TestTheVersionOfAFolderIsFixed(t *testing.T) {
	// Leagues store it, so another sum would make every bot new.
	if got, want := version(t, sample(t)), "6581ac57056a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheLedgerOfEveryFormatStillTellsWhatTheBotWrote(t *testing.T) {
	ledger, err := os.ReadFile("testdata/files-1.json")
	if err != nil {
		t.Fatal(err)
	}
	dir := put(t, sample(t), "state.json=1", "weights.json=[1.5]", Own+"/"+ledgerName+"="+string(ledger))
	if got, want := version(t, dir), version(t, sample(t)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatChangesAVersion(t *testing.T) {
	for _, c := range []struct {
		file            string
		byAuthor, byBot bool
	}{
		{"bot.py=import other", true, true},
		{"lib/deep.py=y", true, true},
		{"log.py=y", true, true},
		{"run=python3 bot.py", true, true},
		{"weights.json=[2]", true, false},
		{"state/memory.pickle=1", true, false},
		{"catalog.txt=1", true, false},
		{"bot.py=import helper\r\n", false, false},
		{"log.txt=1", false, false},
		{"debug_2.txt=1", false, false},
		{"game.log=1", false, false},
		{"logs/1.json=1", false, false},
		{"__pycache__/helper.pyc=1", false, false},
		{".git/HEAD=1", false, false},
		{".DS_Store=1", false, false},
		{"bot.py~=1", false, false},
	} {
		dir := sample(t)
		Attend(dir)()
		before := version(t, dir)
		if changed := version(t, put(t, dir, c.file)) != before; changed != c.byAuthor {
			t.Errorf("the author wrote %q: changed is %v", c.file, changed)
		}
		dir = sample(t)
		leave := Attend(dir)
		during := version(t, put(t, dir, c.file))
		leave()
		if after := version(t, dir); during != after || (after != before) != c.byBot {
			t.Errorf("%q was written as the bot ran: from %s to %s, and then %s", c.file, before, during, after)
		}
	}
}

func TestWhatTheBotWroteCanBeCopiedDeletedOrReplaced(t *testing.T) {
	dir := sample(t)
	before, leave := version(t, dir), Attend(dir)
	put(t, dir, "state.json=1", "weights.json=[1.5]")
	leave()
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil || version(t, copied) != before {
		t.Errorf("a copy is another version: %v", err)
	}
	if err := os.Remove(filepath.Join(dir, "state.json")); err != nil || version(t, dir) != before {
		t.Errorf("without its state it is another version: %v", err)
	}
	if version(t, put(t, dir, "weights.json=[2]")) == before {
		t.Error("new weights from the author are no new version")
	}
}

func TestAKilledRunStillTellsWhoWroteWhat(t *testing.T) {
	dir := sample(t)
	Attend(dir)()
	before, began := version(t, dir), time.Now().Add(-time.Hour)
	mark := fmt.Sprint(Own, "/", markPrefix, began.UnixNano(), "-X")
	kill := func(file string, written time.Duration) {
		put(t, dir, mark, file)
		for name, when := range map[string]time.Duration{mark: time.Minute, file: written} {
			if err := os.Chtimes(filepath.Join(dir, name), began.Add(when), began.Add(when)); err != nil {
				t.Fatal(err)
			}
		}
	}
	kill("state.json", time.Second)
	for range 2 { // the first look removes the mark
		if version(t, dir) != before {
			t.Error("what it wrote before the kill made a new version")
		}
	}
	if kill("opening.json", 2*time.Minute); version(t, dir) == before {
		t.Error("what the author wrote after the kill made no new version")
	}
}

func TestALinkInPlaceOfOurFolderLeadsNowhere(t *testing.T) {
	dir, elsewhere := sample(t), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(dir, Own)); err != nil {
		t.Skip(err)
	}
	version(t, dir)
	Attend(dir)()
	if files, _ := os.ReadDir(elsewhere); len(files) > 0 {
		t.Errorf("we wrote %v outside the bot's folder", files)
	}
}

func TestTheVersionOfACommand(t *testing.T) {
	of := func(python, argument string, files ...string) string {
		dir := put(t, sample(t), files...)
		v, err := CommandVersion([]string{python, filepath.Join(dir, "bot.py"), argument})
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	usual := of("/usr/bin/python3", "0.5")
	for name, c := range map[string]struct {
		version string
		same    bool
	}{
		"elsewhere, with another Python": {of("/opt/python3.12", "0.5"), true},
		"beside other files":             {of("python3", "0.5", "unrelated.py=1", "state.json=1"), true},
		"another script":                 {of("python3", "0.5", "bot.py=import helper # 2"), false},
		"another module":                 {of("python3", "0.5", "helper.py=import bot"), false},
		"another argument":               {of("python3", "0.7"), false},
	} {
		if (c.version == usual) != c.same {
			t.Errorf("%s: %s against %s", name, c.version, usual)
		}
	}
}

func TestANetworkThatIsTrainedAnewMakesACommandAnotherVersion(t *testing.T) {
	for file, counts := range map[string]bool{"network.npz": true, "named.pt": true, "unused.npz": false, "notes.json": false} {
		dir := put(t, t.TempDir(), `bot.py=load(here / "network.npz", "notes.json")`, "network.npz=1", "named.pt=1", "unused.npz=1", "notes.json=1")
		words := []string{"python3", filepath.Join(dir, "bot.py"), filepath.Join(dir, "named.pt")}
		before, _ := CommandVersion(words)
		put(t, dir, file+"=2")
		if after, err := CommandVersion(words); err != nil || (after != before) != counts {
			t.Errorf("a new %s: from %s to %s: %v", file, before, after, err)
		}
	}
}

func TestAFolderWithoutABotSaysWhatToDo(t *testing.T) {
	for file, want := range map[string]string{
		"notes.md":                   "its folder has no bot.py, bot.js, bot.go or run file",
		"main.py":                    `rename "main.py" to bot.py`,
		"Bot.py":                     `rename "Bot.py" to bot.py`,
		"bot.js.txt":                 `rename "bot.js.txt" to bot.js`,
		"run.sh":                     `rename "run.sh" to run`,
		"handin/bot.py":              `move the files in "handin" up one level`,
		"handin/bot-main/src/bot.js": `move the files in "handin/bot-main/src" up into it`,
		"ann/bot.py bob/bot.js":      `several bots, such as "ann": name one of those, or move its files up one level`,
		"node_modules/x/bot.js":      "or run file",
		"main.py util.py":            "rename the main file to bot.py, or write its command in a file named run",
		"Bot.ZIP":                    `unpack "Bot.ZIP" there`,
		"bot.tar.gz":                 `unpack "bot.tar.gz" there`,
		"bot.zip bot/bot.py":         `move the files in "bot" up one level`,
	} {
		if _, err := Entry(put(t, t.TempDir(), strings.Fields(file)...)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("with %s: %v", file, err)
		}
	}
}

// One worker starts a bot while another asks for its version.
func TestALookAtAnyMomentOfARunFindsTheSameVersion(t *testing.T) {
	dir := sample(t)
	Attend(dir)()
	before, ended := version(t, dir), make(chan struct{})
	defer func() { <-ended }()
	go func() {
		defer close(ended)
		for run := range 200 {
			leave := Attend(dir)
			if err := os.WriteFile(filepath.Join(dir, "state.json"), fmt.Append(nil, run), 0o666); err != nil {
				t.Error(err)
			}
			leave()
		}
	}()
	for {
		if now := version(t, dir); now != before {
			t.Fatalf("it went from %s to %s", before, now)
		}
		select {
		case <-ended:
			return
		default:
		}
	}
}
