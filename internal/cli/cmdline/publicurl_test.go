package cmdline_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/cli/cmdline"
)

func TestThePublicURLMayHaveAPlainPath(t *testing.T) {
	for typed, want := range map[string]string{
		"https://risk.example.org":       "https://risk.example.org/",
		"https://example.org:443/a/risk": "https://example.org/a/risk/",
		"http://example.org:8080/risk/":  "http://example.org:8080/risk/",
		"https://example.org/risk?":      "https://example.org/risk/",
		"example.org/risk":               "must be like",
		"https://example.org/api":        "cannot have the path",
		"https://example.org/a/../b":     "cannot have the path",
		"https://example.org//risk":      "cannot have the path",
		"https://example.org/my games":   "cannot have the path",
	} {
		if u, err := cmdline.ReadPublicURL(typed); err == nil && u.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and %v, want %s", typed, u, err, want)
		}
	}
}
