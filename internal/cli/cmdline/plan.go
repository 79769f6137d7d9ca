package cmdline

import (
	"fmt"
	"strings"

	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/text"
)

// PlanLines sets out a plan's reason and then its steps, indented.
func PlanLines(plan coach.Plan, indent string) string {
	var lines strings.Builder
	lines.WriteString(Paragraph(plan.Reason, indent))
	for _, step := range plan.Steps {
		fmt.Fprintf(&lines, "%s- %s\n", indent, text.Safe(step))
	}
	return lines.String()
}

// Paragraph breaks words into indented lines that fit a narrow terminal.
func Paragraph(words, indent string) string {
	const width = 79
	var lines []string
	for _, word := range strings.Fields(text.Safe(words)) {
		if last := len(lines) - 1; last >= 0 && len([]rune(lines[last]+word)) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
