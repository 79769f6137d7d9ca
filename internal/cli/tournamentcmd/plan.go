package tournamentcmd

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
	"github.com/sortie/sortie/internal/wire"
)

const (
	usualTournamentGames = 1000
	usualSequentialGames = 20_000
)

func (t *tournamentCommand) checkUsage(cmd *cobra.Command, args []string) error {
	given := func(names ...string) string {
		if name := cmdline.FirstGiven(cmd, names...); name != "" {
			return "--" + name
		}
		return ""
	}
	ofPlan := []string{"map", "rules", "tables", "seed", "sequential", "margin", "alpha", "beta", "results"}
	for _, option := range game.Options() {
		ofPlan = append(ofPlan, option.Name)
	}
	switch terms := given("margin", "alpha", "beta"); {
	case t.resume != "" && (len(args) > 0 || given(ofPlan...) != ""):
		return cmdline.Usagef("--resume takes the whole tournament from its file, so leave out %s", cmp.Or(given(ofPlan...), "the players"))
	case t.resume == "" && (len(args) == 0 || len(args) == 1 && namesPlayer(args[0])):
		return cmdline.Usagef("name two or more players or a tournament file, as in: sortie tournament aggressive defensive random")
	case given("only") != "" && given("results", "csv", "html", "nats") != "":
		return cmdline.Usagef("--only plays one game on this machine and keeps no results, so leave out %s", given("results", "csv", "html", "nats"))
	case terms != "" && !t.sequential:
		return cmdline.Usagef("%s needs --sequential", terms)
	case given("nats") != "" && given("workers", "trace") != "":
		return cmdline.Usagef("%s is for games on this machine, and with --nats the workers play them", given("workers", "trace"))
	}
	return checkNATSUsage(cmd)
}

// namesPlayer reports whether a lone argument is a player and not a file.
func namesPlayer(arg string) bool {
	if info, err := os.Stat(arg); err == nil && !info.IsDir() {
		return false
	}
	_, err := roster.Parse(tournament.ParseEntrant(arg).Player)
	return err == nil
}

// plan makes the plan from the flags and the tournament file. If results have
// been stored, their plan supplies the seed, games and limits not given.
func (t *tournamentCommand) plan(cmd *cobra.Command, args []string, stored *tournament.Plan) (plan tournament.Plan, err error) {
	if t.resume != "" {
		plan = *stored
	} else if plan, err = t.newPlan(cmd, args, stored); err != nil {
		return plan, err
	}
	if cmd.Flag("games").Changed {
		t.gamesAsked = true
		if plan.Games, err = text.Whole("--games", t.games, 1, tournament.MaxGames); err != nil {
			return plan, err
		}
	}
	if err := stayInSandbox(cmd, stored); err != nil {
		return plan, err
	}
	options, err := t.processOptions()
	if plan.SandboxMemory = 0; options.Sandbox != nil {
		plan.SandboxMemory = options.Sandbox.Memory
	}
	if stored != nil {
		plan.StartLimit, plan.MoveLimit, plan.TimeBank = stored.StartLimit, stored.MoveLimit, stored.TimeBank
	}
	if cmd.Flag("start-limit").Changed {
		plan.StartLimit = options.StartLimit
	}
	if cmd.Flag("move-limit").Changed {
		plan.MoveLimit = options.MoveLimit
	}
	if cmd.Flag("time-bank").Changed {
		plan.TimeBank = options.TimeBank
	}
	return plan, err
}

// stayInSandbox sets the flags of the sandbox that a stored tournament was begun in, unless they are given.
func stayInSandbox(cmd *cobra.Command, stored *tournament.Plan) (err error) {
	if stored == nil || stored.SandboxMemory == 0 {
		return nil
	}
	if !cmd.Flag("sandbox").Changed {
		err = cmd.Flags().Set("sandbox", "true")
	}
	if err == nil && cmd.Flag("sandbox").Value.String() == "true" && !cmd.Flag("sandbox-memory").Changed {
		err = cmd.Flags().Set("sandbox-memory", text.Size(stored.SandboxMemory))
	}
	return err
}

