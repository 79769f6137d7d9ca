package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/sortie/sortie/internal/extbot/folder"
	"github.com/sortie/sortie/internal/extbot/sandbox"
	"github.com/sortie/sortie/internal/text"
)

const (
	buildLimit  = 5 * time.Minute
	buildMemory = 4 << 30
)

// building lets one build run at a time, so that a bot's other seats find it done.
var building sync.Mutex

// buildGo builds the Go program in a folder, once for each version, and returns its command.
func buildGo(ctx context.Context, dir string, limits *sandbox.Limits) ([]string, error) {
	building.Lock()
	defer building.Unlock()
	own, err := folder.MakeOwn(dir)
	if err != nil {
		return nil, text.FileError("building in its folder", err)
	}
	version, err := folder.Version(dir)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("bot-%s-%s-%s.exe", version, runtime.GOOS, runtime.GOARCH)
	command := []string{"./" + folder.Own + "/" + name}
	if _, err := os.Stat(filepath.Join(own, name)); err == nil {
		return command, nil
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New(`there is no program "go" on PATH to build bot.go with`)
	}
	old, _ := os.ReadDir(own)
	for _, file := range old {
		if strings.HasPrefix(file.Name(), "bot-") {
			os.Remove(filepath.Join(own, file.Name()))
		}
	}
	draft := fmt.Sprint("draft-", os.Getpid()) // a build that is killed must not pass for a whole one
	os.Remove(filepath.Join(own, draft))
	ctx, cancel := context.WithTimeout(ctx, buildLimit)
	defer cancel()
	output, err := runGo(ctx, dir, limits, append([]string{"go", "build", "-trimpath", "-buildvcs=false", "-o", folder.Own + "/" + draft}, goSources(dir)...))
	switch {
	case errors.Is(err, sandbox.ErrUnavailable):
		return nil, err
	case err != nil:
		fault, said := faultf(CannotStart, "bot.go does not build (%v)", err), stderrLog{hide: recipe{folder: dir}.hider(limits != nil)}
		said.Write(output)
		fault.Stderr = said.lastLines()
		return nil, fault
	}
	if err := os.Rename(filepath.Join(own, draft), filepath.Join(own, name)); err != nil {
		return nil, text.FileError("building in its folder", errors.Unwrap(err))
	}
	return command, nil
}

// goSources names the folder's package, or without a go.mod its files.
func goSources(dir string) (sources []string) {
	files, _ := os.ReadDir(dir) // then go says that there is nothing to build
	for _, file := range files {
		if name := file.Name(); name == "go.mod" {
			return []string{"."}
		} else if filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && name[0] != '.' {
			sources = append(sources, "./"+name)
		}
	}
	return sources
}

// runGo runs the go command in a folder. In a sandbox all builds share one
// cache, because without cgo a build runs none of the bot's code.
func runGo(ctx context.Context, dir string, limits *sandbox.Limits, words []string) ([]byte, error) {
	if limits == nil {
		cmd := exec.CommandContext(ctx, words[0], words[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
		return cmd.CombinedOutput()
	}
	work, err := os.MkdirTemp("", "sortie-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	const buildDir, buildCache = "/build", "/build/cache" // as the sandbox sees them
	job := sandbox.Job{
		Words: words, Dir: sandbox.Home,
		Mounts: []sandbox.Mount{{From: dir, To: sandbox.Home, Writable: true}, {From: work, To: buildDir, Writable: true}},
		Env:    []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off", "GOTMPDIR=" + buildDir, "GOCACHE=" + buildCache},
	}
	if cache, err := os.UserCacheDir(); err == nil && os.MkdirAll(filepath.Join(cache, "sortie", "go"), 0o777) == nil {
		job.Mounts = append(job.Mounts, sandbox.Mount{From: filepath.Join(cache, "sortie", "go"), To: buildCache, Writable: true})
	}
	return sandbox.Limits{Memory: buildMemory}.Run(ctx, job)
}
