package page_test

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"math"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience bounds every wait. It is met only when a test fails.
const patience = 60 * time.Second

var (
	//go:embed testdata/probe.js
	probe string
	//go:embed testdata/notices.js
	noticeKeeper string
)

// chromium is started by the first test that needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	quit func()
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.quit != nil {
		chromium.quit()
	}
}

func startChromium(program string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
	chromium.quit = func() {
		_ = chromedp.Cancel(ctx)
		cancel()
		release()
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

type screen struct {
	width, height int64
	touch         bool
}

var (
	desktop = screen{1100, 700, false}
	phone   = screen{360, 640, true}
)

// browser is one person's browser, which shares no storage with another. It acts
// by real mouse, touch and key events, and its test fails on any console error.
type browser struct {
	*site
	ctx context.Context
	screen
	// offline excuses the console's reports of failed connections.
	offline bool
	// outdated excuses its reports of requests that came too late.
	outdated bool
	// firefox is set if this is not Chromium. It then clicks, presses plain keys and inspects, but has no ctx.
	firefox *marionette
	// refusals excuses its reports of requests refused for want of a seat.
	refusals bool
	// mistaken excuses its reports of requests that are malformed, or for what is not there.
	mistaken bool

	lastTap point
	tapped  time.Time
}

func (s *site) open(on screen, path string) *browser {
	s.t.Helper()
	chromium.once.Do(func() { startChromium(s.program) })
	if chromium.err != nil {
		s.t.Fatal(chromium.err)
	}
	ctx, cancel := chromedp.NewContext(chromium.ctx, chromedp.WithNewBrowserContext())
	b := &browser{site: s, ctx: ctx, screen: on}
	console, complaints := chromedp.Console(ctx), make(chan []string)
	go func() {
		var all []string
		for message, err := range console {
			if err != nil {
				break
			}
			if message.Type == "error" || message.Type == "warning" || message.IsException() {
				all = append(all, message.String())
			}
		}
		complaints <- all
	}()
	s.t.Cleanup(func() {
		if s.t.Failed() {
			shown, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
			s.t.Logf("the page shows: %s", strings.Join(strings.Fields(shown), " "))
		}
		cancel()
		for _, complaint := range <-complaints {
			excused := b.offline && strings.Contains(complaint, "net::ERR_") || b.outdated && strings.Contains(complaint, "409 (Conflict)") ||
				b.refusals && strings.Contains(complaint, "401 (Unauthorized)") || b.mistaken && (strings.Contains(complaint, "400 (Bad Request)") || strings.Contains(complaint, "404 (Not Found)"))
			if !excused {
				s.t.Errorf("console: %s", complaint)
			}
		}
	})

	// Few pixels are quick to paint without a graphics card.
	device := []chromedp.EmulateViewportOption{chromedp.EmulateScale(0.25)}
	if on.touch {
		device = append(device, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.do(chromedp.EmulateViewport(on.width, on.height, device...))
	// A map that glides would move from under the pointer.
	still := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}}
	if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, still); err != nil {
		s.t.Fatal(err)
	}
	// Tips and sounds are for the tests that ask for them.
	remembered := object{"tips": object{"wanted": false, "seen": []string{}}, "muted": true}
	maps.Copy(remembered, s.remembered)
	seed := `if (location.protocol === "http:") for (const [name, value] of Object.entries(%s))
		if (value !== null) localStorage["sortie." + name] ??= JSON.stringify(value)`
	b.beforeEachPage(fmt.Sprintf(seed, asJSON(remembered)))
	b.beforeEachPage(noticeKeeper)
	b.do(chromedp.Navigate(s.url(path)))
	return b
}

// beforeEachPage has a script run ahead of every page that is loaded from now on.
func (b *browser) beforeEachPage(script string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// inspect calls one of the functions of probe.js.
func inspect[T any](b *browser, function string, args ...any) T {
	b.t.Helper()
	call := fmt.Sprintf("(() => {%s\nreturn %s(...%s ?? [])})()", probe, function, asJSON(args))
	if b.firefox != nil {
		return evaluateIn[T](b.firefox, call)
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](call, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s%v: %v", function, args, err)
	}
	return value
}

func (b *browser) text(selector string) string { return inspect[string](b, "textOf", selector) }

// sees waits until the text is in some element that the selector matches.
func (b *browser) sees(selector, text string) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf("%s shows %q", selector, text), func() bool { return strings.Contains(b.text(selector), text) })
}

// isTold waits until a toast or the table's bar has shown the text since the page was loaded, however briefly. A notice counts once.
func (b *browser) isTold(text string) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf("a notice says %q", text), func() bool { return inspect[bool](b, "takeNotice", text) })
}

type point struct {
	X, Y      float64
	Territory bool
}

// locate waits until a control, known by how its label begins or by a selector, can be hit.
func (b *browser) locate(control string) point {
	b.t.Helper()
	var at *point
	eventually(b.t, control+" can be clicked", func() bool {
		at = inspect[*point](b, "locate", control)
		return at != nil
	})
	return *at
}

// click clicks each control once. A click that would miss, as its control has just moved, is held back and aimed anew.
func (b *browser) click(controls ...string) {
	b.t.Helper()
	for _, control := range controls {
		eventually(b.t, control+" is clicked", func() bool {
			at := inspect[*point](b, "expectClick", control)
			if at == nil {
				return false
			}
			b.clickAt(*at)
			strayed := inspect[bool](b, "clickStrayed")
			if strayed {
				b.t.Logf("%s moved from under a click", control)
			}
			return !strayed
		})
	}
}

func (b *browser) clickAt(at point) {
	b.t.Helper()
	switch {
	case b.firefox != nil:
		b.firefox.click(at)
	case b.touch:
		b.tap(at)
	default:
		b.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

// tap lets a moment pass before it taps where the last tap fell, or the page would take the two for a double tap.
// Territories can be tapped in a run.
func (b *browser) tap(at point) {
	b.t.Helper()
	const sameSpot, doubleTap = 16, 400 * time.Millisecond
	if !(at.Territory && b.lastTap.Territory) && math.Hypot(at.X-b.lastTap.X, at.Y-b.lastTap.Y) < sameSpot {
		time.Sleep(doubleTap - time.Since(b.tapped))
	}
	b.do(chromedp.TapXY(at.X, at.Y))
	inspect[bool](b, "painted")
	b.lastTap, b.tapped = at, time.Now()
}

func (b *browser) press(keys string, options ...chromedp.KeyOption) {
	b.t.Helper()
	if b.firefox != nil {
		b.firefox.press(keys)
		return
	}
	b.do(chromedp.KeyEvent(keys, options...))
}

func (b *browser) fill(field, text string) {
	b.t.Helper()
	b.click(field)
	b.press(text)
}

// choose picks an option of a list, whose menu is the system's and takes no clicks.
func (b *browser) choose(list, option string) {
	b.t.Helper()
	eventually(b.t, list+" offers "+option, func() bool { return inspect[bool](b, "choose", list, option) })
}

func (b *browser) upload(content, name string) {
	b.t.Helper()
	path := b.t.TempDir() + "/" + name
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}
