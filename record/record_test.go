package record_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

var seats = []record.Seat{{Name: "Ann", Strategy: "aggressive"}, {Name: "Bob", Strategy: "aggressive"}, {Name: "Cy", Strategy: "aggressive"}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func finish(t testing.TB, g *game.Game, w *record.Writer) {
	table := bot.Table{Watcher: w}
	for range seats {
		table.Players = append(table.Players, bot.NewPlayer(bot.Aggressive()))
	}
	must(table.Play(t.Context(), g))
}

// written returns the lines of a small game's record or save.
func written(t testing.TB, save bool) []string {
	var out bytes.Buffer
	g := must(game.New(game.Config{Map: must(board.Random(12, 1)), Players: 3, Key: game.KeyOf("2"), Rules: game.Rules{MaxRounds: 50}}))
	if save {
		finish(t, g, must(record.NewSave(&out, g, seats, "2")))
	} else {
		finish(t, g, must(record.NewWriter(&out, g, seats)))
	}
	return slices.Collect(strings.Lines(out.String()))
}

func verify(lines ...string) error {
	r, err := record.Read(strings.NewReader(strings.Join(lines, "")))
	if err != nil {
		return err
	}
	return r.Verify()
}

func TestDamageIsReportedWithItsLine(t *testing.T) {
	for _, c := range []struct{ pattern, replacement, want string }{
		{`"type":"place"`, `"type":"plaice"`, `did you mean "place"`},
		{`"action"`, `"acton"`, "damaged"},
		{`^\{"seat":1`, `{"seat":2`, "not your turn"},
		{`^\{"seat":1`, `{"seat":7`, "no seat"},
		{`"rolls":\[`, `"rolls":`, "damaged"},
		{`"attack":\[6`, `"attack":[7`, "no throw"},
		{`,"rolls":.*\]\}\]`, ``, "is missing"},
		{`"attack":\[(6,\d),2\]`, `"attack":[$1,1]`, "not those that the key gives"}, // the third die changes no loss
		{`"drawn":\[\d+\]`, `"drawn":[99]`, "not in the deck"},
		{`"hash":"`, `"hash":"0`, "does not match its hash"},
		{`"winner":\d`, `"winner":5`, "not the one that the actions lead to"},
		{`"key":"[0-9a-f]{8}`, `"key":"00000000`, "does not match the commitment"},
		{`"rolls":\[`, `"rolls":[{"attack":[1],"defence":[6]}],"rolls":[`, `"rolls" is repeated`},
		{`"attack":\[6`, `"attack":[1],"Attack":[6`, `"Attack" is repeated or does not belong`},
		{`"type":"end_attack"`, `"type":"end_attack","armies":9`, `"armies" is repeated or does not belong`},
		{`"commitment":`, `"commitment":"another","commitment":`, `"commitment" is repeated`},
		{`"mode":"turns"`, `"MODE":"simultaneous","mode":"turns"`, `"MODE" is repeated`},
		{`"winner":`, `"winner":7,"winner":`, `"winner" is repeated`},
		{`"result":`, `"drawn":[1],"result":`, `"drawn" is repeated or does not belong`},
		{`"version":1`, `"version":99`, "format version 99, newer"},
		{`"rules_version":1`, `"rules_version":3`, "rules version 3, newer"},
		{`sortie-record`, `other`, "not a Sortie record"},
		{`^`, "\x1f\x8b\x08", "compressed with gzip"},
		{`"neighbours":\[`, `"neighbours":[99,`, "not another territory"},
	} {
		lines, pattern := written(t, false), regexp.MustCompile(c.pattern)
		i := slices.IndexFunc(lines, pattern.MatchString)
		lines[i] = pattern.ReplaceAllString(lines[i], c.replacement)
		if err := fmt.Sprint(verify(lines...)); !strings.HasPrefix(err, fmt.Sprintf("line %d: ", i+1)) || !strings.Contains(err, c.want) {
			t.Errorf("%s on line %d: got %q, want %q", c.replacement, i+1, err, c.want)
		}
	}
}

func TestSpacingAndTheOrderOfFieldsChangeNothing(t *testing.T) {
	lines := written(t, false)
	for i, line := range lines {
		var fields map[string]any
		if err := json.Unmarshal([]byte(line), &fields); err != nil {
			t.Fatal(err)
		}
		lines[i] = strings.ReplaceAll(string(must(json.MarshalIndent(fields, "", " "))), "\n", "") + "\r\n"
	}
	if err := verify(lines...); err != nil {
		t.Error(err)
	}
}

func TestNothingIsWrittenThatCouldNotBeReadBack(t *testing.T) {
	var out bytes.Buffer
	g := must(game.New(game.Config{Players: 3}))
	w := must(record.NewWriter(&out, g, seats))
	header := out.Len()
	if err := w.Faulted(0, strings.Repeat("x", 64<<20)); err == nil || out.Len() != header {
		t.Errorf("an overlong line gives %v, and adds %d bytes", err, out.Len()-header)
	}
	if err := g.Apply(0, must(bot.Aggressive().Decide(g.View(0)))); err != nil {
		t.Fatal(err)
	}
	if _, err := record.NewWriter(&out, g, seats); err == nil || out.Len() != header {
		t.Errorf("a record that begins in mid-game gives %v", err)
	}
}

func TestNoLineCanBeLostOrDoubledUnnoticed(t *testing.T) {
	lines := written(t, false)
	if err := verify(lines...); err != nil {
		t.Fatal(err)
	}
	for i, line := range lines {
		lost, doubled := verify(slices.Concat(lines[:i], lines[i+1:])...), verify(slices.Concat(lines[:i+1], lines[i:])...)
		if doubled == nil || lost == nil && !strings.Contains(line, "end_attack") { // which may be left out
			t.Errorf("line %d: lost gives %v, doubled %v", i+1, lost, doubled)
		}
	}
}

func TestAnUnfinishedRecordSaysThatItsDiceWereNotChecked(t *testing.T) {
	lines := written(t, false)
	if err := verify(lines[:20]...); !errors.Is(err, record.ErrUnfinished) {
		t.Errorf("got %v", err)
	}
	if key := must(game.KeyOf("2").MarshalText()); strings.Contains(strings.Join(lines[:len(lines)-1], ""), string(key)) {
		t.Error("the key shows before the end")
	}
	if _, _, err := must(record.Read(strings.NewReader(lines[0]))).Resume(nil); err == nil {
		t.Error("a record without its key was resumed")
	}
}

func TestASaveCutOffAnywhereGoesOnToTheSameGame(t *testing.T) {
	lines := written(t, true)
	whole := strings.Join(lines, "")
	cuts := []int{len(lines[0]) - 1, len(whole) - 1, len(whole) - len(lines[len(lines)-1]), len(whole)}
	for cut := len(lines[0]); cut < len(whole); cut += 97 {
		cuts = append(cuts, cut)
	}
	for _, cut := range cuts {
		r := must(record.Read(strings.NewReader(whole[:cut])))
		file := bytes.NewBufferString(whole[:r.Length])
		g, w, err := r.Resume(file)
		if err != nil {
			t.Fatalf("cut at %d: %v", cut, err)
		}
		if finish(t, g, w); file.String() != whole {
			t.Fatalf("cut at %d, the game went otherwise", cut)
		}
	}
}

func TestEveryVersionHasAFixture(t *testing.T) {
	for version := 1; ; version++ {
		_, err := record.Read(strings.NewReader(fmt.Sprintf(`{"format":"sortie-record","version":%d,"rules_version":1}`, version)))
		if err != nil && strings.Contains(err.Error(), "upgrade") {
			return
		}
		if must(filepath.Glob(fmt.Sprintf("testdata/v%d-*.jsonl", version))) == nil {
			t.Fatalf("format version %d has no fixture", version)
		}
	}
}

// The fixtures were written by the release of their format version, and are never rewritten.
func TestEveryReleasedFormatStillOpens(t *testing.T) {
	open := func(name string) *record.Record {
		return must(record.Read(bytes.NewReader(must(os.ReadFile("testdata/" + name)))))
	}
	for _, name := range []string{"v1-turns.jsonl", "v1-simultaneous.jsonl"} {
		if err := open(name).Verify(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	var told []string
	for _, e := range open("v1-turns.jsonl").Entries {
		if e.Strategy+e.Fault != "" {
			told = append(told, e.Strategy+e.Fault)
		}
	}
	if want := []string{"out of ideas", "aggressive"}; !slices.Equal(told, want) {
		t.Errorf("handovers and faults: %q", told)
	}
	save := open("v1-save.jsonl")
	g, w, err := save.Resume(new(bytes.Buffer))
	if err != nil || save.Seed != "2" || g.Next() == game.Nobody {
		t.Fatalf("seed %q, error %v", save.Seed, err)
	}
	finish(t, g, w)
}

func TestRecordsAndASaveOfTheVariantsStillOpen(t *testing.T) {
	open := func(name string) *record.Record {
		return must(record.Read(bytes.NewReader(must(os.ReadFile("testdata/" + name)))))
	}
	for name, uses := range map[string]func(game.Rules) bool{
		"v2-teams-fog.jsonl": func(r game.Rules) bool { return r.Teams == 2 && r.Fog },
		"v2-capitals.jsonl":  func(r game.Rules) bool { return r.Goal == game.GoalCapitals && r.DefenceDice == game.DefenceThree },
		"v2-missions.jsonl":  func(r game.Rules) bool { return r.Goal == game.GoalMissions && r.Setup == game.SetupDeal },
	} {
		r := open(name)
		if v := must(r.Replay(nil)).Referee(); r.Verify() != nil || !uses(v.Rules()) || v.Result().Ending != game.Won {
			t.Errorf("%s: %v, under %+v", name, r.Verify(), v.Rules())
		}
	}
	g, _, err := open("v2-save.jsonl").Resume(new(bytes.Buffer))
	if err != nil {
		t.Fatal(err)
	}
	if _, dealt := g.View(0).Mission(0); !dealt || g.Next() != 0 || g.Referee().Round() != 3 || g.View(0).Position().Unseen == nil {
		t.Errorf("the save resumes at %+v", g.View(0).Position())
	}
}

func FuzzRead(f *testing.F) {
	f.Add(strings.Join(written(f, true)[:12], ""))
	for _, name := range []string{"v1-turns.jsonl", "v1-simultaneous.jsonl", "v2-missions.jsonl", "v2-save.jsonl"} {
		f.Add(string(must(os.ReadFile("testdata/" + name))))
	}
	f.Fuzz(func(t *testing.T, data string) {
		r, err := record.Read(strings.NewReader(data))
		if err == nil {
			_, _, _ = r.Resume(new(bytes.Buffer))
			err = r.Verify()
		}
		if err != nil && data != "" && !errors.Is(err, record.ErrUnfinished) && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("the error names no line: %v", err)
		}
	})
}

func TestARecordSavedAsUTF16SaysSo(t *testing.T) {
	wide := strings.Join(strings.Split(written(t, false)[0], ""), "\x00")
	if err := verify("\xff\xfe" + wide); !strings.Contains(fmt.Sprint(err), "line 1: the record has been saved in another encoding") {
		t.Errorf("got %v", err)
	}
}

func TestAnActionTakenWithEventsOffIsRefusedAndNotWritten(t *testing.T) {
	var out bytes.Buffer
	g := must(game.New(game.Config{Players: 3}))
	w := must(record.NewWriter(&out, g, seats))
	header, action := out.Len(), must(bot.Aggressive().Decide(g.View(0)))
	g.KeepEvents(false)
	if err := g.Apply(0, action); err != nil {
		t.Fatal(err)
	}
	g.KeepEvents(true)
	if err := w.Applied(g, 0, action); err == nil || out.Len() != header {
		t.Errorf("got %v, and %d more bytes", err, out.Len()-header)
	}
}

func TestAWriterThatHasMissedAnActionWritesNoMore(t *testing.T) {
	var out bytes.Buffer
	g := must(game.New(game.Config{Players: 3}))
	w := must(record.NewWriter(&out, g, seats))
	header, place := out.Len(), game.Place(slices.Collect(g.View(0).Own())[0], 1)
	if err := errors.Join(g.Apply(0, place), g.Apply(0, place)); err != nil {
		t.Fatal(err)
	}
	if err := w.Applied(g, 0, place); !strings.Contains(fmt.Sprint(err), "give the writer every action") || out.Len() != header {
		t.Errorf("got %v, and %d more bytes", err, out.Len()-header)
	}
}

func TestAWriterNeedsAGameThatCanBeRecorded(t *testing.T) {
	g := must(game.New(game.Config{Players: 3}))
	if err := g.Apply(game.Nobody, game.Stop(game.Agreed)); err != nil {
		t.Fatal(err)
	}
	stopped := must(game.New(game.Config{Players: 3, Start: g.Position()}))
	for g, want := range map[*game.Game]string{nil: "no game to record", new(game.Game): "no game to record", stopped: "already over (agreed)"} {
		if _, err := record.NewWriter(new(bytes.Buffer), g, seats); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestARecordFromMidGameKeepsThePlacesOfThoseAlreadyOut(t *testing.T) {
	g := must(game.New(game.Config{Map: must(board.Random(8, 1)), Players: 4, Rules: game.Rules{MaxRounds: 1}}))
	if err := errors.Join(g.Apply(0, game.Resign()), g.Apply(2, game.Resign())); err != nil {
		t.Fatal(err)
	}
	config := g.Config()
	config.Start = g.Position()
	g = must(game.New(config))
	var out bytes.Buffer
	w := must(record.NewWriter(&out, g, make([]record.Seat, 4)))
	if err := errors.Join(g.Apply(3, game.Resign()), w.Applied(g, 3, game.Resign())); err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{out.Bytes(), must(os.ReadFile("testdata/v2-places.jsonl"))} {
		r := must(record.Read(bytes.NewReader(data)))
		if places := must(r.Replay(nil)).Referee().Result().Places; r.Verify() != nil || places != [8]int{4, 1, 3, 2} {
			t.Errorf("the places are %v: %v", places, r.Verify())
		}
	}
}
