package tournament

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func fixtureBytes() []byte { return must(os.ReadFile("testdata/results-v1.jsonl")) }

func tempFile(t testing.TB, content []byte) string {
	path := filepath.Join(t.TempDir(), "results.jsonl")
	return must(path, os.WriteFile(path, content, 0o666))
}

// resume plays on from the file at path, by its own plan if plan is nil. It
// also returns how many games were there before.
func resume(path string, plan *Plan) (s Summary, stored int, err error) {
	file, err := OpenResultsFile(path)
	if err != nil {
		return s, 0, err
	}
	defer file.Close()
	if plan == nil {
		plan = file.Plan()
	}
	results, err := file.Begin(must(NewSchedule(*plan)))
	if err != nil {
		return s, 0, err
	}
	if stored = results.Played(); !results.Finished() { // finished results open without their bots
		must(0, finish(results, 2, file.Append))
	}
	return results.Summary(), stored, nil
}

func TestResultsOfFormatOneStillOpen(t *testing.T) {
	s, stored, err := resume(tempFile(t, fixtureBytes()), nil)
	if err != nil || stored != 18 || s.Games != 18 || s.Digest != "9f601925cc5868dede14384898393541" || s.Players[1].Name != "bold" {
		t.Errorf("%d games stored, error %v, summary %+v", stored, err, s)
	}
}

func TestResultsSayWhichVersionsOfTheBotsPlayedThem(t *testing.T) {
	now := planOf(2, "easy", "random").BotsVersion()
	for fixture, begun := range map[string]int{"results-v1-levels.jsonl": 1, "results-v2.jsonl": 2} {
		path := tempFile(t, must(os.ReadFile("testdata/"+fixture)))
		file := must(OpenResultsFile(path))
		longer := *file.Plan()
		longer.Games *= 2
		must(0, file.Close())
		mixed := slices.Compact([]int{begun, now})
		for i, c := range []struct {
			plan *Plan
			want []int
		}{{nil, []int{begun}}, {&longer, mixed}, {nil, mixed}} {
			if s, stored, err := resume(path, c.plan); err != nil || stored == 0 || !slices.Equal(s.BotsVersions, c.want) {
				t.Errorf("%s, opening %d: %d games stored, error %v, versions %v, want %v", fixture, i+1, stored, err, s.BotsVersions, c.want)
			}
		}
	}
}

func TestResultsWithProgramsStillTellTheirVersionsAndLimits(t *testing.T) {
	path := tempFile(t, must(os.ReadFile("testdata/results-v2-programs.jsonl")))
	s, stored, err := resume(path, nil)
	if want := []Edited{{"mine", []string{"93efaf86f579", "4e815572ffa6"}}}; err != nil || stored != 4 || !cmp.Equal(s.Edited, want) {
		t.Errorf("%d games stored, error %v, edited %v", stored, err, s.Edited)
	}
	file := must(OpenResultsFile(path))
	defer file.Close()
	if plan := file.Plan(); plan.TimeBank != 30*time.Second || plan.SandboxMemory != 2<<30 {
		t.Errorf("the bank is %v, and the sandbox has %d bytes", plan.TimeBank, plan.SandboxMemory)
	}
}

// The first release would resume such a tournament with no bank, and with its bots unconfined.
func TestATimeBankOrASandboxIsStoredAsVersionTwo(t *testing.T) {
	banked, confined := planOf(2, "aggressive", "random"), planOf(2, "aggressive", "random")
	banked.TimeBank, confined.SandboxMemory = 1, 1<<30
	for _, plan := range []*Plan{&banked, &confined} {
		path := tempFile(t, nil)
		if _, _, err := resume(path, plan); err != nil || !bytes.Contains(must(os.ReadFile(path)), []byte(`"version":2,`)) {
			t.Errorf("%v: %.100s", err, must(os.ReadFile(path)))
		}
	}
}

func TestAFileCutAnywhereResumesToTheSameResults(t *testing.T) {
	plan, path := planOf(24, "aggressive", "defensive", "random"), tempFile(t, nil)
	want, _, _ := resume(path, &plan)
	whole := must(os.ReadFile(path))
	for cut := 0; cut <= len(whole); cut++ {
		if nearLineEnd := bytes.IndexByte(whole[max(0, cut-2):min(len(whole), cut+1)], '\n') >= 0; !nearLineEnd && cut%211 != 0 {
			continue
		}
		path := tempFile(t, whole[:cut])
		got, stored, err := resume(path, &plan)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("cut at %d: error %v\n%s", cut, err, diff)
		}
		if lines := bytes.Count(whole[:cut], []byte("\n")); stored != 2*max(0, lines-1) {
			t.Fatalf("cut at %d: %d games kept of %d lines", cut, stored, lines)
		}
		if again, stored, err := resume(path, nil); err != nil || stored != 24 || again.Digest != want.Digest {
			t.Fatalf("cut at %d: afterwards the file holds %d games, error %v", cut, stored, err)
		}
	}
}

