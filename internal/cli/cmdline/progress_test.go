package cmdline

import (
	"strings"
	"testing"
	"time"
)

func TestWithoutEscapesSpacesEraseTheLongestStatus(t *testing.T) {
	longest := progressLine(999_000_000, 1_000_000_000, "games", 100_000*time.Hour)
	shown, erased := overwrite(longest, false), overwrite("", false)
	if !strings.Contains(shown, longest) || strings.Contains(shown+erased, "\x1b") || strings.Count(erased, " ") < len([]rune(longest)) {
		t.Errorf("%q is followed by %q", shown, erased)
	}
}
