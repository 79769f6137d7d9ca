package page_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/testing/testenv"
)

// accessible checks the screen as it stands with axe-core, in the light theme and the dark.
// Without axe-core, which `npm ci` in web/ installs, the rest of the test goes on.
func (b *browser) accessible(screen string) {
	b.t.Helper()
	source, err := os.ReadFile(filepath.Join(testenv.Root(), "web", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		b.t.Run("axe", func(t *testing.T) { testenv.Missing(t, "axe-core") })
		return
	}
	if !inspect[bool](b, "hasAxe") {
		if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(source)+";true")); err != nil {
			b.t.Fatal(err)
		}
	}
	for _, violation := range inspect[[]string](b, "violations") {
		b.t.Errorf("%s: %s", screen, violation)
	}
}
