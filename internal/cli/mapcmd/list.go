package mapcmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/maps/atlas"
	"github.com/sortie/sortie/internal/text"
)

type listedMap struct {
	Name string `json:"name"`
	atlas.Entry
}

func newMapList() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in maps",
		Long:    "List the built-in maps. Each name can be given wherever a map is asked for, and\nmeans the same map in every release.",
		Example: "  sortie map list\n  sortie play --map europe",
		Args:    cmdline.WantArgs(0, 0),
	}
	var asJSON bool
	cmdline.JSONFlag(cmd, &asJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var maps []listedMap
		rows := [][]string{{"Name", "Territories", "Continents", "Best for", "About"}}
		for _, name := range board.BuiltinNames() {
			e := atlas.ChartOf(name).Entry
			maps = append(maps, listedMap{name, e})
			rows = append(rows, []string{name, text.Number(e.Territories), text.Number(e.Continents), fmt.Sprintf("%d-%d", e.Players[0], e.Players[1]), e.About})
		}
		if asJSON {
			return cmdline.PrintJSON(cmd, map[string]any{"maps": maps})
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(text.Table(rows, 3), "\n"))
		return err
	}
	return cmd
}
