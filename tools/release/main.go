// Command release builds the archives for Linux, macOS and Windows on amd64 and
// arm64, and for Linux on 32-bit ARM, with their checksums. Run it from the top
// of the checkout:
//
//	go run ./tools/release [-o DIR] [OS/ARCH...]
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const program = "./cmd/sortie"

var allTargets = []string{"linux/amd64", "linux/arm64", "linux/arm", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "the folder to write to")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*dir, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(dir string, targets []string) error {
	banner, err := goCommand(nil, "run", "-pgo=off", program, "version")
	if err != nil {
		return err
	}
	version := strings.Fields(banner)[1]
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, archive, err := build(version, target)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// build returns the name and the content of one target's archive.
func build(version, target string) (name string, archive []byte, err error) {
	system, arch, _ := strings.Cut(target, "/")
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0", "GOARM=6"} // every Raspberry Pi runs ARMv6
	stage, err := os.MkdirTemp("", "sortie-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("sortie_%s_%s_%s", version, system, arch)
	folder := filepath.Join(stage, name)
	if err := copyCompanions(folder); err != nil {
		return "", nil, err
	}
	if _, err := goCommand(env, "build", "-trimpath", "-ldflags=-s -w", "-o", folder, program); err != nil {
		return "", nil, err
	}
	notices, err := thirdPartyNotices(env)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "THIRD_PARTY_LICENSES.txt"), notices, 0o666)
	}
	if err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = zipOf(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarballOf(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}
