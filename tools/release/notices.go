package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(.*licen[cs]e|copying|notice)[\w-]*(\.(txt|md))?$`)

// thirdPartyNotices gathers the licences of all that the binary holds: Go, the
// modules linked into it, and what is embedded, whose notices are in licenses/.
func thirdPartyNotices(env []string) ([]byte, error) {
	listed, err := goCommand(env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	root, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(listed + "Go\t" + root + "The page and the maps\tlicenses\n")))
	var notices bytes.Buffer
	for _, module := range modules {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := notices.Len()
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "==== %s: %s ====\n\n%s\n\n", name, entry.Name(), bytes.TrimSpace(licence))
		}
		if notices.Len() == before {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
	}
	return notices.Bytes(), nil
}
