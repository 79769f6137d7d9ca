package cmdline

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// headingKey is the annotation of a flag that the help lists apart from the common ones.
const headingKey = "heading"

// SetApart has a command's help list some flags under a heading of their own.
func SetApart(cmd *cobra.Command, heading string, flags ...string) {
	for _, name := range flags {
		cobra.CheckErr(cmd.Flags().SetAnnotation(name, headingKey, []string{heading})) // only a flag that does not exist fails
	}
}

// ListFlagsBySection has the help of root, and of all under it, list the common flags
// first and then those that are set apart, all in the order in which they were added.
func ListFlagsBySection(root *cobra.Command) {
	const usual = "Flags:\n{{.LocalFlags.FlagUsages | trimTrailingWhitespaces}}"
	cobra.AddTemplateFunc("flagSections", flagSections)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), usual, "{{flagSections .}}", 1))
	keepFlagsInOrder(root)
}

func keepFlagsInOrder(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	for _, sub := range cmd.Commands() {
		keepFlagsInOrder(sub)
	}
}

func flagSections(cmd *cobra.Command) string {
	const common = "Flags"
	headings, sections := []string{common}, map[string]*pflag.FlagSet{common: {}}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		heading := common
		if apart := f.Annotations[headingKey]; apart != nil {
			heading = apart[0]
		}
		if !slices.Contains(headings, heading) {
			headings, sections[heading] = append(headings, heading), new(pflag.FlagSet)
		}
		sections[heading].AddFlag(f)
	})
	var listed []string
	for _, heading := range headings {
		listed = append(listed, heading+":\n"+sections[heading].FlagUsages())
	}
	return strings.TrimSpace(strings.Join(listed, "\n"))
}
