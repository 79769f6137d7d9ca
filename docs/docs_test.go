// Package docs_test runs the commands in the manual and checks its links.
package docs_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sortie/sortie/internal/cli"
	"github.com/sortie/sortie/internal/testing/testenv"
)

var update = flag.Bool("update", false, "rewrite the output of console blocks that no longer match")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sortie": func() { os.Exit(cli.Main()) }})
}

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../README.md") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$")

// TestCommandsPrintWhatThePagesShow runs each page's console blocks in order in
// one empty folder. A block marked file=NAME is written there when it is
// reached, and a line "..." in an output stands for any lines.
func TestCommandsPrintWhatThePagesShow(t *testing.T) {
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir, updated := t.TempDir(), page
			for _, block := range fenced.FindAllStringSubmatch(page, -1) {
				if language, name, body := block[1], block[2], block[3]; name != "" {
					write(t, filepath.Join(dir, name), body)
				} else if language == "console" {
					updated = strings.Replace(updated, body, runSession(t, dir, body), 1)
				}
			}
			if *update {
				write(t, path, updated)
			}
		})
	}
}

func write(t *testing.T, path, content string) {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// runSession runs a block's commands, and returns the block as it should read.
func runSession(t *testing.T, dir, session string) (actual string) {
	shell := testenv.Program(t, "sh")
	for _, step := range strings.Split("\n"+strings.TrimSuffix(session, "\n"), "\n$ ")[1:] {
		command, want, _ := strings.Cut(step+"\n", "\n")
		for _, interpreter := range []string{"python3", "node"} {
			if strings.Contains(command, interpreter) {
				testenv.Program(t, interpreter)
			}
		}
		cmd := exec.CommandContext(t.Context(), shell, "-c", command)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_DATA_HOME=", "XDG_STATE_HOME=", "XDG_CONFIG_HOME=")
		output, err := cmd.CombinedOutput()
		got := regexp.MustCompile(`(?m) +$`).ReplaceAllString(string(output), "")
		if err != nil && !strings.Contains(want, "sortie: ") {
			t.Errorf("%s: %v\n%s", command, err, got)
		} else if !matches(want, got) {
			t.Errorf("%s\nprinted:\n%s\nbut the page shows:\n%s", command, got, want)
			want = got
		}
		actual += "$ " + command + "\n" + want
	}
	return actual
}

func matches(want, got string) bool {
	pattern := `\A`
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestEveryLinkLeadsSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	texts := pages(t)
	for path, page := range texts {
		if !strings.Contains(texts["../README.md"], "(docs/"+path+")") && path != "../README.md" {
			t.Errorf("the README does not list %s", path)
		}
		for _, found := range link.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			if _, err := os.Stat(target); err != nil || found[2] != "" && !hasHeading(target, found[2]) {
				t.Errorf("%s: the link %s leads nowhere", path, found[0])
			}
		}
	}
}

func hasHeading(path, anchor string) bool {
	page, _ := os.ReadFile(path)
	for _, h := range heading.FindAllStringSubmatch(string(page), -1) {
		if strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
