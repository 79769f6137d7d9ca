//go:build release

package compat_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// releasedGames use every value of every option of the release. Each names the
// players after the first, which is the test's to choose.
var releasedGames = map[string]string{
	"default":       "defensive random aggressive",
	"neutral":       "random",
	"no neutral":    "random --neutral off",
	"eight":         "defensive random aggressive defensive random aggressive aggressive",
	"random map":    "defensive:ratio=1.2,margin=1 random --map random:70",
	"schmittberger": "defensive random --combat schmittberger",
	"rognlie":       "defensive random --combat rognlie",
	"deal":          "defensive random --setup deal",
	"claim":         "defensive random --setup claim",
	"fixed cards":   "defensive random --cards fixed",
	"no cards":      "defensive random --cards none",
	"connected":     "defensive random --fortify connected",
	"capped":        "defensive random --max-rounds 3",
	"defaults typed": "defensive random --mode turns --combat dice --losses largest --setup quick --cards escalating " +
		"--fortify adjacent --neutral off --build-every 1 --max-rounds none",
	"coalition":     "defensive random aggressive --mode simultaneous",
	"largest pays":  "defensive random aggressive --mode simultaneous --combat schmittberger",
	"smallest pays": "defensive random aggressive --mode simultaneous --combat schmittberger --losses smallest",
	"top two":       "defensive random aggressive --mode simultaneous --combat rognlie",
	"build every":   "defensive random --mode simultaneous --build-every 3",
}

// eachGame calls test with the arguments of a run of each released game.
func eachGame(t *testing.T, first string, test func(t *testing.T, sim []string)) {
	for name, rest := range releasedGames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, slices.Clip(append([]string{"sim", "--seed", name, "--workers", "1", first}, strings.Fields(rest)...)))
		})
	}
}

func TestTheSimpleStrategiesPlayTheSameGames(t *testing.T) {
	released, present := both(t)
	eachGame(t, "aggressive", func(t *testing.T, sim []string) {
		dir, sim := t.TempDir(), append(sim, "--games", "48", "--json")
		sameFields(t, "the run", released.run(t, dir, sim...), present.run(t, dir, sim...))
	})
}

func TestRecordsAreTheSameBytesAndVerifyInBoth(t *testing.T) {
	released, present := both(t)
	eachGame(t, "aggressive", func(t *testing.T, sim []string) {
		const record = "game-000001.jsonl"
		there, here, sim := t.TempDir(), t.TempDir(), append(sim, "--games", "1", "--record", ".")
		released.run(t, there, sim...)
		present.run(t, here, sim...)
		sameBytes(t, "the record", read(t, there, record), read(t, here, record))
		present.verify(t, filepath.Join(there, record))
		released.verify(t, filepath.Join(here, record))
	})
}

// The levels may play differently from release to release, but their games must still be read.
func TestRecordsOfTheLevelsVerifyInBoth(t *testing.T) {
	released, present := both(t)
	for writer, reader := range map[sortie]sortie{released: present, present: released} {
		for _, mode := range []string{"turns", "simultaneous"} {
			dir := t.TempDir()
			writer.run(t, dir, "sim", "easy", "medium", "hard", "expert", "--mode", mode, "--max-rounds", "8", "--games", "1", "--seed", "1", "--record", ".")
			reader.verify(t, filepath.Join(dir, "game-000001.jsonl"))
		}
	}
}

func TestSavesAreResumedByTheOther(t *testing.T) {
	released, present := both(t)
	const (
		begin  = "auto aggressive\nwatch 2\nback\n"
		finish = "auto aggressive\nwatch all\n"
	)
	for name, game := range map[string]struct{ play, input string }{
		"turns":     {"Ann=human aggressive defensive", begin},
		"in set-up": {"Ann=human aggressive defensive --setup claim --cards fixed", "claim peru\n"},
		"capped":    {"Ann=human defensive --combat rognlie --max-rounds 9 --map random:20", begin},
		"rounds":    {"Ann=human aggressive defensive --mode simultaneous", begin},
		"in a draft": {"--position round.txt Ann=human Bob=aggressive Cy=defensive",
			"place alaska 2\nsend alaska kamchatka 3 for Cy\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play := func(beginner, finisher sortie) (save, record string) {
				dir := t.TempDir()
				write(t, dir, "round.txt", roundFile)
				beginner.feed(t, dir, game.input, append([]string{"play", "--seed", "1", "--save", "game.jsonl"}, strings.Fields(game.play)...)...)
				save = read(t, dir, "game.jsonl")
				finisher.feed(t, dir, finish, "play", "--resume", "game.jsonl")
				beginner.verify(t, filepath.Join(dir, "game.jsonl"))
				return save, read(t, dir, "game.jsonl")
			}
			save, record := play(released, released)
			if !strings.Contains(save, `"save":`) || strings.Count(save, "\n") < 3 || len(record) <= len(save) {
				t.Fatalf("the release left no game in progress:\n%s", ending(save))
			}
			_, finishedHere := play(released, present)
			sameBytes(t, "its save finished here", record, finishedHere)
			savedHere, finishedThere := play(present, released)
			sameBytes(t, "the save", save, savedHere)
			sameBytes(t, "our save finished there", record, finishedThere)
		})
	}
}

