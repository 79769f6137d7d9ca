//go:build release

// These tests build everything several times over, so only "-tags release" runs them.

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func TestEveryPlatformHasAWholeArchive(t *testing.T) {
	dist := t.TempDir()
	t.Chdir(testenv.Root())
	if err := release(dist, allTargets); err != nil {
		t.Fatal(err)
	}
	if checked := run(t, dist, "sha256sum", "-c", "SHA256SUMS"); strings.Count(checked, ": OK") != len(allTargets) {
		t.Errorf("the checksums:\n%s", checked)
	}
}

func TestTheBinaryOfAnArchiveIsOptimisedAndWorks(t *testing.T) {
	dist := t.TempDir()
	t.Chdir(testenv.Root())
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -pgo=auto") // CI leaves the profile out of its other builds
	if err := release(dist, []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	native, _ := filepath.Glob(filepath.Join(dist, fmt.Sprintf("*_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)))
	run(t, dist, "tar", "xzf", native[0])
	folder := strings.TrimSuffix(native[0], ".tar.gz")
	notices, _ := os.ReadFile(filepath.Join(folder, "THIRD_PARTY_LICENSES.txt"))
	for _, part := range []string{"==== Go:", "spf13/cobra", "modernc.org/sqlite", "preact", "Natural Earth"} {
		if !strings.Contains(string(notices), part) {
			t.Errorf("the third-party licences leave out %s", part)
		}
	}
	if settings := run(t, folder, "go", "version", "-m", "sortie"); !strings.Contains(settings, "default.pgo") {
		t.Errorf("the binary was built without its profile:\n%s", settings)
	}
	checkBinary(t, filepath.Join(folder, "sortie"))
}

func TestACloneInstallsAndServesAsALibrary(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "git", "clone", "--quiet", "file://"+testenv.Root(), "sortie")
	t.Setenv("GOBIN", filepath.Join(dir, "bin"))
	t.Setenv("CGO_ENABLED", "0")
	run(t, filepath.Join(dir, "sortie"), "go", "install", "./cmd/sortie")
	checkBinary(t, filepath.Join(dir, "bin", "sortie"))

	const module = "github.com/sortie/sortie"
	mine := filepath.Join(dir, "mine")
	if err := os.CopyFS(mine, os.DirFS(filepath.Join(dir, "sortie", "examples", "strategy"))); err != nil {
		t.Fatal(err)
	}
	run(t, mine, "go", "mod", "init", "example.com/mine")
	run(t, mine, "go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"=../sortie")
	run(t, mine, "go", "mod", "tidy")
	if output := run(t, mine, "go", "run", "."); !strings.HasPrefix(output, "prudent") || strings.Count(output, ", 0 faults") != 4 {
		t.Errorf("a separate module printed:\n%s", output)
	}
}

// checkBinary runs a simulation, and plays a served game's first move, from an empty folder.
func checkBinary(t *testing.T, sortie string) {
	empty := t.TempDir()
	if output := run(t, empty, sortie, "sim", "aggressive", "random", "--games", "50", "--json"); !strings.Contains(output, `"games":50`) {
		t.Errorf("sim printed %s", output)
	}
	server := exec.CommandContext(t.Context(), sortie, "serve", "--addr", "127.0.0.1:0", "--data", "data")
	server.Dir = empty
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer server.Wait()
	defer server.Process.Kill()
	banner, _ := bufio.NewReader(stdout).ReadString('\n')
	_, address, _ := strings.Cut(strings.TrimSpace(banner), " at ")

	if page := request(t, "GET", address, "", ""); !strings.Contains(page, "app.js") || len(request(t, "GET", address+"app.js", "", "")) < 10_000 {
		t.Errorf("the page is missing: %s", page)
	}
	var seated struct {
		ID, Secret string
		State      struct {
			Version int
			You     struct{ Targets []struct{ From int } }
		}
	}
	if err := json.Unmarshal([]byte(request(t, "POST", address+"api/v1/games", "", `{"players":["human","easy","easy"]}`)), &seated); err != nil {
		t.Fatal(err)
	}
	move := fmt.Sprintf(`{"request":"first-move","version":%d,"actions":[{"type":"place","to":%d,"armies":1}]}`, seated.State.Version, seated.State.You.Targets[0].From)
	request(t, "POST", address+"api/v1/games/"+seated.ID+"/actions", seated.Secret, move)
}

func request(t *testing.T, method, url, secret, body string) string {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if r.Header.Set("Content-Type", "application/json"); secret != "" {
		r.Header.Set("Authorization", "Bearer "+secret)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: %s: %s", method, url, response.Status, answer)
	}
	return string(answer)
}
