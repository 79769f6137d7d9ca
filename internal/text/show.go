package text

import (
	"fmt"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe replaces each character that could steer a terminal or reorder a line
// (controls, line breaks and direction marks) with U+FFFD.
func Safe(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// SafeLines is [Safe] for a text of several lines: it keeps the line breaks, and writes a tab as spaces.
func SafeLines(s string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(s), "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

// Quote quotes a user's text for a message, shortened if it is long.
func Quote(s string) string { return strconv.Quote(Clip(s, 60)) }

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellWord quotes s, if it needs it, for pasting into a shell.
func ShellWord(s string) string {
	switch s = Safe(s); {
	case plainWord.MatchString(s):
		return s
	case runtime.GOOS == "windows":
		return fmt.Sprintf(`"%s"`, s)
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Number writes n with commas between the thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes a number with its noun: "1 army", "1,200 armies".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + many
}

// Armies is [Count] for armies.
func Armies(n int) string { return Count(n, "army", "armies") }

// List joins items as a sentence does: "a, b or c" for the conjunction "or".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Size writes a number of bytes in the largest unit that divides it.
func Size(bytes int64) string {
	switch {
	case bytes%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", bytes>>20)
	case bytes%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return Count(int(bytes), "byte", "bytes")
}

// Capital returns words with their first letter in upper case, to begin a sentence.
func Capital(words string) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:size]) + words[size:]
}
