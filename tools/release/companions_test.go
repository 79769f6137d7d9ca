package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"testing"

	"github.com/sortie/sortie/internal/testing/testenv"
)

var linkToFile = regexp.MustCompile(`\]\(([^#:)]+)[#)]`)

// stagedCompanions returns what an archive holds beside the program.
func stagedCompanions(t *testing.T) fs.FS {
	folder := t.TempDir()
	t.Chdir(testenv.Root())
	if err := copyCompanions(folder); err != nil {
		t.Fatal(err)
	}
	return os.DirFS(folder)
}

func TestAnArchiveHasTheWholePythonPackage(t *testing.T) {
	archive := stagedCompanions(t)
	err := fs.WalkDir(os.DirFS("."), "python/src/sortie", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "__pycache__" {
			return fs.SkipDir
		}
		if err == nil {
			_, err = fs.Stat(archive, name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestEveryLinkInAnArchiveLeadsToAFileInIt(t *testing.T) {
	archive, links := stagedCompanions(t), 0
	err := fs.WalkDir(archive, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		page, err := fs.ReadFile(archive, name)
		for _, link := range linkToFile.FindAllStringSubmatch(string(page), -1) {
			links++
			if _, err := fs.Stat(archive, path.Join(path.Dir(name), link[1])); err != nil {
				t.Errorf("%s links to %s, which the archive lacks", name, link[1])
			}
		}
		return err
	})
	if err != nil || links == 0 {
		t.Errorf("after %d links: %v", links, err)
	}
}
