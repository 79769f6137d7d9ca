package text

import (
	"strings"
	"unicode/utf8"
)

// CutLast splits s at the last separator, and trims the spaces from both parts.
func CutLast(s, separator string) (before, after string, found bool) {
	i := strings.LastIndex(s, separator)
	if i < 0 {
		return strings.TrimSpace(s), "", false
	}
	return strings.TrimSpace(s[:i]), strings.TrimSpace(s[i+len(separator):]), true
}

// Shorten cuts s between characters to at most so many bytes, and adds an
// ellipsis if it did. Bytes that are not UTF-8 become U+FFFD.
func Shorten(s string, most int) string {
	if len(s) > most {
		end := most
		for end > max(0, most-utf8.UTFMax+1) && !utf8.RuneStart(s[end]) {
			end--
		}
		s = s[:end] + "…"
	}
	return strings.ToValidUTF8(s, "\ufffd")
}

// Clip is [Shorten] for the screen: it counts characters, not bytes.
func Clip(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}
