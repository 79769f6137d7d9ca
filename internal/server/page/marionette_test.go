package page_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefoxPreferences keep Firefox from reaching for any host but the site, and let it choose its own port.
var firefoxPreferences = object{
	"marionette.port":                        0,
	"network.dns.disabled":                   true,
	"network.proxy.type":                     0,
	"network.trr.mode":                       5,
	"network.captive-portal-service.enabled": false,
	"network.connectivity-service.enabled":   false,
	"ui.prefersReducedMotion":                1,
	"dom.ipc.processPrelaunch.enabled":       false,
}

// marionette is a connection to Firefox by its own remote protocol: JSON messages, each after its length and a colon.
type marionette struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
	sent int
}

// openFirefox starts a Firefox of its own, whose test fails on any uncaught error in the page.
func (s *site) openFirefox(path string) *browser {
	s.t.Helper()
	profile := s.t.TempDir()
	var preferences strings.Builder
	for name, value := range firefoxPreferences {
		fmt.Fprintf(&preferences, "user_pref(%q, %v);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o600); err != nil {
		s.t.Fatal(err)
	}
	firefox := exec.Command(s.program, "--headless", "--marionette", "--no-remote", "--profile", profile, "--width", "1100", "--height", "780")
	firefox.Env = append(os.Environ(), "HOME="+profile)
	if err := firefox.Start(); err != nil {
		s.t.Fatal(err)
	}
	m := &marionette{t: s.t}
	s.t.Cleanup(func() {
		patient := time.AfterFunc(patience/3, func() { _ = firefox.Process.Kill() })
		defer patient.Stop()
		if m.conn != nil {
			m.send("Marionette:Quit", object{})
			defer m.conn.Close()
		}
		_ = firefox.Wait()
	})
	eventually(s.t, "Firefox listens", func() bool {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			m.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return m.conn != nil
	})
	m.in = bufio.NewReader(m.conn)
	m.receive() // its greeting
	m.call("WebDriver:NewSession", object{})
	m.call("WebDriver:Navigate", object{"url": s.url(path)})
	evaluateIn[any](m, `(window.uncaught = [], ["error", "unhandledrejection"].forEach((kind) =>
		addEventListener(kind, (e) => uncaught.push(String(e.reason ?? e.message)))))`)
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the page shows: %s", strings.Join(strings.Fields(evaluateIn[string](m, "document.body.innerText")), " "))
		}
		for _, uncaught := range evaluateIn[[]string](m, "uncaught") {
			s.t.Errorf("uncaught: %s", uncaught)
		}
	})
	return &browser{site: s, screen: desktop, firefox: m}
}

// send leaves a failure to be met by the receive that follows it.
func (m *marionette) send(command string, parameters object) {
	m.sent++
	message := asJSON([]any{0, m.sent, command, parameters})
	_, _ = fmt.Fprintf(m.conn, "%d:%s", len(message), message)
}

func (m *marionette) receive() []byte {
	m.t.Helper()
	_ = m.conn.SetReadDeadline(time.Now().Add(2 * patience))
	var length int
	if _, err := fmt.Fscanf(m.in, "%d:", &length); err != nil {
		m.t.Fatal(err)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(m.in, message); err != nil {
		m.t.Fatal(err)
	}
	return message
}

func (m *marionette) call(command string, parameters object) json.RawMessage {
	m.t.Helper()
	m.send(command, parameters)
	var reply [4]json.RawMessage // its kind, its number, an error and a result
	if err := json.Unmarshal(m.receive(), &reply); err != nil || string(reply[2]) != "null" {
		m.t.Fatalf("%s: %s %v", command, reply[2], err)
	}
	return reply[3]
}

func evaluateIn[T any](m *marionette, expression string) T {
	m.t.Helper()
	var result struct{ Value T }
	if err := json.Unmarshal(m.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}), &result); err != nil {
		m.t.Fatal(err)
	}
	return result.Value
}

func (m *marionette) perform(device string, actions ...object) {
	m.t.Helper()
	m.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (m *marionette) click(at point) {
	m.t.Helper()
	m.perform("pointer", object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	m.call("WebDriver:ReleaseActions", object{}) // or the next click would count as this one's double
}

func (m *marionette) press(keys string) {
	m.t.Helper()
	for _, key := range strings.NewReplacer("\x1b", "\ue00c", "\r", "\ue007").Replace(keys) {
		m.perform("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
}