func TestMoreGamesExtendATournamentAndFewerShowItsStart(t *testing.T) {
	path := tempFile(t, nil)
	for _, c := range []struct{ games, stored int }{{20, 0}, {60, 20}, {10, 10}, {60, 60}} {
		plan := planOf(c.games, "aggressive", "random")
		got, stored, err := resume(path, &plan)
		if diff := cmp.Diff(play(plan, 1), got); err != nil || diff != "" || stored != c.stored {
			t.Errorf("%d games: %d were stored, error %v\n%s", c.games, stored, err, diff)
		}
	}
}

// smallDisk is a file that cannot grow by more than room.
type smallDisk struct {
	diskFile
	room int
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, err := d.diskFile.Write(data[:min(len(data), d.room)])
	if d.room -= n; n < len(data) {
		err = syscall.ENOSPC
	}
	return n, err
}

func TestAFullDiskLosesNothingThatWasStored(t *testing.T) {
	plan, path := planOf(400, "aggressive", "random"), tempFile(t, nil)
	file := must(OpenResultsFile(path))
	file.disk = &smallDisk{file.disk, 12_000}
	acknowledged := 0
	err := finish(must(file.Begin(must(NewSchedule(plan)))), 2, func(blocks []Block) error {
		err := file.Append(blocks)
		if err == nil {
			acknowledged += 2 * len(blocks)
		}
		return err
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) || file.Close() != nil {
		t.Fatalf("error %v", err)
	}
	got, stored, err := resume(path, nil)
	if diff := cmp.Diff(play(plan, 1), got); err != nil || diff != "" || acknowledged == 0 || stored < acknowledged {
		t.Errorf("%d of %d games kept, error %v\n%s", stored, acknowledged, err, diff)
	}
}

func TestFilesThatDoNotFitAreRefusedAndLeftAlone(t *testing.T) {
	good := string(fixtureBytes())
	header, _, _ := strings.Cut(good, "\n")
	laterOption := strings.NewReplacer(`"rules_version":`, `"rules_version":99`, `"options":{}`, `"options":{"later":"on"}`).Replace(header)
	other := planOf(18, "aggressive", "random")
	for _, c := range []struct {
		content string
		plan    *Plan
		want    string
	}{
		{"my notes", &other, ":1: this is not a file of tournament results"},
		{"{", &other, ":1: this is not a file of tournament results"},
		{strings.Replace(good, `"version":1`, `"version":3`, 1), nil, "format version 3 and this Sortie reads up to 2"},
		{strings.Replace(header, `"rules_version":`, `"rules_version":99`, 1) + "\n", nil, "begun under rules version 99"},
		{laterOption + "\n", nil, ":1: this tournament was begun under rules version 99"},
		{header + "\nnonsense\n", nil, ":2: this line is damaged"},
		{header + "\n" + `{"block":0,"games":[{"seats":[0,7],"places":[1,2]}]}` + "\n", nil, "block 0 does not belong"},
		{good, &other, "holds another tournament (see its players)"},
	} {
		path := tempFile(t, []byte(c.content))
		if _, _, err := resume(path, c.plan); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
		if string(must(os.ReadFile(path))) != c.content {
			t.Errorf("%s: the file was changed", c.want)
		}
	}
}

func TestTwoTournamentsCannotShareAFile(t *testing.T) {
	path := tempFile(t, fixtureBytes())
	first := must(OpenResultsFile(path))
	if _, err := OpenResultsFile(path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("error %v", err)
	}
	first.Close()
	must(OpenResultsFile(path)).Close()
}

// memoryFile is a results file that can only be read.
type memoryFile struct {
	diskFile
	content *bytes.Reader
}

func (f memoryFile) Read(p []byte) (int, error) { return f.content.Read(p) }

func FuzzResultsFile(f *testing.F) {
	f.Add(fixtureBytes())
	f.Fuzz(func(t *testing.T, content []byte) {
		file := &ResultsFile{disk: memoryFile{content: bytes.NewReader(content)}}
		if file.read() != nil || file.Plan() == nil {
			return
		}
		schedule, err := NewSchedule(*file.Plan())
		if err != nil {
			return
		}
		if results, err := file.Begin(schedule); err == nil && results.Finished() {
			if s := results.Summary(); s.Games == 0 || s.Games > results.TotalGames() {
				t.Errorf("%d games of %d", s.Games, results.TotalGames())
			}
		}
	})
}