func TestASaveOfTheReleasedLevelsIsResumed(t *testing.T) {
	released, present := both(t)
	dir := t.TempDir()
	released.feed(t, dir, "auto\nwatch 2\nback\n", "play", "--seed", "1", "--max-rounds", "8")
	present.feed(t, dir, "auto\nwatch all\n", "play", "--resume", "last", "--save", "game.jsonl")
	released.verify(t, filepath.Join(dir, "game.jsonl"))
}

const roundFile = `version: 1
players: Ann, Bob, Cy
max-rounds: 40
round: 2

[position]
*: neutral 1
Alaska: Ann 5
Kamchatka: Bob 3
Japan: Cy 4
Siam: empty
`

const turnFile = `players: Ann, Bob, Cy
cards: fixed
fortify: connected
round: 4
turn: Bob attack
sets: 3
conquered: yes

[position]
*: Cy 1
Alaska: Ann 30
Indonesia: Bob 20
Peru: neutral 2

[hands]
Ann: Alaska, wild, cavalry
Bob: 3
`

func TestPositionFilesMeanTheSame(t *testing.T) {
	released, present := both(t)
	for name, file := range map[string]string{"a round": roundFile, "a turn": turnFile} {
		dir := t.TempDir()
		write(t, dir, "position.txt", file)
		for _, command := range []string{
			"sim aggressive defensive random --position position.txt --games 30 --seed 1 --json",
			"bot ask aggressive position.txt --as Bob --seed 1 --json",
		} {
			args := strings.Fields(command)
			sameFields(t, name+": "+command, released.run(t, dir, args...), present.run(t, dir, args...))
		}
	}
}

// The binaries take turns as game master, each reading what the other wrote.
// The comments that tell a round, and the explanations in JSON, may be reworded.
func TestAGameByMailPassesBackAndForth(t *testing.T) {
	released, present := both(t)
	for _, options := range []string{
		"Ann Bob Cy",
		"Ann Bob --combat rognlie --neutral off --map random:20",
		"Ann Bob Cy --combat schmittberger --losses smallest --build-every 2 --max-rounds 4",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			dir, players := t.TempDir(), strings.Fields(strings.Split(options, "--")[0])
			adjudicate := append([]string{"adjudicate", "--new", "--seed", "1"}, strings.Fields(options)...)
			for round := range 5 {
				there, here := released.run(t, dir, adjudicate...), present.run(t, dir, adjudicate...)
				sameBytes(t, "the position", withoutComments(there), withoutComments(here))
				asJSON := append(slices.Clone(adjudicate), "--json")
				sameFields(t, "the round", released.run(t, dir, asJSON...), present.run(t, dir, asJSON...), "explanation")
				if round == 4 {
					break
				}
				write(t, dir, "round.txt", []string{there, here}[round%2])
				adjudicate = []string{"adjudicate", "round.txt"}
				for i, name := range players {
					orders := []sortie{released, present}[i%2].run(t, dir, "bot", "ask", "aggressive", "round.txt", "--as", name, "--seed", "1")
					adjudicate = append(adjudicate, write(t, dir, name+".txt", orders))
				}
			}
		})
	}
}

func withoutComments(file string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(file, "\n"), func(line string) bool {
		return line == "" || line[0] == '#'
	}), "\n")
}

const tournamentFile = `format: 1
seed: 7
games: 200
tables: 2, 3
max-rounds: 60

[players]
aggressive
bold = defensive:ratio=1.2,margin=1
random

[maps]
classic
random:20

[rules with dice]
cards: fixed

[rules sealed orders]
mode: simultaneous
`

func TestAHalfFinishedTournamentIsResumedByTheOther(t *testing.T) {
	released, present := both(t)
	dir := t.TempDir()
	write(t, dir, "cup.txt", tournamentFile)
	for name, args := range map[string]string{
		"from a file": "tournament cup.txt",
		"sequential":  "tournament --sequential new=defensive:ratio=1.2,margin=1 old=defensive --seed 1",
	} {
		t.Run(name, func(t *testing.T) {
			start := append(strings.Fields(args), "--workers", "1", "--json", "--results", "cup.jsonl")
			var summary string
			for _, pair := range [][2]sortie{{released, present}, {present, released}} {
				beginner, finisher := pair[0], pair[1]
				os.Remove(filepath.Join(dir, "cup.jsonl"))
				whole := beginner.run(t, dir, start...)
				if beginner == released {
					summary = whole
				}
				sameFields(t, "the whole tournament", summary, whole)

				// A crash leaves some blocks and a torn line.
				lines := strings.SplitAfter(read(t, dir, "cup.jsonl"), "\n")
				half := strings.Join(lines[:4], "") + lines[4][:20]
				for _, resume := range [][]string{start, {"tournament", "--resume", "cup.jsonl", "--json"}} {
					write(t, dir, "cup.jsonl", half)
					sameFields(t, "finished by the "+finisher.name+" sortie", summary, finisher.run(t, dir, resume...))
					if kept := read(t, dir, "cup.jsonl"); !strings.HasPrefix(kept, half[:len(half)-20]) || len(kept) <= len(half) {
						t.Errorf("the %s sortie did not add to the stored results", finisher.name)
					}
				}
			}
		})
	}
}
