package tournamentcmd

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/tournament"
)

const (
	usualLeagueGames = 100
	usualLeagueTable = 4
)

// rememberedFlags hold for later runs too, so that one who forgets --sandbox does not run the bots unconfined.
var rememberedFlags = []string{"start-limit", "move-limit", "time-bank", "sandbox", "sandbox-memory"}

func checkLeagueUsage(cmd *cobra.Command) (err error) {
	if linking := cmdline.FirstGiven(cmd, "links", "new-link"); linking != "" {
		cmd.Flags().Visit(func(f *pflag.Flag) {
			if !slices.Contains([]string{"links", "new-link", "public-url", "json"}, f.Name) {
				err = cmdline.Usagef("--%s plays nothing, so leave out --%s", linking, f.Name)
			}
		})
		return err
	}
	switch given := func(names ...string) string { return cmdline.FirstGiven(cmd, names...) }; {
	case given("public-url") != "":
		return cmdline.Usagef("--public-url needs --links")
	case given("only") != "" && given("watch", "nats") != "":
		return cmdline.Usagef("--only plays one game on this machine, so leave out --%s", given("watch", "nats"))
	}
	return checkNATSUsage(cmd)
}

// configure returns the terms and the settings of this run: the flags', and where those say nothing the league's.
func (c *leagueCommand) configure(cmd *cobra.Command, l *league.League) (terms *league.Terms, settings league.Settings, err error) {
	if terms, err = c.terms(cmd, l.Terms); err != nil {
		return nil, settings, err
	}
	settings = l.Settings
	settings.Games = cmp.Or(settings.Games, usualLeagueGames)
	if cmd.Flag("games").Changed {
		if settings.Games, err = text.Whole("--games", c.games, 1, league.MaxGames); err != nil {
			return nil, settings, err
		}
	}
	if len(c.marks) == 1 && text.Fold(c.marks[0]) == "none" {
		settings.Marks = nil
	} else if c.marks != nil {
		settings.Marks = c.marks
	}
	var problems [5]error
	_, problems[0] = league.Marks(settings.Marks)
	settings.Flags, problems[1] = recallFlags(cmd, settings.Flags)
	c.gate.Options, problems[2] = c.processOptions()
	c.gate.AtOnce, problems[3] = cmdline.WorkerCount(cmd, c.workers)
	problems[4] = l.Agree(terms)
	if err := cmp.Or(problems[:]...); err != nil {
		return nil, settings, err
	}
	return terms, settings, c.records.prepare()
}

// recallFlags sets the remembered flags that were not given, and returns what to remember now.
func recallFlags(cmd *cobra.Command, stored map[string]string) (map[string]string, error) {
	now := map[string]string{}
	for _, name := range rememberedFlags {
		flag := cmd.Flag(name)
		if value, found := stored[name]; found && !flag.Changed && (name != "sandbox-memory" || now["sandbox"] != "") {
			if err := cmd.Flags().Set(name, value); err != nil {
				return nil, err
			}
		}
		if flag.Value.String() != flag.DefValue {
			now[name] = flag.Value.String()
		}
	}
	if len(now) == 0 {
		return nil, nil
	}
	return now, nil
}

func (c *leagueCommand) terms(cmd *cobra.Command, stored *league.Terms) (*league.Terms, error) {
	var terms league.Terms
	if stored != nil {
		terms = *stored
	}
	c.seed.Text = cmp.Or(c.seed.Text, terms.Seed)
	terms.Seed = c.seed.String()
	var problems [3]error
	if stored == nil || c.maps != nil {
		terms.Maps, problems[0] = tournamentMaps(cmd, linesOf(c.maps), "", c.seed.ForMap())
	}
	if stored == nil || c.rules != nil {
		terms.Rules, problems[1] = ruleSets(cmd, tournament.File{}, c.rules)
	} else {
		terms.Rules, problems[1] = overruled(cmd, stored.Rules)
	}
	if cmd.Flag("tables").Changed {
		terms.Tables, problems[2] = tournament.ParseTables(c.tables)
	} else if stored == nil {
		terms.Tables = []int{tournament.UsualTable(usualLeagueTable, terms.Rules)}
	}
	return &terms, errors.Join(problems[:]...)
}

// overruled returns rule sets with the options of the flags in place of their own.
func overruled(cmd *cobra.Command, stored []tournament.RuleSet) (sets []tournament.RuleSet, err error) {
	for _, set := range stored {
		changed := tournament.RuleSet{Name: set.Name, Options: maps.Clone(set.Options)}
		if err := setGivenOptions(cmd, &changed); err != nil {
			return nil, err
		}
		if !maps.Equal(changed.Options, set.Options) {
			changed = tournament.WithCommon(nil, changed)[0] // which names it anew
		}
		sets = append(sets, changed)
	}
	return sets, nil
}
