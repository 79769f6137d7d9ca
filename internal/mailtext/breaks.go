package mailtext

import (
	"regexp"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

var (
	titledRule    = regexp.MustCompile(`-{4,}[^-]+-{4,}`)
	unicodeBreaks = regexp.MustCompile(`[\x{85}\x{2028}\x{2029}]`)
)

// mendBreaks undoes what mail programs do to the ends of lines. It returns them
// trimmed, without the blank ones, and [Doubtful] where one may have lost its ">".
func mendBreaks(lines []Line) (mended []Line) {
	for i, l := range lines {
		if i > 0 && i+1 < len(lines) && spillsOver(lines[i-1].Text) && isMarkedQuote(lines[i+1].Text) {
			l.Voice = Doubtful
		}
		for _, part := range runTogether(strings.TrimSpace(l.Text)) {
			if l.Text = strings.TrimSpace(part); l.Text != "" {
				mended = append(mended, l)
			}
		}
	}
	return mended
}

// spillsOver reports whether a line is a quoted one that stops at the margin in mid-sentence.
func spillsOver(line string) bool {
	const narrowest, widest = 60, 80
	line = strings.TrimSpace(line)
	return isMarkedQuote(line) && len(line) >= narrowest && len(line) <= widest && !strings.ContainsAny(line[len(line)-1:], ".?!:")
}

// runTogether returns the lines that one holds. Samsung's mail program leaves no break around "---- Original message ----".
func runTogether(line string) []string {
	if isMarkedQuote(line) {
		return []string{line}
	}
	if at := titledRule.FindStringIndex(line); at != nil && earlierMessage.MatchString(text.Fold(line[at[0]:at[1]])) {
		return append(unicodeBreaks.Split(line[:at[0]], -1), line[at[0]:at[1]], line[at[1]:])
	}
	return unicodeBreaks.Split(line, -1)
}
