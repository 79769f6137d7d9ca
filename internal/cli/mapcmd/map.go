// Package mapcmd is "sortie map" and the commands under it.
package mapcmd

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/text"
)

// New returns the command.
func New() *cobra.Command {
	group := cmdline.NewGroup("map", "List, check and draw maps", newMapList(), newMapCheck(), newMapRender())
	group.Example = "  sortie map list\n  sortie map check europe.map\n  sortie map render classic -o world.svg"
	return group
}

type mapSummary struct {
	Name        string   `json:"name"`
	Territories int      `json:"territories"`
	Continents  int      `json:"continents"`
	Borders     int      `json:"borders"`
	OneWay      int      `json:"one_way"`
	Bonus       int      `json:"bonus"`
	Cards       int      `json:"cards"`
	WildCards   int      `json:"wild_cards"`
	Missions    int      `json:"missions"` // its own
	Warnings    []string `json:"warnings"`
	Seed        string   `json:"seed,omitempty"`
}

func newMapCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check MAP",
		Short: "Validate a map and list every problem",
		Long: `Validate a map and list every problem with its line.

MAP is a file in the Conquest or Domination format, a zipped pack, a name from
"sortie map list", or random:N.
The exit status is 0 if the map can be played, warnings or not, and 1 if not.`,
		Example: "  sortie map check europe.map\n  sortie map check random:60 --seed 7 --json",
		Args:    cmdline.WantArgs(1, 1),
	}
	var asJSON bool
	cmdline.JSONFlag(cmd, &asJSON)
	var mapSeed cmdline.Seed
	mapSeed.AddFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := cmdline.OpenMap(cmd, args[0], mapSeed.ForMap())
		if err != nil {
			return err
		}
		for _, warning := range draw.ImageWarnings(draw.CheckImages(source)) {
			cmdline.Warnf(cmd, "%s", warning)
			source.Warnings = append(source.Warnings, warning)
		}
		summary := summariseMap(source.Map, source.Warnings)
		if mapsource.IsBuiltin(args[0]) && strings.HasPrefix(summary.Name, "random:") {
			summary.Seed = summary.Name[strings.LastIndex(summary.Name, ":")+1:]
		}
		if asJSON {
			return cmdline.PrintJSON(cmd, summary)
		}
		return printMapSummary(cmd.OutOrStdout(), source.Map, summary)
	}
	return cmd
}

func summariseMap(m *board.Map, warnings []string) mapSummary {
	s := mapSummary{
		Name: m.Name(), Territories: m.Size(), Continents: m.Continents(), Cards: m.DeckSize(),
		Warnings: append([]string{}, warnings...),
	}
	own, _ := m.Missions()
	s.Missions = len(own)
	for t := range board.Territory(m.Size()) {
		for _, n := range m.Neighbours(t) {
			s.Borders++
			if !m.Borders(n, t) {
				s.OneWay++
			}
		}
	}
	for c := range board.Continent(m.Continents()) {
		s.Bonus += m.Bonus(c)
	}
	for c := range board.Card(m.DeckSize()) {
		if m.Face(c).Symbol == board.Wild {
			s.WildCards++
		}
	}
	return s
}

func printMapSummary(w io.Writer, m *board.Map, s mapSummary) error {
	fmt.Fprintf(w, "%s: %s in %s, with bonuses of %s in all\n", s.Name,
		text.Count(s.Territories, "territory", "territories"), text.Count(s.Continents, "continent", "continents"), text.Number(s.Bonus))
	fmt.Fprintf(w, "Borders: %s two-way and %s one-way (%s directed)\n",
		text.Number((s.Borders-s.OneWay)/2), text.Number(s.OneWay), text.Number(s.Borders))
	fmt.Fprintf(w, "Cards: %s, of which %s wild\n", text.Number(s.Cards), text.Number(s.WildCards))
	if _, made := m.Missions(); s.Missions == 0 {
		fmt.Fprintf(w, "Missions: none of its own; the standard deck for it has %d\n\n", len(made))
	} else {
		fmt.Fprintf(w, "Missions: %s of its own\n\n", text.Number(s.Missions))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Continent\tTerritories\tBonus")
	for c := range board.Continent(m.Continents()) {
		fmt.Fprintf(table, "%s\t%11d\t%5d\n", m.ContinentName(c), len(m.Members(c)), m.Bonus(c))
	}
	if len(s.Warnings) == 0 {
		fmt.Fprintln(table, "\nNo problems found.")
	} else {
		fmt.Fprintf(table, "\nPlayable, with %s.\n", text.Count(len(s.Warnings), "warning", "warnings"))
	}
	return table.Flush()
}
