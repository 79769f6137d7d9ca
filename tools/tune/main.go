// Tune learns the expert's weights by self-play, and keeps them only if a
// sequential test finds them stronger than those it began with.
//
// A run depends on its flags and its starting weights alone. docs/expert.md
// lists the runs that made internal/expert/eval/weights.json. With -coach it
// teaches the coach's networks instead, as docs/coach.md describes.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/rating"
)

var familyNames = []string{"escalating", "steady", "diceless", "simultaneous", "teams", "duel"}

// run is one run of the tuner.
type run struct {
	family             eval.Family
	seed               game.Key
	generations, games int
	effort, workers    int
	rate, memory       float64
	draft, archive     string
	studies, lapsing   int
	trials             int
	log                io.Writer
	rivals, league     []*eval.Weights // opponents: networks that were given, and the run's own earlier ones
}

func main() {
	if err := tune(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tune:", err)
		os.Exit(1)
	}
}

func tune(args []string, log io.Writer) error {
	r, flags := run{log: log}, flag.NewFlagSet("tune", flag.ExitOnError)
	file := flags.String("weights", "weights.json", "the `file` to improve; if there is none, tuning starts from random weights")
	family := flags.String("family", familyNames[0], "the rules to tune for: "+strings.Join(familyNames, ", "))
	from := flags.String("from", "", "the `family` whose network to start from, if not the same")
	seed := flags.String("seed", "tune", "decides every game")
	calibrate := flags.String("calibrate", "", "learn nothing, but test the chances that the weights give at tables of this `level`, or expert")
	coach := flags.Bool("coach", false, "teach the coach's network the chances among equals, from so many games in all, each studied once a generation")
	players := flags.Int("players", 4, "the seats, with -calibrate")
	rules := flags.String("rules", "", "`options` such as goal=capitals,fog=on, with -calibrate")
	flags.Func("rival", "a `file` of earlier weights that join the league; may be repeated", func(file string) error {
		rival, err := read(file)
		r.rivals = append(r.rivals, rival)
		return err
	})
	flags.StringVar(&r.draft, "draft", "", "a `file` that gets the untested weights after each generation")
	flags.StringVar(&r.archive, "archive", "", "a `file` of earlier games of the family to learn from, to which this run's are added")
	flags.IntVar(&r.lapsing, "lapsing", 0, "with -coach, how many of the last games have some turns played badly")
	flags.IntVar(&r.studies, "studies", 4000, "games studied in a generation, old and new")
	flags.IntVar(&r.generations, "generations", 50, "rounds of playing and then learning")
	flags.IntVar(&r.games, "games", 200, "games in a generation")
	flags.IntVar(&r.effort, "effort", 100, "the players' effort")
	flags.IntVar(&r.trials, "trials", 2000, "the most blocks of games in the sequential test")
	flags.IntVar(&r.workers, "workers", runtime.GOMAXPROCS(0), "games at a time, which changes no result")
	flags.Float64Var(&r.rate, "rate", 0.002, "the first learning rate")
	flags.Float64Var(&r.memory, "lambda", 0.5, "how far a result reaches back, from 0 (one round) to 1 (the whole game)")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *from == "" {
		from = family
	}
	r.family, r.seed = eval.Family(slices.Index(familyNames, *family)), game.KeyOf(*seed)
	source := slices.Index(familyNames, *from)
	if r.family < 0 || source < 0 {
		return fmt.Errorf("a family is one of %s", strings.Join(familyNames, ", "))
	}
	if min(r.games, r.effort, r.workers) < 1 {
		return errors.New("games, effort and workers must be at least 1")
	}
	old, err := load(*file)
	if err != nil {
		return err
	}
	if *calibrate != "" {
		style, known := map[string]search.Style{"easy": search.Easy, "medium": search.Medium, "hard": search.Hard, "expert": search.Expert(r.effort)}[*calibrate]
		if !known {
			return errors.New("a level is easy, medium, hard or expert")
		}
		return r.calibrate(old, style, *players, *rules)
	}
	tuned := *old
	tuned[r.family] = old[source]
	if *coach {
		if err := r.learnChances(&tuned); err != nil {
			return err
		}
		return save(*file, &tuned)
	}
	if err := r.learn(&tuned); err != nil {
		return err
	}
	verdict, err := r.test(&tuned, old)
	if err != nil {
		return err
	}
	if verdict != rating.Better {
		fmt.Fprintf(log, "%s is unchanged\n", *file)
		return nil
	}
	fmt.Fprintf(log, "%s has the new weights\n", *file)
	return save(*file, &tuned)
}

// load returns the weights in a file, or random ones if there is no such file.
func load(file string) (*eval.Weights, error) {
	w, err := read(file)
	if errors.Is(err, fs.ErrNotExist) {
		w, err = new(eval.Weights), nil
		for family := range w {
			w[family] = untuned()
		}
	}
	return w, err
}

func read(file string) (*eval.Weights, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	w := new(eval.Weights)
	if err := json.Unmarshal(data, w); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return w, nil
}

// save writes a network a line, to four decimal places.
func save(file string, w *eval.Weights) error {
	var lines []string
	for _, net := range w {
		for _, row := range rows(&net) {
			for h, weight := range row {
				row[h] = float32(math.Round(float64(weight)*1e4) / 1e4)
			}
		}
		line, err := json.Marshal(net)
		if err != nil {
			return err
		}
		lines = append(lines, string(line))
	}
	return os.WriteFile(file, []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644)
}
