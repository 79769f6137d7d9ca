package mailtext

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/internal/text"
)

var (
	titledRule    = regexp.MustCompile(`-{4,}[^-]+-{4,}`)
	unicodeBreaks = regexp.MustCompile(`[\x{85}\x{2028}\x{2029}]`)
)

// mendBreaks undoes what mail programs do to the ends of lines. It returns them
// trimmed, without the blank ones, and [Doubtful] where one may have lost its ">".
func mendBreaks(lines []Line) (mended []Line) {
	quoted := "" // the line above, if it is or may be a quoted one
	for _, l := range lines {
		switch l.Text = strings.TrimSpace(l.Text); {
		case isMarkedQuote(l.Text):
			quoted = l.Text
		case spillsOver(quoted, l.Text):
			quoted, l.Voice = l.Text, Doubtful
		default:
			quoted = ""
		}
		for _, part := range runTogether(l.Text) {
			if l.Text = strings.TrimSpace(part); l.Text != "" {
				mended = append(mended, l)
			}
		}
	}
	return mended
}

// spillsOver reports whether a line may be the rest of the one above, where its first word had no room.
// Under a question it is taken for the answer.
func spillsOver(above, line string) bool {
	const narrowestMargin, widestMargin = 65, 80
	if above == "" || line == "" || strings.HasSuffix(above, "?") {
		return false
	}
	word, _, _ := strings.Cut(line, " ")
	width := utf8.RuneCountInString(above)
	return width <= widestMargin && width+1+utf8.RuneCountInString(word) > narrowestMargin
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