func (t *tournamentCommand) newPlan(cmd *cobra.Command, args []string, stored *tournament.Plan) (plan tournament.Plan, err error) {
	file, folder := tournament.File{Entrants: linesOf(args)}, ""
	if len(args) == 1 {
		file, err = cmdline.UnlessInterrupted(cmd, func() (tournament.File, error) { return tournament.ReadFile(args[0]) })
		if err != nil {
			return plan, err
		}
		folder = filepath.Dir(args[0])
	}
	if t.maps != nil {
		file.Maps, folder = linesOf(t.maps), ""
	}
	plan.Games, plan.Tables = usualTournamentGames, file.Tables
	if t.sequential {
		plan.Games, plan.Sequential = usualSequentialGames, &t.terms
	}
	if stored != nil {
		plan.Games, plan.Seed = stored.Games, stored.Seed
	}
	t.gamesAsked = file.Games != 0
	t.seed.Text = cmp.Or(t.seed.Text, file.Seed, plan.Seed)
	plan.Games, plan.Seed = cmp.Or(file.Games, plan.Games), t.seed.String()

	if cmd.Flag("tables").Changed {
		if plan.Tables, err = tournament.ParseTables(t.tables); err != nil {
			return plan, err
		}
	}
	var problems [3]error
	plan.Entrants, problems[0] = entrantsOf(file.Entrants)
	plan.Maps, problems[1] = tournamentMaps(cmd, file.Maps, folder, t.seed.ForMap())
	plan.Rules, problems[2] = ruleSets(cmd, file, t.rules)
	if plan.Tables == nil {
		plan.Tables = []int{tournament.UsualTable(len(file.Entrants), plan.Rules)}
	}
	dropUnusedMissions(&plan)
	return plan, errors.Join(problems[:]...)
}

// dropUnusedMissions keeps a plan without missions the same as the first release stored it.
func dropUnusedMissions(plan *tournament.Plan) {
	for _, set := range plan.Rules {
		if rules, _ := set.Options.Rules(); rules.Goal == game.GoalMissions {
			return
		}
	}
	for i := range plan.Maps {
		plan.Maps[i].Board.Missions = nil
	}
}

func linesOf(args []string) (lines []tournament.Line) {
	for _, arg := range args {
		lines = append(lines, tournament.Line{Text: arg})
	}
	return lines
}

func entrantsOf(lines []tournament.Line) (entrants []tournament.Entrant, err error) {
	for _, line := range lines {
		entrant := tournament.ParseEntrant(line.Text)
		spec, err := roster.Parse(entrant.Player)
		if err == nil && spec.Kind == roster.Human {
			err = errors.New(`a tournament is for bots; a person plays with "sortie play" or "sortie serve"`)
		}
		if err != nil {
			return nil, line.Blame(err)
		}
		entrants = append(entrants, entrant)
	}
	return entrants, nil
}

func tournamentMaps(cmd *cobra.Command, lines []tournament.Line, folder string, seed uint64) (maps []tournament.Map, err error) {
	if lines == nil {
		lines = []tournament.Line{{Text: "classic"}}
	}
	used := map[string]uint64{}
	for _, line := range lines {
		// Each further "random:N" is another map.
		source, err := mapsource.Open(line.Text, folder, seed+used[line.Text])
		if err != nil {
			return nil, line.Blame(err)
		}
		used[line.Text]++
		for _, warning := range source.Warnings {
			cmdline.Warnf(cmd, "%s", warning)
		}
		maps = append(maps, tournament.Map{Name: source.Map.Name(), Board: wire.FromMap(source.Map)})
	}
	return maps, nil
}

// ruleSets returns the rule sets that were typed, or else the file's, with the options of the flags.
func ruleSets(cmd *cobra.Command, file tournament.File, sets []string) ([]tournament.RuleSet, error) {
	if err := setGivenOptions(cmd, &file.Common); err != nil {
		return nil, err
	}
	if sets != nil {
		file.Rules = nil
	}
	for _, typed := range sets {
		set, err := tournament.ParseRuleSet(typed)
		if err != nil {
			return nil, err
		}
		file.Rules = append(file.Rules, set)
	}
	return tournament.WithCommon(file.Rules, file.Common), nil
}

// setGivenOptions sets the options whose flags were given.
func setGivenOptions(cmd *cobra.Command, set *tournament.RuleSet) error {
	for _, option := range game.Options() {
		if flag := cmd.Flag(option.Name); flag.Changed {
			if err := set.Set(option.Name, flag.Value.String()); err != nil {
				return err
			}
		}
	}
	return nil
}
